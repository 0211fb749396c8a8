"""The name and the portrait that a guest chooses, and having all of their tables show them."""

import re

from django import forms, template
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games import limits
from games.forms import ExplainedForm
from games.guests.identity import lock_guest, remember
from games.guests.models import Guest
from games.guests.names import PORTRAITS
from games.guests.preferences import changed_on_page
from games.rooms.models import Bookmark, Line
from games.tables import events, match_links
from games.tables.models import CLOSED_FOR_GOOD, Ban, MatchWin, Note, Seat, TableRow, Watcher
from games.tables.service import mark_changed
from games.text.typed import clean, count_letters, folded

LONGEST_STORED = 40  # letters and marks
# Only the word "computer" itself is refused. The computer's portrait and label already tell it from
# anyone who poses as it.
THE_COMPUTER = re.compile(r"(the|la|el)?(computer|computadora?)")
register = template.Library()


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
    if count_letters(name) > limits.LONGEST_NAME:
        raise ValidationError(
            _("A name can have at most %(count)s letters.") % {"count": limits.LONGEST_NAME}
        )
    if len(name) > LONGEST_STORED:
        raise ValidationError(_("That name is too long. Shorten it a little."))
    if THE_COMPUTER.fullmatch("".join(filter(str.isalpha, folded(name)))):
        raise ValidationError(_("That name is the computer's. Choose another."))
    return name


def tables_of(guest: Guest) -> QuerySet[TableRow]:
    """Every table that the guest hosts, or that has a row which names them."""
    named = Q(host=guest.pk) | Q(pk__in=Seat.objects.filter(heir=guest.pk).values("table"))
    for model in (Seat, Watcher, Note, Line, Bookmark, Ban, MatchWin):
        named |= Q(pk__in=model.objects.filter(guest=guest.pk).values("table"))
    return TableRow.objects.filter(named)


def refresh_tables(guest: Guest) -> None:
    """`mark_changed`, for the guest's tables that have not closed."""
    mark_changed(tables_of(guest).exclude(stage__in=CLOSED_FOR_GOOD))


@transaction.atomic
def rename(*, guest: Guest, **names: str) -> None:
    """Change a guest's `name`, `alias` or `portrait`."""
    lock_guest(guest)
    remember(guest, **names)
    guest.refresh_from_db()
    events.guest_renamed.send(Guest, guest=guest, changed=set(names))
    refresh_tables(guest)
    match_links.follow_rename(guest.pk)


@register.simple_tag
def name_form_of(guest: Guest, *, brief: bool = False) -> NameForm:
    return NameForm.of(guest, brief=brief)
