"""The things on the table: name plates, melds, hands, the centre, the result."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from games import narration, presence
from games.conquian import Act, Card, Layout, Phase, fits
from games.models import Kind, Sort
from games.parts import part
from games.snapshot import Player

from .outlook import Outlook


class Slot(NamedTuple):
    card: Card
    mark: str = ""  # a CSS class


def plate(seen: Outlook, player: Player) -> SafeString:
    index, is_me = seen.index(player), player is seen.me
    return part(
        "table/plate.html",
        side="near" if player is seen.near else "far",
        position=player.position,
        name=seen.names[index],
        is_me=is_me,
        is_computer=bool(player.level),
        level="" if seen.table.kind == Kind.LESSON else player.level,
        here=None if seen.replaying else is_me or presence.is_here(player, seen.stays, seen.now),
        to_move=seen.deal.to_move == player.position,
        in_hand=seen.view.hand_counts[index],
        down=sum(map(len, seen.view.tables[index])),
        goal=seen.table.rules.goal,
    )


def melds(seen: Outlook, player: Player) -> SafeString:
    view, index = seen.view, seen.index(player)
    layout = view.tables[index]
    forceable = view.phase is (Phase.FORCED if view.to_move == index else Phase.REFUSED)
    taken = (e.card for e in seen.last_move if e.act is Act.TAKE and e.player == index)
    return part(
        "table/melds.html",
        zone="mine" if player is seen.near else "theirs",
        whose="" if player is seen.me else seen.names[index],
        melds=_with_ghost(layout, view.centre) if forceable and not seen.over else layout,
        ghost=view.centre if forceable else None,
        taken=next(taken, None),
    )


def _with_ghost(layout: Layout, centre: Card | None) -> Layout:
    """A card that can be forced is also drawn in the meld that it fits."""
    assert centre
    fitted = fits(centre, layout)[0]
    return tuple(tuple(sorted((*meld, centre))) if meld == fitted else meld for meld in layout)


def hand(seen: Outlook, player: Player) -> SafeString:
    cards, index = seen.hand(player), seen.index(player)
    if seen.guest.sort == Sort.NUMBER:
        cards = tuple(sorted(cards, key=lambda card: card.number))
    theirs = seen.view.tables[1 - index] if seen.playing and seen.guest.helps else ()
    new = [
        event.drawn or event.card
        for event in seen.last_move
        if event.player == index and event.act in (Act.RECEIVE, Act.SWAP)
    ]
    return part(
        "table/hand.html" if player is seen.near else "table/their_hand.html",
        slots=tuple(
            Slot(card, "new" if card in new else "feeds" if fits(card, theirs) else "")
            for card in cards
        ),
        backs=range(seen.view.hand_counts[index] - len(cards)),
        whose="" if player is seen.me else seen.names[index],
        playing=seen.playing,
    )


def centre(seen: Outlook) -> SafeString:
    view = seen.view
    if view.phase is Phase.FORCED:
        origin = "forced"
    elif next((e.act for e in view.history[::-1] if e.act in _PLACING), None) is Act.THROW:
        origin = "thrown"
    else:
        origin = "passed" if view.phase is Phase.OFFERED else "turned"
    # A card that may be forced points at whoever passed it.
    for_near = (seen.deal.to_move == seen.near.position) != (view.phase is Phase.REFUSED)
    return (
        part(
            "table/helpers.html",
            card_shark=view.rules.card_shark and seen.playing,
            can_cheat=view.can_cheat,
            hint=seen.practising,
            my_move=seen.my_move,
        )
        + part("table/stock.html", count=view.stock_count, top=view.stock_top)
        + part(
            "table/centre.html",
            centre=view.centre,
            origin=origin,
            side="near" if for_near else "far",
            takeable=bool(seen.ways) and seen.guest.helps,
        )
        + part("table/dead.html", count=len(view.dead), cards=view.dead if seen.practising else ())
    )


_PLACING = (Act.TURN, Act.THROW)


def result(seen: Outlook) -> SafeString:
    table = seen.table
    scored = table.score and table.kind != Kind.LESSON
    players = (seen.near, seen.far) if scored else ()
    return part(
        "table/result.html",
        headline=narration.headline(seen.deal.ending, seen.winner, seen.reader, seen.names),
        won=seen.winner is not None and seen.winner == seen.reader,
        last_card=seen.last_move[-1].card if seen.view.phase is Phase.OVER else seen.view.centre,
        score=tuple((seen.name(player), table.score[player.position]) for player in players),
    )
