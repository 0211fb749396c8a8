"""A table as it stood at one revision, replayed from the database. Immutable, and so shareable."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import reduce
from typing import NamedTuple
from unicodedata import bidirectional

from django.db.models import Count
from django.utils.translation import gettext as _

from games.conquian import HouseRules, Move, State, deal, parse_card, parse_move
from games.models import AMONG_STRANGERS, PLAYERS, Ending, Hand, Kind, Seat, Status, Table


class Turn(NamedTuple):
    """What a page was drawn from. A request that names an earlier turn is stale."""

    hand: int
    number: int


@dataclass(frozen=True, slots=True)
class Player:
    seat_id: int
    position: int
    guest_id: str | None
    level: str  # empty for a person
    alias: str  # empty for the computer and the forgotten
    name: str
    wants_rematch: bool

    @classmethod
    def at(cls, seat: Seat) -> "Player":
        alias, name = (seat.guest.alias, seat.guest.name) if seat.guest else ("", "")
        return cls(
            seat.pk, seat.position, seat.guest_id, seat.level, alias, name, seat.wants_rematch
        )

    def called(self, kind: str, *, among_friends: bool) -> str:
        """A name of one's own is for the people at a private table. All others get the alias."""
        if self.level:
            return _("The computer")
        own = self.name if among_friends and kind not in AMONG_STRANGERS else ""
        if any(bidirectional(character) in ("R", "AL", "AN") for character in own):
            return f"\u2068{own}\u2069"  # isolated, or it would reorder the sentence around it
        return own or self.alias or _("A guest")


@dataclass(frozen=True, slots=True)
class Deal:
    """One hand, hidden cards and all. Its `leader` and `winner` are positions at the table."""

    id: int
    number: int
    address: str
    leader: int
    sealed_text: str
    state: State
    ending: str
    winner: int | None

    @classmethod
    def of(cls, hand: Hand, rules: HouseRules, moves: Iterable[Move] = ()) -> "Deal":
        state = deal(map(parse_card, hand.deck.split()), rules)
        text = f"{hand.salt} {hand.deck}"
        dealt = cls(hand.pk, hand.number, hand.address, hand.leader, text, state, "", None)
        played = reduce(cls.after, moves, dealt)
        return replace(played, ending=hand.ending, winner=hand.winner) if hand.ending else played

    def after(self, move: Move) -> "Deal":
        state = self.state.play(move)
        if state.to_move is not None:
            return replace(self, state=state)
        if state.winner is None:
            return replace(self, state=state, ending=Ending.DRAWN)
        return replace(self, state=state, ending=Ending.WON, winner=self.position_of(state.winner))

    def player_at(self, position: int) -> int:
        """The engine's number for a seat: the leader is its player 0."""
        return (position - self.leader) % PLAYERS

    def position_of(self, player: int) -> int:
        return (player + self.leader) % PLAYERS

    @property
    def to_move(self) -> int | None:
        return None if self.ending else self.position_of(self.state.mover)

    @property
    def turn(self) -> Turn:
        return Turn(self.number, self.state.moves_played)

    @property
    def seal(self) -> str:
        return hashlib.sha256(self.sealed_text.encode()).hexdigest()


@dataclass(frozen=True, slots=True)
class Snapshot:
    id: int
    address: str
    kind: str
    status: str
    rules: HouseRules
    revision: int
    active_at: datetime
    players: tuple[Player, ...]  # by position
    deal: Deal | None  # the latest; none while the table waits
    score: tuple[int, ...]  # hands won, by position

    def player_for(self, guest_id: str) -> Player | None:
        return next((player for player in self.players if player.guest_id == guest_id), None)

    def opponent_of(self, player: Player) -> Player:
        return self.players[1 - player.position]

    def after(self, move: Move, at: datetime) -> "Snapshot":
        """The next revision, which is this move. Raises IllegalMove."""
        assert self.deal
        deal = self.deal.after(move)
        return replace(
            self,
            deal=deal,
            revision=self.revision + 1,
            active_at=at,
            status=Status.OVER if deal.ending else self.status,
            score=tuple(won + (seat == deal.winner) for seat, won in enumerate(self.score)),
        )

    @property
    def mover(self) -> Player | None:
        position = self.deal.to_move if self.deal else None
        return None if position is None else self.players[position]

    @property
    def has_clock(self) -> bool:
        return self.kind in AMONG_STRANGERS

    @property
    def against_computer(self) -> bool:
        return self.kind in (Kind.COMPUTER, Kind.LESSON)


def load(**lookup: object) -> Snapshot:
    """Read a table by `pk` or `address`. Raises Table.DoesNotExist.

    That takes several queries, and a write between two of them would mix two revisions. So the
    revision is read first and last, which needs no lock.
    """
    while True:
        table = _read(**lookup)
        if Table.objects.filter(pk=table.id, revision=table.revision).exists():
            return table


def _read(**lookup: object) -> Snapshot:
    by_table = {f"table__{field}": value for field, value in lookup.items()}
    seats = list(Seat.objects.filter(**by_table).select_related("table", "guest"))
    if not seats:
        raise Table.DoesNotExist
    table = seats[0].table
    hand = None if table.status == Status.WAITING else table.hands.order_by("number").last()
    return Snapshot(
        id=table.pk,
        address=table.address,
        kind=table.kind,
        status=table.status,
        rules=table.rules,
        revision=table.revision,
        active_at=table.active_at,
        players=tuple(Player.at(seat) for seat in sorted(seats, key=lambda seat: seat.position)),
        deal=Deal.of(hand, table.rules, moves_of(hand)) if hand else None,
        score=_score(hand) if hand else (0,) * PLAYERS,
    )


def moves_of(hand: Hand) -> list[Move]:
    notations = hand.moves.order_by("number").values_list("notation", flat=True)
    return [parse_move(notation) for notation in notations]


def _score(latest: Hand) -> tuple[int, ...]:
    if latest.number == 1:
        wins = {latest.winner: 1}
    else:
        hands = Hand.objects.filter(table=latest.table_id)
        wins = dict(hands.values_list("winner").annotate(Count("pk")))
    return tuple(wins.get(position, 0) for position in range(PLAYERS))
