"""The committed sprite sheets and identity art."""

import gzip
import re
from xml.etree import ElementTree

import pytest
from django.utils.text import slugify
from PIL import Image

from games.deck.sheet import ROOT, SHEETS, sheets
from games.guests.names import CAST, NOUNS

CARDS = [f"card-{number}{suit}" for suit in "oceb" for number in (*range(1, 8), 10, 11, 12)]
GZIPPED_LIMITS = {"spanish.svg": 35_000, "french.svg": 35_000, "portraits.svg": 22_000}
each_sheet = pytest.mark.parametrize("name", GZIPPED_LIMITS)


def symbols(name: str) -> dict[str, ElementTree.Element]:
    found = ElementTree.parse(SHEETS / name).findall("{*}symbol")
    return {symbol.attrib["id"]: symbol for symbol in found}


def test_the_committed_sheets_are_current() -> None:
    stale = [path.name for path, text in sheets().items() if path.read_text("utf-8") != text]
    assert not stale, "run python -m games.deck"


@pytest.mark.parametrize("name", ["spanish.svg", "french.svg"])
def test_a_deck_holds_every_card_the_back_and_the_suit_marks(name: str) -> None:
    assert {key: symbol.get("viewBox") for key, symbol in symbols(name).items()} == {
        **dict.fromkeys([*CARDS, "card-back"], "0 0 200 308"),
        **{f"suit-{suit}": "0 0 100 100" for suit in "oceb"},
    }


def test_every_noun_and_character_has_a_square_portrait() -> None:
    pictures = [slugify(noun.partition(" ")[2]) for noun in NOUNS]
    computers = [portrait for cast in CAST.values() for _name, portrait in cast]
    expected = [*pictures, *computers, "nobody", "bean", "pot"]
    drawn = symbols("portraits.svg")
    assert sorted(drawn) == sorted(expected)
    assert {symbol.get("viewBox") for symbol in drawn.values()} == {"0 0 100 100"}


@each_sheet
def test_every_reference_has_one_target(name: str) -> None:
    text = (SHEETS / name).read_text("utf-8")
    ids = re.findall(r' id="([^"]+)"', text)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'href="([^"]+)"', text)) <= {f"#{key}" for key in ids}


@each_sheet
def test_a_sheet_keeps_to_what_an_external_use_can_draw(name: str) -> None:
    allowed = {"svg", "defs", "symbol", "g", "use", "path", "rect", "circle", "ellipse"}
    for element in ElementTree.parse(SHEETS / name).iter():
        assert element.tag.rpartition("}")[2] in allowed
        assert not {"style", "class", "filter", "mask", "clip-path"} & set(element.attrib)


@each_sheet
def test_a_sheet_is_light_enough_for_a_cheap_phone(name: str) -> None:
    assert len(gzip.compress((SHEETS / name).read_bytes())) <= GZIPPED_LIMITS[name]


@pytest.mark.parametrize(("suit", "gaps"), [("o", 0), ("c", 1), ("e", 2), ("b", 3)])
def test_la_pinta_tells_the_suit_at_top_and_bottom(suit: str, gaps: int) -> None:
    drawn = symbols("spanish.svg")
    for card in (card for card in CARDS if card.endswith(suit)):
        (frame,) = drawn[card].findall("{*}g/{*}path")
        top, bottom, *_sides = frame.attrib["d"].split("M")[1:]
        assert (top.count("m"), bottom.count("m")) == (gaps, gaps), card


@pytest.mark.parametrize("number", range(2, 8))
def test_a_card_shows_as_many_pips_as_its_number(number: int) -> None:
    drawn = symbols("spanish.svg")
    for suit, pip in zip("oceb", ("coin", "cup", "sword", "club"), strict=True):
        parts = [use.attrib["href"] for use in drawn[f"card-{number}{suit}"].findall(".//{*}use")]
        assert sum(part.endswith(pip) for part in parts) == number


@pytest.mark.parametrize(
    ("path", "size", "limit"),
    [
        ("static/brand/icon-180.png", (180, 180), 50_000),
        ("static/brand/icon-192.png", (192, 192), 50_000),
        ("static/brand/icon-512.png", (512, 512), 50_000),
        ("static/brand/preview.png", (1200, 630), 250_000),
        ("docs/images/deck.png", (1496, 911), 400_000),
    ],
)
def test_a_picture_has_its_size_and_weight(path: str, size: tuple[int, int], limit: int) -> None:
    with Image.open(ROOT / path) as picture:
        assert picture.size == size
    assert (ROOT / path).stat().st_size < limit
