"""Error pages, in the reader's language. Each can be drawn while the database is away."""

from django.conf import settings
from django.db import Error as DatabaseFault
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from games import links
from games.forms import in_plain_text, wants_page
from games.refusals import LostRace, Refusal
from games.runtime import database
from games.tables.models import TableRow


def error_page(request: HttpRequest, status: int, title: str, message: str) -> HttpResponse:
    # Knowing the reader needs the database, which a bad request or a failing site should not touch.
    context = {"title": title, "message": message, "for_anyone": not 403 <= status <= 410}
    return render(request, "error.html", context, status=status)


def refusal_page(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if not wants_page(request):
        return in_plain_text(str(refusal), refusal.status)
    return error_page(request, refusal.status, _("Not this time"), str(refusal))


def bad_request(
    request: HttpRequest, exception: Exception | None, status: int = 400
) -> HttpResponse:
    message = _("The request was too large or made no sense. Nothing has changed.")
    return error_page(request, status, _("We could not read that"), message)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    match request.resolver_match and links.kind_of(request.path):
        case links.TABLE:
            title = _("There is no table here")
            message = _(
                "Check the link. A table that closed before its first hand is cleared away."
            )
        case links.REPLAY:
            title = _("There is no replay here")
            message = _("Check the link. A hand can be replayed once it has ended.")
        case links.MATCH:
            title = _("There is no match here")
            message = _("Check the link, or ask for it again.")
        case links.TOURNAMENT:
            title = _("There is no tournament here")
            message = _("Check the link. A tournament that was cancelled is cleared away.")
        case _:
            title = _("There is no such page")
            message = _("Check the link, or start from the home page.")
    return error_page(request, 404, title, message)


def incomplete_link(request: HttpRequest) -> HttpResponse:
    message = _("Its end is missing. Copy the whole link, or ask for it again.")
    return error_page(request, 404, _("That link is incomplete"), message)


def server_error(request: HttpRequest) -> HttpResponse:
    message = _("Something went wrong on our side. Your hands are safe: try again in a moment.")
    return error_page(request, 500, _("We dropped the cards"), message)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if settings.CSRF_COOKIE_NAME in request.COOKIES:
        message = _("Nothing has changed. Go back, reload the page and try again.")
        return error_page(request, 400, _("That page was out of date"), message)
    message = _(
        "There are no accounts here, so a cookie is how we know which seat is yours. "
        "Allow cookies for this site and try again."
    )
    return error_page(request, 400, _("Manita needs cookies"), message)


class RefusalMiddleware(MiddlewareMixin):
    """Give a page to whatever a view lets through: a refusal, or a database that is away."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, DatabaseFault):
            database.report(exception)
            exception = database.refusal_for(exception)
        elif isinstance(exception, TableRow.DoesNotExist):  # it was deleted during the request
            exception = LostRace()
        return refusal_page(request, exception) if isinstance(exception, Refusal) else None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # Switching language on the answer to a form asks for the form's URL with a GET.
        if response.status_code == 405 and request.method == "GET":
            return redirect(reverse("home", query=request.GET))
        return response
