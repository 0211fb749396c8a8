"""Cards and controls are inside the window and uncovered, in every phase and on every screen."""

import re
from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import expect

from games.policies import Kind
from games.tables.models import TableRow
from tests.games.conquian.positions import RECORDED
from tests.lobby.steps import wait
from tests.servers import ROOT
from tests.tables import act, play, seat_recorded, touch, url

from .forms import table_at
from .playing import card, control, make, resize, violations
from .scenes import (
    ENDINGS,
    IN_PLAY,
    SCENES,
    SIZES,
    family,
    passed_on,
    push,
    show,
    visit_scene,
)

FAULTS = (Path(__file__).parent / "faults.js").read_text()
# A change of window costs more than a change of markup, so each window is shown every scene's copy.
COPY = """() => {
  const copy = document.body.cloneNode(true);
  for (const shut of copy.querySelectorAll("details:not([open]) > :not(summary)")) shut.remove();
  copy.removeAttribute("style");
  return copy.outerHTML;
}"""
PARSE = """async (copies) => {
  await Promise.all([...document.fonts].map((font) => font.load()));
  return Object.entries(copies).map(([name, html]) => {
    const { body } = new DOMParser().parseFromString(html, "text/html");
    return { name, classes: body.className, nodes: [...body.childNodes] };
  });
}"""
FAULTS_OF_COPIES = f"""(copies, [mustFit, textSize]) => {{
  const faults = {FAULTS.strip()}
  const {{ body }} = document, own = [...body.childNodes];
  document.documentElement.style.fontSize = textSize;
  const found = copies.flatMap(({{ name, classes, nodes }}) => {{
    body.className = classes;
    body.replaceChildren(...nodes);
    dispatchEvent(new Event("resize")); // at which the page fits its news
    return faults(mustFit.includes(name)).map((fault) => `${{name}}: ${{fault}}`);
  }});
  body.replaceChildren(...own);
  return found;
}}"""
LEFTS = "all => all.map((each) => each.getBoundingClientRect().left)"
PHONE, SMALL = (360, 640), (360, 512)
# One of each kind of markup.
FOR_AXE = {"2 cambio", "2 peeked", "3 draft", "4 refused", "watching", "4 match won", "large print"}
# These have other things around the board, so each list has a page of its own.
APART = [
    ["2 peeked", "2 cambio"],
    ["lesson"],
    ["tournament"],
    ["tournament, draft"],
    ["4 watched"],
    ["watching"],
    ["large print"],
]
# The largest text is tried on every scene, and a size between on the fullest of each kind.
FULLEST = ["2 winning draft", "3 draft", "4 watched", "4 match won", "lesson", "large print"]
AMONG_FRIENDS = [name for name in IN_PLAY | ENDINGS if not any(name in each for each in APART)]


@pytest.fixture
def open_scene(visit):
    return partial(visit_scene, visit, locale="es-MX")  # the longer language


def faults(page):
    """With all of the table in the window at once."""
    return page.evaluate(FAULTS, True)


def faults_of_copies(page, copies, size, text):
    resize(page, size)
    must_fit = text == 100 and size[0] >= 360 and size[1] >= 512
    found = copies.evaluate(
        FAULTS_OF_COPIES, [list(IN_PLAY | ENDINGS) if must_fit else [], f"{text}%"]
    )
    return [f"{size} at {text}%, {fault}" for fault in found]


def places(page, *parts):
    return [page.locator(part).bounding_box() for part in parts]


def test_every_phase_is_accessible_and_shows_at_once_or_can_be_reached(open_scene):
    page, copies, found = None, {}, []
    for names in (*APART, AMONG_FRIENDS):
        for name in names:
            scene, bring = SCENES[name](), show if name == names[0] else push
            page = bring(page, scene) if page else open_scene(scene)
            copies[name] = page.evaluate(COPY)
            assert ("data-draft" in copies[name]) == ("draft" in name or "cambio" in name)
            if name in FOR_AXE:
                page.evaluate("scrollTo(0, 0)")  # a button half under the top bar looks too small
                found += [f"{name}: {violation}" for violation in violations(page)]

    fullest = page.evaluate_handle(PARSE, {name: copies[name] for name in FULLEST})
    every = page.evaluate_handle(PARSE, copies)
    for size in SIZES:
        found += faults_of_copies(page, every, size, text=100)
    found += faults_of_copies(page, fullest, PHONE, text=150)
    found += faults_of_copies(page, every, PHONE, text=200)
    assert not found, "\n".join(found)


def test_a_clock_and_a_lost_connection_cover_no_card_and_move_nothing(open_scene):
    page = None
    for name in ("2 first draft", "3 full", "4 draft"):
        scene = SCENES[name]()
        TableRow.objects.update(kind=Kind.LISTED)  # only strangers are timed
        page = push(page, scene) if page else open_scene(scene, size=SMALL)
        expect(page.locator("#clock")).to_be_hidden()
        before = places(page, "#hand", "#actions")
        wait(scene.guest, 45)
        touch(table=table_at(scene.path))
        expect(page.locator("#clock")).to_be_visible()
        assert (places(page, "#hand", "#actions"), faults(page)) == (before, []), name
        page.evaluate("connection.hidden = false")
        assert (places(page, "#hand", "#actions"), faults(page)) == (before, []), name


