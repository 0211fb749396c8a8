"""Changing a guest's name, portrait or alias, away from any table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from games.guests.aliases import draw_another
from games.guests.identity import guest_of
from games.tables import renaming
from games.views.changes import say_saved
from games.views.responses import go_back, in_plain_text, wants_page
from lobby.forms.names import NameForm


@require_POST
def rename(request: HttpRequest) -> HttpResponse:
    guest = guest_of(request)
    if not (form := NameForm.of(guest, request.POST)).is_valid():
        return refuse_name(request, form)
    form.save(guest)
    if "draw" not in request.POST:
        return say_saved(request, form, then=go_back(request))
    renaming.rename(guest=guest, alias=draw_another(guest.alias))
    return go_back(request) if wants_page(request) else HttpResponse(status=204)


def refuse_name(request: HttpRequest, form: NameForm) -> HttpResponse:
    if not wants_page(request):
        return in_plain_text(form.why_refused)
    context = {"guest": guest_of(request), "name_form": form, "next": request.POST.get("next", "/")}
    return render(request, "lobby/name_refused.html", context, status=400)
