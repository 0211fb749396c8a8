"""Issuing codes, and finding the table that one opens."""

import secrets
from contextlib import suppress
from datetime import timedelta
from functools import partial

from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.locks import lock_tables
from games.models import Table
from games.refusals import Refusal, TooMany
from games.rooms.members import is_member
from games.tables import bans
from games.tables.reading import read
from games.tables.snapshot import Snapshot
from lobby.models import Invitation, WrongGuess

from .codes import KEY_LENGTH, LENGTH, every_code

LIFETIME = timedelta(hours=24)  # of a code, which can be guessed
REST = timedelta(days=7)  # from when a code expires until another table may be given it
NO_CODE = "LINK"  # stands in a link for the code of a table that was given none

GUESS_WINDOW = timedelta(minutes=10)
GUESSES_A_GUEST = 10
GUESSES_AN_IP = 40


class NoSuchCode(Refusal):
    status = 404


class Expired(Refusal):
    status = 410


def invite(table: Snapshot, *, with_code: bool = True) -> Invitation:
    expires_at = timezone.now() + LIFETIME
    create = partial(
        Invitation.objects.create, table_id=table.id, expires_at=expires_at, language=get_language()
    )
    if with_code:
        for _attempt in range(5):  # another host may draw the same code in the same instant
            with suppress(IntegrityError), transaction.atomic():
                return create(code=_free_code())
    return create(code=None)


@transaction.atomic
def renew(*, table: Snapshot, guest_id: str, key: str, with_code: bool = True) -> None:
    """Replace a room's link and code. `key` is the link that the host saw, so it is done once."""
    lock_tables(Table.objects.filter(pk=table.id))
    bans.check_host(table := read(table, pk=table.id), guest_id)
    current = Invitation.objects.filter(table=table.id)
    if current.exclude(key=key).exists():
        return
    current.update(table=None, former_table=table.id, expires_at=timezone.now())
    invite(table, with_code=with_code)
    bans.lift_all(table=table, guest_id=guest_id)


def _free_code() -> str | None:
    draw = secrets.SystemRandom().sample(every_code(), 200)
    taken = set(Invitation.objects.filter(code__in=draw).values_list("code", flat=True))
    return next((code for code in draw if code not in taken), None)


def link_to(invitation: Invitation) -> str:
    return f"{reverse('invitation', args=[invitation.code or NO_CODE])}?k={invitation.key}"


def invited_table(*, code: str, key: str, guest_id: str, ip: str) -> Snapshot:
    """The table that a typed code or a shared link invites to, whatever its stage."""
    if len(key) >= KEY_LENGTH:  # too long to guess, so it works even for someone who is throttled
        invitation = Invitation.objects.filter(key=key).first() if key.isprintable() else None
        if invitation is None or invitation.code not in (code, None):
            raise _expired()
    else:
        invitation = _by_code(code, guest_id, ip)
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
    limits = {
        guest_id: GUESSES_A_GUEST,
        salted_hmac("guesser", ip, algorithm="sha256").hexdigest(): GUESSES_AN_IP,
    }
    recent = WrongGuess.objects.filter(made_at__gt=timezone.now() - GUESS_WINDOW)
    if any(recent.filter(guesser=guesser).count() >= most for guesser, most in limits.items()):
        raise TooMany(_("Too many wrong codes. Wait ten minutes, or ask your friend for the link."))
    invitation = Invitation.objects.filter(code=code).first()
    if invitation is None:
        WrongGuess.objects.bulk_create(WrongGuess(guesser=guesser) for guesser in limits)
        raise NoSuchCode(_("No table has that code. Check the letters and try again."))
    return invitation
