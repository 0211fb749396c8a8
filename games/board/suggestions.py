"""The layouts that are suggested to a player who starts a take."""

from games.conquian import Layout, View
from games.conquian.melds import cards_in, count_broken

MOST = 5


def suggest(view: View) -> list[Layout]:
    """Suggest one layout for each meld that the centre card could join.

    A winning layout comes first. Otherwise the one with the fewest cards is preferred.
    """
    layouts = view.layouts()
    if not layouts:
        return []
    assert view.player is not None
    lying = view.tables[view.player]

    def effort(layout: Layout) -> tuple[bool, int, int, int]:
        size = len(cards_in(layout))
        return size < view.rules.goal, size, count_broken(lying, layout), len(layout)

    ways: dict[object, Layout] = {}
    for layout in sorted(layouts, key=effort):
        ways.setdefault(next(meld for meld in layout if view.centre in meld), layout)
    return list(ways.values())[:MOST]
