"""The moments move what they should, leave nothing behind, and respect reduced motion."""

import pytest
from playwright.sync_api import expect

from games.models import Hand, Table
from tests.games.conquian.positions import RECORDED
from tests.tables import act, seat, seat_recorded, url

from .playing import make, press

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


def spy(page):
    page.add_init_script(SPY)


def moved(page):
    return page.evaluate("moved.splice(0)")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_force_lands_with_weight_unless_motion_is_reduced(visit, ana, beto, motion):
    table = seat_recorded(ana, beto, RECORDED[0], 19)
    page = visit(url(table), beto, before=spy, reduced_motion=motion)
    make(page, "force")
    assert set(moved(page)) == (set() if motion == "reduce" else {"card-5e", "middle"})


def test_a_win_sweeps_the_beans_and_the_next_hand_is_dealt(visit, ana):
    table = seat_recorded(ana, "easy", RECORDED[0], 45)
    Table.objects.filter(pk=table.id).update(target=3)
    Hand.objects.filter(table=table.id).update(target=3)
    page = visit(url(table), ana, before=spy, reduced_motion="no-preference")
    press(page, "take")
    press(page, "confirm")
    expect(page.locator(".winning-melds .card")).to_have_count(11)
    page.wait_for_function("() => moved.includes('bean')")
    moved(page)
    press(page, "rematch")
    expect(page.locator("#hand .card")).to_have_count(10)
    assert moved(page).count("card-back") >= 10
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


def hold(page):
    page.add_init_script(HOLD)


def test_a_card_in_flight_takes_no_tap_from_the_card_beneath_it(visit, ana, beto):
    table = act(beto, act(beto, seat(ana, beto), "resign"), "rematch")
    page = visit(url(table), ana, before=hold, reduced_motion="no-preference")
    press(page, "rematch")
    page.wait_for_function("() => held.length >= 10")
    assert page.evaluate(TAPS_LOST) == []
