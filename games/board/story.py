"""The table in words: the news line, the log and the seal."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.conquian import Act, Event, Phase
from games.models import Kind
from games.practice import lesson
from games.text import narration
from games.text.parts import fill, part

from .outlook import Outlook

MOVES_LOGGED = 4  # remembering is part of the game
MOVES_LOGGED_IN_PRACTICE = 10


def news(seen: Outlook) -> SafeString:
    """What just happened and whose move it is. The move's `earlier` steps are only read aloud."""
    events = narration.worth_telling(seen.last_move)
    latest = tuple(
        event
        for event in events
        if event is events[-1] or (event.act is Act.RECEIVE and event.player == seen.reader)
    )
    step = ""
    if seen.over:
        asked = narration.why_over(seen.deal.ending, seen.winner, seen.reader, seen.names)
        if seen.view.phase is not Phase.OVER:  # cut short, so the last move is no news
            events = latest = ()
        elif seen.learning:
            asked = _("That is the whole game. You are ready for a real hand!")
    else:
        asked = "" if seen.replaying else narration.ask(seen.view, seen.names)
    happened: str = line(seen, latest)
    if seen.learning and not seen.over:
        step = lesson.progress(seen.deal.state.moves_played)
        if prompt := lesson.prompt(seen.deal.state.moves_played, seen.view):
            latest, happened, asked = (), prompt, ""
    earlier = line(seen, tuple(event for event in events if event not in latest))
    frame = part("table/news.html", step=step)
    return fill(frame, earlier=earlier, happened=happened, asked=asked)


def log(seen: Outlook) -> SafeString:
    count = MOVES_LOGGED_IN_PRACTICE if seen.table.against_computer else MOVES_LOGGED
    moves: dict[int, tuple[Event, ...]] = {}
    for event in reversed(seen.view.history):
        if event.move <= seen.deal.state.moves_played - count:
            break
        moves[event.move] = (event, *moves.get(event.move, ()))
    lines = "".join(f"<li>{line(seen, events)}</li>" for events in moves.values())
    return SafeString(lines)


def line(seen: Outlook, events: tuple[Event, ...]) -> SafeString:
    return narration.tell(events, seen.reader, seen.names) if events else SafeString()


def seal(seen: Outlook) -> SafeString:
    if seen.table.kind == Kind.LESSON:  # its deck is stacked
        return SafeString()
    text = seen.deal.sealed_text if seen.face_up else ""
    return fill(part("table/seal.html", opened=seen.face_up), seal=seen.deal.seal, text=text)
