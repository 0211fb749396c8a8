"""A seat and its beans passing to another guest, who is the same person on a new browser.

A seat never changes guest during a hand, since its guest sees its cards. It gets an heir instead,
who has it when the hand ends. Hands stay in the record of whoever was dealt them.
"""

from django.db.models.functions import Coalesce

from .models import LinkedName, Participant, Seat, Stage, Watcher
from .reading import read
from .service import participant
from .table import Player, Table


def bequeath(table: Table, former: str, heir: str) -> None:
    """Give the heir the former guest's seat, now or when the hand in play ends."""
    seats = Seat.objects.filter(table=table.id)
    seats.filter(heir=former).update(heir=heir)  # a seat that they were still waiting for
    seats.filter(guest=heir, heir=heir).update(heir=None)
    if table.stage == Stage.PLAYING:
        seats.filter(guest=former).update(heir=heir)
    elif player := table.player_for(former):
        _pass_on_seat(player, heir)


def inherit(table: Table) -> Table:
    """Give each heir their seat and its score, now that the hand has ended."""
    for player in [player for player in table.players if player.heir_id]:
        assert table.hand
        assert player.heir_id
        Seat.objects.filter(pk=player.seat_id).update(heir=None)
        if not table.player_for(player.heir_id):  # a private link may have joined them to a player
            _pass_on_seat(player, player.heir_id)
            participant(table.hand, player.position).update(successor=player.heir_id)
            _share_linked_name(table.hand.id, player.guest_id, player.heir_id)
        table = read(table, pk=table.id)
    return table


def _pass_on_seat(player: Player, heir: str) -> None:
    """In a room the former guest stays on as a watcher, as when anyone gives up a seat."""
    seat = Seat.objects.get(pk=player.seat_id)
    if watcher := Watcher.objects.filter(table=seat.table_id, guest=heir).first():
        watcher.delete()
        if seat.guest_id:
            until = seat.present_until
            Watcher.objects.create(table=seat.table, guest_id=seat.guest_id, present_until=until)
        seat.present_until = watcher.present_until
    seat.guest_id, seat.put_out, seat.wants_rematch, seat.elsewhere_until = heir, None, False, None
    seat.save()


def scores_in_last_hand(table: Table) -> dict[str, int]:
    """For each guest who has a score from the latest hand, the id of the row that holds it."""
    players = Participant.objects.filter(hand=table.hand.id if table.hand else 0)
    return dict(players.values_list(Coalesce("successor", "guest"), "pk"))


def pass_on_score(table: Table, former: str, heir: str) -> None:
    """If both played the latest hand they exchange scores, so that undoing it restores each."""
    rows = scores_in_last_hand(table)
    if table.hand and former in rows:
        Participant.objects.filter(pk=rows[former]).update(successor=heir)
        Participant.objects.filter(pk=rows.get(heir, 0)).update(successor=former)
        _share_linked_name(table.hand.id, former, heir)


def _share_linked_name(hand_id: int, former: str | None, heir: str) -> None:
    """“Share the result” goes by the seats, and must give the names that its link shows."""
    names = LinkedName.objects.filter(link__hand=hand_id, guest=former)
    for linked in names.exclude(link__names__guest=heir):
        LinkedName.objects.create(link_id=linked.link_id, guest_id=heir, name=linked.name)
