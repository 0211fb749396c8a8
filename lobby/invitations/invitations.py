"""Issuing invitations, and finding the table or the tournament that one opens."""

import secrets
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import TYPE_CHECKING

from django.db import IntegrityError, transaction
from django.db.models import Count, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games import limits
from games.conquian import HouseRules
from games.guests.models import Guest
from games.policies import Kind
from games.refusals import Refusal, TooMany
from games.rooms import members
from games.rooms.members import is_member
from games.tables.models import TableRow
from games.tables.opening import check_may_host, open_for
from games.tables.reading import read
from games.tables.service import lock_tables
from games.tables.table import Table

from .codes import KEY_LENGTH, LENGTH, every_code
from .models import Invitation, WrongGuess

if TYPE_CHECKING:
    from lobby.tournaments.models import Tournament

LIFETIME = timedelta(hours=24)  # of a code, which can be guessed
REST = timedelta(days=7)  # from when a code expires until another table may be given it
NO_CODE = "LINK"  # stands in a link for the code of a table that was given none
SITE = "site"  # the guesser under which all are counted


@transaction.atomic
def host(
    *, guest: Guest, rules: HouseRules, listed: bool, with_code: bool = True, target: int = 0
) -> Table:
    check_may_host(guest, kind := Kind.LISTED if listed else Kind.PRIVATE)
    table = open_for(guest, kind, rules, target)
    invite(table, with_code=with_code)
    return table


class NoSuchCode(Refusal):
    status = 404


class Expired(Refusal):
    status = 410


def invite(table: Table, *, with_code: bool = True) -> Invitation:
    return issue(table_id=table.id, with_code=with_code)


def issue(*, lasting: timedelta = LIFETIME, with_code: bool = True, **to: object) -> Invitation:
    expires_at = timezone.now() + lasting
    create = partial(
        Invitation.objects.create, expires_at=expires_at, language=get_language(), **to
    )
    if with_code:
        for _attempt in range(5):  # another host may draw the same code in the same instant
            with suppress(IntegrityError), transaction.atomic():
                return create(code=_free_code())
    return create(code=None)


@transaction.atomic
def renew(*, table: Table, guest_id: str, key: str, with_code: bool = True) -> None:
    """Replace a room's link and code. `key` is the link that the host saw, so it is done once."""
    lock_tables(TableRow.objects.filter(pk=table.id))
    members.check_host(table := read(table, pk=table.id), guest_id)
    current = Invitation.objects.filter(table=table.id)
    if current.exclude(key=key).exists():
        return
    current.update(table=None, former_table=table.id, expires_at=timezone.now())
    invite(table, with_code=with_code)
    members.lift_all(table=table, guest_id=guest_id)


def prolong(invitation_id: int, lasting: timedelta) -> None:
    """Make its code last that long from now. If it has lost its code, it gets another."""
    invitation = Invitation.objects.filter(pk=invitation_id)
    invitation.update(expires_at=timezone.now() + lasting)
    invitation.filter(code=None).update(code=_free_code())


def _free_code() -> str | None:
    draw = secrets.SystemRandom().sample(every_code(), 200)
    taken = set(Invitation.objects.filter(code__in=draw).values_list("code", flat=True))
    return next((code for code in draw if code not in taken), None)


def link_to(invitation: Invitation) -> str:
    return f"{reverse('invitation', args=[invitation.code or NO_CODE])}?k={invitation.key}"


def find(*, code: str, key: str, guest_id: str, ip: str) -> Invitation:
    """The invitation that a typed code or a shared link names. It may have expired."""
    if len(key) < KEY_LENGTH:
        return _by_code(code, guest_id, ip)
    # A whole key is too long to guess, so it works even for someone who is throttled.
    if (invitation := Invitation.objects.filter(key=key).first()) is None:
        raise _expired()
    return invitation


def tournament_behind(invitation: Invitation, key: str) -> "Tournament":
    """Its code ends with the tournament. Its link then leads to the result."""
    is_valid = key == invitation.key or invitation.expires_at > timezone.now()
    if invitation.tournament is None or not (is_valid and invitation.key.startswith(key)):
        raise _expired()
    return invitation.tournament


def table_behind(invitation: Invitation, key: str, guest_id: str) -> Table:
    """The table that an invitation leads to, whatever its stage."""
    if invitation.former_table_id and is_member(invitation.former_table_id, guest_id):
        return read(pk=invitation.former_table_id)
    if invitation.table_id is None or not invitation.key.startswith(key):
        raise _expired()
    table = read(pk=invitation.table_id)
    # A room's link outlasts its code, so that it can be pinned in a chat. Members can use either.
    is_pinned = key == invitation.key and table.policy.friends
    if invitation.expires_at <= timezone.now() and not (is_pinned or table.member(guest_id)):
        raise _expired()
    return table


def _expired() -> Expired:
    return Expired(_("That invitation has expired. Ask your friend for a new one."))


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
