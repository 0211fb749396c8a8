"""The regions that a pass leaves alone: the seats, my hand, the pot, the seal and the watchers."""

from django.utils.translation import gettext as _

from games.conquian import Act, Card, Phase, fits
from games.guests.names import Someone
from games.house_rules import Level
from games.tables import lesson
from games.tables.attendance import Attendance
from games.tables.table import Player, Table
from games.text.narration import listed

from . import story
from .regions import Region, SeatRegions, own_region, region
from .viewpoint import Viewpoint


def work_out(seen: Viewpoint) -> SeatRegions:
    regions = {"hand": my_hand(seen)}
    if not seen.over:  # the result takes the middle of the table
        regions["pot"] = region("table/pot.html", pot=seen.hand.pot, target=seen.hand.target)
    if seen.attendance:  # a live table
        regions["seal"] = story.seal(seen)
        regions["watchers"] = watchers(
            seen.table, seen.attendance, among_friends=seen.among_friends
        )
    return SeatRegions(regions, tuple(seat(seen, player) for player in seen.seats))


def drawn_from(seen: Viewpoint) -> object:
    """All that `work_out` reads and that can change. It runs again only when this differs.

    tests/games/live/test_pushes.py and tests/life fail if something is missing here.
    """
    table, hand, attendance = seen.table, seen.hand, seen.attendance
    return (
        (table.kind, table.players, table.watchers),
        (hand.id, hand.ending, hand.stand_ins, hand.state.hands, hand.state.tables),
        attendance and (attendance.looking, attendance.watching, attendance.unready),
        (forceable(seen), pointed_out(seen), arrived(seen)),
    )


def seat(seen: Viewpoint, player: Player) -> Region:
    """A player's name plate. Their counts and melds change more often, so each is a region."""
    view, attendance = seen.view, seen.attendance
    index, position = seen.index(player), player.position
    is_nearest, layout = player is seen.seats[0], view.tables[index]
    here = None if attendance is None else player is seen.me or position in attendance.looking
    plate = own_region(
        "table/seat.html",
        position=position,
        nearest=is_nearest,
        is_me=player is seen.me,
        name=seen.name(player),
        portrait=seen.portrait(player),
        level=Level(player.level) if player.level else None,
        stand_in=bool(seen.hand.stand_ins[position]) and not (seen.over and here),
        here=here,
        ready=attendance is not None
        and player.wants_rematch
        and position not in attendance.unready,
        score=seen.hand.score[position],
        won=seen.hand.winner == position,
        laid_out=seen.winner == index and view.phase is Phase.OVER,
        shown=() if is_nearest else seen.cards_of(player),
    )
    standing = region(
        "table/standing.html",
        position=position,
        score=seen.hand.score[position],
        target=seen.hand.target,
        in_hand=None if is_nearest else view.hand_counts[index],
        down=sum(map(len, layout)),
        goal=view.rules.goal,
    )
    plate.inner = {"standing": standing, "melds": _melds(seen, player)}
    return plate


def _melds(seen: Viewpoint, player: Player) -> Region:
    view, index = seen.view, seen.index(player)
    take = next((event for event in reversed(view.history) if event.act is Act.TAKE), None)
    layout, ghost = view.tables[index], None
    # A card that can be forced is also drawn, as a ghost, in the meld that it fits.
    card, passer = forceable(seen)
    if card and passer == index and (fitted := fits(card, layout)):
        ghost = card
        layout = tuple(tuple(sorted((*m, ghost))) if m == fitted[0] else m for m in layout)
    return own_region(
        "table/melds.html",
        position=player.position,
        nearest=player is seen.seats[0],
        whose="" if player is seen.me else seen.name(player),
        melds=layout,
        ghost=ghost,
        taken=take.card if take and take.player == index else None,
    )


def forceable(seen: Viewpoint) -> tuple[Card | None, int | None]:
    """The card that may be forced or has been, and on whom."""
    is_forceable = seen.view.phase in (Phase.REFUSED, Phase.FORCED) and not seen.over
    return (seen.view.centre, seen.view.offered_to) if is_forceable else (None, None)


def my_hand(seen: Viewpoint) -> Region:
    player = seen.seats[0]
    cards, index = seen.cards_of(player), seen.index(player)
    others = seen.view.rules.others(index) if seen.playing and seen.guest.helps else ()
    their_melds = tuple(meld for other in others for meld in seen.view.tables[other])
    return own_region(
        "table/hand.html",
        whose="" if player is seen.me else seen.name(player),
        playing=seen.playing,
        count=seen.view.hand_counts[index],
        cards=cards,
        backs=range(seen.view.hand_counts[index] - len(cards)),
        pointed_out=pointed_out(seen),
        arrived=arrived(seen),
        helps=seen.guest.helps,
        feeding=frozenset(card for card in cards if fits(card, their_melds)),
    )


def pointed_out(seen: Viewpoint) -> Card | None:
    """The lesson's next throw, or my gift until the cards cross."""
    if seen.playing and seen.learning:
        return lesson.STEPS[seen.hand.state.moves_played].move.card
    if not seen.playing or seen.view.phase is not Phase.CAMBIO:
        return None
    given = (event.card for event in seen.view.history if event.player == seen.reader)
    return seen.plan.card if seen.plan else next(given, None)


def arrived(seen: Viewpoint) -> Card | None:
    """The card that a cambio or a swap has brought, until my next move."""
    if not (seen.playing and (seen.view.rules.cambio or seen.view.rules.card_shark)):
        return None
    mine = (e for e in reversed(seen.view.history) if e.player == seen.reader)
    last = next((event for event in mine if event.act not in (Act.TURN, Act.PEEK)), None)
    return (last.drawn or last.card) if last and last.act in (Act.RECEIVE, Act.SWAP) else None


def watchers(table: Table, attendance: Attendance, *, among_friends: bool) -> Region:
    names = [
        watcher.called(table.kind, among_friends=among_friends)
        for watcher in table.watchers
        if watcher.guest_id in attendance.watching
    ]
    return region("table/watchers.html", names=listed(names))


def matches_won(table: Table) -> tuple[tuple[str, int], ...]:
    """The computer's matches are counted by level, whichever of its characters won them."""

    def name(winner: Someone) -> str:
        if winner.level:
            return _("The computer (%(level)s)") % {"level": Level(winner.level).label.lower()}
        return winner.called(table.kind, among_friends=True)

    return tuple((name(winner), count) for winner, count in table.matches_won)
