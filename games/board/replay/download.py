"""A finished hand as a file. docs/engine.md describes both versions."""

from dataclasses import asdict
from typing import Any

from games.conquian import HouseRules
from games.models import Hand
from games.tables.past import past

VERSION_1_RULES = ("hand_size", "card_shark", "cambio")


def record(hand: Hand) -> dict[str, Any]:
    """The hand as data for its JSON file.

    Version 1 is used whenever it can express the hand, so that programs written for it keep
    working.
    """
    played, rules = past(hand.address), asdict(hand.rules)
    end = played.steps[-1]
    version_1_rules = {name: rules[name] for name in VERSION_1_RULES}
    version_1 = {
        "version": 1,
        "rules": version_1_rules,
        "deck": hand.deck,
        "moves": [
            [step.state.mover, str(move)]
            for step, move in zip(played.steps, played.moves, strict=False)
        ],
        "winner": None if end.winner is None else end.player_at(end.winner),
        "ending": end.ending,
        "salt": hand.salt,
    }
    if hand.rules == HouseRules(**version_1_rules) and not played.by_stand_in:
        return version_1
    return {**version_1, "version": 2, "rules": rules, "stand_in_moves": list(played.by_stand_in)}
