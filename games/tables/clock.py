"""Who is keeping the others waiting, and what they may do about it. All of it is timestamps."""

from datetime import datetime, timedelta
from typing import NamedTuple

from games.models import Kind, Status

from .presence import Presence, is_here
from .snapshot import Player, Snapshot

DECISION = timedelta(seconds=60)
COUNTDOWN = timedelta(seconds=20)  # the part of a decision for which the clock shows
GRACE = timedelta(seconds=20)  # after an outage, for everyone to come back before anyone can claim
AWAY = timedelta(seconds=60)  # among friends, before a stand-in can be called
IDLE = timedelta(minutes=3)  # the same, for someone who has left their page open


def deadline(table: Snapshot, presence: Presence, now: datetime) -> datetime | None:
    """When the first of those who are waiting may claim. None where no clock runs."""
    if not table.has_clock or table.mover is None or table.level_to_move:
        return None
    dues = [_due_for(table, player, presence) for player in _waiting(table, presence, now)]
    return min(dues, default=table.active_at + DECISION)


def may_claim(table: Snapshot, player: Player, presence: Presence, now: datetime) -> bool:
    return (
        deadline(table, presence, now) is not None
        and player in _waiting(table, presence, now)
        and _due_for(table, player, presence) <= now
    )


def _waiting(table: Snapshot, presence: Presence, now: datetime) -> list[Player]:
    return [p for p in table.people if p != table.mover and is_here(p, presence, now)]


def _due_for(table: Snapshot, claimant: Player, presence: Presence) -> datetime:
    return max(table.active_at + DECISION, presence[claimant.position].since + GRACE)


def is_missed(table: Snapshot, presence: Presence, now: datetime) -> bool:
    """Whether friends may call a stand-in for the player to move."""
    if table.kind != Kind.PRIVATE or (mover := table.mover) is None or table.level_to_move:
        return False
    stay = presence.get(mover.position)
    away_since = max(table.active_at, stay.until) if stay else table.active_at
    return now >= min(away_since + AWAY, table.active_at + IDLE)


def unready(table: Snapshot, presence: Presence, now: datetime) -> list[Player]:
    """Who has not said yes to the next hand. Among strangers, a yes ends when its maker leaves."""

    def is_ready(player: Player) -> bool:
        stands = is_here(player, presence, now) or not table.among_strangers
        return bool(player.level) or (player.wants_rematch and stands)

    return [player for player in table.players if not is_ready(player)]


def has_left(table: Snapshot, player: Player, presence: Presence, now: datetime) -> bool:
    """Whether the computer finished the last hand for them, and they have not been seen since."""
    assert table.deal
    stood_in = table.deal.stand_ins[player.position] is not None
    is_forgotten = table.has_stand_ins and player.guest_id is None
    return is_forgotten or (stood_in and not is_here(player, presence, now))


def is_late(table: Snapshot, player: Player, presence: Presence, now: datetime) -> bool:
    """Whether the next hand may be dealt without their yes."""
    has_had_time = now >= table.active_at + AWAY
    return table.has_stand_ins and (has_had_time or not is_here(player, presence, now))


def arrangers(table: Snapshot, presence: Presence, now: datetime) -> tuple[str | None, ...]:
    """Who decides on seats and rules: the host, and while the host is gone the next player."""
    if not table.is_hosted or table.status not in (Status.WAITING, Status.OVER):
        return ()
    host = table.member(table.host_id or "")
    start = host.position if isinstance(host, Player) else 0
    people = sorted(table.people, key=lambda person: person.position < start)
    # Last come the watchers, or a room whose seats are all last week's could never be used.
    in_order = (host, *people, *table.watchers)
    present = (each.guest_id for each in in_order if each and is_here(each, presence, now))
    return table.host_id, next(present, None)


class Moment(NamedTuple):
    """All that a page shows which changes with time and presence, rather than with a revision."""

    here: tuple[int, ...]  # positions
    watching: tuple[str | None, ...]  # guests
    deadline: datetime | None
    claimants: tuple[int, ...]
    mover_is_missed: bool
    unready: tuple[int, ...]
    late: tuple[int, ...]
    arrangers: tuple[str | None, ...]  # guests


def moment(table: Snapshot, presence: Presence, now: datetime) -> Moment:
    due = deadline(table, presence, now)
    claimants = table.people if due and due <= now else []
    awaited = unready(table, presence, now) if table.status == Status.OVER else []
    return Moment(
        here=tuple(p.position for p in table.players if is_here(p, presence, now)),
        watching=tuple(w.guest_id for w in table.watchers if is_here(w, presence, now)),
        deadline=due,
        claimants=tuple(p.position for p in claimants if may_claim(table, p, presence, now)),
        mover_is_missed=is_missed(table, presence, now),
        unready=tuple(p.position for p in awaited),
        late=tuple(p.position for p in awaited if is_late(table, p, presence, now)),
        arrangers=arrangers(table, presence, now),
    )
