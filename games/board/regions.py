"""A board is a template with regions in it. A socket is sent only the regions that changed."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.template import Context, Engine
from django.utils.safestring import SafeString

from games.text.reader import cached

INDENT = re.compile(r"\n\s*")


@dataclass(slots=True)
class Region:
    """One element with an id: a template, and all that it is drawn from."""

    template: str
    context: dict[str, Any]  # the values must be hashable
    is_common: bool = True
    inner: dict[str, "Region"] | None = None  # regions inside it, which can change without it


def region(template: str, **context: object) -> Region:
    """A region that many tables show alike, such as the stock. Its HTML is cached."""
    return Region(template, context)


def own_region(template: str, **context: object) -> Region:
    """A region with one table's own names or cards.

    It is not cached, because it would only push the common regions out of the cache.
    """
    return Region(template, context, is_common=False)


def render(region: Region) -> SafeString:
    inner = {name: render(part) for name, part in region.inner.items()} if region.inner else {}
    return (_render_cached if region.is_common else _render_template)(
        region.template, **region.context, **inner
    )


def _render_template(template: str, /, **values: object) -> SafeString:
    # Localisation is off, since a board's numbers are small and the same in every language.
    html = Engine.get_default().get_template(template).render(Context(values, use_l10n=False))
    return SafeString(INDENT.sub(" ", html).strip())


_render_cached = cached(_render_template)


class Outline(NamedTuple):
    """All that a socket need remember of the last board that it sent."""

    frame: object  # while this stays the same, regions can be swapped one by one
    facts: dict[str, str]
    regions: list[tuple[object, ...]]  # each region's template and context values


class Board:
    def __init__(
        self,
        template: str,
        facts: dict[str, str],  # the root's data attributes
        regions: dict[str, Region],
        seats: tuple[Region, ...] = (),  # in order round the table, starting with the reader's
    ) -> None:
        self.template, self.facts, self.regions, self.seats = template, facts, regions, seats
        self._all_regions = [*regions.values(), *seats]
        self._all_regions += [part for seat in seats if seat.inner for part in seat.inner.values()]
        self.outline = Outline(
            (template, len(seats), facts.get("me"), *regions),
            facts,
            [(each.template, *each.context.values()) for each in self._all_regions],
        )

    @property
    def html(self) -> SafeString:
        drawn = {name: render(region) for name, region in self.regions.items()}
        return _render_template(
            self.template, facts=self.facts, seats=list(map(render, self.seats)), **drawn
        )

    def changes_since(self, before: Outline) -> list[SafeString]:
        rows = zip(self._all_regions, self.outline.regions, before.regions, strict=True)
        return [render(region) for region, new, old in rows if new != old]
