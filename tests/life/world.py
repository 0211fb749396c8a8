"""A few guests and their browsers, and the parts of the server that run by themselves.

Each guest has at most one page open. The world keeps its own account of who is looking, so the
checks need not trust the site's.
"""

from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

from django.db import transaction
from django.test import Client, TestCase

from games.guests.identity import COOKIE, hashed
from games.guests.models import Guest
from games.live import actions
from games.refusals import Refusal
from games.tables import attendance, calls, closing, presence
from games.tables.reading import load
from lobby.strangers import kept_seats
from tests.clock import clock

from .rows import read_tables

ALIASES = ("La Sirena", "El Gallo", "La Luna", "El Sol", "La Rosa")


class Page(NamedTuple):
    table: int | None  # with none, some other page of the site
    is_hidden: bool = False


class Step(NamedTuple):
    """One thing that was done, with all that the checks need to judge it."""

    guest: str | None  # with none, only time passed
    did: str
    table: int | None
    heir: str | None  # who was meant to get the guest's seats
    pages: dict[str, Page]  # as they were just before
    now: datetime
    before: dict
    after: dict
    refusal: Refusal | None

    @property
    def verb(self):
        return self.did.split()[0]

    def was_looking(self, guest_id, table_id):
        return self.pages.get(guest_id) == Page(table_id)


