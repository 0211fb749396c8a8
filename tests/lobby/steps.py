"""What a guest does in the lobby, through its pages, and the passing of time."""

import html
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

from django.db import connection
from django.utils import timezone

from games import limits
from games.conquian import HouseRules
from games.tables import joining
from games.tables.models import Seat
from games.tables.reading import load
from lobby.invitations import invitations
from lobby.invitations.invitations import link_to
from lobby.invitations.models import Invitation
from tests.clock import clock
from tests.tables import url


def wait(guest, seconds):
    """Time passes, and this guest stays connected all through it."""
    clock.move(seconds=seconds)
    Seat.objects.filter(guest=guest).update(present_until=timezone.now() + timedelta(minutes=1))


def table_after(response):
    """The table that a response leads to."""
    assert response.status_code == 302, said(response)
    return load(slug=re.fullmatch(r"/t/([\w-]+)/", response.url)[1])


def host(guest, *, listed=False, **choices):
    form = {"hand_size": 10, "level": "easy", **choices}
    return table_after(guest.client.post("/play/anyone/" if listed else "/play/friend/", form))


def find_match(guest, **rules):
    return table_after(guest.client.post("/play/match/", rules))


def enter(guest, typed, **request):
    """Someone with no name would be asked for one first, so they give their alias as it."""
    name = guest.name or guest.alias[: limits.LONGEST_NAME]
    return guest.client.post("/j/", {"code": typed, "name": name}, **request)


def invitation(table):
    """The code and the link's path."""
    found = Invitation.objects.get(table=table.id)
    return found.code, link_to(found)


def room(ana, *friends, players=3, hand_size=8, listed=False, target=0, **rules):
    """A table that these friends have come to by its link, and the link."""
    rules = HouseRules(hand_size, players=players, **rules)
    table = invitations.host(guest=ana, rules=rules, listed=listed, target=target)
    for friend in friends:
        table = joining.join_or_watch(table=table, guest=friend)
    return table, invitation(table)[1]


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
