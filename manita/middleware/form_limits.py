"""Counting each form against the limits on its browser and its IP address."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from games import limits
from games.board import plain
from games.guests.identity import token_in
from games.live.actions import may_deal
from games.refusals import TooMany
from manita.pages.errors import refusal_page

# These forms end something, or carry on with what has begun, so no limit may stand in their way.
NEVER_COUNTED = ("forget", "sign-out-others", "cancel", "accept", "decline", "tournament")
COUNTED_APART = "script-errors"  # a failing script must not use up its reader's forms


class FormLimitsMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        route = request.resolver_match and request.resolver_match.url_name
        if request.method != "POST" or route in (*NEVER_COUNTED, COUNTED_APART):
            return None
        if route == "table" and not may_deal({"do": plain.notation(request.POST.dict())}):
            return None
        try:
            limits.count_form(token_in(request.COOKIES), request.META["REMOTE_ADDR"])
        except TooMany as refusal:
            return refusal_page(request, refusal)
        return None
