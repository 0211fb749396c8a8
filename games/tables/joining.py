"""Coming to a table and leaving it: who may look, sitting down, watching and standing up."""

from collections.abc import Collection

from django.utils import timezone
from django.utils.translation import gettext as _

from games import limits
from games.guests.models import Guest
from games.house_rules import as_form_data
from games.policies import Kind
from games.refusals import Forbidden, Refusal, TooMany

from . import lifecycle, presence, seats
from .lifecycle import Start
from .models import WAITING, Ban, Happening, Participant, Seat, Stage, StandIn, Watcher
from .service import check_open, seated, service
from .table import Player, Table


class PutOut(Forbidden):
    def __init__(self) -> None:
        super().__init__(_("The host has put you out of this table."))


class OtherRules(Refusal):
    def __init__(self) -> None:
        super().__init__(_("The rules have just changed. If you like these, sit down."))


class AlreadyPlaying(Refusal):
    def __init__(self) -> None:
        super().__init__(_("You are in the middle of a hand with a clock. Finish it first."))


def playing_strangers(guest_ids: Collection[str]) -> dict[str, str]:
    """For each of these guests whom strangers are counting on to play, that table's slug.

    Nearly always there is no such seat. As a single query, PostgreSQL can take 80 ms to find that.
    """
    in_play = Seat.objects.filter(table__stage=Stage.PLAYING, table__kind=Kind.LISTED)
    seats_held = in_play.filter(guest__in=guest_ids).values_list("guest", "table__slug")
    return {guest: slug for guest, slug in seats_held if not _is_out(guest, slug)}


def _is_out(guest_id: str, slug: str) -> bool:
    in_hand = Participant.objects.filter(hand__table__slug=slug, hand__ending="")
    return in_hand.filter(guest=guest_id, stand_in=StandIn.OUT).exists()


def check_not_playing_strangers(guest_id: str) -> None:
    """Nobody can keep up with two clocks."""
    if playing_strangers([guest_id]):
        raise AlreadyPlaying


def check_not_banned(table: Table, guest_id: str) -> None:
    """For someone who comes by the room's invitation."""
    bans = Ban.objects.filter(table=table.id, guest=guest_id, may_return=False)
    if table.is_hidden_from(guest_id) and bans.exists():
        raise PutOut


def check_may_look(table: Table, guest_id: str) -> None:
    if not table.is_hidden_from(guest_id):
        return
    if Ban.objects.filter(table=table.id, guest=guest_id).exists():
        raise PutOut
    raise Forbidden(_("Only its members can see this table. To come in, ask for its invitation."))


@service(restarts_clock=True)
def sit(
    *,
    table: Table,
    guest: Guest,
    make_private: bool = False,
    invited: bool = False,
    rules_shown: str | None = None,
) -> Table:
    """Take a free seat. Strangers who have gone give up theirs, except for the host.

    With `rules_shown`, it is taken only under the rules that the guest's page showed.
    """
    if table.player_for(guest.pk):
        raise Refusal(_("You already have a seat at this table."))
    check_not_banned(table, guest.pk)
    if table.policy.strangers and table.stage in WAITING and len(table.people) > 1:
        absent = [person for person in presence.gone(table) if person.guest_id != table.host_id]
        table = seats.remove(table, Happening.WAS_GONE, *absent)
    _check_free_seat(table)
    if rules_shown not in (None, as_form_data(table.rules, table.target)):
        raise OtherRules
    table = seats.add_guest(lifecycle.wait_for_players(table), guest, invited=invited)
    table = seats.replace_departed_host(table)
    return lifecycle.start_if_filled(lifecycle.make_private(table) if make_private else table)


@service(restarts_clock=True)
def seat_computer(*, table: Table, level: str, start: Start | None = None) -> Table:
    """Give every free seat of a new table to the computer, which deals the first hand."""
    for position in table.free_positions:
        table = seats.add_computer(table, position, level)
    return lifecycle.start_if_filled(table, start)


@service()
def watch(*, table: Table, guest: Guest) -> None:
    """Come to a room without a seat. Safe to repeat."""
    if table.member(guest.pk):
        return
    check_not_banned(table, guest.pk)
    check_open(table)
    now = timezone.now()
    if len(table.watchers) >= limits.MOST_WATCHERS:
        absent = Watcher.objects.filter(table=table.id, present_until__lt=now)
        longest_gone = absent.exclude(guest=table.host_id).order_by("present_until").first()
        if longest_gone is None:
            raise TooMany(
                _("This table already has %(count)s watchers.") % {"count": limits.MOST_WATCHERS}
            )
        longest_gone.delete()
    Watcher.objects.create(table_id=table.id, guest=guest, present_until=now + presence.LEASE)


@service(restarts_clock=True)
def stand_up(*, table: Table, guest_id: str) -> Table:
    player = seated(table, guest_id)
    check_between_hands(table)
    leaving = player, *left_after_the_hand(table, besides=guest_id)
    return seats.remove(lifecycle.wait_for_players(table), Happening.STOOD_UP, *leaving)


def left_after_the_hand(table: Table, *, besides: str) -> list[Player]:
    """A stranger who has gone after a hand of two. The waiting room must not call them back."""
    is_pair = table.stage == Stage.BETWEEN_HANDS and not table.has_stand_ins
    return [each for each in presence.gone(table) if each.guest_id != besides] if is_pair else []


def check_between_hands(table: Table) -> None:
    if table.stage == Stage.PLAYING:
        raise Refusal(_("Finish this hand first."))
    check_open(table)
    if not table.policy.hosted:
        raise Refusal(_("The seats and rules of this table cannot change."))


def _check_free_seat(table: Table) -> None:
    check_open(table)
    if table.stage not in WAITING or not table.free_positions:
        raise Refusal(_("Someone else has already taken that seat."))


def join(
    *,
    guest: Guest,
    table: Table,
    make_private: bool = False,
    invited: bool = False,
    rules_shown: str | None = None,
) -> Table:
    """`sit`, and stop telling a stranger of any seat that they had lost."""
    after = sit(
        table=table,
        guest=guest,
        make_private=make_private,
        invited=invited,
        rules_shown=rules_shown,
    )
    if table.policy.strangers:
        seats.dismiss_lost(guest.pk)
    return after


def join_invited(*, guest: Guest, table: Table) -> Table:
    """An open table whose host has gone to send its code turns private, and so has no clock."""
    if table.policy.strangers:
        check_not_playing_strangers(guest.pk)
    is_host_gone = table.policy.strangers and len(table.people) == 1 and bool(presence.gone(table))
    return join(guest=guest, table=table, make_private=is_host_gone, invited=True)


def join_or_watch(*, guest: Guest, table: Table) -> Table:
    """Whoever finds a room full stays to watch."""
    try:
        return join_invited(guest=guest, table=table)
    except Refusal as refusal:
        if not table.policy.friends or isinstance(refusal, Forbidden):
            raise
    return watch(table=table, guest=guest)
