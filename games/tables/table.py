"""A table as it stood at one moment. It is immutable, so every reader can share it."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import Any, NamedTuple

from games.conquian import HouseRules, Move, Phase
from games.guests.names import Someone, fields_of, told_apart
from games.house_rules import Level
from games.policies import POLICIES, Kind, Policy, WhenLate

from .hand import Hand, Turn
from .models import WAITING, Happening, Participant, Seat, Stage

STAND_IN_LEVEL = Level.MEDIUM


@dataclass(frozen=True, slots=True, kw_only=True)
class Player(Someone):
    position: int
    seat_id: int = 0  # none for the player of a finished hand
    wants_rematch: bool = False
    invited: bool = False
    heir_id: str | None = None  # the guest who has the seat once this hand ends

    @classmethod
    def at(cls, seat: Seat) -> "Player":
        shown_as: dict[str, Any] = fields_of(seat.guest or seat.put_out)
        shown_as["guest_id"] = seat.guest_id
        return cls(
            position=seat.position,
            level=seat.level,
            public_name=seat.public_name,
            seat_id=seat.pk,
            wants_rematch=seat.wants_rematch,
            invited=seat.invited,
            heir_id=seat.heir_id,
            **shown_as,
        )

    @classmethod
    def who_played(cls, row: Participant) -> "Player":
        return cls(
            position=row.position,
            level=row.level,
            public_name=row.public_name,
            **fields_of(row.guest),
        )

    @property
    def identity(self) -> str:
        """What stays the same when a player stands up and sits down again."""
        return self.guest_id or self.level

    @property
    def is_forgotten(self) -> bool:
        return not self.identity


class Noted(NamedTuple):
    """A stored `Note`."""

    id: int
    what: Happening
    who: Someone
    turn: Turn


class Linked(NamedTuple):
    """A stored `MatchLink`."""

    slug: str
    names: Mapping[str | None, str]  # by guest


@dataclass(frozen=True, slots=True)
class Table:
    id: int
    slug: str
    kind: Kind
    stage: Stage
    rules: HouseRules
    revision: int
    active_at: datetime
    players: tuple[Player, ...]  # in order of position; only a waiting table has gaps
    hand: Hand | None  # the latest
    host_id: str | None = None
    target: int = 0
    match: int = 0
    watchers: tuple[Someone, ...] = ()
    matches_won: tuple[tuple[Someone, int], ...] = ()  # a room's tally, most first
    called_at: datetime | None = None
    secret_changes: int = 0
    notes: tuple[Noted, ...] = ()  # oldest first
    last_players: tuple[Player, ...] = ()  # of the latest hand, read only in the waiting room
    match_link: Linked | None = None  # the latest, if the latest hand won a match
    hands_allowed: int | None = None
    parent_path: str = ""
    members_only: bool = False

    def player_for(self, guest_id: str) -> Player | None:
        for player in self.players:
            if player.guest_id == guest_id:
                return player
        return None

    def watcher_for(self, guest_id: str) -> Someone | None:
        return next((watcher for watcher in self.watchers if watcher.guest_id == guest_id), None)

    def member(self, guest_id: str) -> Someone | None:
        """The guest, if they are a player or a watcher here. Anyone else only looks on."""
        return self.player_for(guest_id) or self.watcher_for(guest_id)

    def is_heir(self, guest_id: str) -> bool:
        return any(player.heir_id == guest_id for player in self.players)

    def has_claim_to_a_seat(self, guest_id: str) -> bool:
        return self.player_for(guest_id) is not None or self.is_heir(guest_id)

    def is_hidden_from(self, guest_id: str) -> bool:
        return self.members_only and self.member(guest_id) is None

    def player_in(self, position: int) -> Player | None:
        return next((player for player in self.players if player.position == position), None)

    def names(self, *, among_friends: bool) -> tuple[str, ...]:
        return told_apart(p.called(self.kind, among_friends=among_friends) for p in self.players)

    def member_names(self) -> dict[str, str]:
        """What the members call each other, by guest. Namesakes are numbered as in the seats."""
        everyone = (*self.players, *self.watchers)
        names = told_apart(each.called(self.kind, among_friends=True) for each in everyone)
        return {e.guest_id: name for e, name in zip(everyone, names, strict=True) if e.guest_id}

    def name_of(self, someone: Someone, *, among_friends: bool) -> str:
        """For someone who may have left. They go by their alias, since they may be a stranger."""
        is_here = someone in self.players or self.member(someone.guest_id or "") is not None
        is_known = among_friends and is_here
        return someone.called(self.kind, among_friends=is_known)

    def wants(self, guest_id: str | None) -> bool:
        """Whether the table is ready for a hand with this guest: full, or with another's yes."""
        if self.stage in WAITING:
            return bool(self.called_at) or (len(self.people) > 1 and not self.free_positions)
        return any(p.wants_rematch and p.guest_id != guest_id for p in self.players)

    def after(self, move: Move, at: datetime) -> "Table":
        """The table after this move, with nothing stored. Raises IllegalMove."""
        assert self.hand
        hand = self.hand.after(move)
        stage = Stage.BETWEEN_HANDS if hand.ending else self.stage
        return replace(self, hand=hand, revision=self.revision + 1, active_at=at, stage=stage)

    @property
    def policy(self) -> Policy:
        return POLICIES[self.kind]

    @property
    def changes(self) -> int:
        """Of two copies of a table, the later has more. Pages are told only the `revision`."""
        return self.revision + self.secret_changes

    @property
    def people(self) -> list[Player]:
        return [player for player in self.players if player.guest_id]

    @property
    def free_positions(self) -> list[int]:
        return [n for n in range(self.rules.players) if self.player_in(n) is None]

    @property
    def score(self) -> tuple[int, ...]:
        """Beans, or with no target hands won, by position. They follow a player to a new seat."""
        if self.hand is None or self.hand.match != self.match:
            return (0,) * self.rules.players
        if not self.last_players:
            return self.hand.score
        held, score = defaultdict[str, list[int]](list), [0] * self.rules.players
        for player in self.last_players:
            held[player.identity].append(self.hand.score[player.position])
        for player in self.players:
            score[player.position] = (held[player.identity] or [0]).pop(0)
        return tuple(score)

    @property
    def is_mid_match(self) -> bool:
        """Whether the latest hand belongs to a match that could go on."""
        last = self.hand
        return last is not None and last.match == self.match and last.match_winner is None

    @property
    def keeps_score(self) -> bool:
        """Whether a hand dealt now would carry on the score: the same players, the same rules."""
        now, then = self.players, self.last_players or self.players
        same = Counter(p.identity for p in now) == Counter(p.identity for p in then)
        return self.is_mid_match and same and self.keeps_rules

    @property
    def keeps_rules(self) -> bool:
        """Whether the rules are those of the last hand, apart from the number of seats."""
        assert self.hand
        rules = {**asdict(self.hand.state.rules), "players": self.rules.players}
        return (asdict(self.rules), self.target) == (rules, self.hand.target)

    @property
    def has_score_at_stake(self) -> bool:
        """Whether there are beans or wins that the next hand could carry on, in the pot or held."""
        last = self.hand
        return last is not None and self.is_mid_match and bool(last.target or any(last.score))

    @property
    def mover(self) -> Player | None:
        position = self.hand.to_move if self.hand else None
        return None if position is None else self.players[position]

    @property
    def awaited(self) -> list[Player]:
        """The people who have a decision to make. In a cambio, all choose at once."""
        if (hand := self.hand) is None or (mover := self.mover) is None:
            return []
        if hand.state.phase is not Phase.CAMBIO:
            return [] if self.level_to_move else [mover]
        return [
            player
            for player in self.players
            if hand.player_at(player.position) >= hand.state.mover
            and not (player.level or hand.stand_ins[player.position] or hand.plans[player.position])
        ]

    @property
    def level_to_move(self) -> str:
        """The level of the computer that makes the next move, if it is not a person."""
        if self.hand is None or (mover := self.mover) is None:
            return ""
        return STAND_IN_LEVEL if self.hand.stand_ins[mover.position] else mover.level

    @property
    def has_clock(self) -> bool:
        return self.policy.when_late in (WhenLate.CLAIM, WhenLate.STAND_IN_COMES)

    @property
    def has_stand_ins(self) -> bool:
        """Whether the table can go on without one of its people."""
        return self.rules.players > 2 or self.policy.when_late in (
            WhenLate.CALL_STAND_IN,
            WhenLate.STAND_IN_COMES,
        )

    @property
    def against_computer(self) -> bool:
        """Whether the computer has every seat but one."""
        return sum(bool(player.level) for player in self.players) == self.rules.players - 1

    @property
    def is_solo(self) -> bool:
        """Whether one person plays freely against the computer, so that helping them is fair."""
        return self.against_computer and not self.policy.scripted
