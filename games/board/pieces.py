"""The things on the table: name plates, melds, hands, the centre, the result."""

from collections.abc import Iterable

from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.conquian import Act, Card, Layout, Meld, Phase, fits
from games.models import Kind, Sort
from games.practice import lesson
from games.tables import presence
from games.tables.snapshot import Player
from games.templatetags.pictures import card as picture
from games.templatetags.pictures import face
from games.text import narration
from games.text.parts import cached, fill, part

from .outlook import Outlook

_GAINING = (Act.RECEIVE, Act.SWAP)  # what puts a card in a hand
_PLACING = (Act.TURN, Act.THROW)  # and in the centre


def plate(seen: Outlook, player: Player) -> SafeString:
    index, is_me, is_near = seen.index(player), player is seen.me, player is seen.near
    who = part(
        "table/who.html",
        is_me=is_me,
        is_computer=bool(player.level),
        level="" if seen.table.kind == Kind.LESSON else player.level,
        here=None if seen.replaying else is_me or presence.is_here(player, seen.stays, seen.now),
    )
    return fill(who, name=seen.names[index]) + part(
        "table/counts.html",
        in_hand=None if is_near else seen.view.hand_counts[index],
        down=sum(map(len, seen.view.tables[index])),
        goal=seen.table.rules.goal,
    )


def melds(seen: Outlook, player: Player) -> SafeString:
    view, index = seen.view, seen.index(player)
    layout = view.tables[index]
    # A card that can be forced is also drawn, as a ghost, in the meld that it fits.
    forceable = view.phase is (Phase.FORCED if view.to_move == index else Phase.REFUSED)
    fitted = fits(view.centre, layout)[:1] if view.centre and forceable and not seen.over else []
    taken = next((event.card for event in seen.last_move if event.act is Act.TAKE), None)
    drawn = _together(
        _meld(meld, taken if taken in meld else None, view.centre if meld in fitted else None)
        for meld in layout
    )
    zone = "mine" if player is seen.near else "theirs"
    frame = part("table/melds.html", zone=zone, whose=_whose(seen, player), empty=not layout)
    return fill(frame, name=seen.name(player), melds=drawn)


@cached
def _meld(meld: Meld, taken: Card | None, ghost: Card | None) -> SafeString:
    cards = sorted((*meld, ghost)) if ghost else meld
    pictures = (
        format_html('<span class="card ghost">{}</span>', face(card))
        if card == ghost
        else picture(card, "taken" if card == taken else "")
        for card in cards
    )
    return format_html('<div class="meld" role="group">{}</div>', _together(pictures))


def hand(seen: Outlook, player: Player) -> SafeString:
    cards, index = seen.hand(player), seen.index(player)
    if seen.guest.sort == Sort.NUMBER:
        cards = tuple(sorted(cards, key=lambda card: card.number))
    if player is seen.far:
        frame = part("table/their_hand.html", whose=_whose(seen, player))
        drawn = _together(map(picture, cards))
        return fill(frame, name=seen.name(player), cards=drawn) if cards else SafeString()
    if seen.playing:
        theirs = seen.view.tables[1 - index] if seen.guest.helps else ()
        drawn = _held(cards, theirs, _pointed_out(seen))
    else:
        drawn = _together(map(picture, cards))
    frame = part(
        "table/hand.html",
        whose=_whose(seen, player),
        backs=range(seen.view.hand_counts[index] - len(cards)),
        empty=seen.playing and not cards,
    )
    return fill(frame, name=seen.name(player), cards=drawn)


def _pointed_out(seen: Outlook) -> Card | None:
    """The card that a cambio or a swap has just brought, or that the lesson asks to throw."""
    if seen.learning:
        return lesson.STEPS[seen.deal.state.moves_played].move.card
    gains = (e for e in seen.last_move if e.act in _GAINING and e.player == seen.reader)
    return next((event.drawn or event.card for event in gains), None)


@cached
def _held(cards: tuple[Card, ...], theirs: Layout, new: Card | None) -> SafeString:
    """The reader's cards as controls, marked if pointed out or if they fit the opponent's melds."""
    return _together(
        part("table/held.html", held=card, new=card == new, feeds=bool(fits(card, theirs)))
        for card in cards
    )


def _whose(seen: Outlook, player: Player) -> str:
    """For a heading: a blank for the name, unless it is the reader's own."""
    return "" if player is seen.me else SafeString("<:name>")


def _together(pieces: Iterable[SafeString]) -> SafeString:
    return SafeString("".join(pieces))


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
        + _dead(seen)
    )


def _dead(seen: Outlook) -> SafeString:
    shown = seen.view.dead if seen.practising else ()
    frame = part("table/dead.html", count=len(seen.view.dead), face_up=bool(shown))
    return fill(frame, cards=_together(map(picture, shown)))


def result(seen: Outlook) -> SafeString:
    table = seen.table
    frame = part(
        "table/result.html",
        won=seen.winner is not None and seen.winner == seen.reader,
        last_card=seen.last_move[-1].card if seen.view.phase is Phase.OVER else seen.view.centre,
        scored=not seen.replaying and table.kind != Kind.LESSON,
    )
    return fill(
        frame,
        headline=narration.headline(seen.deal.ending, seen.winner, seen.reader, seen.names),
        near=seen.name(seen.near),
        far=seen.name(seen.far),
        near_wins=str(table.score[seen.near.position]),
        far_wins=str(table.score[seen.far.position]),
    )
