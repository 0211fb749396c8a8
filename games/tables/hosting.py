"""What the host decides between hands: who sits where, and the rules."""

from dataclasses import asdict, replace

from django.utils import timezone
from django.utils.translation import gettext as _

from games.conquian import HouseRules
from games.models import Seat, Status
from games.refusals import NotHost, Refusal, Stale

from . import clock, presence, ready_check
from .reading import read
from .seating import check_between_hands, rearranged, vacate
from .service import service, update
from .snapshot import Player, Snapshot


@service()
def open_seats(*, table: Snapshot, guest_id: str) -> None:
    """Go back to the waiting room. The score stands unless something is then changed."""
    _check_host(table, guest_id)
    Seat.objects.filter(table=table.id).update(wants_rematch=False)
    update(table, status=Status.WAITING, active_at=timezone.now())


@service()
def change_seat(*, table: Snapshot, guest_id: str, position: int, seat_id: int, level: str) -> None:
    """Give a seat to the computer, or with no level free it.

    `seat_id` is the seat that the host saw there, or 0, so that whoever has just sat down stays.
    """
    _check_host(table, guest_id)
    player = table.player_in(position)
    if position >= table.rules.players or (player.seat_id if player else 0) != seat_id:
        raise Stale
    if player:
        vacate(table, player)
    if level:
        Seat.objects.create(table_id=table.id, position=position, level=level)
    rearranged(table)


@service()
def change_rules(*, table: Snapshot, guest_id: str, rules: HouseRules, target: int) -> None:
    """With fewer seats than are taken, the computer gives up its own."""
    _check_host(table, guest_id)
    if (rules, target) == (table.rules, table.target):
        return
    if len(table.people) > rules.players:
        raise Refusal(
            _("%(count)s people are seated. Free a seat first.") % {"count": len(table.people)}
        )
    if rules.players < table.rules.players:
        people_first = sorted(table.players, key=lambda player: player.guest_id is None)
        _keep_only(table, people_first[: rules.players])
    update(table, target=target, **asdict(rules))
    rearranged(table)


@service()
def deal_to_those_present(*, table: Snapshot, guest_id: str) -> None:
    _check_host(table, guest_id)
    stays, now = presence.at(table.id), timezone.now()
    present = [
        player
        for player in table.players
        if player.guest_id == guest_id or presence.is_here(player, stays, now)
    ]
    if len(present) < 2 or all(player.level for player in present):
        raise Refusal(_("A hand needs two players, and at least one person."))
    if len(present) < table.rules.players:
        _keep_only(table, present)
        update(table, match=table.match + 1, **asdict(replace(table.rules, players=len(present))))
    ready_check.deal_or_call(read(table, pk=table.id))


def _check_host(table: Snapshot, guest_id: str) -> None:
    check_between_hands(table)
    if guest_id not in clock.arrangers(table, presence.at(table.id), timezone.now()):
        raise NotHost


def _keep_only(table: Snapshot, staying: list[Player]) -> None:
    """The others leave their seats, and those who stay close up in the same order."""
    position = 0
    for player in table.players:
        if player in staying:
            Seat.objects.filter(pk=player.seat_id).update(position=position)
            position += 1
        else:
            vacate(table, player)
