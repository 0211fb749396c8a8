"""The kinds of table, and how each behaves. A table's code asks its policy what to do."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import timedelta
from enum import Enum, auto

from django.db import models


class Kind(models.TextChoices):
    """What a table is for. Each kind has a row in POLICIES, which says how it behaves."""

    PRIVATE = "private"
    NAMELESS = "nameless"  # a private table from which `manita remove` has taken the names
    LISTED = "listed"  # an open table, where anyone may sit
    COMPUTER = "computer"
    LESSON = "lesson"
    DAILY = "daily"
    RETRY = "retry"
    PUZZLE = "puzzle"  # never stored
    TOURNAMENT = "arranged"


class WhenLate(Enum):
    """What happens, or what the others may do, when a player's time for a move runs out."""

    WAIT = auto()
    CALL_STAND_IN = auto()  # who plays until its owner looks again
    STAND_IN_COMES = auto()  # without being called
    CLAIM = auto()  # which puts the late player out of the hand


@dataclass(frozen=True, slots=True)
class Policy:
    """The defaults are those of one person playing the computer."""

    # A room: whoever has its code or link may sit or watch, and their results are tallied.
    friends: bool = False
    # Strangers are dealt in only while they look, and lose a seat by being away. Anyone else is
    # waited for, or has a stand-in.
    strangers: bool = False
    call: timedelta = timedelta(seconds=15)  # a stranger's time to answer before a deal
    clock: timedelta = timedelta(minutes=3)  # a player's time for a move
    when_late: WhenLate = WhenLate.WAIT
    own_names: bool = True  # its members see the names that they typed, and not only aliases
    typed_talk: bool = False  # the set phrases are always allowed
    hints: bool = True  # so long as no other person is seated
    scripted: bool = False  # both sides' moves are set in advance
    counts: bool = True  # its hands go in a guest's record, and their decks are sealed
    next_hand: bool = True
    deals_after: timedelta | None = None  # between hands, if not everyone has said yes by then
    # How long it stays open with nothing happening: before its first hand, and from then on. The
    # table's page must say so. With None, it stays open for as long as any of its members exists.
    lasts_undealt: timedelta | None = None
    lasts: timedelta | None = None

    @property
    def hosted(self) -> bool:
        """Whether people may come to it, and its seats and rules can change between hands."""
        return self.friends or self.strangers

    @property
    def waits_for_nobody(self) -> bool:
        """Whether play goes on by itself when people are late or away."""
        return self.when_late is WhenLate.STAND_IN_COMES


_ROOM = Policy(
    friends=True,
    when_late=WhenLate.CALL_STAND_IN,
    typed_talk=True,
    lasts_undealt=timedelta(days=8),  # and only if nobody but its host has ever come
)

POLICIES: dict[str, Policy] = {
    Kind.PRIVATE: _ROOM,
    Kind.NAMELESS: replace(_ROOM, own_names=False),
    Kind.LISTED: Policy(
        strangers=True,
        own_names=False,
        clock=timedelta(seconds=60),
        when_late=WhenLate.CLAIM,
        lasts_undealt=timedelta(days=1),
        lasts=timedelta(hours=1),
    ),
    Kind.COMPUTER: Policy(),
    Kind.LESSON: Policy(hints=False, scripted=True, counts=False, next_hand=False),
    Kind.DAILY: Policy(hints=False, next_hand=False),
    Kind.RETRY: Policy(counts=False, next_hand=False),
    Kind.PUZZLE: Policy(hints=False, counts=False, next_hand=False),
    Kind.TOURNAMENT: Policy(
        clock=timedelta(seconds=60),
        when_late=WhenLate.STAND_IN_COMES,
        hints=False,
        deals_after=timedelta(seconds=15),
    ),
}


def kinds_where(test: Callable[[Policy], bool]) -> list[str]:
    """The kinds whose policy passes a test, for use in a query."""
    return [kind for kind, policy in POLICIES.items() if test(policy)]


AMONG_FRIENDS = kinds_where(lambda policy: policy.friends)

AGAINST_THE_COMPUTER = kinds_where(lambda policy: policy.when_late is WhenLate.WAIT)

WAITING_FOR_NOBODY = kinds_where(lambda policy: policy.waits_for_nobody)
