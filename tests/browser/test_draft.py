"""The draft: short for an ordinary take, and able to reach every legal one."""

import json
import random

from playwright.sync_api import expect

from games.board.viewpoint import suggest
from games.conquian import Act, HouseRules, deal, parse_card, parse_move
from games.guests.models import Guest
from tests.games.conquian.positions import RECORDED, random_hand
from tests.tables import play, seat, seat_recorded, stacked, url

from .playing import (
    card,
    choose,
    control,
    drafted,
    expect_status,
    make,
    moves_sent,
    play_on,
    press,
    quick_tap,
    settle,
    sync,
)
from .scenes import turn_to

# Drives the page's own Draft with only the edits that taps make.
# JSON crosses to the page and back far faster than objects do.
EXPLORE = """async positions => {
  const script = document.querySelector('[src*="/table."]').src;
  const { Draft } = await import(new URL("../js/draft.js", script));
  let seed = 1;
  const pick = items => items[(seed = (seed * 48271) % 2147483647) % items.length];
  const results = JSON.parse(positions).map(({ start, takes }) => {
    const reached = takes.map(({ melds, card }) => {
      const draft = new Draft(start);
      const home = c => draft.groups.findIndex(group => group.includes(c));
      draft.takeBack(draft.hand.filter(c => !melds.flat().includes(c)));
      for (const [first, ...others] of melds) {
        draft.tap(first);
        draft.put();
        for (const c of others) { draft.tap(c); draft.put(home(first)); }
      }
      if (card) draft.tap(card);
      return draft.move;
    });
    const draft = new Draft(start), confirmable = new Set();
    for (let i = 0; i < 200; i++) {
      const tap = () => draft.tap(pick([...draft.groups.flat(), ...draft.held]));
      pick([
        tap, tap, tap,
        () => draft.put(),
        () => draft.put(pick([...draft.groups.keys()])),
        () => draft.takeBack(),
        () => draft.hand.length && draft.throwOut(pick(draft.hand)),
        () => draft.extra && draft.put(draft.extra.index, draft.extra.cards),
        () => draft.otherWay && draft.lay(draft.otherWay),
      ])();
      if (draft.move) confirmable.add(draft.move);
    }
    return { reached, confirmable: [...confirmable] };
  });
  return JSON.stringify(results);
}"""


def texts(melds):
    return [[str(card) for card in meld] for meld in melds]


def test_the_draft_reaches_every_legal_take_and_confirms_no_other(visit, ana, beto):
    views = [state.view(state.mover) for seed in range(30) for state, _ in random_hand(seed)[1]]
    views = [view for view in views if view.centre and view.phase != "refused" and view.my_move]
    untakeable = random.Random(0).sample([view for view in views if not view.layouts()], 20)
    views = [view for view in views if view.layouts()] + untakeable
    # Chance hardly ever makes the longest run that can lie whole, or one that must be split.
    for run in ("1e 2e 3e 4e 5e 6e 7e 1c", "1e 2e 3e 4e 5e 6e 7e 11e"):
        deck = stacked(f"{run} 1o 12b", stock="10e")
        views.append(deal(list(map(parse_card, deck.split())), HouseRules()).view(0))
    takes = [[move for move in view.legal_moves() if move.act is Act.TAKE] for view in views]
    positions = [
        {
            "start": {
                "lying": texts(view.tables[view.player]),
                "hand": texts([view.hand])[0],
                "centre": str(view.centre),
                "ways": [texts(way) for way in suggest(view)],
            },
            "takes": [{"melds": texts(m.melds), "card": m.card and str(m.card)} for m in moves],
        }
        for view, moves in zip(views, takes, strict=True)
    ]
    results = json.loads(visit(url(seat(ana, beto)), ana).evaluate(EXPLORE, json.dumps(positions)))
    assert len(results) > 100
    assert sum(len(result["confirmable"]) for result in results) > 300
    for legal, result in zip(takes, results, strict=True):
        assert [parse_move(text) for text in result["reached"]] == legal
        assert {parse_move(text) for text in result["confirmable"]} <= set(legal)


def test_a_draft_offers_other_ways_and_further_melds_and_says_what_a_group_lacks(visit, ana, beto):
    deck = stacked("5o 5c 6e 7e 10b 11b 12b 1o 3c 2b", stock="5e")
    page = visit(url(seat(ana, beto, deck=deck)), ana)
    control(page, "take").click()
    assert drafted(page) == [["5o", "5c", "5e"]]
    page.locator('[data-edit="otherWay"]').click()
    page.locator('[data-edit="layAlso"]').click()
    assert drafted(page) == [["5e", "6e", "7e"], ["10b", "11b", "12b"]]

    card(page, "mine", "6e").click()
    page.locator("#newMeld").click()
    expect(page.locator("#guide")).to_have_text("A run has no gaps. This one lacks: 6.")
    expect(page.locator("#group-2")).to_have_text("2 more")
    expect(control(page, "confirm")).to_be_disabled()
    card(page, "mine", "6e").click()
    card(page, "mine", "7e").click()  # a tap anywhere on a meld puts the card there
    assert drafted(page)[0] == ["5e", "6e", "7e"]

    page.locator('[data-edit="otherWay"]').click()
    assert drafted(page) == [["5o", "5c", "5e"]]
    assert page.locator("#hand .card").count() == 8  # the laid cards leave no holes
    control(page, "cancel-draft").click()
    expect(card(page, "centre", "5e")).to_be_visible()
    expect(page.locator('[data-zone="hand"] [data-card]')).to_have_count(10)

    # A gap is named as the faces show it.
    turn_to(page, seat(ana, beto, deck=stacked("5o 5c 6e 11e 12e 6o 6b 3c 2b 7c", stock="5b")))
    quick_tap(control(page, "take"))
    for text, place in [("6e", "#newMeld"), ("11e", "#group-1"), ("12e", "#group-1")]:
        quick_tap(card(page, "hand", text))
        quick_tap(page.locator(place))
    expect(page.locator("#guide")).to_contain_text("lacks: 7, 10.")
    choose(page, "French deck")
    expect(page.locator("#guide")).to_contain_text("lacks: 7, J.")


