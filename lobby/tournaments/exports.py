"""A tournament's result, to take elsewhere: a sentence, a picture and a spreadsheet."""

import csv
import io
import unicodedata
from collections import Counter

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.bots.skill import accuracy
from games.deck.poster import Poster, Sitter
from games.previews import picture_of

from .models import EntryState, Tournament
from .regions import report
from .scoreboard import Entry, Scoreboard, current_scoreboard

MOST_PICTURED = 4


def scoreboard_or_404(slug: str) -> Scoreboard:
    try:
        return current_scoreboard(slug)
    except Tournament.DoesNotExist:
        raise Http404 from None


@require_safe
def picture(request: HttpRequest, slug: str) -> HttpResponse:
    scoreboard = scoreboard_or_404(slug)
    if not report(scoreboard):
        raise Http404
    shown = scoreboard.podium[:MOST_PICTURED]
    sitters = tuple(
        Sitter(row.name, row.portrait, row.points, _("Place %(place)s") % {"place": row.place})
        for row in shown
    )
    winners = sum(row.place == 1 for row in shown)
    title, plain_title = scoreboard.tournament.title, _("Conquián tournament")
    return picture_of(request, Poster(title, sitters, winners, _("pts"), plain_title))


@require_safe
def spreadsheet(request: HttpRequest, slug: str) -> HttpResponse:
    """It begins with a byte order mark, without which Excel would misread the accents."""
    scoreboard, text = scoreboard_or_404(slug), io.StringIO()
    rounds = range(1, scoreboard.tournament.round + 1)
    header = [_("Place"), _("Name"), _("Points"), _("Opponents' points"), _("Accuracy")]
    for number in rounds:
        header += [
            each % {"number": number} for each in (_("Round %(number)s"), _("Opponent %(number)s"))
        ]
    played: dict[tuple[int, int], list[object]] = {
        (entrant, game.round): [points, _as_text(scoreboard.name_of(opponent))]
        for game in scoreboard.games
        for entrant, opponent, points in game.meeting.sides()
    }
    unplayed = Counter[int]()
    for game in filter(scoreboard.unplayed, scoreboard.games):
        unplayed.update({side[0]: scoreboard.unplayed(game) for side in game.meeting.sides()})
    writer = csv.writer(text)
    writer.writerow([*header, _("Hands not played")] if unplayed else header)
    for row in scoreboard.listed.values():
        by_round = (cell for number in rounds for cell in played.get((row.id, number), ["", ""]))
        writer.writerow([*_totals(row), *by_round, *([unplayed[row.id]] if unplayed else [])])
    name = slugify(scoreboard.tournament.title) or slugify(_("Conquián tournament"))
    return HttpResponse(
        text.getvalue().encode("utf-8-sig"),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, f"{name}.csv")},
    )


def _totals(row: Entry) -> list[object]:
    if row.state == EntryState.REMOVED:
        return [_("Removed"), _as_text(row.name), row.points, "", ""]
    judged = "" if row.given_up is None else accuracy(row.given_up)
    return [row.place, _as_text(row.name), row.points, row.tie_break, judged]


def _as_text(name: str) -> str:
    """Put an apostrophe wherever a spreadsheet could take a name for a formula or a number.

    In much of the world a cell also begins after each semicolon, whatever the quotes say.
    """
    return ";".join(map(_guarded, name.strip("\u2068\u2069").split(";")))


def _guarded(cell: str) -> str:
    first = unicodedata.normalize("NFKC", cell).lstrip(' "')[:1]
    return f"'{cell}" if first and first in "=+-@$(.0123456789" else cell
