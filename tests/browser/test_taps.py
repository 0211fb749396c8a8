"""Every tap at the table is answered, and the table asks only real questions."""

import json

from playwright.sync_api import expect

from games.conquian import DECK, HouseRules, layouts
from games.conquian.melds import cards_in
from games.guests.models import Guest
from games.text.cards import card_name
from tests.games.conquian.positions import RECORDED, random_hand
from tests.servers import eventually
from tests.tables import act, play, seat, seat_recorded, stacked, url

from .playing import (
    card,
    cards,
    control,
    drafted,
    expect_current,
    expect_status,
    middle_of,
    moves_sent,
    press,
    settle,
    skip,
    violations,
)
from .scenes import turn_to
from .test_layout import faults

# Nobody can use the first six cards of this stock.
USELESS = stacked(
    "2o 2c 4e 6b 10o 11c 7e 1b 5o 3c", "1o 1c 3e 5b 7o 10c 11e 4b 6o 12c", "12e 12b 12o 11o 10b 7c"
)
COMPLETE = """async (positions) => {
  const entry = document.querySelector("[data-start]").href;
  const from = (name) => import(new URL(`../js/${name}.js`, entry));
  const [lacks, board, melds] = await Promise.all(["lacks", "board", "melds"].map(from));
  const found = JSON.parse(positions).map((each) => lacks.completing(...each));
  return JSON.stringify([melds.DECK.map(board.nameOf), found]);
}"""


def test_what_a_card_lacks_is_what_the_engine_would_need(visit, ana, beto):
    states = [state for seed in range(25) for state, _move in random_hand(seed)[1]]
    views = [state.view(state.mover) for state in states if state.phase in ("turned", "offered")]
    positions = [
        ([view.centre], view.hand, cards_in(view.tables[view.player]))
        for view in views
        if not view.layouts()
    ][::2]
    sent = json.dumps([[list(map(str, part)) for part in each] for each in positions])
    names, found = json.loads(visit(url(seat(ana, beto)), ana).evaluate(COMPLETE, sent))
    assert names == list(map(card_name, DECK))
    assert sum(map(bool, found)) > 200
    for (centre, hand, lying), lacking in zip(positions, found, strict=True):
        others = [each for each in DECK if each not in (*centre, *hand, *lying)]
        helping = [each for each in others if any(layouts(centre + lying, (*hand, each)))]
        assert lacking == list(map(str, helping))


def test_a_tap_in_my_hand_chooses_and_moves_nothing_and_take_follows_the_choice(visit, ana, beto):
    deck = stacked("5o 5c 6e 7e 10b 11b 12b 1o 3c 2b", stock="5e")
    page = visit(url(seat(ana, beto, deck=deck)), ana)
    hand, notice = cards(page, "hand"), page.locator("#notice")
    for text, answer in [
        ("10b", "You already have a meld with the sota of bastos."),
        ("1o", "For a meld with the ace of oros you lack at least two cards."),
        ("3c", "For a meld with the 3 of copas you lack the 4 of copas."),
        ("6e", "With the 6 of espadas, the centre card makes a meld."),
        ("7e", "With the 6 of espadas and the 7 of espadas, the centre card makes a meld."),
    ]:
        card(page, "hand", text).click()
        expect(notice).to_contain_text(answer)
        assert cards(page, "hand") == hand
    expect(page.locator('#hand [aria-pressed="true"]')).to_have_count(2)
    control(page, "take").click()
    assert drafted(page) == [["5e", "6e", "7e"]]

    # The last card in hand needs no choosing, and a tap on it changes nothing.
    deck = stacked("1o 2o 3o 5c 5e 5b 10b 11b 12b 7c", stock="4o")
    turn_to(page, seat(ana, beto, deck=deck))
    control(page, "take").click()
    while page.locator("#layAlso").count():
        page.locator("#layAlso").click()
    expect(control(page, "confirm")).to_have_text("Throw the 7 of copas")
    card(page, "hand", "7c").click()
    expect(control(page, "confirm")).to_have_text("Throw the 7 of copas")


