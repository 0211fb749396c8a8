"""One hand at a table, hidden cards and all."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import reduce
from typing import TYPE_CHECKING, Literal, NamedTuple

from games.conquian import Act, HouseRules, Move, Phase, State, deal, parse_card, parse_move

from .models import Ending, HandRow, Participant, Result, StandIn

if TYPE_CHECKING:
    from games.practice.models import DailyDeal


class Turn(NamedTuple):
    """What a page was drawn from. A request that names an earlier turn is stale."""

    hand: int
    number: int


@dataclass(frozen=True, slots=True)
class Hand:
    """A hand as it stands in memory, where `HandRow` is its row.

    Outside `state`, a player is a position at the table, and tuples go by position.
    """

    id: int
    number: int
    slug: str
    leader: int
    sealed_text: str
    state: State
    ending: Ending | Literal[""]
    winner: int | None
    stacked: bool
    dealt_at: datetime
    given_moves: int
    daily: "DailyDeal | None"  # the deal of the day that it was dealt from
    retry_of: str | None  # the slug of the hand that this one tries again
    target: int
    match: int
    pot: int  # what this hand is played for
    held: tuple[int, ...]  # the score at the deal
    stand_ins: tuple[StandIn | None, ...]
    plans: tuple[Move | None, ...]  # a pass or a gift, chosen ahead of its turn
    stand_in_moves: tuple[int, ...] = ()  # the numbers of the moves that a stand-in made

    @classmethod
    def of(
        cls,
        hand: HandRow,
        rules: HouseRules | None = None,
        moves: Iterable[Move] = (),
        *,
        participants: Sequence[Participant] = (),
        so_far: State | None = None,
    ) -> "Hand":
        """The hand after these moves, which follow the deal or else `so_far`."""
        rows = participants or hand.participants.order_by("position")
        start = so_far or deal(map(parse_card, hand.deck.split()), rules or hand.rules)
        return cls(
            id=hand.pk,
            number=hand.number,
            slug=hand.slug,
            leader=hand.leader,
            sealed_text=f"{hand.salt} {hand.deck}",
            state=reduce(State.play, moves, start),
            ending=Ending(hand.ending) if hand.ending else "",
            winner=hand.winner,
            stacked=hand.stacked,
            dealt_at=hand.dealt_at,
            daily=hand.daily,
            given_moves=hand.given_moves,
            retry_of=hand.retry_of_id,
            target=hand.target,
            match=hand.match,
            pot=hand.pot,
            held=tuple(row.score - hand.pot * (row.result == Result.WON) for row in rows),
            stand_ins=tuple(StandIn(row.stand_in) if row.stand_in else None for row in rows),
            plans=tuple(parse_move(row.plan) if row.plan else None for row in rows),
        )

    def after(self, move: Move) -> "Hand":
        """Raises IllegalMove."""
        state = self.state.play(move)
        played = replace(self, state=state, plans=self._plans_left(state))
        if state.to_move is not None:
            return played
        if state.winner is None:
            return replace(played, ending=Ending.DRAWN)
        return replace(played, ending=Ending.WON, winner=self.position_of(state.winner))

    def _plans_left(self, after: State) -> tuple[Move | None, ...]:
        """The plans that outlast a move. The mover's is used up, and a new card voids all."""
        if after.centre != self.state.centre:
            return (None,) * len(self.plans)
        spent = self.to_move if self.state.phase is not Phase.REFUSED else None
        return tuple(None if n == spent else plan for n, plan in enumerate(self.plans))

    def has_same_card_as(self, turn: Turn) -> bool:
        """Whether the centre card, or the cambio, is still the one that a page showed then."""
        since = (event.act for event in self.state.history if event.move > turn.number)
        return turn <= self.turn and not any(act in (Act.TURN, Act.TAKE) for act in since)

    def player_at(self, position: int) -> int:
        """The engine's number for a seat: the leader is its player 0."""
        return (position - self.leader) % self.state.rules.players

    def position_of(self, player: int) -> int:
        return (player + self.leader) % self.state.rules.players

    @property
    def to_move(self) -> int | None:
        return None if self.ending else self.position_of(self.state.mover)

    @property
    def turn(self) -> Turn:
        return Turn(self.number, self.state.moves_played)

    @property
    def seal(self) -> str:
        return hashlib.sha256(self.sealed_text.encode()).hexdigest()

    @property
    def seed(self) -> str:
        """For the computer's next move: hands that share a salt and moves get the same reply."""
        salt, _, _deck = self.sealed_text.partition(" ")
        return f"{salt} {self.state.moves_played}"

    @property
    def pot_taker(self) -> int | None:
        """The winner, unless a stand-in won for a player who had left."""
        return None if self.winner is None or self.stand_ins[self.winner] else self.winner

    @property
    def score(self) -> tuple[int, ...]:
        taker = self.pot_taker
        return tuple(held + self.pot * (n == taker) for n, held in enumerate(self.held))

    @property
    def match_winner(self) -> int | None:
        taker = self.pot_taker
        return taker if taker is not None and 0 < self.target <= self.score[taker] else None

    def result_at(self, position: int) -> Result:
        if self.stand_ins[position] is StandIn.OUT:
            return Result.LOST
        if self.stand_ins[position] or self.ending is Ending.ABANDONED:
            return Result.ABANDONED
        if self.winner is None:
            return Result.DRAWN
        return Result.WON if self.winner == position else Result.LOST
