"""The house rules and the computer's level, as they are stored and as a form asks for them.

What each rule does to the game is in games/conquian/rules.py.
"""

from dataclasses import asdict, fields
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.db import models
from django.utils.translation import gettext_lazy as _

from games.conquian import HAND_SIZES, PLAYER_COUNTS, HouseRules, hand_sizes_for
from games.forms import ExplainedForm

RULE_NAMES = tuple(rule.name for rule in fields(HouseRules))  # each is a column, and a form field
TARGETS = (0, 3, 5, 7)  # beans that win a match; with 0 a table only counts hands won
# The two usual deals. Each has a button named `deal`, which sets both of these rules at once.
DEALS = {
    "classic": {"hand_size": 10, "cambio": False},
    "mexican": {"hand_size": 8, "cambio": True},
}


class Level(models.TextChoices):
    EASY = "easy", _("Easy")
    MEDIUM = "medium", _("Medium")
    HARD = "hard", _("Hard")


class WithHouseRules(models.Model):
    hand_size = models.PositiveSmallIntegerField(default=10, choices=[(n, n) for n in HAND_SIZES])
    card_shark = models.BooleanField(default=False)
    cambio = models.BooleanField(default=False)
    players = models.PositiveSmallIntegerField(default=2)
    most_down = models.BooleanField(default=False)
    target = models.PositiveSmallIntegerField(default=0)  # the table's business, not the engine's

    class Meta:
        abstract = True

    @property
    def rules(self) -> HouseRules:
        return HouseRules(**{name: getattr(self, name) for name in RULE_NAMES})


def as_form_data(rules: HouseRules, target: int) -> str:
    """What the form of house rules would send for them."""
    sent = {**asdict(rules), "target": target}
    return urlencode({k: "on" if v is True else v for k, v in sent.items() if v is not False})


def numbers(label: Any, choices: dict[int, Any], help_text: Any = "") -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label,
        help_text=help_text,
        choices=list(choices.items()),
        coerce=int,
        required=False,
        empty_value=None,
        widget=forms.RadioSelect,
    )


class RulesForm(ExplainedForm):
    """The house rules. A field that is left out gets the value of a table with no house rules."""

    players = numbers(_("Players"), {count: count for count in PLAYER_COUNTS})
    hand_size = numbers(
        _("Cards in hand"),
        {size: size for size in HAND_SIZES},
        _("You win with one more than this on your table."),
    )
    target = numbers(
        _("A match for beans"),
        {beans: beans or _("No") for beans in TARGETS},
        _("Each hand puts a bean in the pot. The first to win this many wins the match."),
    )
    cambio = forms.BooleanField(
        label=_("Cambio"),
        help_text=_("Before play, each player gives the next one card, face down."),
        required=False,
    )
    most_down = forms.BooleanField(
        label=_("Most down"),
        help_text=_("If the stock runs out, whoever has the most cards down wins."),
        required=False,
    )
    card_shark = forms.BooleanField(
        label=_("Card shark"),
        help_text=_(
            "Once a hand, each player may peek at the top of the stock or swap a card with it."
        ),
        required=False,
    )

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        chosen.update(DEALS.get(self.data.get("deal", ""), {}))
        chosen["players"], chosen["target"] = chosen.get("players") or 2, chosen.get("target") or 0
        sizes = hand_sizes_for(chosen["players"])
        chosen["hand_size"] = chosen.get("hand_size") or max(sizes)
        if chosen["hand_size"] not in sizes:
            why = _("Four players get eight cards each: more would leave too little stock.")
            self.add_error("hand_size", why)
        return chosen

    @property
    def usual_deal(self) -> str:
        """Which of `DEALS` the form holds, if it is one of them."""
        held = str(self["hand_size"].value()), bool(self["cambio"].value())
        same = (n for n, deal in DEALS.items() if held == (str(deal["hand_size"]), deal["cambio"]))
        return next(same, "")

    @property
    def rules(self) -> HouseRules:
        return HouseRules(**{name: self.cleaned_data[name] for name in RULE_NAMES})


class TableForm(RulesForm):
    """The house rules, and the level of the computer in any seat that it takes."""

    level = forms.ChoiceField(
        label=_("The computer's level"), choices=Level, required=False, widget=forms.RadioSelect
    )

    def clean_level(self) -> str:
        return self.cleaned_data["level"] or Level.EASY
