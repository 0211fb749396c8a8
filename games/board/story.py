"""The table in words: the news line, the log and the seal."""

from collections.abc import Iterable
from itertools import groupby, islice
from operator import attrgetter
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.conquian import Act, Event, Phase
from games.guests.names import noun_of
from games.tables import lesson
from games.tables.hand import Turn
from games.tables.models import Stage, StandIn
from games.text import narration
from games.text.reader import cached

from . import regions
from .endings import how_it_ended
from .notes import line, since, stand_in_for, tell_note
from .regions import Region, own_region
from .viewpoint import Viewpoint

MOVES_LOGGED_A_PLAYER = 2  # about one round: remembering is part of the game
MOVES_LOGGED_IN_PRACTICE = 10
MOST_NOTES_IN_THE_NEWS = 3
OPENING = (Act.GIVE, Act.RECEIVE, Act.TURN)  # all that comes before a player's first decision
ASKED = {
    Phase.TURNED: gettext_noop("Take it or pass."),
    Phase.OFFERED: gettext_noop("Take it or pass."),
    Phase.REFUSED: gettext_noop("It fits a meld! Force %(name)s to take it?"),
    Phase.FORCED: gettext_noop("You must take it and throw a card."),
}
NO_USE = gettext_noop("It makes no meld for you.")
TO_MOVE = gettext_noop("%(name)s is to move.")
AWAITED = {
    Phase.FORCED: gettext_noop("%(name)s must take it and throw a card."),
    Phase.REFUSED: gettext_noop("%(name)s may force it: it fits a meld."),
}

_translated = cached(_)  # for the sentences that every move needs


def news(seen: Viewpoint) -> Region:
    """All that has happened since the reader last acted, and whose move it is."""
    names, step = seen.names if len(seen.names) == 2 else short_names(seen), ""
    if seen.over:
        happened, asked = "", how_it_ended(seen)
    else:
        credited = seen.credited if seen.has_had_stand_in else None
        everyone = _with_stand_ins(seen, names) if credited else names
        happened = narration.catch_up(seen.view, everyone, credited, seen.recent)
        asked = _ask(seen, names)
    if seen.learning and not seen.over:
        step = lesson.progress(seen.hand.turn.number)
        if prompt := lesson.prompt(seen.hand.turn.number, seen.view):
            happened, asked = prompt, ""
    if seen.stand_in and seen.table.policy.waits_for_nobody and not seen.over:
        happened, asked = "", _("If your stand-in finishes this hand, you score nothing.")
    elif seen.stand_in is StandIn.AWAY and not seen.over:
        asked = _("A stand-in is playing your cards.")
    if seen.table.notes:
        happened = " ".join([*_recent_notes(seen), happened])
    if seen.table.stage == Stage.CLOSED:
        is_done = seen.hand.number == seen.table.hands_allowed
        asked += " " + (
            _("That was this table's last hand.") if is_done else _("This table has closed.")
        )
    return own_region(regions.news_html, step=step, happened=happened, asked=asked)


def _recent_notes(seen: Viewpoint) -> list[str]:
    table, hand = seen.table, seen.hand.number
    first = seen.recent[0].move if seen.recent else 0
    # A note may have come just before the first of the moves that are news.
    start = seen.hand.turn if seen.over else Turn(hand, max(first - 1, 0))
    notes = since(table, seen.guest, start)[-MOST_NOTES_IN_THE_NEWS:]
    return [tell_note(table, seen.guest, note) for note in notes]


def _with_stand_ins(seen: Viewpoint, names: tuple[str, ...]) -> tuple[str, ...]:
    """The players' names, and then their stand-ins', as `Viewpoint.credited` numbers them."""
    return *names, *(stand_in_for(name, n == seen.reader) for n, name in enumerate(names))


def short_names(seen: Viewpoint) -> tuple[str, ...]:
    """Where room is short, El Gallo Valiente is El Gallo, if that is clear."""
    aliases = {player.alias for player in seen.table.players}
    short = tuple(noun_of(name) or name if name in aliases else name for name in seen.names)
    return short if len(set(short)) == len(short) else seen.names


