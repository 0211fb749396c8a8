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
    source: int | None = None  # who turned or threw the centre card
    passed: tuple[int, ...] = ()  # who has let it go
    queue: tuple[int, ...] = ()  # who may still take it, in order; the first is offered it now
    # The cards chosen so far in the cambio; each stays in its giver's hand until all are chosen.
    gifts: tuple[Card, ...] = ()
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
            source=self.source,
            passed=self.passed,
            offered_to=self.queue[0] if self.queue else None,
            still_to_come=self.queue[1:],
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
                return state._record_event(Act.FORCE, self.centre)._give_move_to(
                    self.queue[0], Phase.FORCED
                )
            case Phase.REFUSED, Act.ALLOW:
                return state._allow()
            case Phase.TURNED | Phase.OFFERED, Act.PEEK:
                return state._cheat()._record_event(Act.PEEK, self.stock[0])
            case Phase.TURNED | Phase.OFFERED, Act.SWAP:
                return state._cheat()._swap(self._from_hand(move.card))
            case Phase.CAMBIO, Act.GIVE:
                return state._give(self._from_hand(move.card))
        raise IllegalMove(_OUT_OF_PHASE[self.phase])

    def _pass(self) -> "State":
        assert self.centre
        state = self._record_event(Act.PASS, self.centre)
        if self.hands[self.mover] and fits(self.centre, self.tables[self.mover]):
            return state._give_move_to(self._next, Phase.REFUSED)
        return state._finish_pass()

    def _allow(self) -> "State":
        state = self._record_event(Act.ALLOW, self.centre)._give_move_to(self._next, Phase.REFUSED)
        back_at_the_passer = state.mover == self.queue[0]
        return state._finish_pass() if back_at_the_passer else state

    def _finish_pass(self) -> "State":
        """After a pass that nobody forced, offer the card to the next in the queue, or bury it."""
        assert self.centre
        assert self.source is not None
        if queue := self.queue[1:]:
            state = self._replace(passed=(*self.passed, self.mover), queue=queue)
            return state._give_move_to(queue[0], Phase.OFFERED)
        buried = self._replace(dead=(*self.dead, self.centre))._record_event(Act.BURY, self.centre)
        return buried._turn(self.rules.after(self.source))

    def _turn(self, player: int) -> "State":
        if not self.stock:
            return self._end(self._player_with_most_down() if self.rules.most_down else None)
        state = self._replace(stock=self.stock[1:], seen_top=_false_for_all(self.rules))
        state = state._give_move_to(player, Phase.TURNED)._record_event(Act.TURN, self.stock[0])
        return state._start_round(self.stock[0], (player, *self.rules.others(player)))

    def _start_round(self, card: Card, queue: tuple[int, ...]) -> "State":
        return self._replace(centre=card, source=self.mover, passed=(), queue=queue)

    def _end(self, winner: int | None) -> "State":
        return self._replace(
            phase=Phase.OVER, winner=winner, centre=None, source=None, passed=(), queue=()
        )

    def _player_with_most_down(self) -> int | None:
        down = [len(cards_in(table)) for table in self.tables]
        return down.index(max(down)) if down.count(max(down)) == 1 else None

    def _take(self, melds: Layout, throw: Card | None) -> "State":
        self._check_layout(melds)
        laid = cards_in(melds)
        left = [card for card in self.hands[self.mover] if card not in laid]
        if throw is None and left:
            raise IllegalMove(Rule.MUST_THROW)
        if throw is not None and throw not in left:
            raise IllegalMove(Rule.THROW_FROM_HAND)
        state = self._replace(
            hands=_replace_at(
                self.hands, self.mover, tuple(card for card in left if card != throw)
            ),
            tables=_replace_at(self.tables, self.mover, melds),
        )._record_event(Act.TAKE, self.centre, melds)
        if throw is None:
            return state._end(winner=self.mover)
        state = state._record_event(Act.THROW, throw)._start_round(
            throw, self.rules.others(self.mover)
        )
        return state._give_move_to(self._next, Phase.OFFERED)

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
            cheated=_replace_at(self.cheated, self.mover, True),
            seen_top=_replace_at(self.seen_top, self.mover, True),
        )

    def _swap(self, card: Card) -> "State":
        top = self.stock[0]
        return self._replace(
            hands=_replace_at(self.hands, self.mover, _exchange(self.hands[self.mover], card, top)),
            stock=(card, *self.stock[1:]),
            seen_top=_replace_at(_false_for_all(self.rules), self.mover, True),
        )._record_event(Act.SWAP, card, drawn=top)

    def _give(self, card: Card) -> "State":
        state = self._record_event(Act.GIVE, card)
        gifts = (*self.gifts, card)
        if len(gifts) < self.rules.players:
            return state._replace(gifts=gifts, mover=self._next)
        for giver, gift in enumerate(gifts):
            receiver = self.rules.after(giver)
            hand = _exchange(self.hands[receiver], gifts[receiver], gift)
            state = state._replace(hands=_replace_at(state.hands, receiver, hand), mover=receiver)
            state = state._record_event(Act.RECEIVE, gift)
        return state._replace(gifts=())._turn(0)

    def _from_hand(self, card: Card | None) -> Card:
        if card is None or card not in self.hands[self.mover]:
            raise IllegalMove(Rule.NOT_IN_HAND)
        return card

    @property
    def _next(self) -> int:
        return self.rules.after(self.mover)

    def _give_move_to(self, player: int, phase: Phase) -> "State":
        return self._replace(mover=player, phase=phase)

    def _record_event(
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
    size, dealt = rules.hand_size, rules.hand_size * rules.players
    state = State(
        rules,
        hands=tuple(tuple(sorted(cards[top : top + size])) for top in range(0, dealt, size)),
        stock=cards[dealt:],
        tables=((),) * rules.players,
        cheated=_false_for_all(rules),
        seen_top=_false_for_all(rules),
    )
    return state if rules.cambio else state._turn(0)


def _false_for_all(rules: HouseRules) -> tuple[bool, ...]:
    return (False,) * rules.players


def _replace_at(items: tuple[T, ...], player: int, item: T) -> tuple[T, ...]:
    return (*items[:player], item, *items[player + 1 :])


def _exchange(hand: tuple[Card, ...], out: Card, into: Card) -> tuple[Card, ...]:
    return tuple(sorted(into if card == out else card for card in hand))
