"""Dismissing the notice."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from games.forms import go_back

from .notice import COOKIE

DISMISSED_FOR = timedelta(days=30)  # static/js/notice.js sets the same cookie


@csrf_exempt  # a push is the same for every reader, and a forged form could only hide one line
@require_POST
def dismiss(request: HttpRequest, key: str) -> HttpResponse:
    response = go_back(request)
    response.set_cookie(COOKIE, key, max_age=DISMISSED_FOR, samesite="Lax")
    return response
