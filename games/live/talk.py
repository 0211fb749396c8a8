"""Saying something at a table: a set phrase, or in a room a typed line. None of it is logged.

Only a room keeps what is said (`rooms/lines.py`).
"""

from django.utils.translation import gettext as _

from games.models import Guest
from games.refusals import Malformed, NotSeated, Refusal, TooMany
from games.rooms import lines
from games.runtime import pubsub
from games.runtime.throttle import Throttle
from games.tables.snapshot import Player, Snapshot
from games.text import typed
from games.text.phrases import PHRASES

LONGEST_LINE = 120  # letters, whatever marks they carry
LONGEST_KEY = 32

_among_strangers = Throttle(burst=3, per_second=1 / 8)
_among_friends = Throttle(burst=12, per_second=1 / 2)


def say(table: Snapshot, guest_id: str, phrase: str) -> None:
    if table.member(guest_id) is None:
        raise NotSeated
    if phrase not in PHRASES:
        raise Malformed
    _send(table, guest_id, phrase=phrase)


def chat(table: Snapshot, guest_id: str, text: str, key: str = "") -> None:
    """A page may send a line again under the same `key`, and it is said only once."""
    if table.member(guest_id) is None:
        raise NotSeated
    if not table.policy.typed_talk:
        raise Refusal(_("You can type a message only at a private table."))
    if len(key) > LONGEST_KEY or (key and not (key.isascii() and key.isalnum())):
        raise Malformed
    line = typed.clean(text)
    if len(text) > typed.LONGEST_TYPED or typed.count_letters(line) > LONGEST_LINE:
        raise Refusal(_("A message can have at most %(count)s letters.") % {"count": LONGEST_LINE})
    if not line:
        raise Refusal(_("Type a message first."))
    _send(table, guest_id, text=line, key=key)


def _send(table: Snapshot, guest_id: str, phrase: str = "", text: str = "", key: str = "") -> None:
    is_room = table.policy.friends
    if not (_among_friends if is_room else _among_strangers).allows((table.address, guest_id)):
        raise TooMany(_("Wait a few seconds before you say something else."))
    if not is_room or lines.add(table.id, guest_id, phrase=phrase, text=text, key=key):
        words = {"line": text} if text else {"phrase": phrase}
        pubsub.publish(table.id, {"type": "talk", "speaker": guest_id, **words})


def as_heard_by(guest: Guest, table: Snapshot, message: pubsub.Message) -> dict[str, object]:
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