def _ask(seen: Viewpoint, names: tuple[str, ...]) -> str:
    """What the reader must decide, or whose move it is."""
    view = seen.view
    if seen.remedy:
        return _why_stalled(seen, names)
    if seen.stand_in and view.my_move:
        return _("Your stand-in is to move.")
    if view.phase is Phase.CAMBIO:
        return _ask_in_cambio(seen, names)
    if not view.my_move:
        mover = seen.hand.state.mover
        return _translated(AWAITED.get(view.phase, TO_MOVE)) % {"name": names[mover]}
    assert view.offered_to is not None
    question = NO_USE if seen.is_no_use and seen.guest.helps else ASKED[view.phase]
    asked = _translated(question) % {"name": names[view.offered_to]}
    if view.can_cheat and all(e.act in OPENING for e in view.history if e.player == view.player):
        asked += " " + _("Once a hand you may cheat: peek at the stock, or swap with it.")
    return asked


def _ask_in_cambio(seen: Viewpoint, names: tuple[str, ...]) -> str:
    if seen.my_move:
        receiver = names[seen.index(seen.seats[1])]
        return _("Cambio: choose a card to give to %(name)s, face down.") % {"name": receiver}
    if not (choosing := [names[seen.index(player)] for player in seen.choosing]):
        return _("The cards are about to cross.")
    return ngettext(
        "%(names)s is choosing a card for the cambio.",
        "%(names)s are choosing a card for the cambio.",
        len(choosing),
    ) % {"names": narration.listed(choosing)}


def _why_stalled(seen: Viewpoint, names: tuple[str, ...]) -> str:
    assert seen.attendance
    if seen.remedy == "end-hand":
        return _("The players have gone, and nobody has moved for ten minutes.")
    missed = seen.attendance.missed
    late = [names[seen.index(p)] for p in seen.table.awaited if not missed or p.position in missed]
    if seen.remedy == "claim":
        sentence = ngettext(
            "%(names)s has run out of time.", "%(names)s have run out of time.", len(late)
        )
    else:
        sentence = ngettext(
            "%(names)s is not answering.", "%(names)s are not answering.", len(late)
        )
    return sentence % {"names": narration.listed(late)}


class Told(NamedTuple):
    """The latest moves in words, last first, each with its number."""

    to_whom: object  # while this stays the same, so do the words for each move
    lines: tuple[tuple[int, SafeString], ...]


def told(seen: Viewpoint, earlier: object = None) -> Told:
    """Only the moves since an `earlier` telling are put into words."""
    count = MOVES_LOGGED_A_PLAYER * len(seen.names)
    if seen.table.against_computer:
        count = MOVES_LOGGED_IN_PRACTICE
    history: Iterable[Event] = reversed(seen.view.history)
    names = seen.names
    if seen.has_had_stand_in:
        history, names = map(seen.credited, history), _with_stand_ins(seen, names)
        earlier = None  # who turned a card depends on who goes on to play it
    to_whom = seen.hand.id, seen.reader, names
    old = earlier.lines if isinstance(earlier, Told) and earlier.to_whom == to_whom else ()
    new = []
    for move, events in islice(groupby(history, key=attrgetter("move")), count):
        if old and move == old[0][0]:
            break
        new.append((move, narration.tell(tuple(events)[::-1], seen.reader, names)))
    return Told(to_whom, (*new, *old)[:count])


def log(seen: Viewpoint, moves: Told) -> Region:
    """The latest moves, and this hand's notes among them, last first."""
    lines = list(moves.lines)
    if seen.table.notes:
        hand = seen.hand.number
        for note in since(seen.table, seen.guest, Turn(hand, 0)):
            move = note.turn.number if note.turn.hand == hand else -1
            lines.insert(0, (move, line(seen.table, seen.guest, note)))
        lines.sort(key=lambda pair: -pair[0])
    return own_region(regions.log_html, lines=tuple(line for _move, line in lines))


def seal(seen: Viewpoint) -> Region:
    hand = seen.hand
    return own_region(
        "table/seal.html",
        seal="" if hand.stacked else hand.seal,
        text=hand.sealed_text if seen.face_up and not hand.stacked else "",
    )
