"""A hand in play, hidden cards and all. Each move gives a new state."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from .cards import DECK, Card
from .melds import Layout, cards_in, fits, is_meld
from .moves import Act, Move
from .rules import HouseRules, IllegalMove, Phase, Rule
from .view import SECRET_ACTS, Event, View

T = TypeVar("T")

_OUT_OF_PHASE = {
    Phase.CAMBIO: Rule.GIVE_FIRST,
    Phase.TURNED: Rule.TAKE_OR_PASS,
    Phase.OFFERED: Rule.TAKE_OR_PASS,
    Phase.REFUSED: Rule.FORCE_OR_ALLOW,
    Phase.FORCED: Rule.MUST_TAKE,
    Phase.OVER: Rule.OVER,
}


class State(NamedTuple):
    rules: HouseRules
    hands: tuple[tuple[Card, ...], ...]  # each sorted
    stock: tuple[Card, ...]  # top first
    tables: tuple[Layout, ...] = ((), ())
    centre: Card | None = None
    dead: tuple[Card, ...] = ()
    phase: Phase = Phase.CAMBIO
    mover: int = 0  # once the hand is over, the last to act
    winner: int | None = None
    second_say: bool = False  # whether a pass that stands kills the centre card
    gift: Card | None = None  # chosen by player 0, and in their hand until the cards cross
    cheated: tuple[bool, ...] = (False, False)
    seen_top: tuple[bool, ...] = (False, False)  # who knows the top of the stock
    moves_played: int = 0
    history: tuple[Event, ...] = ()

    @property
    def to_move(self) -> int | None:
        return None if self.phase is Phase.OVER else self.mover

    def view(self, player: int | None) -> View:
        return View(
            player=player,
            rules=self.rules,
            phase=self.phase,
            to_move=self.to_move,
            winner=self.winner,
            hand=() if player is None else self.hands[player],
            hand_counts=tuple(map(len, self.hands)),
            tables=self.tables,
            centre=self.centre,
            stock_count=len(self.stock),
            stock_top=self.stock[0] if player is not None and self.seen_top[player] else None,
            dead=self.dead,
            cheated=self.cheated,
            history=self._history_seen_by(player),
        )

    def legal_moves(self) -> list[Move]:
        return self.view(self.mover).legal_moves()

    def play(self, move: Move) -> "State":
        """The state after the player to move makes this move. Raises IllegalMove."""
        state = self._replace(moves_played=self.moves_played + 1)
        match self.phase, move.act:
            case Phase.TURNED | Phase.OFFERED, Act.PASS:
                return state._pass()
            case Phase.TURNED | Phase.OFFERED | Phase.FORCED, Act.TAKE:
                return state._take(Move.take(move.melds).melds, move.card)
            case Phase.REFUSED, Act.FORCE:
                return state._noting(Act.FORCE, self.centre)._across(Phase.FORCED)
            case Phase.REFUSED, Act.ALLOW:
                return state._noting(Act.ALLOW, self.centre)._across(self.phase)._let_go()
            case Phase.TURNED | Phase.OFFERED, Act.PEEK:
                return state._cheat()._noting(Act.PEEK, self.stock[0])
            case Phase.TURNED | Phase.OFFERED, Act.SWAP:
                return state._cheat()._swap(self._from_hand(move.card))
            case Phase.CAMBIO, Act.GIVE:
                return state._give(self._from_hand(move.card))
        raise IllegalMove(_OUT_OF_PHASE[self.phase])

    def _pass(self) -> "State":
        assert self.centre
        state = self._noting(Act.PASS, self.centre)
        if self.hands[self.mover] and fits(self.centre, self.tables[self.mover]):
            return state._across(Phase.REFUSED)
        return state._let_go()

    def _let_go(self) -> "State":
        """The mover's pass stands."""
        assert self.centre
        if not self.second_say:
            return self._replace(second_say=True)._across(Phase.OFFERED)
        buried = self._replace(centre=None, dead=(*self.dead, self.centre))
        return buried._noting(Act.BURY, self.centre)._turn()

    def _turn(self) -> "State":
        if not self.stock:
            return self._replace(phase=Phase.OVER)
        return self._replace(
            phase=Phase.TURNED,
            centre=self.stock[0],
            stock=self.stock[1:],
            second_say=False,
            seen_top=(False, False),
        )._noting(Act.TURN, self.stock[0])

    def _take(self, melds: Layout, throw: Card | None) -> "State":
        self._check_layout(melds)
        laid = cards_in(melds)
        left = [card for card in self.hands[self.mover] if card not in laid]
        if throw is None and left:
            raise IllegalMove(Rule.MUST_THROW)
        if throw is not None and throw not in left:
            raise IllegalMove(Rule.THROW_FROM_HAND)
        state = self._replace(
            hands=_put(self.hands, self.mover, tuple(card for card in left if card != throw)),
            tables=_put(self.tables, self.mover, melds),
            centre=throw,
            second_say=True,
        )._noting(Act.TAKE, self.centre, melds)
        if throw is None:
            return state._replace(phase=Phase.OVER, winner=self.mover)
        return state._noting(Act.THROW, throw)._across(Phase.OFFERED)

    def _check_layout(self, melds: Layout) -> None:
        laid = set(cards_in(melds))
        down = set(cards_in(self.tables[self.mover]))
        if len(laid) < len(cards_in(melds)):
            raise IllegalMove(Rule.ONE_MELD_EACH)
        if self.centre not in laid:
            raise IllegalMove(Rule.USE_THE_CENTRE)
        if not down <= laid:
            raise IllegalMove(Rule.KEEP_THE_TABLE)
        if not laid <= {*down, *self.hands[self.mover], self.centre}:
            raise IllegalMove(Rule.OWN_CARDS)
        if not all(map(is_meld, melds)):
            raise IllegalMove(Rule.NOT_A_MELD)

    def _cheat(self) -> "State":
        if not self.rules.card_shark:
            raise IllegalMove(Rule.NO_CARD_SHARK)
        if self.cheated[self.mover]:
            raise IllegalMove(Rule.ONE_CHEAT)
        if not self.stock:
            raise IllegalMove(Rule.EMPTY_STOCK)
        return self._replace(
            cheated=_put(self.cheated, self.mover, True),
            seen_top=_put(self.seen_top, self.mover, True),
        )

    def _swap(self, card: Card) -> "State":
        top = self.stock[0]
        return self._replace(
            hands=_put(self.hands, self.mover, _exchange(self.hands[self.mover], card, top)),
            stock=(card, *self.stock[1:]),
            seen_top=_put((False, False), self.mover, True),
        )._noting(Act.SWAP, card, drawn=top)

    def _give(self, card: Card) -> "State":
        state = self._noting(Act.GIVE, card)
        if self.gift is None:
            return state._replace(gift=card)._across(Phase.CAMBIO)
        first, second = self.hands
        hands = (_exchange(first, self.gift, card), _exchange(second, card, self.gift))
        state = state._replace(hands=hands, gift=None)._noting(Act.RECEIVE, self.gift)
        return state._across(Phase.CAMBIO)._noting(Act.RECEIVE, card)._turn()

    def _from_hand(self, card: Card | None) -> Card:
        if card is None or card not in self.hands[self.mover]:
            raise IllegalMove(Rule.NOT_IN_HAND)
        return card

    def _across(self, phase: Phase) -> "State":
        return self._replace(phase=phase, mover=1 - self.mover)

    def _noting(
        self, act: Act, card: Card | None, melds: Layout = (), drawn: Card | None = None
    ) -> "State":
        event = Event(self.moves_played, self.mover, act, card, melds, drawn)
        return self._replace(history=(*self.history, event))

    def _history_seen_by(self, player: int | None) -> tuple[Event, ...]:
        if not (self.rules.card_shark or self.rules.cambio):
            return self.history
        return tuple(
            event.hidden() if event.act in SECRET_ACTS and event.player != player else event
            for event in self.history
        )


def deal(deck: Iterable[Card], rules: HouseRules = HouseRules()) -> State:
    """Deal from forty cards, top first. Player 0 leads."""
    cards = tuple(deck)
    if len(cards) != len(DECK) or set(cards) != set(DECK):
        raise ValueError("A deck holds each of the forty cards once.")
    size = rules.hand_size
    hands = (tuple(sorted(cards[:size])), tuple(sorted(cards[size : 2 * size])))
    state = State(rules, hands, stock=cards[2 * size :])
    return state if rules.cambio else state._turn()


def _put(items: tuple[T, ...], player: int, item: T) -> tuple[T, ...]:
    return (*items[:player], item, *items[player + 1 :])


def _exchange(hand: tuple[Card, ...], out: Card, into: Card) -> tuple[Card, ...]:
    return tuple(sorted(into if card == out else card for card in hand))
