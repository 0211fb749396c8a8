"""The rows of a hand: its deal, its moves and its ending. They are written under the lock."""

import secrets
from collections.abc import Collection, Mapping
from dataclasses import asdict, replace
from functools import reduce
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from games.conquian import DECK, Move
from games.models import Ending, Hand, MatchWins, Participant, StandIn, Table

from . import match_links
from .deal import Deal
from .reading import matches_won_at
from .service import execute
from .snapshot import Snapshot

# Every move runs this, and the ORM takes far longer to write it than it takes to run.
APPEND_MOVE = (
    "INSERT INTO games_move (hand_id, number, notation, by_stand_in) VALUES (%s, %s, %s, %s)"
)


class Start(NamedTuple):
    """What a hand begins from."""

    deck: str
    leader: int = 0
    moves: tuple[Move, ...] = ()  # already played
    fields: Mapping[str, object] = {}  # more to store in its row, such as where the deck is from


def shuffled(table: Snapshot) -> Start:
    """A fresh shuffle. The first leader is drawn by lot, and then the lead goes round."""
    count = table.rules.players
    leader = (table.deal.leader + 1) % count if table.deal else secrets.randbelow(count)
    return Start(" ".join(map(str, secrets.SystemRandom().sample(DECK, len(DECK)))), leader)


def create(table: Snapshot, start: Start, *, kind: str, match: int, away: Collection[int]) -> Deal:
    """Store a full table's next hand. A seat in `away`, or a forgotten guest's, has a stand-in."""
    last, keeps_score = table.deal, table.keeps_score
    carried = last.pot if last and keeps_score and table.target and last.pot_taker is None else 0
    hand = Hand.objects.create(
        table_id=table.id,
        kind=kind,
        number=last.number + 1 if last else 1,
        leader=start.leader,
        deck=start.deck,
        stacked=not table.policy.counts,
        given_moves=len(start.moves),
        target=table.target,
        match=match,
        pot=carried + 1,
        **asdict(table.rules),
        **start.fields,
    )
    absent = [p for p in table.players if p.seat_id in away or p.is_forgotten]
    participants = Participant.objects.bulk_create(
        Participant(
            hand=hand,
            position=player.position,
            guest_id=player.guest_id,
            level=player.level,
            public_name=player.public_name,
            stand_in=StandIn.AWAY if player in absent else "",
            helped=player in absent,
            score=score if keeps_score else 0,
        )
        for player, score in zip(table.players, table.score, strict=True)
    )
    return reduce(append_move, start.moves, Deal.of(hand, participants=participants))


def append_move(deal: Deal, move: Move) -> Deal:
    """Raises IllegalMove."""
    assert deal.to_move is not None
    after, by_stand_in = deal.after(move), bool(deal.stand_ins[deal.to_move])
    execute(APPEND_MOVE, deal.id, deal.turn.number, str(move), by_stand_in)
    for position, plan in enumerate(deal.plans):
        if plan and not after.plans[position]:
            participant(deal, position).update(plan="")
    if by_stand_in:
        return replace(after, stand_in_moves=(*deal.stand_in_moves, deal.turn.number))
    return after


def finish(deal: Deal, ending: Ending, winner: int | None) -> Deal:
    deal = replace(deal, ending=ending, winner=winner, plans=(None,) * len(deal.plans))
    Hand.objects.filter(pk=deal.id).update(ending=ending, winner=winner, ended_at=timezone.now())
    for position, score in enumerate(deal.score):
        participant(deal, position).update(
            result=deal.result_at(position),
            score=score,
            won_match=position == deal.match_winner,
            plan="",
        )
    return deal


def count_match(table: Snapshot) -> Snapshot:
    """Add the match that has just been won to the tally, and make the link that shares it."""
    deal = table.deal
    assert deal
    assert deal.match_winner is not None
    if table.policy.friends:
        winner = table.players[deal.match_winner]
        theirs = {"table_id": table.id, "guest_id": winner.guest_id, "level": winner.level}
        wins = MatchWins.objects.filter(**theirs).first() or MatchWins(**theirs)
        wins.count += 1
        wins.save()
        Table.objects.filter(pk=table.id).update(has_champion=True)
        table = replace(table, matches_won=matches_won_at(table.id))
    if not table.policy.strangers:
        table = replace(table, match_link=match_links.create(deal.id))
    return table


def participant(deal: Deal, position: int) -> QuerySet[Participant]:
    return Participant.objects.filter(hand=deal.id, position=position)
