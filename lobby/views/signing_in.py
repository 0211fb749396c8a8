"""Being the same guest in another browser. Only a POST signs in: chat apps fetch links unasked."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from games.guests import sign_in
from games.guests.identity import COOKIE, guest_of
from games.guests.records import hands_played
from games.models import Guest
from games.tables.merging import merge
from games.tables.renaming import refresh_tables
from lobby.links import seat_links
from lobby.links.sharing import shareable


@require_POST
def issue_link(request: HttpRequest) -> HttpResponse:
    """Show a new link. It is not stored, so this page cannot be a redirect to another."""
    key = sign_in.issue(guest=guest_of(request), replaces=request.POST.get("replaces", ""))
    return render(request, "me/link.html", shareable(request, reverse("sign-in", args=[key])))


@require_http_methods(["GET", "HEAD", "POST"])
def use_link(request: HttpRequest, key: str) -> HttpResponse:
    guest, owner = guest_of(request), sign_in.owner_of(key)
    is_owner = guest.pk == owner.pk
    has_own_record = not is_owner and Guest.objects.filter(pk=guest.pk).exists()
    if request.method == "POST" and (not has_own_record or request.POST.get("join") == "yes"):
        merge(guest=guest, into=owner)
        messages.success(request, _("You are now %(name)s here too.") % {"name": owner.alias})
        return redirect("me")
    context = {
        "owner": owner.alias,
        "is_owner": is_owner,
        "own": guest.alias if has_own_record else "",
        "own_hands": hands_played(guest),
    }
    response = render(request, "me/sign_in.html", context)
    # The key is in this page's address. With "no-referrer" the form would fail its CSRF check.
    response["Referrer-Policy"] = "strict-origin"
    return response


@require_POST
def sign_out_others(request: HttpRequest) -> HttpResponse:
    guest = guest_of(request)
    with transaction.atomic():
        sign_in.sign_out_others(guest=guest, token=request.COOKIES[COOKIE])
        refresh_tables(guest)  # the push closes those browsers' sockets
        seat_links.void_all(guest)
    messages.success(request, _("Those browsers are signed out."))
    return redirect("me")
