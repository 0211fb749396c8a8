"""What one guest receives does not depend on another's hidden cards, or on a pass made ahead.

Each check changes a secret, and asks what the socket would then send to each of the others.
"""

from dataclasses import replace

from games.conquian import Act
from games.live.live_tables import Broadcast
from games.tables.reading import load
from tests.clock import clock

from .boards import broadcast_of


def check_cards(broadcast, boards):
    for board in boards:
        twin = Broadcast(_with_other_cards(broadcast.table, board.guest), broadcast.attendance)
        _check_nothing_is_sent(twin, board, "cards that they cannot see")


def check_passes(world, boards, reached):
    """Have each player who can do so pass ahead, or take that back."""
    for passer in boards:
        if not passer.offers("pass-ahead"):
            continue
        do = "pass-ahead" if "pass-ahead" in passer.buttons else "unplan"
        now = clock.now()
        with world.imagined():
            world.send(passer.guest, passer.table, passer.form(do))
            clock.set(now)
            table = load(passer.table, pk=passer.table.id)
            assert table.hand.plans != passer.table.hand.plans
            assert table.active_at == passer.table.active_at, "The clock shows a pass made ahead."
            broadcast = broadcast_of(table)
            for board in boards:
                if board is not passer:
                    _check_nothing_is_sent(broadcast, board, "another's pass")
        reached["a pass kept secret"] += 1


def _check_nothing_is_sent(broadcast, board, secret):
    _outline, message = broadcast.message_for(board.guest, "en", board.outline)
    assert not message, f"What {board.guest} receives depends on {secret}."
    assert broadcast.state_for(board.guest.pk) == board.state


def _with_other_cards(table, guest):
    """The same table, with each card that this guest cannot see replaced by another of them."""
    deal, me = table.hand, table.player_for(guest.pk)
    state, reader = deal.state, deal.player_at(me.position) if me else None
    known = 1 if me and state.seen_top[reader] else 0
    unseen = [card for n, hand in enumerate(state.hands) if n != reader for card in hand]
    unseen += state.stock[known:]
    other = dict(zip(unseen, unseen[1:] + unseen[:1], strict=True))

    def swapped(cards):
        return tuple(other.get(card, card) for card in cards)

    def swapped_event(event):
        if event.player == reader or event.act not in (Act.GIVE, Act.RECEIVE, Act.PEEK, Act.SWAP):
            return event
        return event._replace(card=other.get(event.card, unseen[0]), drawn=other.get(event.drawn))

    state = state._replace(
        hands=tuple(tuple(sorted(swapped(hand))) for hand in state.hands),
        stock=swapped(state.stock),
        gifts=swapped(state.gifts),
        history=tuple(map(swapped_event, state.history)),
    )
    plans = tuple(
        plan and plan._replace(card=other.get(plan.card, plan.card)) for plan in deal.plans
    )
    return replace(table, hand=replace(deal, state=state, plans=plans))
