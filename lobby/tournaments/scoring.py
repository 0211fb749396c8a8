"""Points, which are stored in the transaction that ends a hand, and the prize for best play."""

from collections import defaultdict
from typing import Any

from django.db.models import F, QuerySet
from django.dispatch import receiver
from django.utils import timezone

from games.policies import Kind
from games.tables import events, presence
from games.tables.hand import Hand
from games.tables.models import Participant
from games.tables.reading import load
from games.tables.table import Table

from .models import Entrant, Pairing, Tournament
from .standings import mean_given_up

WIN, DRAW = 2, 1


def points_for(hand: Hand, position: int) -> int:
    """A hand that was stopped counts as a draw, but one that a stand-in finishes scores nothing."""
    if hand.stand_ins[position]:
        return 0
    return DRAW if hand.winner is None else WIN * (hand.winner == position)


@receiver(events.hand_ended, sender=Kind.TOURNAMENT)
def score_hand(table: Table, **_signal: Any) -> None:
    assert table.hand
    Pairing.objects.filter(table=table.id, is_final=False).update(
        played=F("played") + 1,
        first_points=F("first_points") + points_for(table.hand, 0),
        second_points=F("second_points") + points_for(table.hand, 1),
    )


def make_final(pairing: Pairing, hands: int) -> None:
    """For a table that has closed: each hand not begun is a draw, for each player who is there."""
    if unplayed := hands - pairing.played:
        first, second = _who_is_there(load(pk=pairing.table_id))
        pairing.first_points += DRAW * unplayed * first
        pairing.second_points += DRAW * unplayed * second
    pairing.is_final = True
    pairing.save(update_fields=["first_points", "second_points", "is_final"])


def _who_is_there(table: Table) -> list[bool]:
    """Whoever still has their seat, and either finished the last hand or is looking now."""
    assert table.hand
    stays, now = presence.at(table), timezone.now()
    return [
        not player.is_forgotten and (not stand_in or presence.is_here(player, stays, now))
        for player, stand_in in zip(table.players, table.hand.stand_ins, strict=True)
    ]


def is_reviewed(tournament: Tournament) -> bool:
    """Whether the coach has been through every hand, which it does in the background."""
    return not _hands_played(tournament).filter(reviewed=False).exists()


def judge_play(tournament: Tournament) -> None:
    """Store how much each entrant gave up a hand, if they played out enough of them."""
    seated = {
        (table, position): entrant
        for table, *two in tournament.pairings.values_list("table", "first", "second")
        for position, entrant in enumerate(two)
    }
    given_up = defaultdict[int, list[float]](list)
    judged = _hands_played(tournament).values_list("hand__table", "position", "skill")
    for table, position, skill in judged:
        if skill is not None:
            given_up[seated[table, position]].append(skill)
    means = mean_given_up(given_up, tournament.round * tournament.hands)
    Entrant.objects.bulk_update([Entrant(pk, given_up=means[pk]) for pk in means], ["given_up"])


def _hands_played(tournament: Tournament) -> QuerySet[Participant]:
    tables = tournament.pairings.values("table")
    return Participant.objects.filter(hand__table__in=tables, level="")