def test_the_stock_passes_and_whatever_else_is_tapped_says_why_not(visit, ana, beto):
    page = visit(url(table := seat_recorded(ana, beto, RECORDED[0], 18)), ana)

    def answer_to(selector):
        page.evaluate("notice.textContent = ''")
        settle(page)
        page.locator(selector).first.click(force=True)
        return page.locator("#notice").text_content()

    assert "their own melds" in answer_to(".theirs .card")
    assert "Melds stay down" in answer_to("#mine .card")
    assert "dies" in answer_to("#dead p")
    answer_to("#stock .card")
    expect_status(page, "their-move")
    for selector in ("#stock .card", "#centre .card", "#left", "#right"):
        assert answer_to(selector) == "El Gallo Valiente may force it: it fits a meld."
    expect_current(page, play(table, "force"))
    assert answer_to("#stock .card") == answer_to("#left") == "You must take it and throw a card."
    control(page, "take").click()
    assert answer_to("#right").startswith("Now throw a card")
    assert moves_sent(page) == ["pass"]

    turn_to(page, seat(ana, beto, deck=USELESS, rules=HouseRules(card_shark=True), moves=["peek"]))
    assert "you lack" in answer_to("#right") == answer_to("#centre .card")
    assert "once a hand" in answer_to("#swap")

    turn_to(page, seat_recorded(ana, beto, RECORDED[0], 45))
    assert "wins for you" in answer_to("#stock .card")

    # A finger that came down during the other's turn passes nothing.
    table = turn_to(page, seat(beto, ana, deck=USELESS))
    page.mouse.move(**middle_of(page.locator("#stock .card")))
    page.mouse.down()
    expect_current(page, play(table, "pass"))
    settle(page)
    page.mouse.up()
    assert moves_sent(page) == []

    deck = stacked("2c 3c 5o 5b 7e 10o 11b 12e 1o 6b", "1c 1e 1b 4c 4e 4b 7c", "4o")
    turn_to(page, seat(ana, beto, deck=deck, moves=["pass", "take 1c-1e-1b 4o-4c-4e throw 7c"]))
    assert "has already been played" in answer_to("#card-2c")


def at_third_useless_card(visit, guest, other):
    page = visit(
        url(table := seat(guest, other, deck=USELESS)), guest, size=(360, 512), locale="es"
    )
    for moves in (["pass", "pass"], ["pass"]):
        expect(control(page, "pass-for-me")).to_have_count(0)
        press(page, "pass")
        expect_current(page, play(table, *moves[1:], *["pass"] * (len(moves) - 1)))
    expect(control(page, "pass-for-me")).to_be_visible()
    return page, table


def stored(guest):
    return Guest.objects.values_list("knows_of_passing", "pass_for_me").get(pk=guest.pk)


def test_passing_is_offered_at_the_third_useless_card_and_a_yes_is_kept(visit, ana, beto):
    page, table = at_third_useless_card(visit, ana, beto)
    assert (faults(page), violations(page)) == ([], [])
    expect(page.locator("#announcer")).to_contain_text("¿Pasamos por ti")
    press(page, "pass-for-me")
    expect_status(page, "their-move")
    eventually(lambda: stored(ana) == (True, True))
    expect_current(page, play(table, "pass", "pass"))
    skip(page, 1000)
    assert len(moves_sent(page)) == 3
    skip(page, 200)
    assert len(moves_sent(page)) == 4


def test_a_no_is_kept_and_so_is_a_whole_hand_with_no_answer(visit, ana, beto):
    page, _table = at_third_useless_card(visit, ana, beto)
    press(page, "pass-myself")
    expect(control(page, "pass-for-me")).to_have_count(0)
    eventually(lambda: stored(ana) == (True, False))

    page, table = at_third_useless_card(visit, beto, ana)
    assert stored(beto) == (False, False)
    Guest.objects.filter(pk=beto.pk).update(pass_for_me=True)  # as from another browser
    act(ana, table, "resign")
    eventually(lambda: stored(beto) == (True, True))
    expect(page.locator("#headline")).to_be_focused()
