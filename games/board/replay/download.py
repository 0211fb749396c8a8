"""A finished hand as a file. docs/engine.md describes it."""

from dataclasses import asdict
from typing import Any

from games.models import Hand
from games.tables.past import past


def record(hand: Hand) -> dict[str, Any]:
    """The hand as data for its JSON file."""
    played = past(hand.address)
    end = played.steps[-1]
    return {
        "version": 2,
        "rules": asdict(hand.rules),
        "deck": hand.deck,
        "moves": [
            [step.state.mover, str(move)]
            for step, move in zip(played.steps, played.moves, strict=False)
        ],
        "winner": None if end.winner is None else end.player_at(end.winner),
        "ending": end.ending,
        "salt": hand.salt,
        "stand_in_moves": list(played.by_stand_in),
    }
