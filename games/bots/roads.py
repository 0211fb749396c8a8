"""Roads to a win: the winning tables that a player can still reach, and what each one lacks."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .masks import Floats, Masks, completing, flags, tables_with

LONGEST = 5  # a road that lacks more cards than this is too unlikely to plan for


class Roads(NamedTuple):
    tables: Masks  # sorted by `lacking`
    lacking: Masks
    # Roughly the share of the orders of arrival in which those cards can all be melded.
    ease: Floats
    steps: Masks  # the tables of any size that one more card would let the player lay
    held: int

    @property
    def lengths(self) -> NDArray[np.uint8]:
        return np.bitwise_count(self.lacking)

    @property
    def takeable(self) -> int:
        return int(np.bitwise_or.reduce(self.steps)) & ~self.held

    @property
    def distance(self) -> int:
        """How many cards the shortest road lacks."""
        return int(self.lengths.min(initial=LONGEST + 1))

    def used_at(self, length: int) -> int:
        """The cards, held or lacking, that lie on roads of this length."""
        return int(np.bitwise_or.reduce(self.tables[self.lengths == length]))


def find_roads(table: int, hand: int, gone: int, goal: int) -> Roads:
    held = table | hand
    tables = tables_with(table, without=gone, up_to=goal)
    lengths = np.bitwise_count(tables & ~held)
    steps = tables[lengths == 1]
    near = (lengths > 0) & (lengths <= min(LONGEST, goal // 2))
    tables = tables.compress(near & (np.bitwise_count(tables) == goal))

    # A taken card never joins the hand, so it must be melded at once. Some lacking cards can be
    # taken now, and others only after those. A road is dropped if it has a card that cannot be
    # taken by the third such stage.
    now = held | completing(tables & held) & np.bitwise_or.reduce(steps)
    soon = now | completing(tables & now)
    late = soon | completing(tables & soon)
    ease = 0.5 ** np.bitwise_count(tables & ~now) * 0.4 ** np.bitwise_count(tables & ~soon)
    passable = np.flatnonzero(tables & ~late == 0)
    order = passable[np.argsort(tables[passable] & ~held, kind="stable")]
    return Roads(tables[order], tables[order] & ~held, ease[order].astype(np.float32), steps, held)


def hope_by_card(roads: Roads, tables: Masks, lost: Masks, supply: Floats) -> Floats:
    """The summed chances of the roads that use each card, by length of road.

    There is one answer for each pair of a table laid and the cards lost. `supply` is each card's
    chance of being offered to the player.
    """
    lacking, lengths = roads.lacking, roads.lengths
    still_open = (roads.tables & (tables | lost)[:, None] == tables[:, None]).astype(np.float32)

    # A road adds nothing if a shorter one needs only some of the same cards.
    short = np.flatnonzero(lengths <= min(3, roads.distance + 1))
    within = (lacking[short, None] & ~lacking == 0) & (lengths[short, None] < lengths)
    still_open *= still_open[:, short] @ within.astype(np.float32) == 0

    # Roads that lack the very same cards share one chance between them.
    _, firsts, group = np.unique(lacking, return_index=True, return_inverse=True)
    still_open /= np.maximum(np.add.reduceat(still_open, firsts, axis=1), 1)[:, group]

    hope = still_open * (roads.ease * np.exp(flags(lacking) @ np.log(supply + 1e-6)))
    by_length = lengths == np.arange(1, LONGEST + 1)[:, None]
    through: Floats = (hope[:, None] * by_length) @ flags(roads.tables)
    return through
