"""A room's talk as one member reads it."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from html import escape
from typing import NamedTuple

from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import Guest
from games.rooms.lines import Said
from games.tables.snapshot import Snapshot
from games.text.phrases import PHRASES
from games.text.reader import cached

MINUTE = timedelta(minutes=1)


class Heard(NamedTuple):
    id: int
    name: str
    phrase: str
    text: str
    at: datetime
    is_mine: bool


def heard_by(guest: Guest, table: Snapshot, lines: Sequence[Said]) -> Iterator[Heard]:
    """Nothing for someone who is not a member, and only their own for one who has muted talk."""
    names = table.member_names()
    for line in lines if guest.pk in names else ():
        author = line.who.guest_id or ""
        if guest.table_talk or author == guest.pk:
            name = names.get(author) or line.who.called(table.kind, among_friends=True)
            yield Heard(line.id, name, line.phrase, line.text, line.at, author == guest.pk)


def render(lines: Iterable[Heard]) -> Iterator[SafeString]:
    """The list's items. The page's script turns each one's age into the reader's time of day.

    They are written without a template, which would make a full list a third of a page's cost.
    """
    now = timezone.now()
    for line in lines:
        yield SafeString(
            f'<li data-line="{line.id}"{" data-mine" * line.is_mine}><b>{escape(line.name)}</b> '
            f'<time datetime="{line.at.isoformat()}">{_age((now - line.at) // MINUTE)}</time> '
            f'<p dir="auto">{escape(line.text or str(PHRASES[line.phrase]))}</p></li>'
        )


@cached
def _age(minutes: int) -> str:
    hours, days = minutes // 60, minutes // (24 * 60)
    if days > 0:
        return ngettext("%d day ago", "%d days ago", days) % days
    if hours > 0:
        return ngettext("%d hour ago", "%d hours ago", hours) % hours
    if minutes > 0:
        return ngettext("%d minute ago", "%d minutes ago", minutes) % minutes
    return _("just now")
