"""Who is in charge of a table between hands, and what they decide: seats, rules and the deal."""

from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.conquian import HouseRules
from games.guests.models import Guest
from games.refusals import NotHost, Refusal, Stale

from . import heirs, lifecycle, presence, seats
from .clock import AWAY
from .joining import check_between_hands, left_after_the_hand
from .models import WAITING, Happening, Stage
from .presence import Attention, Presence, is_here
from .reading import read
from .service import service, update
from .table import Player, Table

PATIENCE = timedelta(minutes=10)  # for a host who is sending the link, or who does nothing


def in_charge(table: Table, stays: Presence, now: datetime) -> tuple[str | None, ...]:
    """The host, and while the host is not looking the next member who is.

    A new table waits a while for its host. Where nothing has happened for that long, anyone who is
    looking may take charge, and keeps it until the next deal.
    """
    if not table.policy.hosted or table.stage not in (*WAITING, Stage.BETWEEN_HANDS):
        return ()
    host = table.member(table.host_id or "")
    hosts, stay = ((host.guest_id,), presence.stay_of(host, stays)) if host else ((), None)
    if table.hand is None and stay and stay.until <= now < stay.until + PATIENCE:
        return *hosts, *_have_taken_charge(table)
    first = getattr(host, "position", 0)
    people = sorted(table.people, key=lambda person: person.position < first)
    members = (host, *people, *table.watchers)
    looking = [each.guest_id for each in members if each and is_here(each, stays, now)]
    if now >= table.active_at + PATIENCE:
        return *hosts, *looking
    return *hosts, *looking[:1], *_have_taken_charge(table)


def _have_taken_charge(table: Table) -> list[str | None]:
    hand = table.hand.number if table.hand else 0
    taken = (n for n in table.notes if n.what is Happening.TOOK_CHARGE and n.turn.hand == hand)
    return [note.who.guest_id for note in taken if table.member(note.who.guest_id or "")]


def has_left(player: Player, stays: Presence, now: datetime) -> bool:
    """Whether they have been away for so long that someone other than the host may unseat them."""
    is_gone = presence.attention(player, stays, now) is Attention.GONE
    stay = presence.stay_of(player, stays)
    return stay is None or now >= stay.until + (AWAY if is_gone else PATIENCE)


@service()
def open_seats(*, table: Table, guest_id: str) -> Table:
    """Go back to the waiting room."""
    left = left_after_the_hand(table, besides=guest_id)
    return seats.remove(_arrange(table, guest_id), Happening.STOOD_UP, *left)


@service()
def change_seat(*, table: Table, guest_id: str, position: int, seat_id: int, level: str) -> Table:
    """Give a seat to the computer, or with no level free it.

    `seat_id` is the seat that the host saw there, or 0, so that whoever has just sat down stays.
    """
    table = _arrange(table, guest_id)
    player = table.player_in(position)
    if position >= table.rules.players or (player.seat_id if player else 0) != seat_id:
        raise Stale
    if player:
        is_another_person = player.guest_id not in (None, guest_id)
        is_kept = not has_left(player, presence.at(table), timezone.now())
        if is_another_person and is_kept and guest_id != table.host_id:
            raise Refusal(_("Only the host can free the seat of someone who may be right back."))
        why = Happening.UNSEATED if is_another_person else Happening.STOOD_UP
        table = seats.remove(table, why, player)
    return lifecycle.start_if_filled(seats.add_computer(table, position, level)) if level else table


def level_at(table: Table, guest: Guest) -> str:
    """The computer's level here. Until it has a seat, that is the one that the guest last chose."""
    return next((player.level for player in table.players if player.level), guest.level)


def may_change_rules(table: Table, guest_id: str) -> bool:
    """A stranger sat down for these rules, and is never dealt any others."""
    uninvited = (person for person in table.people if not person.invited)
    return not table.policy.strangers or all(each.guest_id == guest_id for each in uninvited)


@service()
def change_rules(
    *,
    table: Table,
    guest_id: str,
    rules: HouseRules,
    target: int,
    level: str = "",
    still_choosing: bool = False,
) -> Table:
    """With fewer seats, the computer gives up its own. With a `level`, it plays the rest at that.

    A host `still_choosing` starts no hand.
    """
    table = _arrange(table, guest_id)
    if (rules, target) != (table.rules, table.target) and not may_change_rules(table, guest_id):
        raise Refusal(_("Someone has sat down to play by these rules, so they cannot change now."))
    if len(table.people) > rules.players:
        raise Refusal(
            _("%(count)s people are seated. Free a seat first.") % {"count": len(table.people)}
        )
    people_first = sorted(table.players, key=lambda player: player.guest_id is None)
    table = seats.remove(table, Happening.UNSEATED, *people_first[rules.players :])
    table = seats.resize(update(table, target=target), rules)
    for player in table.players:
        if level and player.level not in ("", level):
            table = seats.remove(table, Happening.UNSEATED, player)
            table = seats.add_computer(table, player.position, level)
    return table if still_choosing else lifecycle.start_if_filled(table)


@service()
def deal(*, table: Table, guest_id: str, keeping_score: bool = False) -> Table:
    """Deal to all who are seated. A friend who is not looking gets a stand-in.

    `keeping_score` says that the button gave no warning, and so must not start the score again.
    """
    if table.stage == Stage.CALLING and table.member(guest_id):
        return table  # a second tap
    table, stays, now = _arrange(table, guest_id), presence.at(table), timezone.now()
    away = [p for p in table.people if p.guest_id != guest_id and not is_here(p, stays, now)]
    if len(table.players) < 2 or len(away) == len(table.people):
        raise Refusal(_("A hand needs two players, and at least one person who is here."))
    if keeping_score and not table.keeps_score:
        raise Stale
    if table.policy.strangers:
        return lifecycle.deal_or_call(table)
    return lifecycle.deal(table, away=[person.seat_id for person in away])


@service()
def hand_over(
    *,
    table: Table,
    former: str,
    heir: str,
    seat: bool = True,
    score: bool = False,
    news: Happening | None = None,
) -> None:
    """Give one guest's `seat` or `score` to another, who then gives up any seat of their own.

    The caller has checked that this is allowed, and holds the locks of both guests.
    """
    if seat and table.has_claim_to_a_seat(former):
        if (own := table.player_for(heir)) and own.heir_id != former:
            if table.stage == Stage.PLAYING:
                raise Refusal(_("Both are playing this hand. Try again when it is over."))
            table = seats.remove(lifecycle.wait_for_players(table), Happening.STOOD_UP, own)
        heirs.bequeath(table, former, heir)
    if score and table.stage != Stage.PLAYING:  # otherwise it goes with the seat
        heirs.pass_on_score(table, former, heir)
    if news:
        seats.note(table, news, table.member(former if news is Happening.HANDED_OVER else heir))


def _arrange(table: Table, guest_id: str) -> Table:
    """Check that the guest is in charge, and take the table to its waiting room."""
    check_between_hands(table)
    if guest_id not in in_charge(table, presence.at(table), timezone.now()):
        raise NotHost
    if guest_id not in (table.host_id, *_have_taken_charge(table)):
        table = seats.note(table, Happening.TOOK_CHARGE, table.member(guest_id))
    table = update(lifecycle.wait_for_players(table), active_at=timezone.now())
    return read(table, pk=table.id)
