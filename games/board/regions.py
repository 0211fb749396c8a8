"""A board is a template with regions in it. A socket is sent only the regions that changed."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from html import escape
from typing import Any, NamedTuple

from django.conf import settings
from django.template import Context, Engine, Template
from django.utils.safestring import SafeString

from games.text.reader import cached

INDENT = re.compile(r"\n\s*")


@dataclass(slots=True)
class Region:
    """One element with an id: a template, and all that it is drawn from."""

    template: str | Callable[..., SafeString]  # a file's name, or one of the functions below
    context: dict[str, Any]  # the values must be hashable
    is_common: bool = True
    inner: dict[str, "Region"] | None = None  # regions inside it, which can change without it


def region(template: str, **context: object) -> Region:
    """A region that many tables show alike, such as the stock. Its HTML is cached."""
    return Region(template, context)


def own_region(template: str | Callable[..., SafeString], **context: object) -> Region:
    """A region with one table's own names or cards.

    It is not cached, because it would only push the common regions out of the cache.
    """
    return Region(template, context, is_common=False)


def render(region: Region) -> SafeString:
    if not isinstance(region.template, str):
        return region.template(**region.context)
    inner = {name: render(part) for name, part in region.inner.items()} if region.inner else {}
    return (_render_cached if region.is_common else _render_template)(
        region.template, **region.context, **inner
    )


@lru_cache(maxsize=0 if settings.DEBUG else None)
def _load(template: str) -> Template:
    return Engine.get_default().get_template(template)


def _render_template(template: str, /, **values: object) -> SafeString:
    # Localisation is off, since a board's numbers are small and the same in every language.
    html = _load(template).render(Context(values, use_l10n=False))
    return SafeString(INDENT.sub(" ", html).strip())


_render_cached = cached(_render_template)


Row = tuple[object, ...]  # a region's template, and the values in its context


class SeatRegions(NamedTuple):
    """The regions of a hand that a pass leaves as they are."""

    regions: dict[str, Region]
    seats: tuple[Region, ...] = ()  # in order round the table, starting with the reader's

    def every_region(self) -> list[Region]:
        inner = [part for seat in self.seats if seat.inner for part in seat.inner.values()]
        return [*self.regions.values(), *self.seats, *inner]


class Outline(NamedTuple):
    """All that a socket need remember of the last board that it sent."""

    frame: object  # while this stays the same, regions can be swapped one by one
    facts: dict[str, str]
    regions: list[Row]
    seat_regions: list[Row]
    seats_drawn_from: object
    log: object  # the lines that have been told, for the next board to add to

    def looks_like(self, other: "Outline") -> bool:
        return (self.facts, self.regions, self.seat_regions) == (
            other.facts,
            other.regions,
            other.seat_regions,
        )


class Board:
    """Its `regions` are worked out for every board, and its `seat_regions` only when needed.

    They are not needed if the board `before` this one has the same `seats_drawn_from`.
    """

    def __init__(
        self,
        template: str,
        facts: dict[str, str],  # the root's data attributes
        regions: dict[str, Region],
        seat_regions: Callable[[], SeatRegions] = lambda: SeatRegions({}),
        *,
        seats_drawn_from: object = None,
        log: object = None,
        before: Outline | None = None,
    ) -> None:
        self.template, self.facts, self.regions = template, facts, regions
        self._work_out_seats = seat_regions
        frame: object = (template, facts.get("players"), facts.get("me"), *regions)
        if before and (before.frame, before.seats_drawn_from) == (frame, seats_drawn_from):
            frame, seat_rows = before.frame, before.seat_regions
        else:
            seat_rows = _rows(self.seat_regions.every_region())
        self.outline = Outline(
            frame, facts, _rows(regions.values()), seat_rows, seats_drawn_from, log
        )

    @cached_property
    def seat_regions(self) -> SeatRegions:
        return self._work_out_seats()

    @property
    def html(self) -> SafeString:
        regions, seats = {**self.regions, **self.seat_regions.regions}, self.seat_regions.seats
        drawn = {name: render(region) for name, region in regions.items()}
        facts = data_attributes(self.facts)
        return _render_template(self.template, facts=facts, seats=list(map(render, seats)), **drawn)

    def changes_since(self, before: Outline) -> list[SafeString]:
        """For a board with the same frame."""
        changed = _changed(self.regions.values(), self.outline.regions, before.regions)
        if self.outline.seat_regions != before.seat_regions:
            changed += _changed(
                self.seat_regions.every_region(), self.outline.seat_regions, before.seat_regions
            )
        return changed


def _rows(regions: Iterable[Region]) -> list[Row]:
    return [(each.template, *each.context.values()) for each in regions]


def _changed(regions: Iterable[Region], new: list[Row], old: list[Row]) -> list[SafeString]:
    rows = zip(regions, new, old, strict=True)
    return [render(region) for region, now, then in rows if now != then]


# These three are new to every reader every time. They have no words of their own and little logic,
# so they do without the slow template engine.


def data_attributes(facts: dict[str, str]) -> SafeString:
    return SafeString(" ".join(f'data-{name}="{escape(value)}"' for name, value in facts.items()))


def news_html(step: str, happened: str, asked: str) -> SafeString:
    step = step and f'<b class="step">{escape(step)}</b> '
    return SafeString(
        '<div id="news" class="news"> <div class="story" tabindex="0">'
        f'<p id="said">{step}{escape(happened)} <b id="asked">{escape(asked)}</b></p></div>'
        ' <p id="guide" data-keep hidden></p> <p id="notice" data-keep hidden></p> </div>'
    )


def log_html(lines: tuple[SafeString, ...]) -> SafeString:
    return SafeString(f'<ol id="moves"><li>{"</li><li>".join(lines)}</li></ol>')
