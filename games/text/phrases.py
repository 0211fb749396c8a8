"""The set phrases of table talk. Each is shown in its reader's language."""

from django.utils.translation import gettext_lazy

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
