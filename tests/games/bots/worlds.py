"""What the engine alone says of a view: the yardstick for the proofs and the coach's sentences.

Nothing here uses `games.bots`.
"""

import json
from functools import cache
from itertools import combinations
from pathlib import Path
from random import Random

from games.conquian import DECK, MELDS, Act, HouseRules, Phase, deal, layouts, parse_move
from games.conquian.melds import cards_in
from tests.games.conquian.positions import cards, play

TABLES = [
    HouseRules(),
    HouseRules(8, card_shark=True, cambio=True),
    HouseRules(9, most_down=True),
    HouseRules(8, cambio=True, players=3),
    HouseRules(9, card_shark=True, players=3, most_down=True),
    HouseRules(8, cambio=True, players=4, most_down=True),
    HouseRules(8, card_shark=True, players=4),
]


def case(number):
    """One of the positions that an earlier coach got wrong, and the move played in it."""
    found = json.loads(
        (Path(__file__).parent / "coach-cases.jsonl").read_text().splitlines()[number]
    )
    state = play(deal(cards(found["deck"])), *(move for _, move in found["moves"]))
    return state, parse_move(found["played"])


def winner_passed_at_a_table_of_three():
    """Player 2 has passed 4o, which fits their run. Player 0 may force it, or win with it."""
    hands = "4c 4e 5b 6b 7b 10e 11e 12e  1c 1e 2c 3b 5c 6e 7c 10b  1o 2o 5e 6c 7e 11c 12b 12c"
    top = cards(f"{hands} 3o 11b 1b 4o")
    state = deal([*top, *(card for card in DECK if card not in top)], HouseRules(8, players=3))
    state = play(state, "pass", "pass", "take 1o-2o-3o throw 5e", "pass", "pass")
    return play(state, *["pass"] * 7)


def any_move(state, rng):
    """Choosing the act first keeps the many takes from crowding out passes and forces."""
    moves = state.legal_moves()
    act = rng.choice(sorted({move.act for move in moves}))
    return rng.choice([move for move in moves if move.act is act])


@cache
def choices(rules, hands=12):
    """The states that offer a choice, in hands played eagerly enough to come near a win."""
    rng, found = Random(f"{rules}"), []
    for _ in range(hands):
        state = deal(rng.sample(DECK, len(DECK)), rules)
        while state.to_move is not None:
            moves = state.legal_moves()
            if len(moves) > 1:
                found.append(state)
            most = max(len(cards_in(move.melds)) for move in moves)
            eager = [move for move in moves if len(cards_in(move.melds)) == most]
            state = state.play(rng.choice(eager) if rng.random() < 0.6 else any_move(state, rng))
    return found


def hidden_from(state, player):
    others = (card for other in state.rules.others(player) for card in state.hands[other])
    return {*others, *state.stock}


def whereabouts(state, player):
    """The hidden cards that the player can place: a top card seen, and a gift not swapped."""
    view, receiver = state.view(player), state.rules.after(player)
    placed = {view.stock_top} - {None}
    swapped = any(event[1:3] == (receiver, Act.SWAP) for event in view.history)
    if state.phase is not Phase.CAMBIO and not swapped:
        given = {event.card for event in view.history if event.act is Act.GIVE}
        placed |= given & set(state.hands[receiver])
    return placed


def reshuffled(state, player, rng):
    """A state that looks the same to the player."""
    loose = sorted(hidden_from(state, player) - whereabouts(state, player))
    other = dict(zip(loose, rng.sample(loose, len(loose)), strict=True))
    return state._replace(
        hands=tuple(tuple(sorted(other.get(card, card) for card in hand)) for hand in state.hands),
        stock=tuple(other.get(card, card) for card in state.stock),
    )


def unknown_hand(state, player, opponent):
    """The cards known to be in an opponent's hand, those that may be, and how many of those are."""
    placed = whereabouts(state, player)
    known = placed & set(state.hands[opponent])
    return known, hidden_from(state, player) - placed, len(state.hands[opponent]) - len(known)


def all_meld(cards):
    return any(layouts(cards))


def always_wins(state, player, opponent, card):
    known, loose, count = unknown_hand(state, player, opponent)
    held = [*cards_in(state.tables[opponent]), *known, card]
    return all(all_meld([*held, *hand]) for hand in combinations(loose, count))


def can_win(state, player, opponent, card):
    known, loose, _ = unknown_hand(state, player, opponent)
    held = {*cards_in(state.tables[opponent]), *known, card}
    return next(tables(held, loose, state.rules.goal), None) is not None


def can_take(state, player, opponent, card):
    known, loose, count = unknown_hand(state, player, opponent)
    held = {*cards_in(state.tables[opponent]), card}
    sizes = range(len(held), state.rules.goal + 1)
    found = (table for size in sizes for table in tables(held, loose | known, size))
    return any(len(table & loose) <= count for table in found)


_MELDS = [frozenset(meld) for meld in MELDS]
PARTNERS = {card: [m - {card} for m in _MELDS if len(m) == 3 and card in m] for card in DECK}


def tables(required, optional, size):
    """The sets of so many cards that meld, with all of some cards and any of others."""
    return _tables(frozenset(required), [m for m in _MELDS if m <= required | optional], size)


def _tables(required, melds, size):
    if size <= 0 or len(required) > size:
        if size == 0 and not required:
            yield frozenset()
        return
    lowest = min(required, default=None)
    for place, meld in enumerate(melds):
        if len(meld) <= size and (lowest is None or lowest in meld):
            rest = [each for each in melds[0 if required else place :] if each.isdisjoint(meld)]
            yield from (
                meld | others for others in _tables(required - meld, rest, size - len(meld))
            )


def winning_take(state):
    return next((m for m in state.legal_moves() if m.act is Act.TAKE and not m.card), None)


def endings(state, move):
    """Who wins once this move is made, if all take a win when they can, or "open" for nobody yet.

    Each choice on the card in play is followed.
    """
    state = state.play(move)
    if state.to_move is None:
        return {state.winner}
    if win := winning_take(state):
        return endings(state, win)
    if state.phase in (Phase.TURNED, Phase.CAMBIO, Phase.FORCED):
        return {"open"}
    found = {"open"} if state.view(state.mover).layouts() else set()
    for reply in state.legal_moves():
        if reply.act in (Act.PASS, Act.ALLOW, Act.FORCE):
            found |= endings(state, reply)
    return found
