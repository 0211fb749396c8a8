"""A board is a template with regions in it. A push carries only those that have changed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.template import Context, Engine
from django.utils.safestring import SafeString

from games.text.reader import cached

INDENT = re.compile(r"\n\s*")


class Region(NamedTuple):
    """One element with an id: a template, and all that it is drawn from."""

    template: str
    context: dict[str, Any]  # the values must be hashable
    inner: dict[str, "Region"]  # regions inside it, which can change without it

    def holding(self, **inner: "Region") -> "Region":
        return Region(self.template, self.context, inner)

    def changes_since(self, other: "Region") -> Iterator[SafeString]:
        if (self.template, self.context) != (other.template, other.context):
            yield render(self)
        else:
            for name, part in self.inner.items():
                if part != other.inner[name]:
                    yield render(part)


def region(template: str, **context: object) -> Region:
    return Region(template, context, {})


def render(region: Region) -> SafeString:
    inner = {name: render(part) for name, part in region.inner.items()}
    return _fill_once(region.template, **region.context, **inner)


def _fill(template: str, /, **values: object) -> SafeString:
    # A board's numbers are small, and the same in every language.
    html = Engine.get_default().get_template(template).render(Context(values, use_l10n=False))
    return SafeString(INDENT.sub(" ", html).strip())


_fill_once = cached(_fill)


@dataclass(eq=False, slots=True)
class Board:
    template: str
    facts: dict[str, str]  # the root's data attributes
    regions: dict[str, Region]
    seats: tuple[Region, ...] = ()  # round the table, from the reader's

    @property
    def html(self) -> SafeString:
        drawn = {name: render(region) for name, region in self.regions.items()}
        return _fill(self.template, facts=self.facts, seats=list(map(render, self.seats)), **drawn)

    def looks_like(self, other: "Board") -> bool:
        mine, theirs = ((b.template, b.facts, b.regions, b.seats) for b in (self, other))
        return mine == theirs

    def is_laid_out_like(self, other: "Board") -> bool:
        return (
            self.template == other.template
            and self.regions.keys() == other.regions.keys()
            and self.facts.get("players") == other.facts.get("players")
            and self.facts.get("me") == other.facts.get("me")
        )

    def changes_since(self, other: "Board") -> dict[str, Any]:
        now, before = (*self.regions.values(), *self.seats), (*other.regions.values(), *other.seats)
        pairs = zip(now, before, strict=True)
        changed = [html for new, old in pairs if new != old for html in new.changes_since(old)]
        return {"facts": self.facts, "regions": changed}
