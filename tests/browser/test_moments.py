"""The moments move what they should, leave nothing behind, and respect reduced motion."""

from playwright.sync_api import expect

from games.tables.models import HandRow, TableRow
from tests.games.conquian.positions import RECORDED
from tests.tables import act, seat_recorded, url

from .playing import expect_current, make, play_on, press, quick_tap, skip
from .scenes import turn_to

# Notes what each animated thing is: the picture on it, or else its id or tag.
# Once there is a list of `held` animations, each new one is paused and joins it.
SPY = """
window.moved = [];
const animate = Element.prototype.animate;
Element.prototype.animate = function (...how) {
  const picture = this.matches("svg") && this.firstElementChild.getAttribute("href").split("#")[1];
  moved.push(picture || this.id || this.tagName);
  const animation = animate.apply(this, how);
  if (window.held?.push(animation)) animation.pause();
  return animation;
};
"""
FINISH = "[...document.getAnimations(), ...(window.held ?? [])].forEach((each) => each.finish())"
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


def moved(page):
    """What has moved since this was last asked. It is put at its end, to spare the frames."""
    return page.evaluate(f"{FINISH}, moved.splice(0)")


def what_moves_in_a_take_a_pass_and_a_force(page, table):
    moved(page)
    play_on(table, 7, page)
    in_a_take = moved(page)
    make(page, "pass", quick_tap)  # the card dies, and the next is turned
    in_a_pass = moved(page)
    play_on(table, 19, page)
    moved(page)
    play_on(table, 20, page)
    return [set(in_a_take), set(in_a_pass), set(moved(page))]


def test_cards_travel_and_a_force_lands_with_weight_unless_motion_is_reduced(visit, ana, beto):
    table = seat_recorded(ana, beto, RECORDED[0], 6)
    page = visit(url(table), ana, script=SPY, reduced_motion="reduce")
    assert what_moves_in_a_take_a_pass_and_a_force(page, table) == [set(), set(), set()]

    page.emulate_media(reduced_motion="no-preference")
    table = turn_to(page, seat_recorded(ana, beto, RECORDED[0], 6))
    assert what_moves_in_a_take_a_pass_and_a_force(page, table) == [
        {"card-3o", "card-3c", "card-3b", "card-10e"},
        {"card-10e", "card-back", "card-3e"},
        {"card-5e", "middle"},
    ]


def test_a_win_sweeps_the_beans_and_the_next_deal_takes_no_tap_from_a_card(visit, ana, beto):
    table = seat_recorded(ana, beto, RECORDED[0], 45)
    TableRow.objects.filter(pk=table.id).update(target=3)
    HandRow.objects.filter(table=table.id).update(target=3)
    page = visit(url(table), ana, script=SPY, reduced_motion="no-preference")
    press(page, "take")
    press(page, "confirm")
    expect(page.locator(".winning-melds .card")).to_have_count(11)
    skip(page, 1000)
    assert "bean" in moved(page)

    act(beto, table, "rematch")
    expect_current(page, table)
    page.evaluate("window.held = []")
    press(page, "rematch")
    expect(page.locator("#hand button.card")).to_have_count(10)
    assert page.evaluate(TAPS_LOST) == []
    assert moved(page).count("card-back") >= 10
    expect(page.locator("body > svg")).to_have_count(0)
