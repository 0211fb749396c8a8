"""What an ending says that each player was waiting for, held against the rules engine."""

import html
import re
from dataclasses import replace
from itertools import permutations

import pytest

from games.board.drawing import render_table
from games.conquian import DECK, Act, Phase, layouts, parse_card
from games.conquian.melds import cards_in
from games.tables.models import Ending
from games.text.cards import card_label
from tests.games.conquian.positions import RECORDED, RECORDED_WITH_MORE, position, random_hand
from tests.games.tables.hands import won_by
from tests.lobby.steps import said
from tests.tables import act, gather, new_guest, seat, seat_recorded, url

HANDS = 334  # for each size of table
SEARCHED_EVERY = 50  # trying every shorter way to win is slow
BY_LABEL = {card_label(card): card for card in DECK}


def rows_of(board):
    """Each row's cards, its sentence, and where it says that each card was."""
    for cards, row in re.findall(r'<li data-needed="([^"]*)"(.*?)</li>', html.unescape(board)):
        places = {
            BY_LABEL[label]: place
            for pictures, place in re.findall(r'class="found">(.*?)<small>(.*?)</small>', row)
            for label in re.findall(r'aria-label="(.*?)"', pictures)
        }
        assert sorted(places) == [parse_card(text) for text in cards.split()]
        yield re.search("<b>(.*?)</b>", row)[1], places


def wins_with(state, player, cards):
    """Whether the engine lets that player win by taking these cards, in this order."""
    if not cards:
        return state.winner == player
    others = state.rules.others(player)
    offered = state._replace(
        centre=cards[0], phase=Phase.OFFERED, mover=player, queue=(player, *others), winner=None
    )
    takes = (move for move in offered.legal_moves() if move.act is Act.TAKE)
    return any(wins_with(offered.play(move), player, cards[1:]) for move in takes)


def fewest_takes(state, player):
    hand, tables = state.hands[player], {frozenset(cards_in(state.tables[player]))}
    for takes in range(1, state.rules.goal + 1):
        tables = {
            frozenset(cards_in(layout))
            for table in tables
            for card in set(DECK) - table - set(hand)
            for layout in layouts([*table, card], hand)
            if len(cards_in(layout)) <= state.rules.goal
        }
        if any(len(table) == state.rules.goal for table in tables):
            return takes
    return 0


def cards_at(state, place, names):
    everywhere = {
        "in the stock": state.stock,
        "among the dead": state.dead,
        "in the centre": [state.centre],
        "in your hand": state.hands[0],
        "on your table": cards_in(state.tables[0]),
    }
    for player, name in enumerate(names[1:], start=1):
        everywhere[f"held by {name}"] = state.hands[player]
        everywhere[f"laid by {name}"] = cards_in(state.tables[player])
    return everywhere[place]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_sentence_is_true(db, players):
    names = ["Ana", "Beto", "Caro", "Dani"][:players]
    people = [new_guest(name=name) for name in names]
    table, counts = gather(*people), set()
    for seed in range(HANDS):
        steps = random_hand(seed, players, most_down=seed % 2)[1]
        # One hand in five is cut short, as by a resignation.
        state = steps[-1 if seed % 5 else seed % len(steps)][0]
        ended = replace(table, hand=replace(table.hand, state=state, ending=Ending.ABANDONED))
        rows = rows_of(render_table(ended, people[0], {}))
        short = [n for n in range(players) if len(cards_in(state.tables[n])) < state.rules.goal]
        for player, (sentence, places) in zip(short, rows, strict=True):
            assert (names[player] if player else "you") in sentence.replace("You", "you")
            assert all(card in cards_at(state, place, names) for card, place in places.items())
            own = {*state.hands[player], *cards_in(state.tables[player])}
            winners = {card for card in set(DECK) - own if wins_with(state, player, [card])}
            if "would have won with" in sentence:
                takes = 1
                assert set(places) == winners != set()
                assert sentence.endswith("one of") == (len(winners) > 1)
            elif found := re.search(r"(\d) cards short", sentence):
                takes = int(found[1])
                assert (len(places), winners) == (takes, set())
                assert takes > 3 or any(wins_with(state, player, o) for o in permutations(places))
            else:
                takes = 0
                assert (fewest_takes(state, player), places) == (0, {})
            if seed % SEARCHED_EVERY == 1:
                assert takes == fewest_takes(state, player)
            counts.add(takes)
    assert counts >= {1, 2, 3, 4}


def test_a_player_who_no_card_could_help_is_told_so(ana, beto):
    table, state = seat(ana, beto), position("1e-2e-3e-4e-5e 6e-7e-10e-11e-12e", "", "1o")
    ended = replace(table, hand=replace(table.hand, state=state, ending=Ending.ABANDONED))
    assert next(rows_of(render_table(ended, ana, {}))) == ("No card could have won for you", {})


def test_nothing_of_it_is_sent_until_the_hand_is_over(ana, beto):
    table = seat_recorded(ana, beto, RECORDED[0], 45)
    readers = (ana, beto, new_guest())
    assert not any("data-needed" in reader.client.get(url(table)).text for reader in readers)
    act(ana, table, RECORDED[0]["moves"][45][1])
    page = beto.client.get(url(table))
    assert page.text.count("data-needed") == 1
    assert "Conquián, with the ace of espadas!" in said(page)


def next_button(guest, table):
    return re.search(r'data-action="rematch">(.*?)<', guest.client.get(url(table)).text)[1].strip()


def test_the_next_button_is_named_for_what_happened(ana, beto):
    table = seat_recorded(ana, beto, RECORDED[0], None)
    assert [next_button(guest, table) for guest in (ana, beto)] == ["Play again", "Rematch"]
    assert next_button(ana, act(beto, table, "rematch")) == "Accept the rematch"

    hands = RECORDED + RECORDED_WITH_MORE
    drawn = next(h for h in hands if h["winner"] is None and h["rules"].get("players", 2) == 2)
    assert next_button(ana, seat_recorded(ana, beto, drawn, None)) == "Deal again"
    assert next_button(ana, won_by(gather(ana, beto, "easy", target=3), 0)) == "Next hand"
