"""Nobody holds two seats, and nobody loses one except in a way that the rules state.

The durations are written out here, and not imported, so that a change to one is noticed.
"""

from datetime import timedelta

from games.rooms.members import handle_of
from games.tables.models import WAITING, Note

from .rows import CLOSED, participants

CALL = timedelta(seconds=15)
TIME_TO_SAY_YES = timedelta(minutes=1)
PATIENCE = timedelta(minutes=10)


def check_one_seat_each(tables):
    for table in tables.values():
        assert len(set(table.members)) == len(table.members), "Someone is at a table twice."
        positions = [seat.position for seat in table.seats]
        assert set(positions) <= set(range(table.players))
        if table.stage in ("playing", "over"):
            assert positions == list(range(table.players))
        if table.stage == "playing":
            dealt_in = [row.guest_id for row in participants(table.hand)]
            assert dealt_in == [seat.guest_id for seat in table.seats]


def check_losses(step, reached):
    """Every seat that this step took, and every table that it closed, needs a reason."""
    for before in step.before.values():
        after = step.after[before.id]
        for seat in before.seats:
            if seat.guest_id and seat.guest_id not in after.people:
                why = _why_lost(step, before, seat)
                assert why, f"The guest in seat {seat.position} lost it for no stated reason."
                reached[f"a seat lost: {why}"] += 1
                if why != "own act":
                    _check_told(step, after, seat.guest_id)
        if after.stage in CLOSED and before.stage not in CLOSED:
            why = _why_closed(step, before, after)
            assert why, "The table closed for no stated reason."
            reached[f"a table closed: {why}"] += 1
        assert after.stage in CLOSED or before.stage not in CLOSED, "A closed table reopened."
    if step.heir and not step.refusal:
        _check_inherited(step)


def _why_lost(step, table, seat):
    is_here = step.table == table.id
    is_this_seat = is_here and step.did.split()[:3] == ["seat", str(seat.position), str(seat.id)]
    if step.guest == seat.guest_id:
        gives_up = is_here and step.verb in ("stand", "decline", "cancel")
        moves_on = table.kind == "listed" and step.verb in ("find-match", "sit")
        if gives_up or moves_on or is_this_seat or step.verb in ("forget", "merge"):
            return "own act"
    if step.did == f"remove {handle_of(table, seat.guest_id)}":
        return "put out" if step.guest == table.host_id and table.kind == "private" else None
    if table.stage == "playing":
        return None
    is_looking = step.was_looking(seat.guest_id, table.id)
    if is_this_seat:
        if step.guest == table.host_id:
            return "the host"
        return "whoever took charge" if not is_looking and _may_take_charge(step, table) else None
    if table.kind != "listed":
        return None
    if table.stage == "over" and table.players == 2 and step.verb in ("seats", "stand"):
        return None if is_looking else "gone when the seats opened"
    if table.stage == "over":
        had_time = not seat.wants_rematch and step.now >= table.active_at + TIME_TO_SAY_YES
        # Those who played on without someone in the last hand are not asked again.
        was_away = participants(table.hand)[seat.position].stand_in == "away"
        plays_on = is_here and (step.verb == "go-on" or was_away) and table.players > 2
        return "the rest played on" if plays_on and (had_time or not is_looking) else None
    if is_looking:
        return None
    if table.called_at and step.now >= table.called_at + CALL:
        return "missed a call"
    someone_came = step.verb in ("find-match", "sit")
    is_spared = seat.guest_id == table.host_id
    if someone_came and seat.guest_id not in step.pages and not is_spared:
        return "gone when another came"
    if step.verb == "find-match" and table.called_at and not table.hand:
        return "still being called when another came"
    return None


def _may_take_charge(step, table):
    hand = table.hand.number if table.hand else 0
    # This step makes a note too, so only earlier ones count.
    earlier = Note.objects.filter(table=table.id, hand=hand, made_at__lt=step.now)
    return step.guest in table.members and (
        table.host_id not in table.members
        or not step.was_looking(table.host_id, table.id)
        or step.now >= table.active_at + PATIENCE
        or earlier.filter(guest=step.guest, what="took_charge").exists()
    )


def _check_told(step, table, guest_id):
    notes = Note.objects.filter(table=table.id, guest=guest_id, made_at=step.now)
    assert notes.exists(), "Someone lost a seat, and is not told why."
    if table.kind == "private":
        assert (guest_id in table.watchers) != (step.verb == "remove")


def _check_inherited(step):
    for before in step.before.values():
        if step.guest in before.people and step.table in (None, before.id):
            assert step.heir in step.after[before.id].people, "A seat was lost on its way."


def _why_closed(step, before, after):
    if step.verb == "close-idle":
        if before.kind == "listed":
            lasts = timedelta(hours=1) if before.hand else timedelta(days=1)
        else:
            lasts = timedelta(days=30 if before.hand else 8)
        return "idle" if step.now >= before.active_at + lasts else None
    if not after.members or before.members == [step.guest]:
        return "the last to leave"
    if step.verb == "cancel" and before.stage in WAITING and before.kind == "private":
        return "the host" if step.guest == before.host_id else None
    is_pair = before.players == 2 and before.kind != "private" and before.stage not in WAITING
    if step.verb in ("forget", "merge") and step.guest in before.people and is_pair:
        return "one of two was forgotten"
    return None
