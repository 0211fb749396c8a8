"""A won match as its page shows it: the players, the score and each hand, but not its table."""

from typing import NamedTuple

from games.board.endings import Contestant, contestants
from games.guests.names import with_characters
from games.tables.models import HandRow, Participant, Result
from games.tables.table import Linked, Player

from .members import is_hidden_from


class PlayedHand(NamedTuple):
    number: int  # in the match, from 1
    slug: str
    ending: str
    winner: Contestant | None  # who took the pot
    pot: int


def last_hand_of(hand: HandRow, guest_id: str | None = None) -> HandRow | None:
    """The hand that won this one's match, if the match has been won.

    For a guest from whom its room is hidden, a hand never leads on to later ones.
    """
    if not hand.target:
        return None
    later = HandRow.objects.filter(table=hand.table_id, match=hand.match, number__gte=hand.number)
    if guest_id is not None and is_hidden_from(hand.table, guest_id):
        later = later.filter(pk=hand.pk)
    return later.filter(participants__won_match=True).order_by("number").first()


class Match:
    def __init__(self, last: HandRow, link: Linked | None = None) -> None:
        self.last, self.link = last, link
        rows = list(last.participants.select_related("guest").order_by("position"))
        players = with_characters(map(Player.who_played, rows))
        score = tuple(row.score for row in rows)
        self.players = contestants(players, score, last.kind, link)
        self.ranked = sorted(self.players, key=lambda player: -player.beans)

    def hands(self) -> list[PlayedHand]:
        last = self.last
        hands = HandRow.objects.filter(
            table=last.table_id, match=last.match, number__lte=last.number
        )
        won = Participant.objects.filter(hand__in=hands, result=Result.WON).select_related("guest")
        winners = {row.hand_id: self._who_is(Player.who_played(row)) for row in won}
        return [
            PlayedHand(number, hand.slug, hand.ending, winners.get(hand.pk), hand.pot)
            for number, hand in enumerate(hands.order_by("number"), start=1)
        ]

    def _who_is(self, player: Player) -> Contestant:
        """People can change seats in a match, and a seat can pass to another browser."""
        same = [
            each
            for each in self.players
            if (each.someone.guest_id, each.someone.level) == (player.guest_id, player.level)
        ]
        return same[0] if len(same) == 1 else self.players[player.position]
