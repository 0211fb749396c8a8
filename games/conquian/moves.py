"""Moves and their notation."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from .cards import Card, NotationError, parse_card
from .melds import Layout


class Act(StrEnum):
    PASS = "pass"
    TAKE = "take"
    FORCE = "force"
    ALLOW = "allow"
    PEEK = "peek"
    SWAP = "swap"
    GIVE = "give"
    # A player never chooses the acts below. They follow from a move, and appear only in a hand's
    # history.
    TURN = "turn"
    THROW = "throw"
    BURY = "bury"
    RECEIVE = "receive"


class Move(NamedTuple):
    act: Act
    card: Card | None = None  # the card thrown, swapped or given
    melds: Layout = ()  # a take's whole new table

    @classmethod
    def take(cls, melds: Iterable[Iterable[Card]], throw: Card | None = None) -> "Move":
        """Build a take, with its melds sorted so that equal layouts give equal moves."""
        return cls(Act.TAKE, throw, tuple(sorted(tuple(sorted(meld)) for meld in melds)))

    def __str__(self) -> str:
        words = [self.act.value, *("-".join(map(str, meld)) for meld in self.melds)]
        if self.card:
            words += ["throw", str(self.card)] if self.melds else [str(self.card)]
        return " ".join(words)


def parse_move(text: str) -> Move:
    """Read a move such as `pass`, `give 3c` or `take 5e-6e-7e throw 12b`."""
    match text.split():
        case ["pass" | "force" | "allow" | "peek" as act]:
            return Move(Act(act))
        case ["swap" | "give" as act, card]:
            return Move(Act(act), parse_card(card))
        case ["take", *melds, "throw", card] if melds:
            return Move.take(map(_parse_meld, melds), parse_card(card))
        case ["take", *melds] if melds:
            return Move.take(map(_parse_meld, melds))
    raise NotationError(f"Not a move: {text!r:.80}")


def _parse_meld(text: str) -> list[Card]:
    return [parse_card(card) for card in text.split("-")]
