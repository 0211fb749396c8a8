"""What one reader sees of a table. Templates get pieces of a view, and never the state."""

from functools import partial

from django.conf import settings
from django.utils import timezone
from django.utils.safestring import SafeString

from games.conquian import Phase
from games.guests.models import Guest
from games.house_rules import as_form_data
from games.tables.attendance import Attendance, attendance_at
from games.tables.hosting import level_at, may_change_rules
from games.tables.models import WAITING
from games.tables.presence import Presence
from games.tables.table import Table

from . import controls, middle, notes, seats, story, waiting
from .regions import Board, Outline, Region, region
from .viewpoint import Viewpoint


def render_table(table: Table, guest: Guest, stays: Presence) -> SafeString:
    """The whole board, as a page loads it."""
    return draw(table, guest, attendance_at(table, stays, timezone.now())).html


def draw(
    table: Table, guest: Guest, attendance: Attendance, before: Outline | None = None
) -> Board:
    """What is unchanged since the reader's board `before` this one is not worked out again."""
    me = table.player_for(guest.pk)
    facts = {
        "version": str(table.revision),
        "release": settings.RELEASE,
        "me": str(me.position) if me else "",
    }
    if me and attendance.is_called(table, me):
        facts["called"] = ""
    if table.policy.strangers and me is None and (lost := notes.lost_seat(table, guest)):
        facts["lost"] = notes.tell_note(table, guest, lost)
    if table.policy.friends and table.member(guest.pk):
        facts["watching"] = str(len(attendance.watching))
    if table.stage in WAITING:
        rules = f"{as_form_data(table.rules, table.target)}&level={level_at(table, guest)}"
        facts.update(status="waiting", rules=rules)
        if guest.pk in attendance.in_charge and may_change_rules(table, guest.pk):
            facts["arranging"] = ""
        if table.hand is None and len(table.member_names()) == 1 and not table.notes:
            facts["alone"] = ""
        if waiting.needs_people(table, guest, attendance):
            facts["inviting"] = ""
        return Board("table/waiting.html", facts, waiting.regions(table, guest, attendance))
    if table.hand is None or table.hand.match != table.match:  # it closed in its waiting room
        return Board(
            "table/waiting.html", {**facts, "status": "over"}, waiting.closed(table, guest)
        )

    seen = Viewpoint(table, guest, attendance)
    turn = seen.hand.turn
    facts["status"] = "over" if seen.over else "your-move" if seen.my_move else "their-move"
    # A draft lasts as long as this does: the others' gifts do not disturb my choice of one.
    facts["decision"] = f"{turn.hand}-{0 if seen.view.phase is Phase.CAMBIO else turn.number}"
    told = story.told(seen, before and before.log)
    regions = {
        "turn": region("table/turn.html", hand=str(turn.hand), number=str(turn.number)),
        "actions": controls.live_actions(seen, attendance),
        "clock": controls.clock(seen, attendance),
        "news": story.news(seen),
        "log": story.log(seen, told),
    }
    if seen.over:
        if seen.hand.match_winner is not None:
            facts["match-won"] = ""
        regions["between_hands"] = controls.between_hands(seen, attendance)
    return draw_hand(seen, "table/board.html", facts, regions, told=told, before=before)


def draw_hand(
    seen: Viewpoint,
    template: str,
    facts: dict[str, str],
    regions: dict[str, Region],
    *,
    told: story.Told | None = None,
    before: Outline | None = None,
) -> Board:
    """Add all that a live table and a replay share."""
    view, hand = seen.view, seen.hand

    def positions(*players: int | None) -> str:
        numbers = (hand.position_of(player) for player in players if player is not None)
        return "" if seen.over else " ".join(map(str, numbers))

    movers = [seen.index(player) for player in seen.choosing] or [hand.state.mover]
    may_be_forced = view.phase is Phase.REFUSED
    shared_facts = {
        "players": str(view.rules.players),
        "phase": "over" if seen.over else view.phase.value,
        "to-move": positions(*movers),
        "offered": positions(view.offered_to),
        # While a pass may still be forced, it is marked as made, and nobody knows who is next.
        "passed": positions(*view.passed, view.offered_to if may_be_forced else None),
        "next": "" if may_be_forced else positions(*view.still_to_come[:1]),
    }
    return Board(
        template,
        facts | shared_facts,
        regions | ({"result": middle.result(seen)} if seen.over else middle.piles(seen)),
        partial(seats.work_out, seen),
        seats_drawn_from=seats.drawn_from(seen),
        log=told,
        before=before,
    )
