"""The rules and the FAQ. Reading them makes nobody a guest."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.guests.identity import stored_guest_of
from games.models import Faces
from games.text import reader
from lobby.guides import examples


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    guest = stored_guest_of(request)
    reader.faces.set(faces := guest.faces if guest else Faces.SPANISH)
    context = {
        "french": faces == Faces.FRENCH,  # the pictures and the words follow these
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
    return render(request, "guides/faq.html", {"questions": []})
