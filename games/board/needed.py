"""What each player was waiting for when a hand ended, and where those cards were."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.bots.masks import cards_of, laid, mask_of, out_of_play
from games.bots.needs import shortest_ways
from games.conquian import Card, State
from games.conquian.melds import cards_in

from .story import short_names
from .viewpoint import Viewpoint


class Lack(NamedTuple):
    takes: int  # the fewest that would have won; 0 if no cards would have
    cards: tuple[Card, ...]  # with one take, any of these; with more, all of them


class Needed(NamedTuple):
    sentence: str
    cards: tuple[Card, ...]
    places: tuple[tuple[str, tuple[Card, ...]], ...]  # each place in words, with its cards


def needed(seen: Viewpoint) -> tuple[Needed, ...]:
    """For each player who did not lay down all their cards, the reader first."""
    assert seen.over  # it reads every hand, and the stock
    state, names, rows = seen.hand.state, short_names(seen), []
    for player in seen.seats:
        index = seen.index(player)
        if len(cards_in(state.tables[index])) == state.rules.goal:
            continue
        lack = _lack_of(state, index)
        places: dict[str, tuple[Card, ...]] = {}
        for card in lack.cards:
            place = _place(state, card, names, seen.reader)
            places[place] = (*places.get(place, ()), card)
        sentence = _sentence(lack, names[index], is_reader=index == seen.reader)
        rows.append(Needed(sentence, lack.cards, tuple(places.items())))
    return tuple(rows)


def _lack_of(state: State, player: int) -> Lack:
    """Of several longer ways to win, this gives the one with most cards that could still come."""
    ways = shortest_ways(laid(state.tables[player]), mask_of(state.hands[player]), state.rules.goal)
    if not ways:
        return Lack(0, ())
    if (takes := ways[0].bit_count()) == 1:
        return Lack(1, cards_of(sum(ways)))
    gone = out_of_play(state.view(None))
    return Lack(takes, cards_of(min(ways, key=lambda way: (way & gone).bit_count())))


def _sentence(lack: Lack, name: str, *, is_reader: bool) -> str:
    if lack.takes == 0:
        own, others = _("No card could have won for you"), _("No card could have won for %(name)s")
    elif len(lack.cards) == 1:
        own, others = _("You would have won with"), _("%(name)s would have won with")
    elif lack.takes == 1:
        own, others = _("You would have won with one of"), _("%(name)s would have won with one of")
    else:
        own, others = _("You were %(count)s cards short"), _("%(name)s was %(count)s cards short")
    return (own if is_reader else others) % {"name": name, "count": lack.takes}


def _place(state: State, card: Card, names: tuple[str, ...], reader: int | None) -> str:
    for player, (hand, table) in enumerate(zip(state.hands, state.tables, strict=True)):
        is_mine, name = player == reader, {"name": names[player]}
        if card in hand:
            return _("in your hand") if is_mine else _("held by %(name)s") % name
        if card in cards_in(table):
            return _("on your table") if is_mine else _("laid by %(name)s") % name
    if card in state.stock:
        return _("in the stock")
    return _("in the centre") if card == state.centre else _("among the dead")
