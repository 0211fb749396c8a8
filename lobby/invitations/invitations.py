"""Issuing invitations, and finding the table or the tournament that one opens."""

import secrets
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from typing import TYPE_CHECKING

from django.db import IntegrityError, transaction
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from games import limits, links
from games.conquian import HouseRules
from games.guests.identity import guest_of
from games.guests.models import Guest
from games.policies import Kind
from games.refusals import Refusal, TooMany
from games.rooms import members
from games.rooms.members import is_member
from games.tables import lifecycle
from games.tables.models import TableRow
from games.tables.opening import check_may_host
from games.tables.reading import read
from games.tables.service import lock_tables
from games.tables.table import Table

from .codes import LENGTH, every_code
from .models import Invitation, WrongGuess

if TYPE_CHECKING:
    from lobby.tournaments.models import Tournament

LIFETIME = timedelta(hours=24)  # of a code, which can be guessed
REST = timedelta(days=7)  # from when a code expires until another table may be given it
SITE = "site"  # the guesser under which all are counted


@transaction.atomic
def host(
    *, guest: Guest, rules: HouseRules, listed: bool, with_code: bool = True, target: int = 0
) -> Table:
    check_may_host(guest, kind := Kind.LISTED if listed else Kind.PRIVATE)
    table = lifecycle.open_table(guest, kind, rules, target)
    issue(table_id=table.id, with_code=with_code)
    return table


class NoSuchCode(Refusal):
    status = 404


def issue(*, lasting: timedelta = LIFETIME, with_code: bool = True, **to: object) -> None:
    invitation = Invitation.objects.create(expires_at=timezone.now() + lasting, **to)
    if with_code:
        prolong(invitation.pk, lasting)


@transaction.atomic
def renew(*, table: Table, guest_id: str, key: str, with_code: bool = True) -> None:
    """Replace a room's link and code. `key` is the link that the host saw, so it is done once."""
    lock_tables(TableRow.objects.filter(pk=table.id))
    members.check_host(table := read(table, pk=table.id), guest_id)
    current = Invitation.objects.filter(table=table.id)
    if current.exclude(key=key).exists():
        return
    current.update(table=None, former_table=table.id, expires_at=timezone.now())
    issue(table_id=table.id, with_code=with_code)
    members.lift_all(table=table, guest_id=guest_id)


def prolong(invitation_id: int, lasting: timedelta) -> None:
    """Make its code last that long from now. If it has none, it gets one that is free."""
    invitation = Invitation.objects.filter(pk=invitation_id)
    invitation.update(expires_at=timezone.now() + lasting)
    for _attempt in range(5):  # another host may draw the same code in the same instant
        draw = secrets.SystemRandom().sample(every_code(), 200)
        taken = set(Invitation.objects.filter(code__in=draw).values_list("code", flat=True))
        free = next((code for code in draw if code not in taken), None)
        with suppress(IntegrityError), transaction.atomic():
            invitation.filter(code=None).update(code=free)
            return


def link_to(invitation: Invitation) -> str:
    return links.Link(links.INVITATION, invitation.code or links.NO_CODE, invitation.key).path


def offer(request: HttpRequest, invitation: Invitation) -> dict[str, str | None]:
    """What a page needs to offer the invitation to its reader's friends."""
    return {
        "link": links.to_send(request, link_to(invitation)),
        "code": invitation.code if invitation.expires_at > timezone.now() else None,
        "key": invitation.key,
    }


def find(request: HttpRequest, code: str, key: str) -> Invitation:
    """The invitation that a typed code or a shared link names. It may have expired."""
    if len(key) < links.KEY_LENGTH:
        return _by_code(code, guest_of(request).pk, request.META["REMOTE_ADDR"])
    # A whole key is too long to guess, so it works even after too many wrong codes.
    if (invitation := Invitation.objects.filter(key=key).first()) is None:
        raise _expired()
    return invitation


def follow(invitation: Invitation, key: str, guest_id: str) -> "Table | Tournament":
    """What an invitation leads to, whatever its stage.

    A room's link outlasts its code, so that it can be pinned in a chat, and so does a tournament's,
    which then leads to the result. A table's members can go on using either.
    """
    if invitation.former_table_id and is_member(invitation.former_table_id, guest_id):
        return read(pk=invitation.former_table_id)
    table = read(pk=invitation.table_id) if invitation.table_id else None
    is_pinned = key == invitation.key and (table is None or table.policy.friends)
    is_known = table is not None and table.member(guest_id)
    is_valid = invitation.expires_at > timezone.now() or is_pinned or is_known
    if is_valid and invitation.key.startswith(key) and (place := table or invitation.tournament):
        return place
    raise _expired()


def _expired() -> links.Retired:
    return links.Retired(_("That invitation has expired. Ask your friend for a new one."))


def _by_code(code: str, guest_id: str, ip: str) -> Invitation:
    if len(code) != LENGTH or not (code.isascii() and code.isalpha()):
        raise NoSuchCode(_("A code has four letters. Check it and try again."))
    network = network_of(ip)
    recent = WrongGuess.objects.filter(made_at__gt=timezone.now() - limits.WRONG_CODES_COUNT_FOR)
    counted = recent.filter(guesser__in=(guest_id, network, SITE)).values_list("guesser")
    wrong = Counter(dict(counted.annotate(Count("pk"))))
    if wrong[guest_id] >= limits.WRONG_CODES_A_GUEST:
        raise TooMany(_("Too many wrong codes. Wait ten minutes, or ask your friend for the link."))
    if wrong[network] < limits.WRONG_CODES_AN_IP and wrong[SITE] < limits.WRONG_CODES_A_SITE:
        why = _("No table has that code. Check the letters and try again.")
        return _look_up(Invitation.objects.all(), code, why, (guest_id, network, SITE))
    # A club shares one IP, and its slips of the finger add up. Past the limits, only the codes of
    # tournaments that are already known there are looked up.
    is_here = Q(tournament__network=network) | Q(tournament__entrants__network=network)
    here = Invitation.objects.filter(is_here, tournament__ended_at=None)
    if wrong[network] < limits.WRONG_CODES_A_CLUB and here.exists():
        why = _(
            "That is not the tournament's code. Check the letters and try again. "
            "For anything else, use its link."
        )
        return _look_up(here, code, why, (guest_id, network))
    raise TooMany(
        _("Too many wrong codes have come from your network. Use the link, or wait ten minutes.")
        if wrong[network] >= limits.WRONG_CODES_AN_IP
        else _("Someone is guessing codes, so they are off for a while. The link still works.")
    )


def _look_up(
    among: QuerySet[Invitation], code: str, why_not: str, guessers: Iterable[str]
) -> Invitation:
    if invitation := among.filter(code=code).first():
        return invitation
    WrongGuess.objects.bulk_create(WrongGuess(guesser=guesser) for guesser in guessers)
    raise NoSuchCode(why_not)


def network_of(ip: str) -> str:
    """What is stored in place of an IP address."""
    return salted_hmac("guesser", ip, algorithm="sha256").hexdigest()
