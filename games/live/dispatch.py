"""From a table's form to a service. The socket and the plain POST both come through here."""

from collections.abc import Mapping

from games.conquian import NotationError, parse_move
from games.live import talk
from games.refusals import Malformed
from games.tables import services
from games.tables.snapshot import Snapshot, Turn, load

COMMANDS = {
    "resign": services.resign,
    "claim": services.claim,
    "wait": services.keep_waiting,
}


def perform(table: Snapshot, guest_id: str, fields: Mapping[str, str]) -> Snapshot:
    """Do what the `do` field says. Returns the table afterwards."""
    do = fields.get("do", "")
    if do.startswith("say "):
        talk.say(table, guest_id, do.removeprefix("say "))
        return table
    if do == "rematch":
        return services.rematch(table=table, guest_id=guest_id, turn=_turn(fields))
    if do in COMMANDS:
        COMMANDS[do](table=table, guest_id=guest_id, turn=_turn(fields))
        return load(pk=table.id)
    try:
        move = parse_move(do)
    except NotationError:
        raise Malformed from None
    return services.play(table=table, guest_id=guest_id, turn=_turn(fields), move=move)


def _turn(fields: Mapping[str, str]) -> Turn:
    try:
        return Turn(int(fields["hand"]), int(fields["number"]))
    except (KeyError, ValueError):
        raise Malformed from None
