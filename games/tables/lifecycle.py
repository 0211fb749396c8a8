"""A table's life: its stages, and each step from one to another.

Only this module writes a table's `status`, `called_at`, `kind` and `match`. A service calls a step
with the table locked, and gets back the table as it then stands.
"""

from collections.abc import Collection, Iterator
from dataclasses import asdict, replace
from enum import Enum, auto
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.conquian import HouseRules
from games.guests.identity import lock_guest
from games.locks import lock_tables
from games.models import CLOSED_FOR_GOOD, Ending, Guest, Happening, Kind, Status, Table

from . import events, hands, notes, presence, seats
from .hands import Start
from .reading import snapshot_of
from .service import update
from .snapshot import Player, Snapshot


class Stage(Enum):
    FILLING = auto()  # new, and dealt as soon as it is full
    CALLING = auto()  # about to be dealt, once every stranger is looking
    PLAYING = auto()
    BETWEEN_HANDS = auto()
    REOPENED = auto()  # its seats and rules are changing, until whoever is in charge deals
    CLOSED = auto()


NEXT = {
    Stage.FILLING: {Stage.CALLING, Stage.PLAYING, Stage.CLOSED},
    Stage.CALLING: {Stage.FILLING, Stage.REOPENED, Stage.PLAYING, Stage.CLOSED},
    Stage.PLAYING: {Stage.BETWEEN_HANDS},
    Stage.BETWEEN_HANDS: {Stage.REOPENED, Stage.PLAYING, Stage.CLOSED},
    Stage.REOPENED: {Stage.CALLING, Stage.PLAYING, Stage.CLOSED},
    Stage.CLOSED: set(),
}


def stage_of(table: Snapshot) -> Stage:
    """`Status` is a released format with fewer values: three stages are stored as `waiting`."""
    match table.status:
        case Status.WAITING if table.called_at:
            return Stage.CALLING
        case Status.WAITING:
            return Stage.REOPENED if table.deal else Stage.FILLING
        case Status.PLAYING:
            return Stage.PLAYING
        case Status.OVER:
            return Stage.BETWEEN_HANDS
    return Stage.CLOSED


@transaction.atomic
def open_table(*, host: Guest, kind: Kind, rules: HouseRules, target: int = 0) -> Snapshot:
    lock_guest(host)
    row = Table.objects.create(kind=kind, host=host, target=target, **asdict(rules))
    return seats.add_guest(snapshot_of(row), host)


def wait_for_players(table: Snapshot) -> Snapshot:
    """Go to the waiting room, which ends any call. The score stands until the next deal."""
    if stage_of(table) in (Stage.FILLING, Stage.REOPENED):
        return table
    return _enter(seats.clear_yeses(table), Status.WAITING)


def start_if_filled(table: Snapshot, start: Start | None = None) -> Snapshot:
    """Start a new table whose last seat has been taken."""
    is_ready = stage_of(table) is Stage.FILLING and table.people and not table.free_positions
    return deal_or_call(table, start) if is_ready else table


def deal_or_call(table: Snapshot, start: Start | None = None) -> Snapshot:
    """Deal, unless a stranger is not looking and must be called first."""
    if table.policy.strangers and len(table.people) > 1 and presence.unanswered(table):
        return _enter(table, Status.WAITING, called_at=timezone.now())
    return deal(table, start)


def answer_next_hand(table: Snapshot, player: Player, *, yes: bool) -> Snapshot:
    """Record whether a player wants another hand. A stranger's yes calls the others to it."""
    table = seats.set_yes(table, player, yes)
    if table.policy.strangers and table.status == Status.OVER:
        is_wanted = any(each.wants_rematch for each in table.players)
        return update(table, called_at=timezone.now() if is_wanted else None)
    return table


def deal(table: Snapshot, start: Start | None = None, *, away: Collection[int] = ()) -> Snapshot:
    """Deal to all who are seated. Free seats go, and the seats with ids in `away` get stand-ins."""
    if table.free_positions:
        table = seats.resize(table, replace(table.rules, players=len(table.players)))
    kind = Kind.COMPUTER if _is_left_to_the_computer(table) else table.kind
    match = table.match if table.keeps_score else table.match + 1
    dealt = hands.create(table, start or hands.shuffled(table), kind=kind, match=match, away=away)
    changes = list(_changes_since_last_hand(table))
    table = replace(seats.clear_yeses(table), last_players=(), match_link=None)
    table = replace(_enter(table, Status.PLAYING, kind=kind, match=match), deal=dealt)
    for change in changes:
        table = notes.add(table, change, None)
    absent = [person for person in table.people if person.seat_id in away]
    return notes.add(table, Happening.STAND_IN_CAME, *absent)


def _changes_since_last_hand(table: Snapshot) -> Iterator[Happening]:
    """What a player who was not in the waiting room has to be told."""
    if table.deal and not table.keeps_rules:
        yield Happening.NEW_RULES
    if table.has_score_at_stake and not table.keeps_score:
        yield Happening.NEW_SCORE


def _is_left_to_the_computer(table: Snapshot) -> bool:
    """Whether a table that waited for strangers has one person, who then needs no clock."""
    return table.policy.strangers and table.against_computer


def end_hand(table: Snapshot, ending: Ending, winner: int | None = None) -> Snapshot:
    assert table.deal
    ended = hands.finish(table.deal, ending, winner)
    table = _enter(replace(table, deal=ended), Status.OVER)
    if ended.match_winner is not None:
        table = hands.count_match(table)
    events.hand_ended.send(table.kind, table=table)
    return _enter(table, Status.CLOSED) if ended.number == table.hands_allowed else table


def close(table: Snapshot, why: Happening | None = None, by: str | None = None) -> Snapshot:
    """Close a table for good, and tell whoever was waiting at it why. A hand in play is void."""
    if stage_of(table) is Stage.PLAYING:
        table = end_hand(table, Ending.ABANDONED)
    if stage_of(table) is Stage.CLOSED:
        return table
    if stage_of(table) is Stage.BETWEEN_HANDS:
        return _enter(table, Status.CLOSED)
    if why:
        losers: list[Player | None] = [each for each in table.people if each.guest_id != by]
        table = notes.add(table, why, *losers or [None])
    # The seats may not be those of the last hand. A new `match` says that it is not to be shown.
    status = Status.CLOSED if table.deal else Status.CANCELLED
    return replace(_enter(table, status, match=table.match + 1), last_players=())


def close_all(tables: QuerySet[Table]) -> None:
    """`close`, in one query, for any number of locked tables that are between hands."""
    tables.filter(status=Status.OVER).update(status=Status.CLOSED, called_at=None)


def make_private(table: Snapshot) -> Snapshot:
    """Take a table off the list, because only the host's friends have come to it."""
    return update(table, kind=Kind.PRIVATE)


@transaction.atomic
def restart_calls() -> None:
    """Give every call its full time again, since nobody could answer during an outage."""
    calling = Table.objects.filter(called_at__isnull=False)
    for row in Table.objects.filter(pk__in=lock_tables(calling)):
        update(snapshot_of(row), called_at=timezone.now(), revision=row.revision + 1)


def _enter(table: Snapshot, status: Status, **fields: Any) -> Snapshot:
    """Move to another stage. Every stage but the last starts the table's clock again."""
    is_final = status in CLOSED_FOR_GOOD
    now = table.active_at if is_final else timezone.now()
    after = update(table, **{"status": status, "called_at": None, "active_at": now, **fields})
    assert stage_of(after) in NEXT[stage_of(table)]
    return after
