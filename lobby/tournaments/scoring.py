"""Points, which are stored in the transaction that ends a hand, and the prize for best play."""

from collections import defaultdict
from typing import Any

from django.db.models import F, QuerySet, Value
from django.db.models.functions import Concat
from django.dispatch import receiver
from django.utils import timezone

from games.policies import Kind
from games.tables import events, presence
from games.tables.hand import Hand
from games.tables.models import Ending, Participant
from games.tables.reading import load
from games.tables.table import Table

from .models import Entrant, Outcome, Pairing, Tournament
from .standings import mean_given_up

POINTS: dict[str, int] = {Outcome.WON: 2, Outcome.DRAWN: 1, Outcome.STOPPED: 1, Outcome.UNPLAYED: 1}


def outcome_for(hand: Hand, position: int) -> Outcome:
    if hand.stand_ins[position]:
        return Outcome.STAND_IN
    if hand.winner is None:
        return Outcome.DRAWN if hand.ending is Ending.DRAWN else Outcome.STOPPED
    return Outcome.WON if hand.winner == position else Outcome.LOST


def _record(pairings: QuerySet[Pairing], first: str, second: str, **more: object) -> None:
    """Add these outcomes to each side's, and their points."""
    for side, outcomes in (("first", first), ("second", second)):
        more[f"{side}_outcomes"] = Concat(F(f"{side}_outcomes"), Value(outcomes))
        more[f"{side}_points"] = F(f"{side}_points") + sum(POINTS.get(each, 0) for each in outcomes)
    pairings.filter(is_final=False).update(**more)


@receiver(events.hand_ended, sender=Kind.TOURNAMENT)
def score_hand(table: Table, **_signal: Any) -> None:
    assert table.hand
    first, second = (outcome_for(table.hand, position) for position in (0, 1))
    _record(Pairing.objects.filter(table=table.id), first, second, played=F("played") + 1)


def make_final(pairing: Pairing, hands: int, *, is_deserted: bool = False) -> None:
    """Each hand that has not been played is a draw, for each player who is there."""
    first = second = Outcome.DESERTED
    if (unplayed := hands - pairing.played) and not is_deserted:
        there = _who_is_there(load(pk=pairing.table_id))
        first, second = (Outcome.UNPLAYED if is_there else Outcome.ABSENT for is_there in there)
    row = Pairing.objects.filter(pk=pairing.pk)
    _record(row, first * unplayed, second * unplayed, is_final=True)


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
