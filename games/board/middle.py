"""The middle of the table: the stock, the centre card and the dead cards, or else the result."""

from games.conquian import Act, Phase

from .endings import result_headline, share_at
from .needed import needed
from .regions import Region, own_region, region
from .viewpoint import Viewpoint

MOST_BEANS_DRAWN = 7
# Where each player sits, from the reader round to the right.
SIDES = {2: ("near", "far"), 3: ("near", "right", "left"), 4: ("near", "right", "far", "left")}


def piles(seen: Viewpoint) -> dict[str, Region]:
    view, has_hints = seen.view, seen.practising and seen.table.policy.hints
    if view.phase is Phase.FORCED:
        origin = "forced"
    elif view.passed:
        origin = "passed"
    else:
        origin = "turned" if view.offered_to == view.source else "thrown"
    return {
        "helpers": region(
            "table/helpers.html",
            card_shark=view.rules.card_shark and seen.playing,
            can_cheat=view.can_cheat and seen.playing,
            hint=has_hints,
            can_hint=has_hints and view.my_move,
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


def result(seen: Viewpoint) -> Region:
    hand, table = seen.hand, seen.table
    winner = None if hand.winner is None else table.players[hand.winner]
    won_by_playing = seen.view.phase is Phase.OVER and seen.winner is not None
    last = next(reversed(seen.view.history), None)
    return own_region(
        "table/result.html",
        headline=result_headline(hand, seen.seat_names, seen.me.position if seen.me else None),
        won=winner is seen.me and hand.pot_taker is not None,
        portrait=seen.portrait(winner) if winner else "",
        melds=seen.view.tables[seen.winner] if won_by_playing and seen.winner is not None else (),
        winning_card=last.card if last and last.act is Act.TAKE else None,
        needed=() if seen.replaying else needed(seen),  # a replay shows every card
        target=hand.target,
        pot=hand.pot,
        beans=range(min(hand.pot, MOST_BEANS_DRAWN)),
        pot_taken=hand.pot_taker is not None,
        match_winner=hand.match_winner,
        share=None if seen.replaying else share_at(table, among_friends=seen.among_friends),
    )
