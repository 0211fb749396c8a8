"""The cards, the portraits and the scripts that compose them. The site runs only `poster.py`.

`python -m games.deck` writes the sprite sheets from the drawings in `parts/`, and
`python -m games.deck.pictures` makes the icons and other bitmaps from the sheets and the logo.
"""
