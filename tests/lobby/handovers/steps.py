"""Losing a phone, coming back on another, and answering the card that follows."""

import html
import re
from datetime import timedelta

from django.utils import timezone

from games.tables.models import Seat, Watcher
from lobby.tournaments.models import Entrant
from tests.lobby.steps import said
from tests.tables import new_guest


def lose_phone(guest):
    for model in (Seat, Watcher, Entrant):
        model.objects.filter(guest=guest).update(present_until=timezone.now() - timedelta(hours=1))


def come_as(name, link):
    """A new browser opens the invitation, and gives that name."""
    guest = new_guest()
    came = guest.client.post(link, {"name": name})
    assert came.status_code == 302, said(came)
    guest.refresh_from_db()
    return guest


def card_of(guest):
    """The words on the guest's card, which any page of the site shows."""
    found = re.search(r'<div id="handover">(.*?)</form>', guest.client.get("/faq/").text, re.S)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", found[1])).split())


def button(guest, action):
    """The address and the fields of a button on the guest's card."""
    pattern = rf'formaction="([^"]*)" name="do" value="([^"]*)" data-action="{action}"'
    address, do = re.search(pattern, guest.client.get("/faq/").text).groups()
    return address, {"do": do, "next": "/faq/"}


def press(guest, action):
    return guest.client.post(*button(guest, action))
