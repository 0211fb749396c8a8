"""From a table's form to a service. The socket and the plain POST both come through here."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from games.computer import hints
from games.conquian import Act, Move, NotationError, parse_move
from games.models import Level
from games.practice import lesson
from games.refusals import Malformed, Refusal
from games.tables import hosting, leaving, matches, seating
from games.tables.deal import Turn
from games.tables.play import plan, play
from games.tables.snapshot import Snapshot

from . import talk

ABOUT_A_TURN = {
    "resign": leaving.resign,
    "claim": leaving.claim,
    "wait": leaving.keep_waiting,
    "stand-in": leaving.call_stand_in,
    "back": leaving.come_back,
    "rematch": matches.rematch,
    "withdraw": leaving.withdraw,
    "go-on": matches.deal_without_them,
}
ABOUT_THE_SEATS = {
    "stand": seating.stand_up,
    "seats": hosting.open_seats,
    "deal": hosting.deal_to_those_present,
}


def perform(table: Snapshot, guest_id: str, fields: Mapping[str, str]) -> Snapshot | hints.Hint:
    """Do what the `do` field says. Returns the table afterwards, or the hint that was asked for."""
    do = fields.get("do", "")
    match do.split():
        case ["hint"]:
            return hints.give(table, guest_id)
        case ["say", phrase]:
            talk.say(table, guest_id, phrase)
            return table
        case ["chat"]:
            talk.chat(table, guest_id, fields.get("text", ""))
            return table
        case [word] if word in ABOUT_A_TURN:
            return ABOUT_A_TURN[word](table=table, guest_id=guest_id, turn=_turn(fields))
        case [word] if word in ABOUT_THE_SEATS:
            return ABOUT_THE_SEATS[word](table=table, guest_id=guest_id)
        case ["seat", position, seat_id, whom] if whom in ("free", *Level.values):
            return hosting.change_seat(
                table=table,
                guest_id=guest_id,
                position=_number(position),
                seat_id=_number(seat_id),
                level="" if whom == "free" else whom,
            )
        case ["pass-ahead" | "unplan" as word]:
            if lesson.is_at(table):
                raise Refusal(_("It is not your move."))
            move = Move(Act.PASS) if word == "pass-ahead" else None
            return plan(table=table, guest_id=guest_id, turn=_turn(fields), move=move)
    try:
        move = parse_move(do)
    except NotationError:
        raise Malformed from None
    return make_move(table=table, guest_id=guest_id, turn=_turn(fields), move=move)


def make_move(*, table: Snapshot, guest_id: str | None, turn: Turn, move: Move) -> Snapshot:
    """Everyone gives at once in a cambio, and a lesson keeps to its script."""
    if guest_id and lesson.is_at(table):
        if table.player_for(guest_id):
            lesson.check(turn.number, move)
    elif guest_id and move.act is Act.GIVE:
        return plan(table=table, guest_id=guest_id, turn=turn, move=move)
    return play(table=table, guest_id=guest_id, turn=turn, move=move)


def _turn(fields: Mapping[str, str]) -> Turn:
    return Turn(_number(fields.get("hand", "")), _number(fields.get("number", "")))


def _number(text: str) -> int:
    try:
        number = int(text)
    except ValueError:
        raise Malformed from None
    if number < 0:
        raise Malformed
    return number
