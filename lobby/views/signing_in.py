"""Being the same guest in another browser. Only a POST signs in: chat apps fetch links unasked."""

from contextlib import suppress

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from games.guests import sign_in
from games.guests.identity import COOKIE, guest_of
from games.guests.records import hands_played, unfinished_seats
from games.models import Guest
from games.refusals import Refusal
from games.tables import signing_out
from games.tables.merging import merge
from lobby.links.sharing import shareable
from lobby.tournaments.entrants import have_both_entered


@require_http_methods(["GET", "HEAD", "POST"])
def my_link(request: HttpRequest) -> HttpResponse:
    """Show the guest's private link, or offer to make one."""
    guest, token = guest_of(request), request.COOKIES[COOKIE]
    if request.method == "POST":
        with suppress(Refusal):  # a second tap, which is shown the first one's link
            sign_in.issue(guest=guest, token=token, replaces=request.POST.get("replaces", ""))
        return redirect(request.get_full_path())
    latest = sign_in.latest_link(guest)
    context: dict[str, object] = {
        "latest": latest,
        "others_signed_in": sign_in.others_signed_in(guest),
    }
    if key := sign_in.key_made_with(token, latest):
        context |= shareable(request, reverse("sign-in", args=[key]))
    return render(request, "me/link.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def use_link(request: HttpRequest, key: str) -> HttpResponse:
    guest, owner = guest_of(request), sign_in.owner_of(key)
    name, is_owner = owner.name or owner.alias, guest.pk == owner.pk
    has_own_record = not is_owner and Guest.objects.filter(pk=guest.pk).exists()
    if request.method == "POST" and (not has_own_record or request.POST.get("join") == "yes"):
        merge(guest=guest, into=owner)
        messages.success(request, _("You are now %(name)s here too.") % {"name": name})
        return redirect("home" if unfinished_seats(owner).exists() else "me")
    context = {
        "owner": name,
        "is_owner": is_owner,
        "own": (guest.name or guest.alias) if has_own_record else "",
        "both_entered": have_both_entered(guest.pk, owner.pk),
        "own_hands": hands_played(guest),
    }
    response = render(request, "me/sign_in.html", context)
    # The key is in this page's address. With "no-referrer" the form would fail its CSRF check.
    response["Referrer-Policy"] = "strict-origin"
    return response


@require_POST
def sign_out_others(request: HttpRequest) -> HttpResponse:
    signing_out.sign_out_others(guest=guest_of(request), token=request.COOKIES[COOKIE])
    messages.success(request, _("No other browser is signed in now."))
    return redirect("my-link")
