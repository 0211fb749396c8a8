"""Write the sprite sheets."""

from games.deck.sheet import sheets

for path, sheet in sheets().items():
    path.write_text(sheet, encoding="utf-8")
