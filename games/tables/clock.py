"""Who is keeping a hand waiting, and what the others may do about it."""

from datetime import datetime, timedelta

from games.policies import WhenLate

from .models import Stage
from .presence import Presence, is_here, stay_of
from .table import Player, Table

COUNTDOWN = timedelta(seconds=20)  # the last part of a player's time, for which the clock shows
GRACE = timedelta(seconds=20)  # after an outage, for everyone to come back before anyone can claim
AWAY = timedelta(seconds=60)  # how long a friend is waited for, once they have stopped looking
DESERTED = timedelta(minutes=10)  # before a hand that its players have left can be ended


def deadline(table: Table, presence: Presence, now: datetime) -> datetime | None:
    """When a stand-in comes, or the first of those who wait may claim. None if no clock runs."""
    if not table.has_clock or not table.awaited:
        return None
    if table.policy.waits_for_nobody:
        return table.active_at + table.policy.clock
    dues = [_due_for(table, player, presence) for player in _waiting(table, presence, now)]
    return min(dues, default=table.active_at + table.policy.clock)


def next_deal(table: Table) -> datetime | None:
    """When the next hand is dealt even without everyone's yes, where the policy has such a time."""
    pause = table.policy.deals_after
    return table.active_at + pause if pause and table.stage == Stage.BETWEEN_HANDS else None


def may_claim(table: Table, player: Player, presence: Presence, now: datetime) -> bool:
    return (
        table.policy.when_late is WhenLate.CLAIM
        and deadline(table, presence, now) is not None
        and player in _waiting(table, presence, now)
        and _due_for(table, player, presence) <= now
    )


def _waiting(table: Table, presence: Presence, now: datetime) -> list[Player]:
    awaited = table.awaited
    return [p for p in table.people if p not in awaited and is_here(p, presence, now)]


def _due_for(table: Table, claimant: Player, presence: Presence) -> datetime:
    return max(table.active_at + table.policy.clock, presence[claimant.position].since + GRACE)


def missed(table: Table, presence: Presence, now: datetime) -> list[Player]:
    """The awaited friends for whom the others may call a stand-in."""
    if table.policy.when_late is not WhenLate.CALL_STAND_IN or table.hand is None:
        return []
    return [p for p in table.awaited if now >= _missed_from(table, p, presence)]


def _missed_from(table: Table, friend: Player, presence: Presence) -> datetime:
    """A friend who comes back has their whole time for the move again."""
    assert table.hand
    if (stay := stay_of(friend, presence)) is None:
        return table.active_at + table.policy.clock
    out_of_time = max(table.active_at, stay.since) + table.policy.clock
    return min(out_of_time, max(table.hand.dealt_at, stay.until) + AWAY)


def is_deserted(table: Table, presence: Presence, now: datetime) -> bool:
    """Whether a hand has lain untouched for long enough to be ended, with no player looking."""
    is_untouched = now >= table.active_at + DESERTED and table.mover is not None
    return is_untouched and not any(is_here(person, presence, now) for person in table.people)
