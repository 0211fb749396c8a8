"""What a guest does in the lobby, through its pages, and the passing of time."""

import html
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier
from urllib.parse import urlsplit

from django.db import connection
from django.utils import timezone

from games.models import Seat
from games.tables.reading import load
from tests.clock import clock
from tests.tables import url


def wait(guest, seconds):
    """Time passes, and this guest stays connected all through it."""
    clock.move(seconds=seconds)
    Seat.objects.filter(guest=guest).update(present_until=timezone.now() + timedelta(minutes=1))


def table_after(response):
    """The table that a response leads to."""
    assert response.status_code == 302, said(response)
    return load(address=re.fullmatch(r"/t/([\w-]+)/", response.url)[1])


def host(guest, *, listed=False, **choices):
    form = {"hand_size": 10, "level": "easy", **choices}
    return table_after(guest.client.post("/play/anyone/" if listed else "/play/friend/", form))


def find_match(guest):
    return table_after(guest.client.post("/play/match/"))


def enter(guest, typed, **request):
    return guest.client.post("/j/", {"code": typed}, **request)


def invitation(guest, table):
    """The code and the link's path, as the host's waiting page shows them."""
    page = guest.client.get(url(table))
    link = urlsplit(attribute(page, "data-invite"))
    return attribute(page, "data-code"), f"{link.path}?{link.query}"


def room(ana, *friends, players=3, **choices):
    """A table that these friends have come to by its link, and the link."""
    table = host(ana, **{"players": players, "hand_size": 8, **choices})
    link = invitation(ana, table)[1]
    for friend in friends:
        friend.client.post(link)
    return load(pk=table.id), link


def look(guest, table):
    """The table's page, which counts as looking at it."""
    return guest.client.get(url(table))


def offered(response):
    """The `do` of every button on a page."""
    return set(re.findall(r'name="do" value="([^"]*)"', response.text))


def attribute(response, name):
    found = re.search(rf'\b{name}="([^"]*)"', response.text)
    return found and html.unescape(found[1])


def said(response):
    """A page's words, without its markup."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def seated(table):
    """Each seat's guest or level, as the table now stands."""
    return [player.guest_id or player.level for player in load(pk=table.id).players]


def at_once(*actions):
    """Run each in a thread and a connection of its own, all from the same instant."""
    start = Barrier(len(actions))

    def run(action):
        start.wait()
        try:
            return action()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))
