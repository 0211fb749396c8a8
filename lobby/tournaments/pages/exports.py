"""A tournament's result, to take elsewhere: a sentence, a picture and a spreadsheet."""

import csv
import io
import unicodedata
from collections import Counter

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.bots.skill import accuracy
from games.deck import poster
from games.views.match import PICTURE_KEPT_SECONDS
from lobby.tournaments.models import State, Tournament
from lobby.tournaments.sheet import Row, Sheet, current_sheet

from .facts import report

MOST_PICTURED = 4


def sheet_or_404(address: str) -> Sheet:
    try:
        return current_sheet(address)
    except Tournament.DoesNotExist:
        raise Http404 from None


@require_safe
def picture(request: HttpRequest, address: str) -> HttpResponse:
    sheet = sheet_or_404(address)
    if not report(sheet):
        raise Http404
    shown = sheet.podium[:MOST_PICTURED]
    sitters = tuple(
        poster.Sitter(
            row.name, row.portrait, row.points, _("Place %(place)s") % {"place": row.place}
        )
        for row in shown
    )
    title = poster.drawable(sheet.tournament.title) or _("Conquián tournament")
    winners = sum(row.place == 1 for row in shown)
    drawn = poster.draw(title, sitters, winners=winners, unit=_("pts"))
    response = HttpResponse(drawn, content_type="image/jpeg")
    patch_cache_control(response, private=True, max_age=PICTURE_KEPT_SECONDS)
    return response


@require_safe
def spreadsheet(request: HttpRequest, address: str) -> HttpResponse:
    """It begins with a byte order mark, without which Excel would misread the accents."""
    sheet, text = sheet_or_404(address), io.StringIO()
    rounds = range(1, sheet.tournament.round + 1)
    header = [_("Place"), _("Name"), _("Points"), _("Opponents' points"), _("Accuracy")]
    for number in rounds:
        header += [
            each % {"number": number} for each in (_("Round %(number)s"), _("Opponent %(number)s"))
        ]
    played: dict[tuple[int, int], list[object]] = {
        (entrant, game.round): [points, _as_text(sheet.name_of(opponent))]
        for game in sheet.games
        for entrant, opponent, points in game.meeting.sides()
    }
    unplayed = Counter[int]()
    for game in filter(sheet.unplayed, sheet.games):
        unplayed.update({side[0]: sheet.unplayed(game) for side in game.meeting.sides()})
    writer = csv.writer(text)
    writer.writerow([*header, _("Hands not played")] if unplayed else header)
    for row in sheet.listed.values():
        by_round = (cell for number in rounds for cell in played.get((row.id, number), ["", ""]))
        writer.writerow([*_totals(row), *by_round, *([unplayed[row.id]] if unplayed else [])])
    name = slugify(sheet.tournament.title) or slugify(_("Conquián tournament"))
    return HttpResponse(
        text.getvalue().encode("utf-8-sig"),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, f"{name}.csv")},
    )


def _totals(row: Row) -> list[object]:
    if row.state == State.REMOVED:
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
