"""The regions that a pass leaves alone: the seats, my hand, the pot, the seal and the watchers."""

from . import company, seats, story
from .regions import Steady, region
from .viewpoint import Viewpoint


def work_out(seen: Viewpoint) -> Steady:
    regions = {"hand": seats.hand(seen)}
    if not seen.over:  # the result takes the middle of the table
        regions["pot"] = region("table/pot.html", pot=seen.deal.pot, target=seen.deal.target)
    if seen.moment:  # a live table
        regions["seal"] = story.seal(seen)
        regions["watchers"] = company.watchers(
            seen.table, seen.moment, among_friends=seen.among_friends
        )
    return Steady(regions, tuple(seats.seat(seen, player) for player in seen.seats))


def drawn_from(seen: Viewpoint) -> object:
    """All that `work_out` reads and that can change. It runs again only when this differs.

    tests/games/live/test_pushes.py and tests/life fail if something is missing here.
    """
    table, deal, moment = seen.table, seen.deal, seen.moment
    return (
        (table.kind, table.players, table.watchers),
        (deal.id, deal.ending, deal.stand_ins, deal.state.hands, deal.state.tables),
        moment and (moment.looking, moment.watching, moment.unready),
        (seats.forceable(seen), seats.pointed_out(seen)),
    )
