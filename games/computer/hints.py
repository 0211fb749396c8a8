"""What the hard player would do in a guest's place, and why."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.bots import advise
from games.conquian import Move
from games.refusals import Refusal, TooMany
from games.runtime.throttle import Throttle
from games.tables.play import note_hint
from games.tables.service import seated
from games.tables.snapshot import Snapshot
from games.text.advice import explain
from games.text.narration import describe_move

_hints = Throttle(burst=10, per_second=1)


class Hint(NamedTuple):
    move: Move
    text: str


def is_practice(table: Snapshot) -> bool:
    return table.against_computer and not table.policy.scripted


def give(table: Snapshot, guest_id: str) -> Hint:
    player = seated(table, guest_id)
    if not table.policy.hints:
        raise Refusal(_("This hand is played without hints."))
    if not is_practice(table):
        raise Refusal(_("Hints are only for hands against the computer."))
    if table.deal is None or table.mover != player or table.level_to_move:
        raise Refusal(_("It is not your move."))
    if not _hints.allows(guest_id):
        raise TooMany(_("That is a lot of hints. Wait a moment."))
    view = table.deal.state.view(table.deal.state.mover)
    advice = advise(view)
    note_hint(table.deal, player.position)
    return Hint(advice.move, f"{describe_move(advice.move, view)} {explain(advice.reason)}")
