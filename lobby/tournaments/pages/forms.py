"""The form that opens a tournament."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from games.text.typed import clean, count_letters
from lobby.forms.rules import RulesForm, numbers
from lobby.tournaments.opening import Format

ROUNDS = range(1, 10)
HANDS = (2, 4, 6)  # even, so that each player leads equally often
LONGEST_TITLE = 50  # letters, whatever marks they carry
LONGEST_STORED = 100  # letters and marks


def minutes_for(rounds: int, hands: int) -> int:
    """A guess at its length, to five minutes. A round lasts as long as its slowest table."""
    return 5 * round(rounds * (3.5 * hands + 1) / 5)


class TournamentForm(RulesForm):
    """Every field may be left out."""

    title = forms.CharField(
        label=_("A name for the tournament"),
        required=False,
        widget=forms.TextInput({"placeholder": _("Conquián tournament")}),
    )
    rounds = forms.TypedChoiceField(
        label=_("Rounds"), choices=[(n, n) for n in ROUNDS], coerce=int, required=False
    )
    hands = numbers(_("Hands in each round"), {count: count for count in HANDS})

    def clean_title(self) -> str:
        title = clean(self.cleaned_data["title"])
        if count_letters(title) > LONGEST_TITLE or len(title) > LONGEST_STORED:
            why = _("A tournament's name can have at most %(count)s letters.")
            raise ValidationError(why % {"count": LONGEST_TITLE})
        return title

    def clean(self) -> dict[str, Any]:
        chosen = super().clean()
        if chosen["players"] != 2 or chosen["target"]:
            raise ValidationError(_("A tournament is played at tables of two, with no beans."))
        return chosen

    @property
    def format(self) -> Format:
        given = {name: self.cleaned_data[name] for name in ("title", "rounds", "hands")}
        return Format(rules=self.rules, **{name: value for name, value in given.items() if value})
