"""One of a guest's browsers signs out all the others."""

from copy import copy

from django.db import transaction

from games.guests import sign_in, tallies
from games.guests.identity import hashed
from games.models import CLOSED_FOR_GOOD, Browser, Guest, SignInLink
from games.policies import AMONG_FRIENDS
from games.refusals import LostRace

from .merging import merge
from .renaming import refresh_tables, tables_of


@transaction.atomic
def sign_out_others(*, guest: Guest, token: str) -> None:
    """Leave the browser with this token as the guest's only one. Safe to repeat.

    A guest's id is the hash of their first browser's token. So if that browser is one of the
    others, the guest moves to this browser's id.
    """
    tallies.lock_with_friends(guest.pk)
    if not sign_in.is_signed_in(guest, token):  # one of the others was quicker
        raise LostRace
    if not sign_in.others_signed_in(guest):
        return
    guest = Guest.objects.get(pk=guest.pk)
    sign_in.rename_other_browsers(guest, token)
    if guest.pk != hashed(token):
        former, guest = guest, copy(guest)
        guest.pk = hashed(token)
        guest.save(force_insert=True)
        merge(guest=former, into=guest)
    Browser.objects.filter(guest=guest.pk).delete()
    # The others still know the private link, and the address of each room.
    SignInLink.objects.filter(guest=guest.pk).delete()
    sign_in.issue(guest=guest, token=token, replaces="")
    refresh_tables(guest)  # the push closes their sockets
    tables_of(guest).filter(kind__in=AMONG_FRIENDS).exclude(status__in=CLOSED_FOR_GOOD).update(
        members_only=True
    )
