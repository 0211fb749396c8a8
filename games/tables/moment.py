"""The part of a table's page that changes with time and attention, and not with a revision."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from games.models import Status

from . import clock, hosting, matches
from .presence import Attention, Presence, attention, is_here
from .snapshot import Player, Snapshot


class Moment(NamedTuple):
    """Players are given by position, and others by their guest's id."""

    looking: tuple[int, ...]
    watching: tuple[str | None, ...]
    deadline: datetime | None = None  # of the move, or of the next deal
    # During a hand:
    claimants: tuple[int, ...] = ()
    missed: tuple[int, ...] = ()
    deserted: bool = False
    # Between hands:
    gone: tuple[int, ...] = ()
    left: tuple[int, ...] = ()  # whose seats anyone in charge may free
    unready: tuple[int, ...] = ()
    late: tuple[int, ...] = ()
    in_charge: tuple[str | None, ...] = ()

    def is_called(self, table: Snapshot, player: Player) -> bool:
        """Whether the others are waiting for this stranger, who is not looking."""
        is_wanted = table.policy.strangers and table.wants(player.guest_id)
        return is_wanted and player.position not in self.looking


def moment_at(table: Snapshot, presence: Presence, now: datetime) -> Moment:
    looking = _positions(p for p in table.players if is_here(p, presence, now))
    watching = tuple(w.guest_id for w in table.watchers if is_here(w, presence, now))
    if table.status == Status.PLAYING:
        due = clock.deadline(table, presence, now)
        people = table.people if due and due <= now else []
        claimants = _positions(p for p in people if clock.may_claim(table, p, presence, now))
        missed = _positions(clock.missed(table, presence, now))
        deserted = clock.is_deserted(table, presence, now)
        return Moment(looking, watching, due, claimants, missed, deserted)
    unready = matches.unready(table, presence, now) if table.status == Status.OVER else []
    return Moment(
        looking,
        watching,
        clock.next_deal(table),
        gone=_positions(p for p in table.players if attention(p, presence, now) is Attention.GONE),
        left=_positions(p for p in table.people if hosting.has_left(p, presence, now)),
        unready=_positions(unready),
        late=_positions(p for p in unready if matches.is_late(table, p, presence, now)),
        in_charge=hosting.in_charge(table, presence, now),
    )


def _positions(players: Iterable[Player]) -> tuple[int, ...]:
    return tuple(player.position for player in players)