def test_what_is_fullest_stays_in_sight(open_scene):
    # Long news shows whole.
    page = open_scene(SCENES["4 long news"](), size=SMALL)
    assert len(page.locator(".story").inner_text()) > 180
    assert page.locator(".story").evaluate("story => story.scrollHeight <= story.clientHeight")

    # The question of resigning opens below the fold of the longest menu, and comes into sight.
    control(page, "menu").click()
    control(page, "resign").click()
    expect(control(page, "confirm-resign")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")

    # Melds keep clear of a desktop's edge.
    resize(push(page, SCENES["4 draft"]()), (1300, 700))
    assert min(page.locator(".other .card").evaluate_all(LEFTS)) >= 12

    # Each of seven cards is a target of 44 px at 320, and in what a scroll bar leaves of that.
    push(page, SCENES["2 holding seven"]())
    expect(page.locator("#hand button[data-card]")).to_have_count(7)
    for width in (320, 305):
        resize(page, (width, 568))
        for box in (each.bounding_box() for each in page.locator("#hand [data-card]").all()):
            assert min(box["width"], box["height"]) >= 44
            assert 0 <= box["x"] <= width - box["width"]

    # A draft with ten down and another group wraps.
    resize(page, PHONE)
    push(page, SCENES["2 winning draft"]())
    for group in range(2):
        page.locator("#mine .group").nth(group).locator(".card").first.click()
        page.locator("#newMeld").click()
    assert page.locator("#mine .card").count() == 11
    assert page.locator("#mine .group").count() > 4
    assert faults(page) == []


def test_the_check_sees_a_covered_hand_and_a_lost_button(open_scene):
    page = open_scene(SCENES["2 dealt"](), size=SMALL)
    page.evaluate("actions.style.marginTop = '-90px'; hand.style.marginBottom = '10px'")
    page.evaluate("right.style.transform = 'translateX(50px)'")
    page.evaluate("left.style.display = 'none'")
    page.evaluate("stock.style.cssText = 'pointer-events: none; z-index: 9; translate: 50px'")
    found = " ".join(faults(page))
    assert "left is not shown" in found
    assert re.search(r"\d[oceb] is under", found)
    assert re.search(r"\d[oceb] is covered by (card|stock)", found)
    assert "right is outside the window" in found


def has_two_to_go(state, move):
    view = state.view(None)
    return passed_on(state, move) and bool(view.passed and view.still_to_come)


def test_the_seats_say_where_the_card_is_and_the_next_player_is_at_my_right(open_scene):
    page = open_scene(family(4, has_two_to_go, looking=2))
    facts = page.locator("#table").evaluate("table => ({...table.dataset})")
    for mark, fact in (("to-play", "toMove"), ("has-passed", "passed"), ("is-next", "next")):
        marked = page.locator(".seat").filter(has=page.locator(f".{mark}:visible"))
        seats = marked.evaluate_all("seats => seats.map(seat => seat.dataset.seat)")
        assert sorted(seats) == sorted(facts[fact].split()) != []
    in_order = [(int(facts["me"]) + step) % 4 for step in (1, 2, 3)]
    lefts = [page.locator(f"#seat-{position}").bounding_box()["x"] for position in in_order]
    assert lefts == sorted(lefts, reverse=True)

    # While a pass can be forced, it is the chooser who is to play.
    push(page, SCENES["4 refused"]())
    passer = page.locator(f"#seat-{page.locator('#table').get_attribute('data-offered')}")
    expect(passer.locator(".sitter small:visible")).to_have_text("pasó")
    expect(page.locator(".other .to-play:visible, .is-next:visible")).to_have_count(0)


def test_nothing_shifts_under_the_finger(visit, ana, beto):
    table = seat_recorded(ana, beto, RECORDED[0], 18)
    page = visit(url(table), ana, locale="es-MX")
    under_the_finger = partial(places, page, "#left", "#right", "#hand")
    before = under_the_finger()
    act(beto, table, "chat", text="W" * 120)
    expect(page.locator(".bubble")).to_be_visible()
    assert (under_the_finger(), faults(page)) == (before, [])
    make(page, "pass")
    assert under_the_finger() == before
    play(table, "force")
    control(page, "take").click()
    assert under_the_finger() == before
    throw = card(page, "hand", "7e").bounding_box()
    card(page, "hand", "7e").click()
    assert (under_the_finger(), card(page, "hand", "7e").bounding_box()) == (before, throw)


def test_no_stylesheet_needs_has_or_container_units():
    for sheet in (ROOT / "static/css").glob("*.css"):
        plain = re.sub(r"^@supports.*?^}", "", sheet.read_text(), flags=re.M | re.S)
        assert not re.findall(r":has\(|\dcq[a-z]+|@container", plain), sheet.name
