"""A result as a picture, for a chat's preview of its link.

The backdrop and the portraits are made beforehand by `pictures.py`. Only the words are drawn here.
"""

import io
from functools import cache
from pathlib import Path
from typing import NamedTuple

from django.contrib.staticfiles import finders
from PIL import Image, ImageDraw, ImageFont

RASTERS = Path(__file__).with_name("rasters")
SIZE = 1200, 630
PORTRAIT = 200  # the winner's, in pixels. The others are drawn smaller
PAPER, GOLD, CREAM = "#FBF5E6", "#FFD873", "#E9D5B3"


class Sitter(NamedTuple):
    name: str
    portrait: str
    score: int
    label: str = ""


class Poster(NamedTuple):
    title: str
    sitters: tuple[Sitter, ...]  # up to five, winners first
    winners: int = 1
    unit: str = ""  # scores with none are beans
    plain_title: str = ""  # in place of a title that the font cannot draw
    footnote: str = ""


def draw(poster: Poster) -> bytes:
    """A JPEG of the sitters, side by side."""
    title, sitters, winners, unit, plain_title, footnote = poster
    picture = Image.open(RASTERS / "backdrop.webp").convert("RGB")
    title = drawable(title) or plain_title
    _write(picture, title, (SIZE[0] // 2, 150), size=64, width=1100, colour=PAPER)
    column = min(400, 1160 // len(sitters))
    for place, sitter in enumerate(sitters):
        x = round(SIZE[0] / 2 + (place - (len(sitters) - 1) / 2) * column)
        side, colour = (PORTRAIT, GOLD) if place < winners else (PORTRAIT * 4 // 5, PAPER)
        left, top = x - side // 2, 390 - side
        frame = _raster(sitter.portrait, side + 12).getchannel("A")
        picture.paste(colour, (left - 6, top - 6), mask=frame)
        _paste(picture, sitter.portrait, (left, top), side)
        _write(picture, sitter.name, (x, 445), size=46, width=column - 20, colour=colour)
        _write(picture, sitter.label, (x, 473), size=26, width=column - 20, colour=CREAM)
        # The site's font would give old-style figures here, whose zero reads as a letter.
        figures, pen = ImageFont.load_default(76), ImageDraw.Draw(picture)
        start, anchor = (x + 8, "rs") if unit else (x + 14, "ls")
        pen.text((start, 550), str(sitter.score), colour, figures, anchor=anchor, stroke_width=2)
        if unit:
            pen.text((x + 18, 550), unit, colour, _font(40), anchor="ls")
        else:
            _paste(picture, "bean", (x - 72, 484), 76)
    _write(picture, footnote, (SIZE[0] // 2, 584), size=32, width=700, colour=GOLD)
    picture.save(file := io.BytesIO(), "JPEG", quality=85)
    return file.getvalue()


def _paste(picture: Image.Image, name: str, corner: tuple[int, int], side: int) -> None:
    portrait = _raster(name, side)
    picture.paste(portrait, corner, mask=portrait)


def _raster(name: str, side: int) -> Image.Image:
    return Image.open(RASTERS / f"{name}.webp").convert("RGBA").resize((side, side))


def _write(
    picture: Image.Image, text: str, foot: tuple[int, int], *, size: int, width: int, colour: str
) -> None:
    """Centre the text over that point, as large as fits."""
    text = drawable(text)
    size = min(size, int(size * width / max(_font(size).getlength(text), 1)))
    ImageDraw.Draw(picture).text(foot, text, colour, _font(max(size, 1)), anchor="ms")


def drawable(text: str) -> str:
    """The text without the symbols that the font lacks.

    If it lacks a letter, nothing is drawn: part of a name would be somebody else's.
    """
    lacking = {character for character in text if not _has_glyph(character)}
    if any(character.isalpha() for character in lacking):
        return ""
    return "".join(character for character in text if character not in lacking).strip()


def _has_glyph(character: str) -> bool:
    font = _font(24)
    return bytes(font.getmask(character)) != bytes(font.getmask("\uffff"))


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(finders.find("fonts/alegreya-800.woff2") or "", size)
