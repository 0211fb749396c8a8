"""What one player, or a watcher, has seen."""

from dataclasses import dataclass
from typing import NamedTuple

from .cards import Card
from .melds import Layout, cards_in, layouts
from .moves import Act, Move
from .rules import HouseRules, Phase

SECRET_ACTS = frozenset({Act.PEEK, Act.SWAP, Act.GIVE, Act.RECEIVE})


class Event(NamedTuple):
    """One step of a hand. A move makes one or more: a pass may bury a card and turn the next."""

    move: int  # how many moves had been played once it happened; 0 in the deal
    player: int
    act: Act
    card: Card | None = None  # in a swap, the card put on the stock
    melds: Layout = ()  # the taker's new table
    drawn: Card | None = None  # in a swap, the card that came into the hand

    def hidden(self) -> "Event":
        return Event(self.move, self.player, self.act)


@dataclass(frozen=True, slots=True)
class View:
    player: int | None  # None for a watcher
    rules: HouseRules
    phase: Phase
    to_move: int | None
    winner: int | None
    hand: tuple[Card, ...]  # sorted; empty for a watcher
    hand_counts: tuple[int, ...]
    tables: tuple[Layout, ...]
    centre: Card | None
    stock_count: int
    stock_top: Card | None  # known after this player's peek or swap, until it leaves the stock
    dead: tuple[Card, ...]  # each lay face up before it died
    cheated: tuple[bool, ...]
    history: tuple[Event, ...]  # the cards in other people's secret acts are left out
    # These four follow the centre card round the table. All are empty when there is no centre card.
    source: int | None  # who turned or threw it
    passed: tuple[int, ...]  # who has let it go
    # Who is offered it; still the passer while others choose whether to force.
    offered_to: int | None
    still_to_come: tuple[int, ...]  # who will be offered it next, in order

    @property
    def my_move(self) -> bool:
        return self.player is not None and self.player == self.to_move

    @property
    def can_cheat(self) -> bool:
        return (
            self.rules.card_shark
            and self.player is not None
            and self.my_move
            and self.phase in (Phase.TURNED, Phase.OFFERED)
            and self.stock_count > 0
            and not self.cheated[self.player]
        )

    def layouts(self) -> list[Layout]:
        """Every table that this player could lay by taking the centre card now."""
        if self.player is None or self.centre is None:
            return []
        if not self.my_move or self.phase is Phase.REFUSED:
            return []
        return list(layouts([*cards_in(self.tables[self.player]), self.centre], self.hand))

    def legal_moves(self) -> list[Move]:
        if not self.my_move:
            return []
        if self.phase is Phase.CAMBIO:
            return [Move(Act.GIVE, card) for card in self.hand]
        if self.phase is Phase.REFUSED:
            return [Move(Act.FORCE), Move(Act.ALLOW)]
        moves = [] if self.phase is Phase.FORCED else [Move(Act.PASS)]
        for layout in self.layouts():
            laid = cards_in(layout)
            throws = [Move(Act.TAKE, card, layout) for card in self.hand if card not in laid]
            moves += throws or [Move(Act.TAKE, None, layout)]
        if self.can_cheat:
            moves += [Move(Act.PEEK), *(Move(Act.SWAP, card) for card in self.hand)]
        return moves
