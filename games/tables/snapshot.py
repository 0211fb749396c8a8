"""A table as it stood at one revision. Immutable, and so shareable."""

from dataclasses import dataclass, replace
from datetime import datetime

from games.conquian import HouseRules, Move
from games.guests.names import Someone, fields_of, told_apart
from games.models import AMONG_STRANGERS, Kind, Level, Participant, Seat, Status

from .deal import Deal

STAND_IN_LEVEL = Level.MEDIUM


@dataclass(frozen=True, slots=True, kw_only=True)
class Player(Someone):
    position: int
    seat_id: int = 0  # none in a replay
    wants_rematch: bool = False

    @classmethod
    def at(cls, seat: Seat) -> "Player":
        return cls(
            position=seat.position,
            level=seat.level,
            seat_id=seat.pk,
            wants_rematch=seat.wants_rematch,
            **fields_of(seat.guest),
        )

    @classmethod
    def who_played(cls, row: Participant) -> "Player":
        return cls(position=row.position, level=row.level, **fields_of(row.guest))


@dataclass(frozen=True, slots=True)
class Snapshot:
    id: int
    address: str
    kind: Kind
    status: Status
    rules: HouseRules
    revision: int
    active_at: datetime
    players: tuple[Player, ...]  # in order of position; only a waiting table has gaps
    deal: Deal | None  # the latest
    host_id: str | None = None
    target: int = 0
    match: int = 0
    watchers: tuple[Someone, ...] = ()  # those who came by a private table's link
    matches_won: tuple[tuple[Someone, int], ...] = ()  # a private table's tally, most first
    called_at: datetime | None = None  # see calls.py

    def player_for(self, guest_id: str) -> Player | None:
        return next((player for player in self.players if player.guest_id == guest_id), None)

    def watcher_for(self, guest_id: str) -> Someone | None:
        return next((watcher for watcher in self.watchers if watcher.guest_id == guest_id), None)

    def member(self, guest_id: str) -> Someone | None:
        """The guest, if they sit here or came by the link. Anyone else only looks on."""
        return self.player_for(guest_id) or self.watcher_for(guest_id)

    def player_in(self, position: int) -> Player | None:
        return next((player for player in self.players if player.position == position), None)

    def opponent_of(self, player: Player) -> Player:
        """The next player round the table. Kept as a released name."""
        return self.players[self.rules.after(player.position)]

    def names(self, *, among_friends: bool) -> tuple[str, ...]:
        return told_apart(p.called(self.kind, among_friends=among_friends) for p in self.players)

    def after(self, move: Move, at: datetime) -> "Snapshot":
        """The next revision, which is this move. Raises IllegalMove."""
        assert self.deal
        deal = self.deal.after(move)
        status = Status.OVER if deal.ending else self.status
        return replace(self, deal=deal, revision=self.revision + 1, active_at=at, status=status)

    @property
    def people(self) -> list[Player]:
        return [player for player in self.players if player.guest_id]

    @property
    def free_positions(self) -> list[int]:
        return [n for n in range(self.rules.players) if self.player_in(n) is None]

    @property
    def score(self) -> tuple[int, ...]:
        """Beans, or with no target hands won, by position."""
        if self.deal and self.deal.match == self.match:
            return self.deal.score
        return (0,) * self.rules.players

    @property
    def mover(self) -> Player | None:
        position = self.deal.to_move if self.deal else None
        return None if position is None else self.players[position]

    @property
    def level_to_move(self) -> str:
        """The level of the computer that makes the next move, if it is not a person."""
        if self.deal is None or (mover := self.mover) is None:
            return ""
        return STAND_IN_LEVEL if self.deal.stand_ins[mover.position] else mover.level

    @property
    def among_strangers(self) -> bool:
        return self.kind in AMONG_STRANGERS

    @property
    def has_clock(self) -> bool:
        """Friends wait for each other."""
        return self.among_strangers

    @property
    def has_stand_ins(self) -> bool:
        return self.rules.players > 2 or self.kind == Kind.PRIVATE

    @property
    def is_hosted(self) -> bool:
        """Whether its seats and rules can change between hands."""
        return self.kind in (Kind.PRIVATE, Kind.LISTED)

    @property
    def against_computer(self) -> bool:
        """With no other person at the table, hints are fair."""
        return sum(bool(player.level) for player in self.players) == self.rules.players - 1
