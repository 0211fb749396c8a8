"""A table's life: its stages, and each step from one to another.

Only this module writes a table's `stage`, `called_at`, `kind` and `match`. A service calls a step
with the table locked, and gets back the table as it then stands.
"""

import secrets
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from functools import reduce
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.conquian import DECK, HouseRules, Move
from games.guests.identity import lock_guest
from games.guests.models import Guest
from games.house_rules import Level
from games.policies import Kind

from . import events, heirs, match_links, presence, seats
from .hand import Hand
from .models import (
    CLOSED_FOR_GOOD,
    PEOPLE,
    WAITING,
    Ending,
    HandRow,
    Happening,
    MatchWin,
    Participant,
    Stage,
    StandIn,
    TableRow,
)
from .reading import matches_won_at, remember, table_of
from .service import append_move, lock_tables, mark_changed, participant, update
from .table import Player, Table


class Start(NamedTuple):
    """What a hand begins from."""

    deck: str
    leader: int = 0
    moves: tuple[Move, ...] = ()  # already played
    fields: Mapping[str, object] = {}  # more to store in its row, such as where the deck is from


NEXT = {
    Stage.FILLING: {Stage.CALLING, Stage.PLAYING, Stage.CANCELLED},
    Stage.CALLING: {Stage.FILLING, Stage.REOPENED, Stage.PLAYING, *CLOSED_FOR_GOOD},
    Stage.PLAYING: {Stage.BETWEEN_HANDS},
    Stage.BETWEEN_HANDS: {Stage.REOPENED, Stage.PLAYING, Stage.CLOSED},
    Stage.REOPENED: {Stage.CALLING, Stage.PLAYING, Stage.CLOSED},
}


@transaction.atomic
def open_table(host: Guest, kind: Kind, rules: HouseRules = HouseRules(), target: int = 0) -> Table:
    lock_guest(host)
    row = TableRow.objects.create(kind=kind, host=host, target=target, **asdict(rules))
    return seats.add_guest(table_of(row), host)


def wait_for_players(table: Table) -> Table:
    """Go to the waiting room, which ends any call. The score stands until the next deal."""
    if table.stage in (Stage.FILLING, Stage.REOPENED):
        return table
    return _enter(seats.clear_yeses(table), Stage.REOPENED if table.hand else Stage.FILLING)


def start_if_filled(table: Table, start: Start | None = None) -> Table:
    """Start a new table whose last seat has been taken."""
    is_ready = table.stage == Stage.FILLING and table.people and not table.free_positions
    return deal_or_call(table, start) if is_ready else table


def deal_or_call(table: Table, start: Start | None = None) -> Table:
    """Deal, unless a stranger is not looking and must be called first."""
    if table.policy.strangers and len(table.people) > 1 and presence.unanswered(table):
        return _enter(table, Stage.CALLING, called_at=timezone.now())
    return deal(table, start)


def answer_next_hand(table: Table, player: Player, *, yes: bool) -> Table:
    """Record whether a player wants another hand. A stranger's yes calls the others to it."""
    table = seats.set_yes(table, player, yes)
    if table.policy.strangers and table.stage == Stage.BETWEEN_HANDS:
        is_wanted = any(each.wants_rematch for each in table.players)
        return update(table, called_at=timezone.now() if is_wanted else None)
    return table


def deal(table: Table, start: Start | None = None, *, away: Collection[int] = ()) -> Table:
    """Deal to all who are seated. Free seats go, and the seats with ids in `away` get stand-ins."""
    if table.policy.strangers and table.stage in WAITING:
        events.strangers_seated.send(table.kind, table=table)
    if table.free_positions:
        table = seats.resize(table, replace(table.rules, players=len(table.players)))
    kind = Kind.COMPUTER if _is_left_to_the_computer(table) else table.kind
    match = table.match if table.keeps_score else table.match + 1
    start = start or shuffled(table)
    row, participants = _new_hand(table, start, kind=kind, match=match, away=away)
    row.save()
    Participant.objects.bulk_create(participants)
    dealt = reduce(append_move, start.moves, Hand.of(row, participants=participants))
    changes = list(_changes_since_last_hand(table))
    table = replace(seats.clear_yeses(table), last_players=(), match_link=None)
    table = replace(_enter(table, Stage.PLAYING, kind=kind, match=match), hand=dealt)
    for change in changes:
        table = seats.note(table, change, None)
    absent = [person for person in table.people if person.seat_id in away]
    return seats.note(table, Happening.STAND_IN_CAME, *absent)


def deal_all(tables: Sequence[Table]) -> None:
    """`deal`, in three queries, for any number of new tables that are full."""
    hands = [_new_hand(each, shuffled(each), kind=each.kind, match=1, away=()) for each in tables]
    HandRow.objects.bulk_create(row for row, _participants in hands)
    Participant.objects.bulk_create(each for _row, participants in hands for each in participants)
    fields: dict[str, Any] = {"stage": Stage.PLAYING, "match": 1, "active_at": timezone.now()}
    TableRow.objects.filter(pk__in=[table.id for table in tables]).update(**fields)
    for table, (row, participants) in zip(tables, hands, strict=True):
        remember(replace(table, hand=Hand.of(row, participants=participants), **fields))


def _changes_since_last_hand(table: Table) -> Iterator[Happening]:
    """What a player who was not in the waiting room has to be told."""
    if table.hand and not table.keeps_rules:
        yield Happening.NEW_RULES
    if table.has_score_at_stake and not table.keeps_score:
        yield Happening.NEW_SCORE


def _is_left_to_the_computer(table: Table) -> bool:
    """Whether a table that waited for strangers has one person, who then needs no clock."""
    return table.policy.strangers and table.against_computer


