"""From a table's form to a service. The socket and the plain POST both come through here."""

from collections.abc import Mapping

from games.computer import hints
from games.conquian import Act, Move, NotationError, parse_move
from games.house_rules import Level
from games.refusals import Malformed
from games.rooms import lines, members, talk
from games.tables import hosting, joining, leaving, next_hand
from games.tables.hand import Turn
from games.tables.play import plan, play
from games.tables.table import Table

ABOUT_A_TURN = {
    "resign": leaving.resign,
    "claim": leaving.claim,
    "wait": leaving.keep_waiting,
    "stand-in": leaving.call_stand_in,
    "back": leaving.come_back,
    "end-hand": leaving.end_deserted_hand,
    "rematch": next_hand.rematch,
    "withdraw": next_hand.withdraw,
    "go-on": next_hand.deal_without_them,
}


def changes_table(fields: Mapping[str, str]) -> bool:
    """Talk and hints do not, and so stay out of the transaction that moves share."""
    return not fields.get("do", "").lstrip().startswith(("hint", "say", "chat", "read"))


def may_deal(fields: Mapping[str, str]) -> bool:
    """Whether it asks for another hand at a table that has had one."""
    return fields.get("do", "").strip() in ("rematch", "go-on", "deal")


def perform(table: Table, guest_id: str, fields: Mapping[str, str]) -> Table | hints.Hint:
    """Do what the `do` field says. Returns the table afterwards, or the hint that was asked for."""
    do = fields.get("do", "")
    match do.split():
        case ["hint"]:
            return hints.give(table, guest_id)
        case ["say", phrase]:
            talk.say(table, guest_id, phrase)
            return table
        case ["chat"]:
            talk.chat(table, guest_id, fields.get("text", ""), fields.get("key", ""))
            return table
        case ["read", line_id]:
            lines.mark_read(table.id, guest_id, _number(line_id))
            return table
        case ["remove", handle]:
            return members.ban(table=table, guest_id=guest_id, handle=handle)
        case [word] if word in ABOUT_A_TURN:
            return ABOUT_A_TURN[word](table=table, guest_id=guest_id, turn=_turn(fields))
        case ["stand"]:
            return joining.stand_up(table=table, guest_id=guest_id)
        case ["seats"]:
            return hosting.open_seats(table=table, guest_id=guest_id)
        case ["deal"]:
            return hosting.deal(
                table=table, guest_id=guest_id, keeping_score="keeps_score" in fields
            )
        case ["seat", position, seat_id, whom] if whom in ("free", *Level.values):
            return hosting.change_seat(
                table=table,
                guest_id=guest_id,
                position=_number(position),
                seat_id=_number(seat_id),
                level="" if whom == "free" else whom,
            )
        case ["pass-ahead" | "unplan" as word]:
            move = Move(Act.PASS) if word == "pass-ahead" else None
            return plan(table=table, guest_id=guest_id, turn=_turn(fields), move=move)
    try:
        move = parse_move(do)
    except NotationError:
        raise Malformed from None
    return make_move(table=table, guest_id=guest_id, turn=_turn(fields), move=move)


def make_move(*, table: Table, guest_id: str | None, turn: Turn, move: Move) -> Table:
    """Make a move. A gift may come before its turn, since everyone gives at once in a cambio."""
    if guest_id and move.act is Act.GIVE:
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
