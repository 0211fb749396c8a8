"""What the hard player would do in a guest's place, and why."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games import limits
from games.bots import advise
from games.conquian import Move
from games.refusals import Refusal
from games.tables.play import note_hint
from games.tables.service import seated
from games.tables.table import Table
from games.text.advice import explain
from games.text.narration import describe_move


class Hint(NamedTuple):
    move: Move
    text: str


def give(table: Table, guest_id: str) -> Hint:
    player = seated(table, guest_id)
    if not table.policy.hints:
        raise Refusal(_("This hand is played without hints."))
    if not table.is_solo:
        raise Refusal(_("Hints are only for hands against the computer."))
    if table.hand is None or table.mover != player or table.level_to_move:
        raise Refusal(_("It is not your move."))
    limits.HINTS_A_GUEST.count(guest_id)
    view = table.hand.state.view(table.hand.state.mover)
    advice = advise(view)
    note_hint(table.hand, player.position)
    return Hint(advice.move, f"{describe_move(advice.move, view)} {explain(advice.reason)}")
