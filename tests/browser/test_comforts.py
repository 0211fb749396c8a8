"""Preferences, hints, motion, sound, the announcer and sharing."""

import pytest
from playwright.sync_api import expect

from games.tables.reading import load
from tests.conquian.positions import RECORDED
from tests.tables import new_guest, seat, seat_recorded, stacked, url

from .playing import card, cards, control, expect_status, make

HAND = RECORDED[0]


def test_french_faces_and_sorting_by_number_are_kept(visit, ana, beto):
    table = seat_recorded(ana, beto, HAND)
    page = visit(url(table), ana)
    control(page, "menu").click()
    page.get_by_label("French deck").check()
    page.get_by_label("By number").check()
    control(page, "save-preferences").click()
    make(page, "pass")  # pushes keep to them too
    expect(page.locator("#said")).to_contain_text("You passed the 5 of diamonds.")
    assert cards(page, "hand")[:5] == ["1c", "1b", "2o", "2c", "2e"]
    assert "french.svg" in card(page, "hand", "1c").locator("use").get_attribute("href")


def test_pass_for_me_stops_at_a_card_that_melds_and_never_works_on_a_person(visit, beto):
    guest = new_guest(pass_for_me=True)
    # The other side has passed a useless 12 of espadas, and the next card makes a set.
    deck = stacked(
        "2o 2c 4e 6b 10o 11c 7e 1b 5o 3c", "1o 1c 3e 5b 7o 10c 11e 4b 6o 12c", "3b 12e 2b"
    )
    people, practice = (
        seat(guest, other, deck=deck, moves=["pass"] * 3) for other in (beto, "easy")
    )
    visit(url(people), guest)
    page = visit(url(practice), guest)
    expect(card(page, "centre", "2b")).to_be_visible()
    page.wait_for_timeout(1500)
    assert [load(pk=table.id).deal.state.moves_played for table in (people, practice)] == [3, 4]


def test_a_hint_fills_in_the_draft(visit, ana):
    page = visit(url(seat_recorded(ana, "easy", HAND, 30)), ana)
    control(page, "hint").click()
    expect(page.locator("#notice")).to_contain_text(
        "Take the 5 of bastos and throw the 6 of copas."
    )
    control(page, "take").click()
    expect(control(page, "confirm")).to_have_text("Throw the 6 of copas")


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_cards_travel_unless_motion_is_reduced(visit, ana, beto, motion, moves):
    table = seat_recorded(ana, beto, HAND, 6)
    page = visit(url(table), ana, reduced_motion=motion)
    page.evaluate("""() => {
        const { animate } = Element.prototype;
        window.travelled = new Set();
        Element.prototype.animate = function (...how) {
            travelled.add(this.parentElement.dataset.card);
            return animate.apply(this, how);
        };
    }""")
    make(visit(url(table), beto), "take 3o-3c-3b throw 10e")
    expect_status(page, "your-move")
    assert set(page.evaluate("[...travelled]")) == ({"3o", "3c", "3b", "10e"} if moves else set())


@pytest.mark.parametrize("sound", [True, False])
def test_sound_is_a_choice(visit, beto, sound):
    guest = new_guest(sound=sound)
    page = visit(url(seat_recorded(guest, beto, HAND)), guest)
    page.evaluate("""() => {
        window.notes = 0;
        OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => notes++;
    }""")
    page.locator("#said").click()
    make(page, "pass")
    assert bool(page.evaluate("notes")) == sound


def test_each_move_is_announced_once_and_a_hidden_tab_shows_my_move(visit, ana, beto):
    table = seat_recorded(ana, beto, HAND, 6)
    page = visit(url(table), ana)
    expect(page.locator("[aria-live], [role=status], [role=alert]")).to_have_count(1)
    page.evaluate("""() => {
        Object.defineProperty(document, 'hidden', { value: true });
        window.heard = [];
        const region = document.getElementById('announcer');
        const listen = () => heard.push(region.textContent);
        new MutationObserver(listen).observe(region, { childList: true });
    }""")
    other = visit(url(table), beto)
    make(other, "take 3o-3c-3b throw 10e")
    other.close()
    expect(page.locator(".away")).to_be_visible()
    assert page.evaluate("heard") == [
        "El Gallo Valiente took the 3 of bastos. El Gallo Valiente threw the sota of espadas. "
        "Take it or reject it."
    ]
    assert "Your move!" in page.title()


@pytest.mark.parametrize(
    ("browser_is", "says"),
    [
        ("navigator.clipboard.writeText = async (text) => (window.copied = text)", "Link copied."),
        ("navigator.clipboard.writeText = () => Promise.reject(new Error())", "selected"),
        ("delete Navigator.prototype.clipboard; document.execCommand = () => false", "selected"),
    ],
)
def test_sharing_never_says_copied_falsely(visit, ana, browser_is, says):
    page = visit("/", ana)
    control(page, "host").click()
    link = page.locator("[data-invite]").get_attribute("data-invite")
    page.wait_for_load_state()
    page.evaluate(f"() => {{ {browser_is}; }}")
    control(page, "share").click()
    expect(page.locator(".share-result")).to_contain_text(says)
    assert page.evaluate("window.copied ?? getSelection().toString()") == link
