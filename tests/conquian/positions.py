"""Positions and whole hands for tests."""

import json
import random
from pathlib import Path

from games.conquian import DECK, HAND_SIZES, Act, HouseRules, Phase, State, deal, parse_card
from games.conquian.melds import cards_in

RECORDED = [
    json.loads(line) for line in (Path(__file__).parent / "hands.jsonl").read_text().splitlines()
]


def cards(text):
    return tuple(parse_card(word) for word in text.replace("-", " ").split())


def layout(text):
    return tuple(sorted(tuple(sorted(cards(meld))) for meld in text.split()))


def position(table, hand, centre, rules=HouseRules(), stock_size=5):
    """Player 0 has just turned `centre`. The other cards are wherever they fall."""
    rest = [card for card in DECK if card not in cards(f"{table} {hand} {centre}")]
    return State(
        rules,
        hands=(tuple(sorted(cards(hand))), tuple(rest[: rules.hand_size])),
        stock=tuple(rest[rules.hand_size :][:stock_size]),
        tables=(layout(table), ()),
        centre=parse_card(centre),
        phase=Phase.TURNED,
    )


def random_hand(seed):
    """The deck, and every (state, move) of a hand played at random under random house rules."""
    rng = random.Random(seed)
    rules = HouseRules(rng.choice(HAND_SIZES), rng.random() < 0.5, rng.random() < 0.5)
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
