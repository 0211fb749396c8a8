"""Talk at a table: saying a set phrase or, in a room, a typed line, and how each reader hears it.

None of it is logged. Only a room keeps what is said (lines.py).
"""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from html import escape
from typing import NamedTuple

from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games import limits
from games.guests.models import Guest
from games.refusals import Malformed, NotSeated, Refusal
from games.runtime import pubsub
from games.tables.table import Player, Table
from games.text import typed
from games.text.reader import cached

from . import lines
from .lines import Said

OFFERED = {
    "hello": gettext_lazy("Hello!"),
    "luck": gettext_lazy("Good luck!"),
    "nice": gettext_lazy("Nicely played!"),
    "laugh": gettext_lazy("Ha ha ha!"),
    "oops": gettext_lazy("Oh, no!"),
    "lucky": gettext_lazy("Pure luck!"),
    "needed": gettext_lazy("I wanted that one!"),
    "present": gettext_lazy("A little present for you."),
    "asleep": gettext_lazy("Did you fall asleep?"),
    "moment": gettext_lazy("One moment, please."),
    "again": gettext_lazy("Another?"),
    "thanks": gettext_lazy("Thanks for the game!"),
}
# A watcher has a button of its own for this one, between hands.
PHRASES = {**OFFERED, "join": gettext_lazy("May I play the next one?")}
LONGEST_KEY = 32
MINUTE = timedelta(minutes=1)


def say(table: Table, guest_id: str, phrase: str) -> None:
    if table.member(guest_id) is None:
        raise NotSeated
    if phrase not in PHRASES:
        raise Malformed
    _send(table, guest_id, phrase=phrase)


def chat(table: Table, guest_id: str, text: str, key: str = "") -> None:
    """A page may send a line again under the same `key`, and it is said only once."""
    if table.member(guest_id) is None:
        raise NotSeated
    if not table.policy.typed_talk:
        raise Refusal(_("You can type a message only at a private table."))
    if len(key) > LONGEST_KEY or (key and not (key.isascii() and key.isalnum())):
        raise Malformed
    line = typed.clean(text)
    if len(text) > typed.LONGEST_TYPED or typed.count_letters(line) > limits.LONGEST_LINE:
        why = _("A message can have at most %(count)s letters.")
        raise Refusal(why % {"count": limits.LONGEST_LINE})
    if not line:
        raise Refusal(_("Type a message first."))
    _send(table, guest_id, text=line, key=key)


def _send(table: Table, guest_id: str, phrase: str = "", text: str = "", key: str = "") -> None:
    is_room = table.policy.friends
    rate = limits.TALK_IN_A_ROOM if is_room else limits.TALK_AMONG_STRANGERS
    rate.count((table.slug, guest_id))
    if not is_room or lines.add(table.id, guest_id, phrase=phrase, text=text, key=key):
        words = {"line": text} if text else {"phrase": phrase}
        pubsub.publish(table.id, {"type": "talk", "speaker": guest_id, **words})


def as_heard_by(guest: Guest, table: Table, message: pubsub.Message) -> dict[str, object]:
    """What a reader's page is sent of something said: nothing, if it is not for them."""
    speaker, among_friends = table.member(message["speaker"]), bool(table.member(guest.pk))
    is_own, is_typed = message["speaker"] == guest.pk, "line" in message
    is_for_members = is_typed or table.members_only
    if (
        speaker is None
        or not (guest.table_talk or is_own)
        or (is_for_members and not among_friends)
    ):
        return {}
    said: dict[str, object] = {"text": message.get("line") or str(PHRASES[message["phrase"]])}
    if isinstance(speaker, Player):
        said["position"] = speaker.position
    else:
        said.update(position=None, name=speaker.called(table.kind, among_friends=among_friends))
    return {**said, "mine": True} if is_typed and is_own else said


class Heard(NamedTuple):
    id: int
    name: str
    phrase: str
    text: str
    at: datetime
    is_mine: bool


def heard_by(guest: Guest, table: Table, lines: Sequence[Said]) -> Iterator[Heard]:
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
