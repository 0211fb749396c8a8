"""Positions and whole hands for tests."""

import json
import random
from pathlib import Path

from games.conquian import (
    DECK,
    Act,
    HouseRules,
    Phase,
    State,
    deal,
    hand_sizes_for,
    parse_card,
    parse_move,
)
from games.conquian.melds import cards_in


def _recorded(name):
    return [json.loads(line) for line in (Path(__file__).parent / name).read_text().splitlines()]


RECORDED = _recorded("hands.jsonl")
RECORDED_WITH_MORE = _recorded("hands-more-players.jsonl")  # three, four, and most down


def cards(text):
    return tuple(parse_card(word) for word in text.replace("-", " ").split())


def layout(text):
    return tuple(sorted(tuple(sorted(cards(meld))) for meld in text.split()))


def play(state, *moves):
    for move in moves:
        state = state.play(parse_move(move))
    return state


def position(table, hand, centre, rules=HouseRules(), stock_size=5):
    """Player 0 has just turned `centre`. The other cards are wherever they fall."""
    rest = [card for card in DECK if card not in cards(f"{table} {hand} {centre}")]
    size, others = rules.hand_size, rules.players - 1
    theirs = [tuple(rest[size * n : size * (n + 1)]) for n in range(others)]
    return State(
        rules,
        hands=(tuple(sorted(cards(hand))), *theirs),
        stock=tuple(rest[size * others :][:stock_size]),
        tables=(layout(table), *[()] * others),
        centre=parse_card(centre),
        phase=Phase.TURNED,
        source=0,
        queue=tuple(range(rules.players)),
        cheated=(False,) * rules.players,
        seen_top=(False,) * rules.players,
    )


def random_hand(seed, players=2, most_down=False):
    """The deck, and every (state, move) of a hand played at random under random house rules."""
    rng = random.Random(seed)
    size = rng.choice(hand_sizes_for(players))
    rules = HouseRules(size, rng.random() < 0.5, rng.random() < 0.5, players, most_down)
    deck = rng.sample(DECK, 40)
    state, steps = deal(deck, rules), []
    while state.to_move is not None:
        moves = state.legal_moves()
        # Choosing the act first keeps the many takes from crowding out passes and forces.
        act = rng.choice(sorted({move.act for move in moves}))
        move = rng.choice([move for move in moves if move.act is act])
        steps.append((state, move))
        state = state.play(move)
        assert len(steps) < 300, "the hand does not end"
    return deck, [*steps, (state, None)]


def rearranged(deck, moves, view, rng):
    """The same public moves, over a deck whose cards unseen in the view have changed places."""
    seen = set(view.hand)
    for event in view.history:
        seen |= {event.card, event.drawn, *cards_in(event.melds)}
    hidden = [card for card in deck if card not in seen]
    other = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
    state = deal([other.get(card, card) for card in deck], view.rules)
    for move in moves:
        secret = move.act in (Act.SWAP, Act.GIVE)
        state = state.play(move._replace(card=other.get(move.card, move.card)) if secret else move)
    return state
