"""Ways to answer a form."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme


def go_back(request: HttpRequest) -> HttpResponse:
    """To the page of ours that a form names as `next`."""
    target = request.POST.get("next", "")
    ours = target.startswith("/") and url_has_allowed_host_and_scheme(target, allowed_hosts=None)
    return redirect(target if ours else "home")


def wants_page(request: HttpRequest) -> bool:
    """A form that saves itself asks for plain text: nothing, or why it was refused."""
    return request.headers.get("Accept") != "text/plain"


def in_plain_text(why: str, status: int = 400) -> HttpResponse:
    """The refusal of a form that saves itself."""
    return HttpResponse(why, content_type="text/plain; charset=utf-8", status=status)
