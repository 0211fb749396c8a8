"""A seat and its beans passing to another guest, who is the same person on a new browser.

A seat never changes guest during a hand, since its guest sees its cards. It gets an heir instead,
who has it when the hand ends. Hands stay in the record of whoever was dealt them.
"""

from django.db.models.functions import Coalesce

from .models import LinkedName, Participant, Seat, Stage, Watcher
from .reading import read
from .table import Table


def bequeath(table: Table, former: str, heir: str) -> None:
    """Give the heir the former guest's seat and beans, now or when the hand in play ends."""
    seats = Seat.objects.filter(table=table.id)
    seats.filter(heir=former).update(heir=heir)  # a seat that they were still waiting for
    seats.filter(guest=heir, heir=heir).update(heir=None)
    if table.stage == Stage.PLAYING:
        seats.filter(guest=former).update(heir=heir)
    else:
        _pass_on(table, former, heir)


def inherit(table: Table) -> Table:
    """Give each heir their seat, now that the hand has ended."""
    if not any(player.heir_id for player in table.players):
        return table
    for player in table.players:
        Seat.objects.filter(pk=player.seat_id).update(heir=None)
        if player.guest_id and player.heir_id and not table.player_for(player.heir_id):
            _pass_on(table, player.guest_id, player.heir_id)
    return read(table, pk=table.id)


def _pass_on(table: Table, former: str, heir: str) -> None:
    """In a room the former guest stays on as a watcher, as when anyone gives up a seat."""
    if seat := Seat.objects.filter(table=table.id, guest=former).first():
        seat.guest_id, seat.wants_rematch, seat.elsewhere_until = heir, False, None
        if watcher := Watcher.objects.filter(table=table.id, guest=heir).first():
            watcher.delete()
            Watcher.objects.create(
                table_id=table.id, guest_id=former, present_until=seat.present_until
            )
            seat.present_until = watcher.present_until
        seat.save()
    if table.hand:
        _pass_on_score(table.hand.id, former, heir)


def _pass_on_score(hand_id: int, former: str, heir: str) -> None:
    """If both played the latest hand they exchange scores, so that undoing it restores each."""
    players = Participant.objects.filter(hand=hand_id).annotate(who=Coalesce("successor", "guest"))
    rows = dict(players.values_list("who", "pk"))
    if former not in rows:
        return
    Participant.objects.filter(pk=rows[former]).update(successor=heir)
    if heir in rows:
        Participant.objects.filter(pk=rows[heir]).update(successor=former)
    else:  # "Share the result" goes by the seats, and must give the names that its link shows
        for linked in LinkedName.objects.filter(link__hand=hand_id, guest=former):
            LinkedName.objects.create(link_id=linked.link_id, guest_id=heir, name=linked.name)
