"""The rules and the FAQ."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.guests.identity import guest_of
from lobby.guides import examples


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    context = {
        "french": guest_of(request).faces == "french",  # the pictures and the words follow these
        "suits": examples.SUITS,
        "melds": examples.MELDS,
        "not_melds": examples.NOT_MELDS,
        "turn": examples.TURN,
        "round": examples.ROUND,
        "takes": examples.TAKES,
    }
    return render(request, "guides/rules.html", context)


@require_safe
def faq(request: HttpRequest) -> HttpResponse:
    return render(request, "guides/faq.html")
