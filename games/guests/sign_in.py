"""A private link that signs another browser in as the same guest. Only its hash is stored."""

import secrets

from django.db import transaction
from django.utils.translation import gettext as _

from games.models import Browser, Guest, SignInLink
from games.refusals import Refusal

from .identity import hashed, lock_guest


class UnknownLink(Refusal):
    status = 410


def latest_link(guest: Guest) -> SignInLink | None:
    """The guest's newest link. They have several only after two records have been joined."""
    return SignInLink.objects.filter(guest=guest.pk).order_by("pk").last()


@transaction.atomic
def issue(*, guest: Guest, replaces: str) -> str:
    """The key of a new link, which voids the guest's others.

    `replaces` is the id of the link that their page knew of. Without it, reloading the page that
    shows a new link would void the one that they have just put away.
    """
    lock_guest(guest)
    if (latest := latest_link(guest)) and str(latest.pk) != replaces:
        raise Refusal(
            _("Your link is shown only once, and it still works. To replace it, go to your record.")
        )
    key = secrets.token_hex(16)  # chat apps cut a final - or _ off a link
    SignInLink.objects.filter(guest=guest.pk).delete()
    SignInLink.objects.create(guest=guest, key_hash=hashed(key))
    return key


def owner_of(key: str) -> Guest:
    link = SignInLink.objects.filter(key_hash=hashed(key.lower())).select_related("guest").first()
    if link is None:
        raise UnknownLink(
            _("That link does not work. It was replaced or forgotten, or part of it is missing.")
        )
    return link.guest


@transaction.atomic
def sign_out_others(*, guest: Guest, token: str) -> None:
    """Sign out the browsers that came by a link. The one that began the record cannot be."""
    lock_guest(guest)
    Browser.objects.filter(guest=guest.pk).exclude(pk=hashed(token)).delete()


def is_signed_in(guest: Guest, token: str) -> bool:
    """Whether a browser still is this guest's, by a link or because the guest began in it."""
    by_link = Browser.objects.filter(pk=hashed(token)).first()
    return guest.pk == (by_link.guest_id if by_link else hashed(token))


def others_signed_in(guest: Guest, token: str) -> int:
    return Browser.objects.filter(guest=guest.pk).exclude(pk=hashed(token)).count()
