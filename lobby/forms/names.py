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

LONGEST = 20  # letters, whatever marks they carry
LONGEST_STORED = 40  # letters and marks
LONGEST_TYPED = 1000  # the rest is not read: sorting a flood of accents takes quadratic time
# The most marks and accents on one letter. More would spill over the lines above and below. A
# script's own marks are made to fit together, and a Burmese syllable can have six. Accents can go
# on any letter and simply pile up, so fewer are allowed.
MOST_MARKS, MOST_ACCENTS = 6, 2
ACCENT = re.compile("[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f]")
BLANKS = "\u115f\u1160\u2800\u3164\uffa0\u034f\u17b4\u17b5"  # letters and marks that draw nothing
JOINERS = "\u200c\u200d"  # invisible too, but emoji and Persian need one between two characters
VIRAMA = 9  # the combining class of the mark that an Indian script's joiner follows
# Only the word "computer" itself is refused. The computer's portrait and label already tell it from
# anyone who poses as it.
THE_COMPUTER = re.compile(r"(the|la|el)?(computer|computadora?)")


class NameForm(forms.Form):
    name = forms.CharField(
        label=_("Your name, for friends at a private table"),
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
    def of(cls, guest: Guest, data: QueryDict | None = None) -> "NameForm":
        form = cls(data, initial={"name": guest.name, "portrait": guest.portrait})
        form.fields["name"].widget.attrs["placeholder"] = guest.alias
        return form

    def clean_name(self) -> str:
        return clean_name(self.cleaned_data["name"])

    def save(self, guest: Guest) -> None:
        """Save the fields that were submitted and have changed."""
        changed = {name: self.cleaned_data[name] for name in self.changed_data if name in self.data}
        if changed:
            rename(guest=guest, **changed)


def clean_name(typed: str) -> str:
    """The name as it will be shown. Empty means none: the guest goes by their alias."""
    words = map(_clean_word, typed[:LONGEST_TYPED].split())
    name = " ".join(filter(None, words))
    if sum(not _is_mark(character) for character in name) > LONGEST:
        raise ValidationError(_("A name can have at most %(count)s letters.") % {"count": LONGEST})
    if len(name) > LONGEST_STORED:
        raise ValidationError(_("That name is too long. Shorten it a little."))
    folded = unicodedata.normalize("NFKD", name).casefold()
    if THE_COMPUTER.fullmatch("".join(filter(str.isalpha, folded))):
        raise ValidationError(_("That name is the computer's. Choose another."))
    return name


def _clean_word(word: str) -> str:
    kept = marks = ""
    for character in unicodedata.normalize("NFC", "".join(filter(_is_text, word))):
        if character in JOINERS:
            keep = bool(kept) and kept[-1] not in JOINERS and not kept[-1].isascii()
        elif _is_mark(character):
            marks += character
            keep = bool(kept) and _fit_on_a_letter(marks)
        else:
            keep, marks = True, ""
        if keep:
            kept += character
    bare = kept.rstrip(JOINERS)
    return kept if bare and unicodedata.combining(bare[-1]) == VIRAMA else bare


def _fit_on_a_letter(marks: str) -> bool:
    piled = marks.count(marks[-1]) > MOST_ACCENTS or len(ACCENT.findall(marks)) > MOST_ACCENTS
    return len(marks) <= MOST_MARKS and not piled


def _is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


def _is_text(character: str) -> bool:
    control = unicodedata.category(character) in ("Cc", "Cf", "Cs", "Co")
    return character in JOINERS or not (control or character in BLANKS)
