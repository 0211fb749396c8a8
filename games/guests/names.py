"""What someone at a table is called, and their portrait."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, TypeVar
from unicodedata import bidirectional

from django.utils.translation import gettext as _

from games.models import Guest, Level
from games.policies import POLICIES

from .aliases import portrait_of

# The computer's characters at each level: a name and a portrait for each seat that it can fill.
CAST: dict[str, tuple[tuple[str, str], ...]] = {
    Level.EASY: (("Chelo", "easy"), ("Toño", "tono"), ("Lucha", "lucha")),
    Level.MEDIUM: (("Don Lupe", "medium"), ("Doña Cuca", "cuca"), ("Don Chuy", "chuy")),
    Level.HARD: (("Doña Meche", "hard"), ("Don Goyo", "goyo"), ("Doña Tere", "tere")),
}
CHARACTERS = {level: cast[0][0] for level, cast in CAST.items()}  # the first name at each


@dataclass(frozen=True, slots=True, kw_only=True)
class Someone:
    """A guest, the computer, or with neither a guest who has been forgotten.

    A name and a portrait of one's own are for friends at a private table. All others get the alias,
    unless the guest has agreed to a `public_name` for this table.
    """

    guest_id: str | None = None
    level: str = ""  # empty for a person
    character: int = 0  # which of its level's `CAST`, for the computer
    alias: str = ""
    name: str = ""
    portrait: str = ""
    public_name: str = ""

    def called(self, kind: str, *, among_friends: bool) -> str:
        if self.level:
            return CAST[self.level][self.character][0]
        own = self.name if among_friends and not POLICIES[kind].strangers else ""
        return isolated(self.public_name or own) or self.alias or _("A guest")

    def labelled(self, name: str) -> str:
        """The name, marked if it is the computer's, for a list that has no portraits."""
        if not self.level:
            return name
        return _("%(name)s (computer, %(level)s)") % {
            "name": name,
            "level": Level(self.level).label,
        }

    def pictured(self, kind: str, *, among_friends: bool) -> str:
        if self.level:
            return CAST[self.level][self.character][1]
        is_known = self.public_name or (among_friends and not POLICIES[kind].strangers)
        return (self.portrait if is_known else "") or portrait_of(self.alias)


def isolated(text: str) -> str:
    """Mark off text that runs from right to left, or it would reorder the sentence around it."""
    is_reversed = any(bidirectional(character) in ("R", "AL", "AN") for character in text)
    return f"\u2068{text}\u2069" if is_reversed else text


Anyone = TypeVar("Anyone", bound=Someone)


def with_characters(everyone: Iterable[Anyone]) -> tuple[Anyone, ...]:
    """Make the computers of one level different characters, in the order of their seats."""
    seen, cast = Counter[str](), []
    for each in everyone:
        character = seen[each.level] % len(CAST[each.level]) if each.level else 0
        cast.append(replace(each, character=character) if character != each.character else each)
        seen[each.level] += 1
    return tuple(cast)


def fields_of(guest: Guest | None) -> dict[str, Any]:
    """The fields of `Someone` that come from a guest's row."""
    if guest is None:
        return {}
    return {
        "guest_id": guest.pk,
        "alias": guest.alias,
        "name": guest.name,
        "portrait": guest.portrait,
    }


def told_apart(names: Iterable[str]) -> tuple[str, ...]:
    """Number the namesakes at a table: Ana, Ana 2."""
    seen, distinct = dict[str, int](), []
    for name in names:
        seen[name] = seen.get(name, 0) + 1
        distinct.append(name if seen[name] == 1 else f"{name} {seen[name]}")
    return tuple(distinct)
