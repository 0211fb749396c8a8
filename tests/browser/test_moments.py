"""The moments move what they should, leave nothing behind, and respect reduced motion."""

import pytest
from playwright.sync_api import expect

from games.models import Hand, Table
from tests.games.conquian.positions import RECORDED
from tests.tables import act, seat, seat_recorded, url

from .playing import make, play_on, press, skip

# Notes what each animated thing is: the picture on it, or else its id or tag.
SPY = """
window.moved = [];
const animate = Element.prototype.animate;
Element.prototype.animate = function (...how) {
  const picture = this.matches("svg") && this.firstElementChild.getAttribute("href").split("#")[1];
  moved.push(picture || this.id || this.tagName);
  return animate.apply(this, how);
};
"""


FINISH = "document.getAnimations().forEach((each) => each.finish())"


def moved(page):
    return page.evaluate("moved.splice(0)")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_cards_travel_and_a_force_lands_with_weight_unless_motion_is_reduced(
    visit, ana, beto, motion
):
    def expect_moved(*names):
        assert set(moved(page)) == (set() if motion == "reduce" else set(names))

    table = seat_recorded(ana, beto, RECORDED[0], 6)
    page = visit(url(table), ana, script=SPY, reduced_motion=motion)
    play_on(table, 7, page)
    expect_moved("card-3o", "card-3c", "card-3b", "card-10e")
    make(page, "pass")  # the card dies, and the next is turned
    expect_moved("card-10e", "card-back", "card-3e")

    play_on(table, 19, page)
    page.evaluate(FINISH)
    moved(page)
    play_on(table, 20, page)
    expect_moved("card-5e", "middle")


def test_a_win_sweeps_the_beans_and_the_next_hand_is_dealt(visit, ana):
    table = seat_recorded(ana, "easy", RECORDED[0], 45)
    Table.objects.filter(pk=table.id).update(target=3)
    Hand.objects.filter(table=table.id).update(target=3)
    page = visit(url(table), ana, script=SPY, reduced_motion="no-preference")
    press(page, "take")
    press(page, "confirm")
    expect(page.locator(".winning-melds .card")).to_have_count(11)
    skip(page, 1000)
    assert "bean" in moved(page)
    press(page, "rematch")
    expect(page.locator("#hand .card")).to_have_count(10)
    assert moved(page).count("card-back") >= 10
    page.evaluate(FINISH)
    expect(page.locator("body > svg")).to_have_count(0)


# Holds every animation at steps of 60 ms, and lists the cards that lose their tap.
TAPS_LOST = """() => {
  const lost = new Set();
  for (let step = 0; step < 20; step++) {
    for (const each of held) each.currentTime = 60 * step;
    for (const card of document.querySelectorAll("#hand [data-card]")) {
      const { x, y, height } = card.getBoundingClientRect();
      const tapped = document.elementFromPoint(x + 10, y + height / 2);
      if (!card.contains(tapped)) lost.add(card.dataset.card);
    }
  }
  return [...lost];
}"""
HOLD = """
window.held = [];
const animate = Element.prototype.animate;
Element.prototype.animate = function (...how) {
  held.push(animate.apply(this, how));
  held.at(-1).pause();
  return held.at(-1);
};
"""


def test_a_card_in_flight_takes_no_tap_from_the_card_beneath_it(visit, ana, beto):
    table = act(beto, act(beto, seat(ana, beto), "resign"), "rematch")
    page = visit(url(table), ana, script=HOLD, reduced_motion="no-preference")
    press(page, "rematch")
    page.wait_for_function("() => held.length >= 10")
    assert page.evaluate(TAPS_LOST) == []
