"""What one reader sees of a table. Templates get pieces of a view, and never the state."""

from django.utils.safestring import SafeString

from games.models import Guest
from games.tables.presence import Presence
from games.tables.snapshot import Snapshot
from games.text.parts import fill, one_reader, part

from . import controls, pieces, story
from .outlook import Outlook

__all__ = ["Outlook", "render_table", "spread"]


@one_reader()
def render_table(table: Snapshot, guest: Guest, stays: Presence) -> SafeString:
    """The whole board, as a page loads it and as a socket pushes it."""
    if table.deal is None:
        return part("table/closed.html", version=table.revision)
    seen = Outlook(table, guest, stays)
    context = {
        **spread(seen),
        "version": str(table.revision),
        "status": "over" if seen.over else "your-move" if seen.my_move else "their-move",
        "hand_number": str(seen.deal.number),
        "move_number": str(seen.deal.state.moves_played),
        "actions": controls.afterwards(seen) if seen.over else controls.actions(seen),
        "clock": controls.clock(seen),
        "log": story.log(seen),
        "seal": story.seal(seen),
    }
    return fill(part("table/board.html"), **context)


def spread(seen: Outlook) -> dict[str, str]:
    """The pieces that a live table and a replay both show."""
    return {
        "phase": "over" if seen.over else seen.view.phase.value,
        "to_move": "" if seen.over else "near" if seen.table.mover is seen.near else "far",
        "far_position": str(seen.far.position),
        "near_position": str(seen.near.position),
        "far": pieces.plate(seen, seen.far),
        "their_hand": pieces.hand(seen, seen.far) if seen.face_up else "",
        "their_melds": pieces.melds(seen, seen.far),
        "centre": pieces.result(seen) if seen.over else pieces.centre(seen),
        "news": story.news(seen),
        "my_melds": pieces.melds(seen, seen.near),
        "near": pieces.plate(seen, seen.near),
        "hand": pieces.hand(seen, seen.near),
    }