class World:
    def __init__(self, fate, judge):
        self.fate, self.judge = fate, judge
        self.pages = {}  # by the guest's id
        self.silent = {}  # pages that are open, but whose connection has stalled
        self.pushed = {}  # by table, the latest snapshot that a service has sent to the sockets
        self.tables = {}  # their rows, after the latest step
        self.boards = {}  # by table, each guest's board as it was last drawn
        self.old_boards = []
        self.guests_made = 0
        self.guests = [self.new_guest(alias) for alias in ALIASES]

    def new_guest(self, alias):
        self.guests_made += 1
        token = f"{self.guests_made:043}"
        guest = Guest.objects.create(pk=hashed(token), alias=f"{alias} {self.guests_made}")
        guest.client = Client()
        guest.client.cookies[COOKIE] = token
        return guest

    def replace(self, guest):
        """A newcomer takes over the browser of a guest who no longer exists."""
        index = self.guests.index(guest)
        self.guests[index] = self.new_guest(ALIASES[index])

    def hear(self, table_id, message, *, local=None):
        """Stands in for `pubsub.publish`."""
        if message["type"] == "changed" and local:
            self.pushed[table_id] = local

    def snapshot(self, table_id):
        """The table as a server with sockets on it would have it."""
        known, row = self.pushed.get(table_id), self.tables[table_id]
        if known is None or known.changes != row.revision + row.secret_changes:
            self.pushed[table_id] = load(known, pk=table_id)
        return self.pushed[table_id]

    def do(self, guest, did, action, table_id=None, heir=None):
        """Take one step, and have it judged. Returns the action's result, or its refusal."""
        clock.move(milliseconds=10)
        before, refusal = self.tables, None
        with TestCase.captureOnCommitCallbacks(execute=True):
            try:
                result = action()
            except Refusal as error:
                result = refusal = error
        self.tables = read_tables()
        who, heir, pages = guest and guest.pk, heir and heir.pk, dict(self.pages)
        self.judge(Step(who, did, table_id, heir, pages, clock.now(), before, self.tables, refusal))
        return result

    @contextmanager
    def imagined(self):
        """Whatever happens in the block is not judged, and is undone at its end."""
        kept, now, random = dict(vars(self)), clock.now(), self.fate.random.getstate()
        self.pages, self.silent, self.pushed = map(dict, (self.pages, self.silent, self.pushed))
        self.judge = lambda step: None
        try:
            with transaction.atomic():
                yield
                transaction.set_rollback(True)
        finally:
            vars(self).update(kept)
            clock.set(now)
            self.fate.random.setstate(random)

    # Pages

    def is_looking(self, guest, table_id):
        return self.pages.get(guest.pk) == Page(table_id)

    def look(self, guest, table_id):
        """Open a table's page, or return to it."""
        if self.is_looking(guest, table_id):
            return
        if self.pages.get(guest.pk) != Page(table_id, is_hidden=True):
            self.close_page(guest)
        if guest.pk in self.tables[table_id].members:
            table = self.snapshot(table_id)
            self.do(guest, "look", partial(attendance.look, table, guest.pk), table_id)
        self.pages[guest.pk] = Page(table_id)
        self._keep_places([guest.pk])

    def hide_page(self, guest):
        page = self.pages[guest.pk] = self.pages[guest.pk]._replace(is_hidden=True)
        self._look_away(guest, "hide", page)

    def lose_signal(self, guest):
        self.silent[guest.pk] = self.pages.pop(guest.pk)

    def regain_signal(self, guest):
        """The same socket answers again, so the server hears of it only through the heartbeat."""
        self.pages[guest.pk] = self.silent.pop(guest.pk)

    def close_page(self, guest):
        self.silent.pop(guest.pk, None)
        if page := self.pages.pop(guest.pk, None):
            self._look_away(guest, "close", page)

    def browse(self, guest):
        """Go to some other page of the site."""
        self.close_page(guest)
        self.pages[guest.pk] = Page(None)
        self._keep_places([guest.pk])

    def _look_away(self, guest, did, page):
        if page.table and guest.pk in self.tables[page.table].members:
            table, is_open = self.snapshot(page.table), did == "hide"
            away = partial(attendance.look_away, table, guest.pk, is_page_open=is_open)
            self.do(guest, did, away, page.table)

    def send(self, guest, table, form):
        """Send the table's form by socket. The server may be behind, and have an old `table`."""
        if not table.member(guest.pk):  # the socket itself refuses these
            return None
        return self.do(guest, form["do"], partial(actions.perform, table, guest.pk, form), table.id)

    def post(self, guest, did, table_id, path, form=None, **headers):
        """Send one of the lobby's forms, and go to the page that it leads to."""
        response = self.do(
            guest, did, partial(guest.client.post, path, form, headers=headers), table_id
        )
        assert response.status_code < 500
        self.close_page(guest)
        if response.status_code == 204 or response.get("Location", "").startswith("/t/"):
            self.look(guest, table_id)
        else:
            self.browse(guest)

    # Time

    def wait(self, seconds):
        """Let time pass. Open pages go on answering the heartbeat, and deadlines act."""
        self.heartbeat(presence.LEASE + timedelta(seconds=seconds))
        clock.move(seconds=seconds)
        self.heartbeat()
        self.do(None, f"settle-calls after {seconds} s", calls.settle_calls)
        if seconds >= 3600:  # no table closes sooner, and looking for them is slow
            self.do(None, "close-idle", partial(closing.close_idle_tables, 10))

    def heartbeat(self, lease=presence.LEASE):
        """Renew the leases of the open pages, as the server does every few seconds."""
        looking, hidden = [], []
        for table in self.tables.values():
            for seat in table.seats:
                if (page := self.pages.get(seat.guest_id)) and page.table == table.id:
                    (hidden if page.is_hidden else looking).append(seat.id)
            if watching := [w for w in table.watchers if self.pages.get(w) == Page(table.id)]:
                presence.watch(table.id, watching, lease)
        if looking:
            presence.stay(looking, lease)
        if hidden:
            presence.mark_elsewhere(hidden, lease)
        self._keep_places(self.pages, lease)

    def _keep_places(self, guest_ids, lease=presence.LEASE):
        """What `KeptSeatFeed` does for the pages of these guests."""
        away = {
            guest_id
            for table in self.tables.values()
            for guest_id in table.people
            if guest_id in guest_ids and self.pages[guest_id].table != table.id
        }
        for guest_id, held in kept_seats.of_guests(away).items() if away else ():
            here = self.tables.get(self.pages[guest_id].table)
            kept = kept_seats.besides(held, here.slug if here else "")
            presence.mark_elsewhere([place.seat_id for place in kept if place.seat_id], lease)
