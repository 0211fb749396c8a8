"""A script's request that arrives without its cookies, as some versions of Safari send it.

Its browser still has them. Answering with new ones would replace them, and lose the guest for good.
"""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from games.guests.identity import COOKIE, Handler, is_from_script


def give_scripts_no_identity(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if COOKIE in request.COOKIES or not is_from_script(request):
            return get_response(request)
        if request.method in ("GET", "HEAD") or request.path == reverse("script-errors"):
            response = get_response(request)
            response.cookies.clear()
            # A page drawn for a new guest must not be taken for the reader's own.
            if not ("guest" in vars(request) and "X-Requested-With" in request.headers):
                return response
        why = _("Not saved: your browser did not say who you are. Reload the page and try again.")
        return HttpResponse(why, content_type="text/plain; charset=utf-8", status=403)

    return middleware
