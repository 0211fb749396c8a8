"""Names that guests choose, cleaned to short, plain text that cannot disturb the page."""

import re
import unicodedata

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.guests.aliases import PORTRAITS
from games.models import Guest
from games.tables.renaming import rename
from games.text.typed import clean, count_letters
from games.views.changes import changed_on_page

from .explained import ExplainedForm

LONGEST = 20  # letters, whatever marks they carry
LONGEST_STORED = 40  # letters and marks
# Only the word "computer" itself is refused. The computer's portrait and label already tell it from
# anyone who poses as it.
THE_COMPUTER = re.compile(r"(the|la|el)?(computer|computadora?)")


class NameForm(ExplainedForm):
    name = forms.CharField(
        label=_("Your name, for your friends"),
        required=False,
        widget=forms.TextInput({"autocomplete": "nickname"}),
    )
    portrait = forms.ChoiceField(
        label=_("Your portrait"),
        choices=[(picture, noun) for noun, picture in PORTRAITS.items()],
        required=False,
        widget=forms.RadioSelect,
    )
    portrait.template_name = "forms/portraits.html"  # type: ignore[attr-defined]

    @classmethod
    def of(cls, guest: Guest, data: QueryDict | None = None, *, brief: bool = False) -> "NameForm":
        """A `brief` form leaves out the portraits, which are slow to draw."""
        form = cls(data, initial={"name": guest.name, "portrait": guest.portrait})
        form.fields["name"].widget.attrs["placeholder"] = guest.alias
        if brief:
            del form.fields["portrait"]
        return form

    def clean_name(self) -> str:
        return clean_name(self.cleaned_data["name"])

    def save(self, guest: Guest) -> None:
        """Save the fields that were submitted and have changed."""
        sent = changed_on_page(self)
        changed = {name: value for name, value in sent.items() if value != getattr(guest, name)}
        if changed:
            rename(guest=guest, **changed)


def clean_name(typed: str) -> str:
    """The name as it will be shown. Empty means none: the guest goes by their alias."""
    name = clean(typed)
    if count_letters(name) > LONGEST:
        raise ValidationError(_("A name can have at most %(count)s letters.") % {"count": LONGEST})
    if len(name) > LONGEST_STORED:
        raise ValidationError(_("That name is too long. Shorten it a little."))
    folded = unicodedata.normalize("NFKD", name).casefold()
    if THE_COMPUTER.fullmatch("".join(filter(str.isalpha, folded))):
        raise ValidationError(_("That name is the computer's. Choose another."))
    return name