def end_hand(table: Table, ending: Ending, winner: int | None = None) -> Table:
    assert table.hand
    ended = _store_ending(table.hand, ending, winner)
    table = _enter(replace(table, hand=ended), Stage.BETWEEN_HANDS)
    if ended.match_winner is not None:
        table = _count_match(table)
    events.hand_ended.send(table.kind, table=table)
    table = heirs.inherit(table)
    return _enter(table, Stage.CLOSED) if ended.number == table.hands_allowed else table


def close(table: Table, why: Happening | None = None, by: str | None = None) -> Table:
    """Close a table for good, and tell whoever was waiting at it why. A hand in play is void."""
    if table.stage == Stage.PLAYING:
        table = end_hand(table, Ending.ABANDONED)
    if table.stage in CLOSED_FOR_GOOD:
        return table
    if table.stage == Stage.BETWEEN_HANDS:
        return _enter(table, Stage.CLOSED)
    if why:
        losers: list[Player | None] = [each for each in table.people if each.guest_id != by]
        table = seats.note(table, why, *losers or [None])
    # The seats may not be those of the last hand. A new `match` says that it is not to be shown.
    stage = Stage.CLOSED if table.hand else Stage.CANCELLED
    return replace(_enter(table, stage, match=table.match + 1), last_players=())


def close_all(tables: QuerySet[TableRow]) -> None:
    """`close`, in one query, for any number of locked tables that are between hands."""
    tables.filter(stage=Stage.BETWEEN_HANDS).update(stage=Stage.CLOSED, called_at=None)


def make_private(table: Table) -> Table:
    """Take a table off the list, because only the host's friends have come to it."""
    return update(table, kind=Kind.PRIVATE)


def make_nameless(table: Table) -> Table:
    """Have a room show only aliases from now on, in the hands that it has played too."""
    HandRow.objects.filter(table=table.id, kind=Kind.PRIVATE).update(kind=Kind.NAMELESS)
    return update(table, kind=Kind.NAMELESS)


@transaction.atomic
def restart_calls() -> None:
    """Give every call its full time again, since nobody could answer during an outage."""
    calling = TableRow.objects.filter(pk__in=lock_tables(TableRow.objects.exclude(called_at=None)))
    calling.update(called_at=timezone.now())
    mark_changed(calling)


def _enter(table: Table, stage: Stage, **fields: Any) -> Table:
    """Move to another stage. Every stage but the last starts the table's clock again."""
    is_final = stage in CLOSED_FOR_GOOD
    now = table.active_at if is_final else timezone.now()
    assert stage in NEXT[table.stage]
    return update(table, **{"stage": stage, "called_at": None, "active_at": now, **fields})


def shuffled(table: Table) -> Start:
    """A fresh shuffle. The first leader is drawn by lot, and then the lead goes round."""
    count = table.rules.players
    leader = (table.hand.leader + 1) % count if table.hand else secrets.randbelow(count)
    return Start(" ".join(map(str, secrets.SystemRandom().sample(DECK, len(DECK)))), leader)


def _new_hand(
    table: Table, start: Start, *, kind: str, match: int, away: Collection[int]
) -> tuple[HandRow, list[Participant]]:
    """The unsaved rows of a hand. A seat in `away`, or a forgotten guest's, has a stand-in."""
    last, keeps_score = table.hand, table.keeps_score
    carried = last.pot if last and keeps_score and table.target and last.pot_taker is None else 0
    hand = HandRow(
        table_id=table.id,
        kind=kind,
        number=last.number + 1 if last else 1,
        leader=start.leader,
        deck=start.deck,
        stacked=not table.policy.counts,
        given_moves=len(start.moves),
        target=table.target,
        match=match,
        pot=carried + 1,
        **asdict(table.rules),
        **start.fields,
    )
    absent = [p for p in table.players if p.seat_id in away or p.is_forgotten]
    return hand, [
        Participant(
            hand=hand,
            position=player.position,
            guest_id=player.guest_id,
            level=player.level,
            public_name=player.public_name,
            stand_in=StandIn.AWAY if player in absent else "",
            helped=player in absent,
            score=score if keeps_score else 0,
            against=_level_against(table, player),
            day=hand.daily.day if hand.daily and not player.level else None,
        )
        for player, score in zip(table.players, table.score, strict=True)
    ]


def _level_against(table: Table, player: Player) -> str:
    """PEOPLE if any other person plays, and otherwise the level of the strongest computer."""
    levels = {other.level for other in table.players if other.position != player.position}
    return PEOPLE if PEOPLE in levels else max(levels, key=Level.values.index)


def _store_ending(hand: Hand, ending: Ending, winner: int | None) -> Hand:
    hand = replace(hand, ending=ending, winner=winner, plans=(None,) * len(hand.plans))
    now = timezone.now()
    HandRow.objects.filter(pk=hand.id).update(ending=ending, winner=winner, ended_at=now)
    for position, score in enumerate(hand.score):
        participant(hand, position).update(
            result=hand.result_at(position),
            score=score,
            won_match=position == hand.match_winner,
            plan="",
            ended_at=None if hand.stacked else now,
        )
    return hand


def _count_match(table: Table) -> Table:
    """Add the match that has just been won to the tally, and make the link that shares it."""
    hand = table.hand
    assert hand
    assert hand.match_winner is not None
    if table.policy.friends:
        winner = table.players[hand.match_winner]
        MatchWin.objects.create(table_id=table.id, guest_id=winner.guest_id, level=winner.level)
        table = replace(table, matches_won=matches_won_at(table.id))
    if table.policy.own_names:
        table = replace(table, match_link=match_links.create(hand.id))
    return table
