"""Being one guest in several browsers: a private link signs one in, and any can sign out the rest.

Only a link's hash is stored.
"""

from copy import copy

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.guests import identity
from games.guests.identity import hashed, lock_guest, new_token
from games.guests.models import Browser, ForgottenBrowser, Guest, SignInLink
from games.guests.names import draw_another
from games.links import Retired, private_key
from games.policies import AMONG_FRIENDS
from games.refusals import LostRace, Refusal
from games.tables.models import CLOSED_FOR_GOOD

from .merging import merge
from .naming import refresh_tables, tables_of


def latest_link(guest: Guest) -> SignInLink | None:
    """The guest's newest link. They have several only after two records have been joined."""
    return SignInLink.objects.filter(guest=guest.pk).order_by("pk").last()


def key_made_with(token: str, link: SignInLink | None) -> str | None:
    """The link's key, if the browser with this token made it.

    A key is derived from that token, which is never stored. So its maker can see it again, and a
    copy of the database cannot.
    """
    if link and hashed(key := private_key(token, link.made_at)) == link.key_hash:
        return key
    return None


@transaction.atomic
def issue(*, guest: Guest, replaces: str, token: str = "") -> str:
    """The key of a new link, which voids the guest's others. With a `token`, it can be seen again.

    `replaces` is the id of the link that their page knew of. If they have a newer one it is kept,
    so that a second tap does not void the link that the first one made.
    """
    lock_guest(guest)
    if (latest := latest_link(guest)) and str(latest.pk) != replaces:
        raise Refusal(_("You already have a newer private link."))
    SignInLink.objects.filter(guest=guest.pk).delete()
    link = SignInLink(guest=guest)
    key = private_key(token or new_token(), link.made_at)
    link.key_hash = hashed(key)
    link.save()
    Guest.objects.filter(pk=guest.pk).update(knows_of_link=True)
    return key


def owner_of(key: str) -> Guest:
    link = SignInLink.objects.filter(key_hash=hashed(key.lower())).select_related("guest").first()
    if link is None:
        raise Retired(
            _("That link does not work. It was replaced or forgotten, or part of it is missing.")
        )
    return link.guest


def others_signed_in(guest: Guest) -> int:
    """One browser is known by the guest's own id, and each of the rest by a row."""
    return Browser.objects.filter(guest=guest.pk).count()


def rename_other_browsers(guest: Guest, token: str) -> None:
    """Give each of the browsers that are being signed out a new alias to start again with."""
    browsers = {guest.pk, *Browser.objects.filter(guest=guest.pk).values_list("pk", flat=True)}
    for browser in sorted(browsers - {hashed(token)}):  # in order, since two may ask at once
        fresh = {
            "alias": draw_another(guest.alias),
            "made_at": timezone.now(),
            "must_be_told": True,
        }
        ForgottenBrowser.objects.update_or_create(pk=browser, defaults=fresh)


@transaction.atomic
def sign_out_others(*, guest: Guest, token: str) -> None:
    """Leave the browser with this token as the guest's only one. Safe to repeat.

    A guest's id is the hash of their first browser's token. So if that browser is one of the
    others, the guest moves to this browser's id.
    """
    identity.lock_guests(Guest.objects.filter(pk=guest.pk))
    if not identity.is_signed_in(guest, token):  # one of the others was quicker
        raise LostRace
    if not others_signed_in(guest):
        return
    guest = Guest.objects.get(pk=guest.pk)
    rename_other_browsers(guest, token)
    if guest.pk != hashed(token):
        former, guest = guest, copy(guest)
        guest.pk = hashed(token)
        guest.save(force_insert=True)
        merge(guest=former, into=guest)
    Browser.objects.filter(guest=guest.pk).delete()
    # The others still know the private link, and the address of each room.
    SignInLink.objects.filter(guest=guest.pk).delete()
    issue(guest=guest, token=token, replaces="")
    refresh_tables(guest)  # the push closes their sockets
    tables_of(guest).filter(kind__in=AMONG_FRIENDS).exclude(stage__in=CLOSED_FOR_GOOD).update(
        members_only=True
    )
