"""A tournament's result, to take elsewhere: a picture, a workbook and a CSV file."""

import csv
import io
import unicodedata
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from games.bots.skill import accuracy
from games.deck.poster import Poster, Sitter
from games.previews import picture_of

from .facts import report
from .models import EntryState, Tournament
from .scoreboard import Entry, Scoreboard, current_scoreboard

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
MOST_PICTURED = 5
ISOLATES = "\u2068\u2069"  # which mark off a name that runs from right to left, in a sentence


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
    shown, others = scoreboard.podium[:MOST_PICTURED], scoreboard.podium[MOST_PICTURED:]
    sitters = tuple(
        Sitter(row.name, row.portrait, row.points, _("Place %(place)s") % {"place": row.place})
        for row in shown
    )
    winners, place = sum(row.place == 1 for row in shown), shown[-1].place
    more = ngettext(
        "%(count)s more person shares place %(place)s",
        "%(count)s more people share place %(place)s",
        len(others),
    ) % {"count": len(others), "place": place}
    title, plain_title = scoreboard.tournament.title, _("Conquián tournament")
    poster = Poster(title, sitters, winners, _("pts"), plain_title, more if others else "")
    return picture_of(request, poster)


@require_safe
def workbook(request: HttpRequest, slug: str) -> HttpResponse:
    """Unlike a CSV file, it opens in columns whatever a computer's region is."""
    # Imported here, since it would add a tenth of a second to every start of the server.
    from openpyxl import Workbook
    from openpyxl.cell.cell import TYPE_STRING
    from openpyxl.styles import Font
    from openpyxl.styles.numbers import FORMAT_TEXT
    from openpyxl.utils import get_column_letter

    scoreboard, book = scoreboard_or_404(slug), Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = _("Standings"), "C2"
    for row in _rows(scoreboard):
        sheet.append(row)
    for number, column in enumerate(sheet.columns, start=1):
        longest = max(len(str(cell.value or "")) for cell in column)
        sheet.column_dimensions[get_column_letter(number)].width = longest + 3
        column[0].font = Font(bold=True)
        for cell in column:
            if isinstance(cell.value, str):  # or a name such as =1+1 would be a formula
                cell.data_type, cell.number_format = TYPE_STRING, FORMAT_TEXT
    book.save(file := io.BytesIO())
    return _download(scoreboard, file.getvalue(), "xlsx", XLSX)


@require_safe
def for_programs(request: HttpRequest, slug: str) -> HttpResponse:
    """It begins with a byte order mark, without which Excel would misread the accents."""
    scoreboard, text = scoreboard_or_404(slug), io.StringIO()
    for row in _rows(scoreboard):
        csv.writer(text).writerow(_as_text(cell) if isinstance(cell, str) else cell for cell in row)
    content = text.getvalue().encode("utf-8-sig")
    return _download(scoreboard, content, "csv", "text/csv; charset=utf-8")


def _download(scoreboard: Scoreboard, content: bytes, suffix: str, kind: str) -> HttpResponse:
    name = slugify(scoreboard.tournament.title) or slugify(_("Conquián tournament"))
    disposition = content_disposition_header(True, f"{name}.{suffix}")
    return HttpResponse(content, content_type=kind, headers={"Content-Disposition": disposition})


def _rows(scoreboard: Scoreboard) -> Iterator[list[object]]:
    """The header, and then each entrant. Only words and names are strings."""
    rounds = range(1, scoreboard.tournament.round + 1)
    header = [_("Place"), _("Name"), _("Points"), _("Opponents' points"), _("Accuracy")]
    for number in rounds:
        header += [
            each % {"number": number} for each in (_("Round %(number)s"), _("Opponent %(number)s"))
        ]
    played: dict[tuple[int, int], list[object]] = {
        (entrant, game.round): [points, scoreboard.name_of(opponent).strip(ISOLATES)]
        for game in scoreboard.games
        for entrant, opponent, points in game.meeting.sides()
    }
    unplayed = Counter[int]()
    for game in filter(scoreboard.unplayed, scoreboard.games):
        unplayed.update({side[0]: scoreboard.unplayed(game) for side in game.meeting.sides()})
    yield [*header, *([_("Hands not played")] if unplayed else [])]
    for row in scoreboard.listed.values():
        by_round = (cell for number in rounds for cell in played.get((row.id, number), [None] * 2))
        yield [*_totals(row), *by_round, *([unplayed[row.id]] if unplayed else [])]


def _totals(row: Entry) -> list[object]:
    name = row.name.strip(ISOLATES)
    if row.state == EntryState.REMOVED:
        return [_("Removed"), name, row.points, None, None]
    judged = None if row.given_up is None else accuracy(row.given_up)
    return [row.place, name, row.points, Decimal(row.tie_break), judged]


def _as_text(name: str) -> str:
    """Put an apostrophe wherever a spreadsheet could take a name for a formula or a number.

    In much of the world a cell also begins after each semicolon, whatever the quotes say.
    """
    return ";".join(map(_guarded, name.split(";")))


def _guarded(cell: str) -> str:
    first = unicodedata.normalize("NFKC", cell).lstrip(' "')[:1]
    return f"'{cell}" if first and first in "=+-@$(.0123456789" else cell
