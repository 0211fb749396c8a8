"""The cards and the portraits, and the scripts that compose them. Nothing here runs in the site.

`python -m games.deck` writes the sprite sheets from the drawings in `parts/`, and
`python -m games.deck.pictures` makes the icons and other bitmaps from the sheets and the logo.
"""
