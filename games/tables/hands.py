"""The rows of a hand: its deal, its moves and its ending. Services call these under the lock."""

import secrets
from collections.abc import Collection
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from games.conquian import DECK, Move
from games.models import DailyDeal, Ending, Hand, Kind, Participant, Seat, StandIn, Status, new_salt

from .deal import Deal
from .service import execute, update
from .snapshot import Snapshot

# As with the lock's UPDATE, the ORM would cost far more than the statement.
APPEND_MOVE = (
    "INSERT INTO games_move (hand_id, number, notation, by_stand_in) VALUES (%s, %s, %s, %s)"
)


class Start(NamedTuple):
    """A hand that is not left to chance."""

    deck: str
    moves: tuple[Move, ...] = ()
    leader: int = 0
    retry_of: str | None = None  # the address of the hand that it is taken from
    salt: str = ""  # a deck that comes with one is still secret: it is sealed, and it counts
    hints: bool = True
    daily: DailyDeal | None = None


def deal_hand(
    table: Snapshot, start: Start | None = None, *, away: Collection[int] = ()
) -> Snapshot:
    """Deal to a full table. The computer stands in for the positions that are `away`."""
    last, count = table.deal, table.rules.players
    carries_on = last is not None and last.match == table.match and last.match_winner is None
    if start:
        deck, leader = start.deck, start.leader
    else:
        deck = " ".join(map(str, secrets.SystemRandom().sample(DECK, len(DECK))))
        leader = (last.leader + 1) % count if last else secrets.randbelow(count)
    carried = last.pot if last and carries_on and table.target and last.pot_taker is None else 0
    # With no stranger left to keep waiting, there is no need of a clock.
    kind = Kind.COMPUTER if table.has_clock and table.against_computer else table.kind
    hand = Hand.objects.create(
        table_id=table.id,
        kind=kind,
        number=last.number + 1 if last else 1,
        leader=leader,
        deck=deck,
        salt=start.salt if start and start.salt else new_salt(),
        stacked=start is not None and not start.salt,
        hints=start.hints if start else True,
        daily=start.daily if start else None,
        given_moves=len(start.moves) if start else 0,
        retry_of_id=start.retry_of if start else None,
        target=table.target,
        match=table.match if carries_on else table.match + 1,
        pot=carried + 1,
        **asdict(table.rules),
    )
    participants = Participant.objects.bulk_create(
        Participant(
            hand=hand,
            position=player.position,
            guest_id=player.guest_id,
            level=player.level,
            stand_in=StandIn.AWAY if player.position in away else "",
            helped=player.position in away,
            score=table.score[player.position] if carries_on else 0,
        )
        for player in table.players
    )
    if any(player.wants_rematch for player in table.players):
        Seat.objects.filter(table=table.id).update(wants_rematch=False)
    changes: dict[str, Any] = {
        "status": Status.PLAYING,
        "active_at": hand.dealt_at,
        "match": hand.match,
        "kind": kind,
        "called_at": None,
    }
    update(table, **changes)
    deal = Deal.of(hand, participants=participants)
    for move in start.moves if start else ():
        deal = append_move(deal, move)
    players = tuple(replace(player, wants_rematch=False) for player in table.players)
    return replace(table, players=players, deal=deal, **changes)


def append_move(deal: Deal, move: Move) -> Deal:
    """Raises IllegalMove."""
    assert deal.to_move is not None
    after, by_stand_in = deal.after(move), bool(deal.stand_ins[deal.to_move])
    execute(APPEND_MOVE, deal.id, deal.turn.number, str(move), by_stand_in)
    for position, plan in enumerate(deal.plans):
        if plan and not after.plans[position]:
            participant(deal, position).update(plan="")
    return after


def end_hand(table: Snapshot, deal: Deal, ending: Ending, winner: int | None) -> Snapshot | None:
    """Returns the table afterwards, unless it has a new tally of matches to be read."""
    deal, now = replace(deal, ending=ending, winner=winner), timezone.now()
    Hand.objects.filter(pk=deal.id).update(ending=ending, winner=winner, ended_at=now)
    for position, score in enumerate(deal.score):
        participant(deal, position).update(
            result=deal.result_at(position),
            score=score,
            won_match=position == deal.match_winner,
            plan="",
        )
    champion = {} if deal.match_winner is None else {"has_champion": True}
    update(table, status=Status.OVER, active_at=now, **champion)
    deal = replace(deal, plans=(None,) * len(deal.plans))
    return None if champion else replace(table, deal=deal, status=Status.OVER, active_at=now)


def participant(deal: Deal, position: int) -> QuerySet[Participant]:
    return Participant.objects.filter(hand=deal.id, position=position)
