"""A table's invitation, as its members see it, and the host's way to replace it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from games.guests.identity import guest_of
from games.models import Status
from games.tables.snapshot import Snapshot
from games.views.table import table_or_404
from lobby.links import invitations
from lobby.links.sharing import shareable
from lobby.models import Invitation

from .opening import may_have_code


def invitation_context(request: HttpRequest, table: Snapshot) -> dict[str, Any]:
    """A waiting room offers its invitation, and a room does so for as long as it is open."""
    is_waiting = table.status == Status.WAITING
    in_use = table.policy.friends and table.status in (Status.PLAYING, Status.OVER)
    if not ((is_waiting or in_use) and table.member(guest_of(request).pk)):
        return {}
    if (invitation := Invitation.objects.filter(table=table.id).first()) is None:
        return {}
    path = invitations.link_to(invitation)
    return {
        **(shareable(request, path) if is_waiting else {"link": request.build_absolute_uri(path)}),
        "code": invitation.code if invitation.expires_at > timezone.now() else None,
        "link_key": invitation.key,
    }


@require_POST
def new_link(request: HttpRequest, address: str) -> HttpResponse:
    invitations.renew(
        table=table_or_404(address),
        guest_id=guest_of(request).pk,
        key=request.POST.get("key", ""),
        with_code=may_have_code(request),
    )
    return redirect(reverse("table", args=[address]) + "?room#invite")
