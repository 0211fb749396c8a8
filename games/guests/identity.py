"""A guest is a random token in a cookie. Nothing is stored until they do something."""

import hashlib
import random
import re
import secrets
from collections.abc import Callable, Mapping
from copy import copy
from datetime import timedelta

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.refusals import Forbidden, LostRace
from games.text import reader

from .models import Browser, ForgottenBrowser, Guest
from .names import draw_alias

COOKIE = "guest"
COOKIE_AGE = timedelta(days=400)  # the most that browsers allow; each visit renews it
SEEN_WITHIN = timedelta(days=1)  # a visit is recorded only this often
TOKEN = re.compile(r"[\w-]{43}", re.ASCII)

Handler = Callable[[HttpRequest], HttpResponse]


def new_token() -> str:
    return secrets.token_urlsafe(32)


def token_in(cookies: Mapping[str, str]) -> str:
    token = cookies.get(COOKIE, "")
    return token if TOKEN.fullmatch(token) else new_token()


def hashed(secret: str) -> str:
    """What is stored of a token or a key. They are random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode()).hexdigest()[:32]


def handle_at(place: str, guest_id: str) -> str:
    """How a form names a guest at one table or tournament. It says nothing of them elsewhere."""
    return hashed(f"{place} {guest_id}")[:12]


def find_guest(token: str) -> Guest:
    """The token's guest, unsaved if they are new."""
    key = hashed(token)
    guest = Guest.objects.filter(pk=key).first() or Guest.objects.filter(browsers=key).first()
    if guest is None:
        redrawn = ForgottenBrowser.objects.filter(pk=key).values_list("alias", flat=True).first()
        return Guest(pk=key, alias=redrawn or draw_alias(random.Random(key)))
    if timezone.now() - guest.seen_at > SEEN_WITHIN:
        Guest.objects.filter(pk=guest.pk).update(seen_at=timezone.now())
    return guest


def guest_of(request: HttpRequest) -> Guest:
    """Who is asking. From here on, the request draws and names cards with their faces."""
    if "guest" not in vars(request):
        if (found := find_guest(request.COOKIES[COOKIE]))._state.adding:
            _tell_if_signed_out(request, found)
        vars(request)["guest"] = found
    guest: Guest = vars(request)["guest"]
    reader.faces.set(guest.faces)
    return guest


def _tell_if_signed_out(request: HttpRequest, guest: Guest) -> None:
    """Until a page has said so, any form was drawn for the former guest, and is refused."""
    untold = ForgottenBrowser.objects.filter(pk=guest.pk, must_be_told=True)
    if not untold.exists():
        return
    said = _("This browser was signed out from another one, so you are a new guest here.")
    is_page = not is_from_script(request)
    if is_page:
        untold.update(must_be_told=False)
    if request.method == "POST":
        raise Forbidden(said)
    if is_page:
        messages.info(request, said)


def is_from_script(request: HttpRequest) -> bool:
    """Browsers name a request's destination only over HTTPS, so our scripts also say so."""
    accept = request.headers.get("Accept", "")
    is_for_page = request.headers.get("Sec-Fetch-Dest", "document") == "document"
    is_marked = accept == "text/plain" or "X-Requested-With" in request.headers
    return is_marked or not (is_for_page or "text/html" in accept)


def stored_guest_of(request: HttpRequest) -> Guest | None:
    """Who is asking, if they have ever done anything. Unlike `guest_of`, this sets no cookie."""
    known = vars(request)
    if "guest" not in known and "reader" not in known:
        known["reader"] = find_guest(token_in(request.COOKIES))
    guest: Guest = known.get("guest") or known["reader"]
    return None if guest._state.adding else guest


def remember(guest: Guest, **choices: object) -> None:
    """Store the guest if they are new, and any choices that they have just made."""
    if guest._state.adding:
        # A copy, so that the guest still counts as new if the transaction is rolled back.
        Guest.objects.bulk_create([copy(guest)], ignore_conflicts=True)  # two tabs may race
    Guest.objects.filter(pk=guest.pk).update(**choices)


def lock_guest(guest: Guest) -> None:
    """Store the guest if they are new, read them again, and keep them so until the commit."""
    remember(guest)
    try:
        guest.refresh_from_db(from_queryset=Guest.objects.select_for_update(no_key=True))
    except Guest.DoesNotExist:
        raise LostRace from None


def guest_middleware(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        request.COOKIES[COOKIE] = token_in(request.COOKIES)
        response = get_response(request)
        # Another site's form arrives without the cookie and fails. It must not replace the token.
        if "guest" in vars(request) and (request.method == "GET" or response.status_code < 400):
            response.set_cookie(
                COOKIE,
                request.COOKIES[COOKIE],
                max_age=COOKIE_AGE,
                secure=request.is_secure(),
                httponly=True,
                samesite="Lax",
            )
        return response

    return middleware


def lock_guests(guests: QuerySet[Guest]) -> list[str]:
    """Returns the ids of those that still exist. Others can still store rows that name them."""
    return list(guests.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True))


def is_signed_in(guest: Guest, token: str) -> bool:
    """Whether a browser still is this guest's, by a link or because the guest began in it."""
    by_link = Browser.objects.filter(pk=hashed(token)).first()
    return guest.pk == (by_link.guest_id if by_link else hashed(token))
