"""The table in words: the news line, the log and the seal."""

from dataclasses import replace
from itertools import groupby, islice

from django.utils.translation import gettext as _

from games.conquian import Act, Phase
from games.guests.aliases import noun_of
from games.practice import lesson
from games.text import endings, narration

from .regions import Region, own_region
from .viewpoint import Viewpoint

MOVES_LOGGED_A_PLAYER = 2  # about one round: remembering is part of the game
MOVES_LOGGED_IN_PRACTICE = 10


def news(seen: Viewpoint) -> Region:
    """All that has happened since the reader last acted, and whose move it is."""
    names, step = _short_names(seen), ""
    if seen.over:
        happened, asked = "", how_it_ended(seen)
    else:
        happened, asked = narration.catch_up(seen.view, names), _ask(seen, names)
    if seen.learning and not seen.over:
        step = lesson.progress(seen.deal.turn.number)
        if prompt := lesson.prompt(seen.deal.turn.number, seen.view):
            happened, asked = prompt, ""
    return own_region("table/news.html", step=step, happened=happened, asked=asked)


def _short_names(seen: Viewpoint) -> tuple[str, ...]:
    """With three or four to tell of, El Gallo Valiente is El Gallo, unless there are two."""
    if len(seen.names) == 2:
        return seen.names
    aliases = {player.alias for player in seen.table.players}
    short = tuple(noun_of(name) or name if name in aliases else name for name in seen.names)
    return short if len(set(short)) == len(short) else seen.names


def _ask(seen: Viewpoint, names: tuple[str, ...]) -> str:
    if seen.view.phase is not Phase.CAMBIO:
        view = replace(seen.view, player=None) if seen.stand_in else seen.view
        return narration.ask(view, names)
    if seen.my_move:
        return narration.ask_for_gift(seen.view, names)
    return narration.await_gifts([names[seen.index(player)] for player in seen.choosing])


def how_it_ended(seen: Viewpoint) -> str:
    view = seen.view
    if view.phase is not Phase.OVER:
        return endings.why_over(seen.deal.ending, seen.winner, seen.reader, seen.names)
    if seen.learning:
        return _("That is the whole game. You are ready for a real hand!")
    by_most_down = view.winner is not None and view.history[-1].act is not Act.TAKE
    return endings.why_over(
        seen.deal.ending, seen.winner, seen.reader, seen.names, by_most_down=by_most_down
    )


def log(seen: Viewpoint) -> Region:
    """The latest moves, last first."""
    count = MOVES_LOGGED_A_PLAYER * len(seen.names)
    if seen.table.against_computer:
        count = MOVES_LOGGED_IN_PRACTICE
    moves = islice(groupby(reversed(seen.view.history), key=lambda event: event.move), count)
    lines = tuple(
        narration.tell(tuple(events)[::-1], seen.reader, seen.names) for _move, events in moves
    )
    return own_region("table/log.html", lines=lines)


def seal(seen: Viewpoint) -> Region:
    deal = seen.deal
    return own_region(
        "table/seal.html",
        seal="" if deal.stacked else deal.seal,
        text=deal.sealed_text if seen.face_up and not deal.stacked else "",
    )
