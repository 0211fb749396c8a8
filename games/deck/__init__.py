"""The artwork of the cards, and the scripts that compose it. Nothing here runs in the site.

`python -m games.deck` writes the two sprite sheets from the drawings in `parts/`, and
`python -m games.deck.pictures` makes the icons and other bitmaps from the sheets and the logo.
"""
