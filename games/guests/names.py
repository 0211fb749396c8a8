"""What someone at a table is called, and their portrait.

Every guest has an alias, after a picture of the lotería, which is the same in every language.
"""

import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, TypeVar
from unicodedata import bidirectional

from django.utils.text import slugify
from django.utils.translation import gettext as _

from games.house_rules import Level
from games.policies import POLICIES

from .models import Guest

NOUNS = (
    *("El Gallo", "El Catrín", "El Venado", "El Nopal", "El Sol", "El Jaguar", "El Colibrí"),
    *("El Coyote", "El Ajolote", "El Tecolote", "El Cometa", "El Maguey", "El Quetzal"),
    *("El Tambor", "El Volcán", "El Trompo", "La Sirena", "La Luna", "La Estrella", "La Garza"),
    *("La Rosa", "La Palma", "La Sandía", "La Campana", "La Paloma", "La Iguana", "La Piñata"),
    *("La Catrina", "La Marimba", "La Tortuga", "La Chalupa", "La Dalia"),
)
# Each adjective has the same form for masculine and feminine nouns.
ADJECTIVES = (
    *("Alegre", "Valiente", "Audaz", "Feliz", "Veloz", "Amable", "Elegante", "Gentil", "Leal"),
    *("Azul", "Tenaz", "Sagaz", "Genial", "Cordial", "Noble", "Ágil", "Jovial", "Tropical"),
    *("Puntual", "Paciente", "Brillante", "Cortés", "Triunfal", "Musical"),
)
PORTRAITS = {noun: slugify(noun.split()[1]) for noun in NOUNS}
# The computer's characters at each level: a name and a portrait for each seat that it can fill.
CAST: dict[str, tuple[tuple[str, str], ...]] = {
    Level.EASY: (("Chelo", "easy"), ("Toño", "tono"), ("Lucha", "lucha")),
    Level.MEDIUM: (("Don Lupe", "medium"), ("Doña Cuca", "cuca"), ("Don Chuy", "chuy")),
    Level.HARD: (("Doña Meche", "hard"), ("Don Goyo", "goyo"), ("Doña Tere", "tere")),
}
CHARACTERS = {level: cast[0][0] for level, cast in CAST.items()}  # the first name at each


def draw_alias(rng: random.Random) -> str:
    return f"{rng.choice(NOUNS)} {rng.choice(ADJECTIVES)}"


def noun_of(alias: str) -> str:
    return alias.rpartition(" ")[0]


def portrait_of(alias: str) -> str:
    return PORTRAITS.get(noun_of(alias), "nobody")


def portrait_chosen_by(guest: Guest) -> str:
    return guest.portrait or portrait_of(guest.alias)


def draw_another(alias: str) -> str:
    while (drawn := draw_alias(random.SystemRandom())) == alias:
        continue
    return drawn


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
        own = self.name if among_friends and POLICIES[kind].own_names else ""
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
