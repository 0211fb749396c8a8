"""Table talk: a few fixed phrases, each shown in its reader's language. None is stored."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.refusals import Malformed, NotSeated, TooMany
from games.runtime import pubsub as news
from games.runtime.throttle import Throttle
from games.tables.snapshot import Snapshot

PHRASES = {
    "hello": gettext_lazy("Hello!"),
    "luck": gettext_lazy("Good luck!"),
    "nice": gettext_lazy("Nicely played!"),
    "oops": gettext_lazy("Oh, no!"),
    "moment": gettext_lazy("One moment, please."),
    "thanks": gettext_lazy("Thanks for the game!"),
}

_throttle = Throttle(burst=3, per_second=1 / 8)


def say(table: Snapshot, guest_id: str, phrase: str) -> None:
    player = table.player_for(guest_id)
    if player is None:
        raise NotSeated
    if phrase not in PHRASES:
        raise Malformed
    if not _throttle.allows((table.address, player.position)):
        raise TooMany(_("Wait a few seconds before you say something else."))
    news.tell(table.id, "talk", position=player.position, phrase=phrase)
