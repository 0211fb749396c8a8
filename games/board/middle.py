"""The middle of the table: the stock, the centre card and the dead cards, or else the result."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.conquian import Act, Phase
from games.tables.deal import Deal
from games.text import endings

from .match import share_at
from .regions import Region, own_region, region
from .viewpoint import Viewpoint

MOST_BEANS_DRAWN = 7
# Where each player sits, from the reader round to the right.
SIDES = {2: ("near", "far"), 3: ("near", "right", "left"), 4: ("near", "right", "far", "left")}


def piles(seen: Viewpoint) -> dict[str, Region]:
    view = seen.view
    if view.phase is Phase.FORCED:
        origin = "forced"
    elif view.passed:
        origin = "passed"
    else:
        origin = "thrown" if seen.last_take and seen.last_take.move == _arrival(seen) else "turned"
    return {
        "helpers": region(
            "table/helpers.html",
            card_shark=view.rules.card_shark and seen.playing,
            can_cheat=view.can_cheat and seen.playing,
            hint=seen.has_hints,
            can_hint=seen.has_hints and view.my_move,
        ),
        "stock": region("table/stock.html", count=view.stock_count, top=view.stock_top),
        "centre": region(
            "table/centre.html",
            centre=view.centre,
            origin=origin,
            side=_side(seen),
            takeable=bool(seen.ways) and seen.guest.helps,
        ),
        "dead": region(
            "table/dead.html", count=len(view.dead), cards=view.dead if seen.practising else ()
        ),
    }


def _side(seen: Viewpoint) -> str:
    """Where the player who has the centre card sits."""
    sides = zip(seen.seats, SIDES[len(seen.seats)], strict=True)
    return next((side for p, side in sides if seen.index(p) == seen.view.offered_to), "near")


def _arrival(seen: Viewpoint) -> int:
    """The move that brought the centre card."""
    placings = (e for e in reversed(seen.view.history) if e.act in (Act.TURN, Act.THROW))
    return next((event.move for event in placings), 0)


def result(seen: Viewpoint) -> Region:
    deal, table = seen.deal, seen.table
    winner = None if deal.winner is None else table.players[deal.winner]
    won_by_playing = seen.view.phase is Phase.OVER and seen.winner is not None
    last = next(reversed(seen.view.history), None)
    return own_region(
        "table/result.html",
        headline=headline(deal, seen.seat_names, seen.me.position if seen.me else None),
        won=winner is seen.me and deal.pot_taker is not None,
        portrait=seen.portrait(winner) if winner else "",
        melds=seen.view.tables[seen.winner] if won_by_playing and seen.winner is not None else (),
        winning_card=last.card if last and last.act is Act.TAKE else None,
        target=deal.target,
        pot=deal.pot,
        beans=range(min(deal.pot, MOST_BEANS_DRAWN)),
        pot_taken=deal.pot_taker is not None,
        match_winner=deal.match_winner,
        share=None if seen.replaying else share_at(table, among_friends=seen.among_friends),
    )


def headline(deal: Deal, names: Sequence[str], me: int | None) -> str:
    """How a hand or a match ended. The names, and the reader, go by position."""
    if deal.winner is not None and deal.pot_taker is None:
        return _("The computer won in place of %(name)s") % {"name": names[deal.winner]}
    if deal.match_winner is not None:
        return endings.match_headline(names[deal.match_winner], deal.match_winner == me)
    return endings.headline(deal.ending, deal.winner, me, names)
