"""A guest's own pages: their record, their name, their private link, and being forgotten.

Only a POST signs a browser in, because chat apps fetch links unasked.
"""

from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games import links
from games.computer.skill import skill_of
from games.days import today
from games.forms import go_back, in_plain_text, wants_page
from games.guests.identity import COOKIE, guest_of, new_token, remember
from games.guests.models import Guest
from games.guests.names import draw_another
from games.guests.preferences import drawn_preferences, say_saved
from games.practice import daily
from games.practice.puzzles import count_solved
from games.refusals import Refusal
from games.tables import events
from games.tables.models import PEOPLE, Participant
from games.tables.opening import unfinished_tables

from . import browsers, merging, naming, progress, results
from .merging import merge
from .naming import NameForm
from .results import hands_played

HANDS_A_PAGE = 15
FRIENDS_A_PAGE = 8
REVIEWED_AT_ONCE = 3  # the latest hands do not wait for the background to reach them


@require_safe
def my_record(request: HttpRequest) -> HttpResponse:
    guest = guest_of(request)
    totals, hands = results.records(guest), _hands(guest, None)
    for row, _opponents in hands["rows"][:REVIEWED_AT_ONCE]:
        skill_of(row)
    judged = progress.judged_hands(guest)
    hands_needed = progress.FEWEST - len(judged)
    context = {
        "guest": guest,
        "chart": progress.chart(progress.over_time(judged)) if hands_needed <= 0 else None,
        "hands_needed": hands_needed,
        "judged": judged,
        "streak": daily.streak_on(guest, today()),
        "solved": count_solved(guest),
        "people": totals[PEOPLE],
        "levels": results.by_level(totals),
        "mistakes": progress.costliest(judged),
        "friends": _friends(guest, None),
        "hands": hands,
        "preferences": drawn_preferences(guest),
    }
    return render(request, "me/page.html", context)


@require_safe
def my_hands(request: HttpRequest) -> HttpResponse:
    hands = _hands(guest_of(request), request.GET.get("page"))
    return render(request, "me/more.html", {"hands": hands})


@require_safe
def my_friends(request: HttpRequest) -> HttpResponse:
    friends = _friends(guest_of(request), request.GET.get("page"))
    return render(request, "me/more.html", {"friends": friends})


def _hands(guest: Guest, number: str | None) -> dict[str, Any]:
    page = Paginator(range(hands_played(guest)), HANDS_A_PAGE).get_page(number)
    # Skipping to a late page reads only the index.
    ids = results.recorded(guest).values("pk")[max(page.start_index() - 1, 0) : page.end_index()]
    on_page = Participant.objects.filter(pk__in=ids).select_related("hand")
    rows = list(on_page.order_by("-ended_at", "-pk"))
    names = results.played_against(guest, [row.hand for row in rows])
    return {"page": page, "rows": [(row, names[row.hand_id]) for row in rows]}


def _friends(guest: Guest, number: str | None) -> dict[str, Any]:
    page = Paginator(results.friends(guest), FRIENDS_A_PAGE).get_page(number)
    return {"page": page, "rows": page.object_list}


@require_POST
def forget_me(request: HttpRequest) -> HttpResponse:
    guest = guest_of(request)
    events.guest_will_leave.send(Guest, guest=guest)
    with transaction.atomic():
        browsers.rename_other_browsers(guest, request.COOKIES[COOKIE])
        merging.forget(guest=guest)
    request.COOKIES[COOKIE] = new_token()  # which the middleware then sets
    messages.success(request, _("Done: we have forgotten you. You are now a new guest."))
    return redirect("me")


@require_POST
def change_name(request: HttpRequest) -> HttpResponse:
    guest = guest_of(request)
    if not (form := NameForm.of(guest, request.POST)).is_valid():
        return refuse_name(request, form)
    form.save(guest)
    if "draw" not in request.POST:
        return say_saved(request, form, then=go_back(request))
    naming.rename(guest=guest, alias=draw_another(guest.alias))
    return go_back(request) if wants_page(request) else HttpResponse(status=204)


def refuse_name(request: HttpRequest, form: NameForm) -> HttpResponse:
    if not wants_page(request):
        return in_plain_text(form.why_refused)
    context = {"guest": guest_of(request), "name_form": form, "next": request.POST.get("next", "/")}
    return render(request, "lobby/name_refused.html", context, status=400)


@require_http_methods(["GET", "HEAD", "POST"])
def my_link(request: HttpRequest) -> HttpResponse:
    """Show the guest's private link, or offer to make one."""
    guest, token = guest_of(request), request.COOKIES[COOKIE]
    if request.method == "POST":
        with suppress(Refusal):  # a second tap, which is shown the first one's link
            browsers.issue(guest=guest, token=token, replaces=request.POST.get("replaces", ""))
        return redirect(request.get_full_path())
    latest = browsers.latest_link(guest)
    context: dict[str, object] = {
        "latest": latest,
        "others_signed_in": browsers.others_signed_in(guest),
    }
    if key := browsers.key_made_with(token, latest):
        context["link"] = links.to_send(request, reverse("sign-in", args=[key]))
    return render(request, "me/link.html", context)


@require_POST
def decline_link(request: HttpRequest) -> HttpResponse:
    remember(guest_of(request), knows_of_link=True)
    return go_back(request)


@require_http_methods(["GET", "HEAD", "POST"])
def use_link(request: HttpRequest, key: str) -> HttpResponse:
    guest, owner = guest_of(request), browsers.owner_of(key)
    name, is_owner = owner.name or owner.alias, guest.pk == owner.pk
    has_own_record = not is_owner and Guest.objects.filter(pk=guest.pk).exists()
    if request.method == "POST" and (not has_own_record or request.POST.get("join") == "yes"):
        merge(guest=guest, into=owner)
        messages.success(request, _("You are now %(name)s here too.") % {"name": name})
        return redirect("home" if unfinished_tables(owner).exists() else "me")
    context = {
        "owner": name,
        "is_owner": is_owner,
        "own": (guest.name or guest.alias) if has_own_record else "",
        "guest_ids": (guest.pk, owner.pk),
        "own_hands": hands_played(guest),
    }
    response = render(request, "me/sign_in.html", context)
    # The key is in this page's address. With "no-referrer" the form would fail its CSRF check.
    response["Referrer-Policy"] = "strict-origin"
    return response


@require_POST
def sign_out_others(request: HttpRequest) -> HttpResponse:
    browsers.sign_out_others(guest=guest_of(request), token=request.COOKIES[COOKIE])
    messages.success(request, _("No other browser is signed in now."))
    return redirect("my-link")
