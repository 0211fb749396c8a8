"""A board is a template with regions in it. A push carries only those that have changed."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.template import Context, Engine
from django.utils.safestring import SafeString

from games.text.reader import cached

INDENT = re.compile(r"\n\s*")


class Region(NamedTuple):
    """One element with an id: a template, and all that it is drawn from."""

    template: str
    context: tuple[tuple[str, Any], ...]


def region(template: str, **context: object) -> Region:
    """The values must be hashable."""
    return Region(template, tuple(context.items()))


@cached
def render(region: Region) -> SafeString:
    return _fill(region.template, dict(region.context))


def _fill(template: str, values: dict[str, Any]) -> SafeString:
    # A board's numbers are small, and the same in every language.
    html = Engine.get_default().get_template(template).render(Context(values, use_l10n=False))
    return SafeString(INDENT.sub(" ", html).strip())


@dataclass(eq=False, slots=True)
class Board:
    template: str
    facts: dict[str, str]  # the root's data attributes
    regions: dict[str, Region]
    seats: tuple[Region, ...] = ()  # round the table, from the reader's

    @property
    def context(self) -> dict[str, object]:
        drawn = {name: render(region) for name, region in self.regions.items()}
        return {**drawn, "facts": self.facts, "seats": [render(seat) for seat in self.seats]}

    @property
    def html(self) -> SafeString:
        return _fill(self.template, self.context)

    def looks_like(self, other: "Board") -> bool:
        mine, theirs = ((b.template, b.facts, b.regions, b.seats) for b in (self, other))
        return mine == theirs

    def is_laid_out_like(self, other: "Board") -> bool:
        return (
            self.template == other.template
            and self.regions.keys() == other.regions.keys()
            and all(self.facts.get(key) == other.facts.get(key) for key in ("players", "me"))
        )

    def changes_since(self, other: "Board") -> dict[str, Any]:
        now, before = (*self.regions.values(), *self.seats), (*other.regions.values(), *other.seats)
        changed = [render(new) for new, old in zip(now, before, strict=True) if new != old]
        return {"facts": self.facts, "regions": changed}
