"""An organiser and some entrants, who use a tournament through its pages."""

import csv
import html
import io
import re

from django.utils import timezone

from games.live.actions import perform
from games.tables.presence import PAGE_LEASE
from games.tables.reading import load
from lobby.invitations.invitations import link_to
from lobby.invitations.models import Invitation
from lobby.tournaments import entrants, rounds
from lobby.tournaments.models import Tournament
from tests.clock import clock
from tests.games.conquian.positions import RECORDED
from tests.lobby.steps import attribute, said
from tests.tables import fields, new_guest, play, restack

NAMES = ["Ana", "Beto", "Caro", "Don Chema", "Eva", "Félix", "Güera", "Toño Ibáñez"]
WON = RECORDED[0]


class Club:
    def __init__(self, count=4, organiser=None, **form):
        self.organiser = organiser or new_guest()
        opened = self.organiser.client.post("/tournaments/", form)
        assert opened.status_code == 302, said(opened)
        self.follow(opened.url)
        self.people = []
        for number in range(count):
            guest = new_guest(name=NAMES[number] if number < len(NAMES) else f"Socio {number}")
            entrants.enter(self.id, guest)
            self.people.append(guest)

    def follow(self, path):
        found = Invitation.objects.get(tournament__slug=path.split("/")[2])
        self.path, self.id = path, found.tournament_id
        self.link, self.code = link_to(found), found.code

    def enter(self, name, guest=None):
        guest = guest or new_guest()
        entered = guest.client.post(self.link, {"name": name})
        assert entered.status_code == 302, said(entered)
        guest.refresh_from_db()
        self.people.append(guest)
        return guest

    @property
    def row(self):
        return Tournament.objects.get(pk=self.id)

    def do(self, do, guest=None, **more):
        return (guest or self.organiser).client.post(self.path, {"do": do, **more})

    def start(self):
        assert self.do("start").status_code == 302
        return self

    def page(self, guest=None):
        return (guest or self.organiser).client.get(self.path)

    def look(self, *guests):
        """What the tournament's page does when they open it."""
        entrants.mark_looking(self.id, [guest.pk for guest in guests or self.people], PAGE_LEASE)
        rounds.keep_time(self.row)

    def wait(self, seconds):
        """Time passes while somebody is there, and then the server's round comes."""
        clock.move(seconds=seconds)
        Tournament.objects.update(heard_at=timezone.now())
        rounds.keep_time(self.row)

    def silence(self, seconds):
        """Time passes with no word from anyone, and then the server's round comes."""
        clock.move(seconds=seconds)
        rounds.keep_time(self.row)

    def standings(self):
        """Each name's place, points and tie-break, as the spreadsheet has them."""
        text = self.organiser.client.get(self.path + "results.csv").content.decode("utf-8-sig")
        rows = list(csv.reader(io.StringIO(text)))[1:]
        return {name: (place, points, tie_break) for place, name, points, tie_break, *_ in rows}

    def points(self):
        rows = re.findall(r'data-entrant="([^"]*)" data-points="(\d+)"', self.page().text)
        return {html.unescape(name): int(points) for name, points in rows}

    def entrant_id(self, guest):
        return self.row.entrants.get(guest=guest).pk

    def tables(self):
        """Those of the latest round, as they now stand."""
        pairings = self.row.pairings.filter(round=self.row.round).order_by("number")
        return [load(pk=pairing.table_id) for pairing in pairings]

    def table_of(self, guest):
        path = attribute(self.page(guest), "data-table")
        return path and load(slug=path.split("/")[2])

    def at(self, table):
        """The guests at a table, by position."""
        return [next(g for g in self.people if g.pk == each.guest_id) for each in table.people]

    def deal_next(self, table):
        if (table := load(pk=table.id)).stage == "over":
            for guest in self.at(table):
                table = perform(table, guest.pk, fields(table, "rematch"))
        return table

    def finish(self, table, *, played_out=False):
        """End the rest of a table's hands. Unless they are played out, its first seat resigns."""
        while (table := self.deal_next(table)).stage != "closed":
            if played_out:
                play(restack(table, WON["deck"]), *(move for _player, move in WON["moves"]))
            else:
                perform(table, self.at(table)[0].pk, fields(table, "resign"))

    def finish_round(self, **how):
        for table in self.tables():
            self.finish(table, **how)
        self.wait(0)

    def next_round(self):
        self.look()
        self.do("next")

    def play_to_the_end(self, **how):
        self.finish_round(**how)
        while self.row.stage == "break":
            self.next_round()
            self.finish_round(**how)
        return self
