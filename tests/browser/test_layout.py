"""Cards and controls are inside the window and uncovered, in every phase and on every screen."""

import re
from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import expect

from games.models import Kind, Table
from tests.games.conquian.positions import RECORDED
from tests.lobby.steps import wait
from tests.servers import ROOT
from tests.tables import act, play, seat_recorded, touch, url

from .playing import card, control, make, table_on, violations
from .scenes import ENDINGS, IN_PLAY, SCENES, SIZES, family, passed_on, show, visit_scene

FAULTS = (Path(__file__).parent / "faults.js").read_text()
# The page hears of a new size of window only at its next frame.
FAULTS_WITH_TEXT = f"""async ([atOnce, size]) => {{
  const faults = {FAULTS.strip()}
  await new Promise(requestAnimationFrame);
  document.documentElement.style.fontSize = size;
  return faults(atOnce);
}}"""
LEFTS = "all => all.map((each) => each.getBoundingClientRect().left)"
PHONE, SMALL = (360, 640), (360, 512)
# One of each kind of markup.
FOR_AXE = {"2 cambio", "2 peeked", "3 draft", "4 refused", "watching", "4 match won", "large print"}


@pytest.fixture
def open_scene(visit):
    return partial(visit_scene, visit, locale="es-MX")  # the longer language


def faults(page, size, *, at_once, text=100):
    if page.viewport_size != (viewport := {"width": size[0], "height": size[1]}):
        page.set_viewport_size(viewport)
    found = page.evaluate(FAULTS_WITH_TEXT, [at_once, f"{text}%"])
    return [f"{size} at {text}%: {fault}" for fault in found]


def test_every_phase_is_accessible_and_shows_at_once_or_can_be_reached(visit):
    page, found = visit("/nowhere/", locale="es-MX"), []
    for name in (*IN_PLAY, *ENDINGS, "large print"):
        show(page, SCENES[name]())
        if name in FOR_AXE:
            page.evaluate("scrollTo(0, 0)")  # a button half under the top bar looks too small
            found += [f"{name}, {violation}" for violation in violations(page)]
        for size in SIZES:
            must_fit = name in IN_PLAY and size[0] >= 360 and size[1] >= 512
            found += [f"{name}, {fault}" for fault in faults(page, size, at_once=must_fit)]
        for text in (150, 200):
            found += [f"{name}, {fault}" for fault in faults(page, PHONE, at_once=False, text=text)]
    assert not found, "\n".join(found)


@pytest.mark.parametrize("name", ["2 first draft", "3 full", "4 draft"])
def test_a_clock_and_a_lost_connection_cover_no_card_and_move_nothing(open_scene, name):
    def places():
        return [page.locator(part).bounding_box() for part in ("#hand", "#actions")]

    page = open_scene(scene := SCENES[name](), size=SMALL)
    before = places()
    Table.objects.update(kind=Kind.LISTED)
    wait(scene.guest, 45)
    touch(table=table_on(page))
    expect(page.locator("#clock")).to_be_visible()
    assert (places(), faults(page, SMALL, at_once=True)) == (before, [])
    page.evaluate("connection.hidden = false")
    assert (places(), faults(page, SMALL, at_once=True)) == (before, [])


def test_long_news_shows_whole(open_scene):
    page = open_scene(SCENES["4 long news"](), size=SMALL)
    assert len(page.locator(".story").inner_text()) > 180
    assert page.locator(".story").evaluate("story => story.scrollHeight <= story.clientHeight")


def test_the_question_of_resigning_comes_into_sight(open_scene):
    page = open_scene(SCENES["4 watched"]()._replace(presses=("menu", "resign")), size=SMALL)
    expect(control(page, "confirm-resign")).to_be_in_viewport(ratio=1)


def test_melds_keep_clear_of_a_desktops_edge(open_scene):
    page = open_scene(SCENES["4 draft"](), size=(1300, 700))
    assert min(page.locator(".other .card").evaluate_all(LEFTS)) >= 12


def test_the_check_sees_a_covered_hand_and_a_lost_button(open_scene):
    page = open_scene(SCENES["2 dealt"]())
    page.evaluate("actions.style.marginTop = '-90px'; hand.style.marginBottom = '10px'")
    page.evaluate("right.style.transform = 'translateX(50px)'")
    page.evaluate("left.style.display = 'none'")
    page.evaluate("stock.style.cssText = 'pointer-events: none; z-index: 9; translate: 50px'")
    found = " ".join(faults(page, SMALL, at_once=True))
    assert "left is not shown" in found
    assert re.search(r"\d[oceb] is under", found)
    assert re.search(r"\d[oceb] is covered by (card|stock)", found)
    assert "right is outside the window" in found


def test_a_draft_with_ten_down_and_another_group_wraps(open_scene):
    page = open_scene(SCENES["2 winning draft"]())
    for group in range(2):
        page.locator("#mine .group").nth(group).locator(".card").first.click()
        page.locator("#newMeld").click()
    assert page.locator("#mine .card").count() == 11
    assert page.locator("#mine .group").count() > 4
    assert faults(page, PHONE, at_once=True) == []


def has_two_to_go(state):
    view = state.view(None)
    return bool(view.passed and view.still_to_come)


def test_the_seats_say_where_the_card_is_and_the_next_player_is_at_my_right(open_scene):
    page = open_scene(
        family(4, lambda state, move: passed_on(state, move) and has_two_to_go(state), looking=2),
    )
    facts = page.locator("#table").evaluate("table => ({...table.dataset})")
    for mark, fact in (("to-play", "toMove"), ("has-passed", "passed"), ("is-next", "next")):
        marked = page.locator(".seat").filter(has=page.locator(f".{mark}:visible"))
        seats = marked.evaluate_all("seats => seats.map(seat => seat.dataset.seat)")
        assert sorted(seats) == sorted(facts[fact].split()) != []
    in_order = [(int(facts["me"]) + step) % 4 for step in (1, 2, 3)]
    lefts = [page.locator(f"#seat-{position}").bounding_box()["x"] for position in in_order]
    assert lefts == sorted(lefts, reverse=True)


def test_while_a_pass_can_be_forced_it_is_the_chooser_who_is_to_play(open_scene):
    page = open_scene(SCENES["4 refused"]())
    passer = page.locator(f"#seat-{page.locator('#table').get_attribute('data-offered')}")
    expect(passer.locator(".sitter small:visible")).to_have_text("pasó")
    expect(page.locator(".other .to-play:visible, .is-next:visible")).to_have_count(0)


def test_nothing_shifts_under_the_finger(visit, ana, beto):
    table = seat_recorded(ana, beto, RECORDED[0], 18)
    page = visit(url(table), ana, locale="es-MX")

    def places():
        return [page.locator(part).bounding_box() for part in ("#left", "#right", "#hand")]

    before = places()
    act(beto, table, "chat", text="W" * 120)
    expect(page.locator(".bubble")).to_be_visible()
    assert (places(), faults(page, PHONE, at_once=True)) == (before, [])
    make(page, "pass")
    assert places() == before
    play(table, "force")
    control(page, "take").click()
    assert places() == before
    throw = card(page, "hand", "7e").bounding_box()
    card(page, "hand", "7e").click()
    assert (places(), card(page, "hand", "7e").bounding_box()) == (before, throw)


def test_no_stylesheet_needs_has_or_container_units():
    for sheet in (ROOT / "static/css").glob("*.css"):
        plain = re.sub(r"^@supports.*?^}", "", sheet.read_text(), flags=re.M | re.S)
        assert not re.findall(r":has\(|\dcq[a-z]+|@container", plain), sheet.name
