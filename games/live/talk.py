"""Table talk: fixed phrases, each shown in its reader's language, and among friends a typed line.

None of it is stored or logged.
"""

import re
from unicodedata import normalize

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.models import Guest
from games.refusals import Malformed, NotSeated, Refusal, TooMany
from games.runtime import pubsub
from games.runtime.throttle import Throttle
from games.tables.snapshot import Player, Snapshot

PHRASES = {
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
LONGEST_LINE = 120
# Controls, halves of a character, and the marks that would reverse the text around a line.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\ufeff\u202a-\u202e\u2066-\u2069]")

_throttle = Throttle(burst=3, per_second=1 / 8)


def say(table: Snapshot, guest_id: str, phrase: str) -> None:
    if table.member(guest_id) is None:
        raise NotSeated
    if phrase not in PHRASES:
        raise Malformed
    _send(table, guest_id, phrase=phrase)


def chat(table: Snapshot, guest_id: str, typed: str) -> None:
    if table.member(guest_id) is None:
        raise NotSeated
    if not table.policy.typed_talk:
        raise Refusal(_("You can type a message only at a private table."))
    line = normalize("NFC", UNPRINTABLE.sub("", " ".join(typed.split()))).strip()
    if len(line) > LONGEST_LINE:
        raise Refusal(_("A message can have at most %(count)s letters.") % {"count": LONGEST_LINE})
    if not line:
        raise Refusal(_("Type a message first."))
    _send(table, guest_id, line=line)


def as_heard_by(guest: Guest, table: Snapshot, message: pubsub.Message) -> dict[str, object]:
    """What a reader's page is sent of something said: nothing, if it is not for them."""
    speaker, among_friends = table.member(message["speaker"]), bool(table.member(guest.pk))
    is_own, is_typed = message["speaker"] == guest.pk, "line" in message
    if speaker is None or not (guest.table_talk or is_own) or (is_typed and not among_friends):
        return {}
    said: dict[str, object] = {"text": message.get("line") or str(PHRASES[message["phrase"]])}
    if isinstance(speaker, Player):
        said["position"] = speaker.position
    else:  # a watcher has no place on the page to speak from
        said.update(position=None, name=speaker.called(table.kind, among_friends=among_friends))
    return {**said, "mine": True} if is_typed and is_own else said


def _send(table: Snapshot, guest_id: str, **words: str) -> None:
    if not _throttle.allows((table.address, guest_id)):
        raise TooMany(_("Wait a few seconds before you say something else."))
    pubsub.publish(table.id, {"type": "talk", "speaker": guest_id, **words})
