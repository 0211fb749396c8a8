"""Cards and controls are inside the window and uncovered, in every phase and on every screen."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from games.models import Kind, Table
from tests.games.conquian.positions import RECORDED
from tests.lobby.steps import wait
from tests.servers import ROOT
from tests.tables import seat_recorded, touch, url

from .playing import card, control, make, sync, table_on
from .scenes import ENDINGS, IN_PLAY, SCENES, SIZES, family, passed_on, show

FAULTS = (Path(__file__).parent / "faults.js").read_text()
# The page hears of a new size of window only at its next frame.
SET_TEXT = """(size) => new Promise(requestAnimationFrame)
  .then(() => (document.documentElement.style.fontSize = size))"""


@pytest.fixture
def page(visit):
    return visit("/faq/", locale="es-MX")  # the longer language


def faults(page, size, *, at_once, text=100):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.evaluate(SET_TEXT, f"{text}%")
    return [f"{size} at {text}%: {fault}" for fault in page.evaluate(FAULTS, at_once)]


def test_every_phase_shows_at_once_or_can_be_reached(page):
    found = []
    for name in (*IN_PLAY, *ENDINGS, "large print"):
        show(page, SCENES[name]())
        for size in SIZES:
            must_fit = name in IN_PLAY and size[0] >= 360 and size[1] >= 512
            found += [f"{name}, {fault}" for fault in faults(page, size, at_once=must_fit)]
        for text in (150, 200):
            enlarged = faults(page, (360, 640), at_once=False, text=text)
            found += [f"{name}, {fault}" for fault in enlarged]
    assert not found, "\n".join(found)


@pytest.mark.parametrize("name", ["2 first draft", "3 full", "4 draft"])
def test_a_clock_and_a_lost_connection_cover_no_card_and_move_nothing(page, name):
    def places():
        return [page.locator(part).bounding_box() for part in ("#hand", "#actions")]

    page.set_viewport_size({"width": 360, "height": 512})
    show(page, scene := SCENES[name]())
    before = places()
    Table.objects.update(kind=Kind.LISTED)
    wait(scene.guest, 45)
    touch(table=table_on(page))
    sync(page)
    expect(page.locator("#clock")).to_be_visible()
    assert (places(), faults(page, (360, 512), at_once=True)) == (before, [])
    page.evaluate("connection.hidden = false")
    assert (places(), faults(page, (360, 512), at_once=True)) == (before, [])


def test_long_news_shows_whole(page):
    page.set_viewport_size({"width": 360, "height": 512})
    show(page, SCENES["4 long news"]())
    assert len(page.locator(".story").inner_text()) > 180
    assert page.locator(".story").evaluate("story => story.scrollHeight <= story.clientHeight")


def test_the_question_of_resigning_comes_into_sight(page):
    page.set_viewport_size({"width": 360, "height": 512})
    show(page, SCENES["4 watched"]()._replace(presses=("menu", "resign")))
    expect(control(page, "confirm-resign")).to_be_in_viewport(ratio=1)


def test_melds_keep_clear_of_a_desktops_edge(page):
    page.set_viewport_size({"width": 1300, "height": 700})
    show(page, SCENES["4 draft"]())
    lefts = page.locator(".other .card").evaluate_all(
        "all => all.map((each) => each.getBoundingClientRect().left)"
    )
    assert min(lefts) >= 12


def test_the_check_sees_a_covered_hand_and_a_lost_button(page):
    show(page, SCENES["2 dealt"]())
    page.evaluate("actions.style.marginTop = '-90px'; hand.style.marginBottom = '10px'")
    page.evaluate("right.style.transform = 'translateX(50px)'")
    page.evaluate("left.style.display = 'none'")
    page.evaluate("stock.style.cssText = 'pointer-events: none; z-index: 9; translate: 50px'")
    found = " ".join(faults(page, (360, 512), at_once=True))
    assert "left is not shown" in found
    assert re.search(r"\d[oceb] is under", found)
    assert re.search(r"\d[oceb] is covered by (card|stock)", found)
    assert "right is outside the window" in found


def test_a_draft_with_ten_down_and_another_group_wraps(page):
    show(page, SCENES["2 winning draft"]())
    for group in range(2):
        page.locator("#mine .group").nth(group).locator(".card").first.click()
        page.locator("#newMeld").click()
    assert page.locator("#mine .card").count() == 11
    assert page.locator("#mine .group").count() > 4
    assert faults(page, (360, 640), at_once=True) == []


def has_two_to_go(state):
    view = state.view(None)
    return bool(view.passed and view.still_to_come)


def test_the_seats_say_where_the_card_is_and_the_next_player_is_at_my_right(page):
    show(
        page,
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


def test_while_a_pass_can_be_forced_it_is_the_chooser_who_is_to_play(page):
    show(page, SCENES["4 refused"]())
    passer = page.locator(f"#seat-{page.locator('#table').get_attribute('data-offered')}")
    expect(passer.locator(".sitter small:visible")).to_have_text("pasó")
    expect(page.locator(".other .to-play:visible, .is-next:visible")).to_have_count(0)


def test_nothing_shifts_under_the_finger(visit, ana, beto):
    table = seat_recorded(ana, beto, RECORDED[0], 18)
    page, other = (visit(url(table), guest, locale="es-MX") for guest in (ana, beto))

    def places():
        return [page.locator(part).bounding_box() for part in ("#left", "#right", "#hand")]

    before = places()
    control(other, "talk").click()
    other.locator("#chat [name=text]").fill("W" * 120)
    control(other, "chat").click()
    expect(page.locator(".bubble")).to_be_visible()
    assert (places(), faults(page, (360, 640), at_once=True)) == (before, [])
    make(page, "pass")
    assert places() == before
    other.keyboard.press("Escape")
    make(other, "force")
    control(page, "take").click()
    assert places() == before
    throw = card(page, "hand", "7e").bounding_box()
    card(page, "hand", "7e").click()
    assert (places(), card(page, "hand", "7e").bounding_box()) == (before, throw)


def test_no_stylesheet_needs_has_or_container_units():
    for sheet in (ROOT / "static/css").glob("*.css"):
        plain = re.sub(r"^@supports.*?^}", "", sheet.read_text(), flags=re.M | re.S)
        assert not re.findall(r":has\(|\dcq[a-z]+|@container", plain), sheet.name