def test_a_double_tap_only_cancels_a_draft_or_opens_one_that_is_already_whole(visit, ana):
    def double_tap(button):
        settle(page)
        before = moves_sent(page)
        page.evaluate("(id) => [1, 2].forEach(() => document.getElementById(id).click())", button)
        assert moves_sent(page) == before

    table = seat_recorded(ana, "easy", RECORDED[0], 30)
    page = visit(url(table), ana)
    press(page, "hint")
    hint = "Take the 5 of bastos and throw the 6 of copas."
    expect(page.locator("#notice")).to_contain_text(hint)
    double_tap("right")
    expect(control(page, "confirm")).to_have_text("Throw the 6 of copas")
    expect(control(page, "confirm")).to_be_enabled()
    double_tap("left")
    expect(page.locator("[data-draft]")).to_have_count(0)

    play_on(table, 45, page)
    double_tap("right")
    expect(control(page, "confirm")).to_be_enabled()
    press(page, "confirm")
    expect_status(page, "over")


def test_cards_chosen_together_are_a_change_of_throw_unless_they_could_be_laid(visit, ana, beto):
    deck = stacked("5o 5c 6e 7e 10b 11b 12b 1o 1b 3c", stock="5b")
    page = visit(url(seat(ana, beto, deck=deck)), ana)
    quick_tap(control(page, "take"))
    for text in ("12b", "1b", "1o", "6e", "7e", "12b"):
        quick_tap(card(page, "hand", text))
        expect(page.locator('#hand [aria-pressed="true"]')).to_have_attribute("data-card", text)
        expect(control(page, "confirm")).to_be_enabled()

    quick_tap(card(page, "hand", "11b"))
    expect(control(page, "confirm")).to_have_text("Choose only one")
    expect(page.locator("#guide")).to_contain_text("To throw one, tap the others again")
    quick_tap(card(page, "hand", "12b"))
    expect(control(page, "confirm")).to_have_text("Throw the caballo of bastos")

    # Nine in a row are split for the player.
    turn_to(page, seat(ana, beto, deck=stacked("1e 2e 3e 4e 5e 6e 7e 10e 1o 12b", stock="11e")))
    quick_tap(control(page, "take"))
    for text in ("1e", "2e", "3e", "4e", "5e", "6e"):
        quick_tap(card(page, "hand", text))
    page.locator("#group-0").click()
    assert list(map(len, drafted(page))) == [5, 4]


def test_an_unrelated_update_disturbs_neither_the_draft_nor_the_focus(visit, server, ana, beto):
    table = seat_recorded(ana, beto, RECORDED[0], 8)
    page = visit(url(table), ana)
    control(page, "take").click()
    card(page, "hand", "1c").click()

    other = server.connect(url(table), beto)
    expect(page.locator(".other .presence.here")).to_be_visible()
    other.send({"do": "say hello"})
    expect(page.locator(".bubble")).to_have_text("El Gallo Valiente: Hello!")
    expect(card(page, "hand", "1c")).to_have_attribute("aria-pressed", "true")
    expect(card(page, "hand", "1c")).to_be_focused()
    assert moves_sent(page) == []
    control(page, "confirm").click()
    expect(page.locator('[data-zone="mine"] [data-card]')).to_have_count(6)
    expect_status(page, "their-move")


def test_helps_mark_a_take_and_a_dangerous_throw_and_can_be_turned_off(visit, ana, beto):
    deck = stacked("4c 5e 6e 1o 1b 10o 10b 12o 12b 3e", "1c 2c 7e", "3c")
    page = visit(url(table := seat(ana, beto, deck=deck)), ana)
    expect(page.locator('[data-action="take"], .takeable')).to_have_count(0)
    play(table, "pass", "take 1c-2c-3c throw 7e")
    expect(page.locator(".takeable")).to_have_count(1)
    quick_tap(control(page, "take"))
    quick_tap(card(page, "hand", "4c"))
    expect(page.locator("#guide")).to_contain_text("Careful")

    Guest.objects.filter(pk=ana.pk).update(helps=False)
    sync(page)
    expect(page.locator("#guide")).to_contain_text("Ready")
    quick_tap(control(page, "cancel-draft"))
    expect(page.locator(".takeable")).to_have_count(0)
    make(page, "pass", quick_tap)
    expect(control(page, "take")).to_be_visible()  # on a card that is of no use
