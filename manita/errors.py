"""Error pages, in the reader's language. None of them needs the database."""

from django.conf import settings
from django.db import Error as DatabaseFault
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from games.refusals import Refusal, TryAgain
from games.runtime import database

from .middleware import Handler


def error_page(request: HttpRequest, status: int, title: str, message: str) -> HttpResponse:
    return render(request, "error.html", {"title": title, "message": message}, status=status)


def bad_request(
    request: HttpRequest, exception: Exception | None, status: int = 400
) -> HttpResponse:
    message = _("The request was too large or made no sense. Nothing has changed.")
    return error_page(request, status, _("We could not read that"), message)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = _("Check the link. A table where nobody played is cleared away after a while.")
    return error_page(request, 404, _("There is no table here"), message)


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


def refuse_large_bodies(get_response: Handler) -> Handler:
    """Answer from the headers alone. The server has already thrown such a body away."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and int(length) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return bad_request(request, None, status=413)
        if "Transfer-Encoding" in request.headers:  # of unknown size, which no form is
            return bad_request(request, None, status=411)
        return get_response(request)

    return middleware


class RefusalMiddleware(MiddlewareMixin):
    """Give a page to whatever a view lets through: a refusal, or a database that is away."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, DatabaseFault):
            database.report(exception)
            exception = TryAgain()
        if isinstance(exception, Refusal):
            return error_page(request, exception.status, _("Not this time"), str(exception))
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # Switching language on the answer to a form asks for the form's URL with a GET.
        if response.status_code == 405 and request.method == "GET":
            return redirect(reverse("home", query=request.GET))
        return response
