"""A table with no hand on it: its waiting room, or what is left when that closes."""

from typing import NamedTuple

from django.urls import reverse

from games.conquian import HouseRules
from games.guests.models import Guest
from games.guests.names import told_apart
from games.house_rules import Level, as_form_data
from games.tables.attendance import Attendance
from games.tables.hand import Turn
from games.tables.hosting import level_at
from games.tables.models import Happening
from games.tables.seats import LOST_SEAT
from games.tables.table import Table

from . import endings, seats
from .endings import Share, share_at
from .notes import is_undone, line, lost_seat, since, tell_note
from .regions import Region, own_region

MOST_NOTES = 3
LEFT_A_SEAT = (*LOST_SEAT, Happening.STOOD_UP)
OTHER_NEWS = (
    Happening.TOOK_CHARGE,
    Happening.NEW_LINK,
    Happening.HANDED_OVER,
    Happening.HANDED_BACK,
    Happening.TAKEN_DOWN,
)


class SeatShown(NamedTuple):
    position: int
    seat_id: int = 0  # 0 while it is free
    name: str = ""
    portrait: str = ""
    level: Level | None = None
    score: int = 0
    here: bool = False
    is_me: bool = False
    is_host: bool = False
    may_change: bool = False


class LastResult(NamedTuple):
    headline: str
    score: str  # empty if it has already been started again
    is_at_stake: bool  # whether it has a score that the next hand could carry on
    rules: HouseRules
    target: int
    match_winner: int | None
    share: Share | None
    replay: str


def needs_people(table: Table, guest: Guest, attendance: Attendance) -> bool:
    """Whether the reader's next step is to send the link: nobody here can fill the free seats."""
    is_short = len(table.free_positions) > len(attendance.watching)
    return table.policy.friends and is_short and table.player_for(guest.pk) is not None


def regions(table: Table, guest: Guest, attendance: Attendance) -> dict[str, Region]:
    me, among_friends = table.player_for(guest.pk), table.member(guest.pk) is not None
    in_charge = guest.pk in attendance.in_charge
    looking = [p for p in table.people if p is me or p.position in attendance.looking]
    may_leave = table.policy.friends or guest.pk != table.host_id or table.hand is not None
    return {
        "room": own_region(
            "table/room.html",
            slug=table.slug,
            seated=me is not None,
            calling=bool(table.called_at),
            is_seeking=table.policy.strangers and me is not None and len(table.people) == 1,
            places=_seats(table, guest, attendance),
            level=Level(level_at(table, guest)),
            free=len(table.free_positions),
            taken=len(table.players),
            in_charge=in_charge,
            may_deal=in_charge and len(table.players) >= 2 and bool(looking),
            brings_stand_in=table.policy.friends and len(looking) < len(table.people),
            may_stand=may_leave,
            may_sit=me is None and (among_friends or table.policy.strangers),
            rules=table.rules,
            target=table.target,
            rules_shown=as_form_data(table.rules, table.target),
            last=_last_result(table, guest),
            keeps_score=table.keeps_score,
            shows_score=table.has_score_at_stake,
            notes=_notes(table, guest),
            matches_won=seats.matches_won(table) if among_friends else (),
        ),
        "watchers": seats.watchers(table, attendance, among_friends=among_friends),
    }


def closed(table: Table, guest: Guest) -> dict[str, Region]:
    """Say why: the reader's own reason if they have one, or else the table's."""
    closings = (n for n in table.notes if n.what in (Happening.HOST_CLOSED, Happening.LEFT_IDLE))
    note = lost_seat(table, guest) or next(closings, None)
    why = tell_note(table, guest, note) if note else ""
    replay = reverse("replay", args=[table.hand.slug]) if table.hand else ""
    return {"room": own_region("table/closed.html", why=why, replay=replay)}


def _seats(table: Table, guest: Guest, attendance: Attendance) -> tuple[SeatShown, ...]:
    among_friends, in_charge = table.member(guest.pk) is not None, guest.pk in attendance.in_charge
    places = [SeatShown(position, may_change=in_charge) for position in table.free_positions]
    for player, name in zip(table.players, table.names(among_friends=among_friends), strict=True):
        here = player.guest_id == guest.pk or player.position in attendance.looking
        places.append(
            SeatShown(
                player.position,
                player.seat_id,
                name,
                player.pictured(table.kind, among_friends=among_friends),
                level=Level(player.level) if player.level else None,
                score=table.score[player.position],
                here=here,
                is_me=player.guest_id == guest.pk,
                is_host=player.guest_id is not None and player.guest_id == table.host_id,
                may_change=guest.pk == table.host_id
                or (in_charge and (player.guest_id is None or player.position in attendance.left)),
            )
        )
    return tuple(sorted(places))


def _last_result(table: Table, guest: Guest) -> LastResult | None:
    if (hand := table.hand) is None:
        return None
    players, among_friends = table.last_players, table.member(guest.pk) is not None
    names = told_apart(table.name_of(player, among_friends=among_friends) for player in players)
    labelled = [player.labelled(name) for player, name in zip(players, names, strict=True)]
    me = next((player.position for player in players if player.guest_id == guest.pk), None)
    stands = hand.match == table.match
    return LastResult(
        headline=endings.result_headline(hand, names, me),
        score=endings.score_line(labelled, hand.score, in_beans=bool(hand.target))
        if stands
        else "",
        is_at_stake=table.has_score_at_stake,
        rules=hand.state.rules,
        target=hand.target,
        match_winner=hand.match_winner,
        share=share_at(table, among_friends=among_friends),
        replay=reverse("replay", args=[hand.slug]),
    )


def _notes(table: Table, guest: Guest) -> tuple[str, ...]:
    """What has happened to the seats since the last hand, latest first."""
    notes = since(table, guest, table.hand.turn if table.hand else Turn(0, 0))
    # Standing up is no longer news once that person has sat down again.
    current = [
        note
        for note in notes
        if note.what in OTHER_NEWS or (note.what in LEFT_A_SEAT and not is_undone(table, note))
    ]
    latest = {note.who.guest_id: note for note in current}
    return tuple(line(table, guest, note) for note in latest.values())[::-1][:MOST_NOTES]
