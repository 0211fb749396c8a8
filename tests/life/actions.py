"""Everything that a guest can do at a table, and how often each is chosen."""

from collections import defaultdict
from dataclasses import asdict
from functools import partial
from unittest.mock import patch

from games.conquian import HouseRules
from games.records import merging, naming
from games.refusals import Refusal
from games.rooms import members
from games.tables.models import WAITING
from lobby.invitations import invitations
from lobby.invitations.models import Invitation
from lobby.strangers import seeking
from tests.tables import fields

from . import playing
from .rows import CLOSED

RULES = (
    HouseRules(),
    HouseRules(8, players=3),
    HouseRules(8, players=4),
    HouseRules(8, cambio=True),
    HouseRules(9, players=3, cambio=True, card_shark=True, most_down=True),
)
TARGETS = (3, 3, 0)
# Just past each limit: a last look, a call, a stranger's clock, a friend's, and ten minutes.
SECONDS = (7, 17, 61, 61, 181, 601, 601)
HOURS = (1, 24, 8 * 24, 30 * 24)

NEXT_HAND = ("rematch", "withdraw", "go-on")
REMEDIES = ("claim", "wait", "stand-in", "back", "end-hand")
AHEAD = ("pass-ahead", "unplan")
ARRANGING = ("seats", "seat", "stand")
ANYTHING = (*NEXT_HAND, *REMEDIES, *AHEAD, "resign", "seats", "stand", "deal", "pass")


class Actions:
    def __init__(self, world, kind):
        self.world, self.kind = world, kind

    def choose(self):
        """One of the actions that are possible now.

        These are not Hypothesis rules, because it gives rules no weights and leaves many out of
        each run. A short test would then seldom get as far as a second hand.
        """
        waiting, in_play, over = self.tables(*WAITING), self.tables("playing"), self.tables("over")
        is_open = waiting or in_play or over
        stored = "private" if self.kind == "private" else "listed"
        weights = [  # the action, how often it is chosen, and when it is possible
            (self.time_passes, 3, True),
            (self.opens_a_table, 40, not any(row.kind == stored for row in self.tables())),
            (self.looks_for_a_stranger, 5 if self.kind == "sought" else 1, self.kind != "private"),
            (self.comes, 10 if waiting else 2, is_open),
            (partial(self.presses, ARRANGING), 10, self.offers(ARRANGING)),
            (partial(self.presses, ["deal"]), 12, self.offers(["deal"])),
            (partial(self.presses, NEXT_HAND), 6, self.offers(NEXT_HAND)),
            (partial(self.presses, ["go-on"]), 30, self.offers(["go-on"])),
            (partial(self.presses, AHEAD), 4, self.offers(AHEAD)),
            (partial(self.presses, REMEDIES), 50, self.offers(REMEDIES)),
            (self.all_who_look_say_yes, 12, self.offers(["rematch"])),
            (self.changes_the_rules, 5 if over else 2, waiting or over),
            (self.answers_the_lobby, 2, waiting or over),
            (self.moves, 6, in_play),
            (self.hand_is_played_out, 6, in_play),
            (self.hands_are_played, 6, over),
            (self.hand_stalls, 7, in_play),
            (self.resigns, 2, in_play),
            (self.presses_an_old_button, 2, self.world.old_boards),
            (self.sends_what_was_not_offered, 3, True),
            (self.reaches_for_a_seat, 5, waiting or over),
            (self.puts_someone_out, 3, any(row.kind == "private" for row in self.tables())),
            (self.looks_away, 5, self.world.pages),
            (self.all_but_one_leave, 2, is_open),
            (self.loses_signal, 2, self.world.pages),
            (self.regains_signal, 6, self.world.silent),
            (self.returns, 4, is_open),
            (self.loads_the_page_without_scripts, 1, True),
            (self.is_renamed, 1, True),
            (self.is_forgotten, 1, True),
            (self.is_merged, 1, True),
            (self.days_pass, 1, True),
        ]
        return self.pick(action for action, often, when in weights if when for _ in range(often))

    # Choosing

    def pick(self, choices):
        return self.world.fate.random.choice(list(choices))

    def tables(self, *stages):
        """The tables in one of these stages, or with none all that are open."""
        rows = [row for row in self.world.tables.values() if row.stage not in CLOSED]
        return [row for row in rows if not stages or row.stage in stages]

    def any_table(self):
        return self.pick(self.tables() or self.world.tables.values())

    def one_of(self, guest_ids):
        """One of those guests, or if there are none any guest."""
        guests = self.world.guests
        return self.pick([guest for guest in guests if guest.pk in guest_ids] or guests)

    def someone_besides(self, guest_ids):
        return self.one_of({guest.pk for guest in self.world.guests} - set(guest_ids))

    def offers(self, verbs):
        """For each verb, the boards that have such a button, and the button."""
        found = defaultdict(list)
        for board in (board for row in self.tables() for board in self.world.boards[row.id]):
            for do in board.buttons:
                if do.split()[0] in verbs:
                    found[do.split()[0]].append((board, do))
        return found

    def send(self, guest, row, do):
        board = self.world.boards[row.id][self.world.guests.index(guest)]
        self.world.send(guest, board.table, board.form(do))

    # Coming to a table

    def opens_a_table(self):
        """A table is opened, and usually filled."""
        world, guest, rules = self.world, self.pick(self.world.guests), self.pick(RULES)
        if self.kind == "sought":
            self.find_match(guest)
            self.pick([world.hide_page, world.browse, lambda guest: None])(guest)
            return
        choices = {"rules": rules, "target": self.pick(TARGETS), "listed": self.kind == "listed"}
        table = world.do(guest, "host", partial(invitations.host, guest=guest, **choices))
        world.look(guest, table.id)
        if self.pick([False, False, True]):
            seat = {"do": f"seat {rules.players - 1} 0 easy"}
            world.send(guest, world.snapshot(table.id), seat)
        if self.pick([False, True]):  # to send the link
            world.hide_page(guest)
        for _other in range(self.pick([rules.players, rules.players, rules.players - 1, 1])):
            self.come_to(world.tables[table.id])

    def looks_for_a_stranger(self):
        busy = [guest_id for row in self.tables("playing") for guest_id in row.people]
        self.find_match(self.someone_besides(self.pick([busy, busy, []])))

    def find_match(self, guest):
        table = self.world.do(guest, "find-match", partial(seeking.seek, guest=guest))
        if not isinstance(table, Refusal):
            self.world.close_page(guest)
            self.world.look(guest, table.id)

    def comes(self):
        self.come_to(self.pick(self.tables(*WAITING) or self.tables()))

    def come_to(self, row):
        """Someone with no seat sits down, or in a room that is full stays to watch."""
        guest = self.someone_besides(row.people)
        invitation = Invitation.objects.filter(table=row.id).first()
        if invitation is None:
            self.find_match(guest)
        elif (row.kind == "listed" or guest.pk in row.watchers) and self.pick([True, True, False]):
            self.world.post(guest, "sit", row.id, f"/t/{row.slug}/join/")
        else:
            link = invitations.link_to(invitation)
            self.world.post(guest, "sit by invitation", row.id, link, {"name": guest.name})

    # Buttons

    def presses(self, verbs):
        board, do = self.pick(self.pick(self.offers(verbs).values()))
        is_current = self.world.is_looking(board.guest, board.table.id)
        self.world.look(board.guest, board.table.id)
        outcome = self.world.send(board.guest, board.table, board.form(do))
        assert not (is_current and isinstance(outcome, Refusal)), f"{do} was refused: {outcome}"

    def all_who_look_say_yes(self):
        if self.world.pages and self.pick([True, False]):
            self.looks_away()
        for board, do in self.offers(["rematch"])["rematch"]:
            if self.world.is_looking(board.guest, board.table.id):
                self.world.send(board.guest, board.table, board.form(do))

    def presses_an_old_button(self):
        board = self.pick(self.world.old_boards[-12:])
        if board.guest in self.world.guests:
            self.world.send(board.guest, board.table, board.form(self.pick(board.buttons)))

    def sends_what_was_not_offered(self):
        row = self.any_table()
        self.send(self.one_of(row.members), row, self.pick(ANYTHING))

    def reaches_for_a_seat(self):
        """Any member tries to change any seat, often once the host has left someone in charge."""
        row = self.pick(self.tables(*WAITING, "over"))
        guest = self.one_of(row.members)
        if guest.pk != row.host_id and self.pick([True, True, False]):
            self.world.close_page(self.one_of([row.host_id]))
        self.world.look(guest, row.id)
        if row.seats:
            seat = self.pick([each for each in row.seats if each.guest_id != guest.pk] or row.seats)
            self.send(guest, row, f"seat {seat.position} {seat.id} {self.pick(['free', 'easy'])}")

    def puts_someone_out(self):
        """Usually the host tries it, who may then make a new link and so let them back."""
        world, row = self.world, self.pick(row for row in self.tables() if row.kind == "private")
        guest = self.one_of(self.pick([[row.host_id], [row.host_id], row.members]))
        handle = members.handle_of(row, self.one_of(set(row.members) - {guest.pk}).pk)
        self.send(guest, row, f"remove {handle}")
        invitation = Invitation.objects.filter(table=row.id).first()
        if invitation and self.pick([True, True, False]):
            world.post(guest, "link", row.id, f"/t/{row.slug}/link/", {"key": invitation.key})

    # The lobby's forms

    def changes_the_rules(self):
        row = self.pick(self.tables(*WAITING, "over"))
        guest = self.one_of(self.pick([[row.host_id], row.members]))
        same_seats = [rules for rules in RULES if rules.players == row.players]
        rules = self.pick(self.pick([same_seats, RULES]))
        form = {**asdict(rules), "target": self.pick(TARGETS)}
        accept = self.pick(["text/html", "text/plain"])  # the second is a form that saves itself
        self.world.post(guest, "rules", row.id, f"/t/{row.slug}/rules/", form, Accept=accept)

    def answers_the_lobby(self):
        row = self.pick(self.tables(*WAITING, "over"))
        did = self.pick(["decline", "cancel", "accept"])
        self.world.post(self.one_of(row.members), did, row.id, f"/t/{row.slug}/{did}/")

    # During a hand

    def moves(self):
        row = self.pick(self.tables("playing"))
        table = self.world.snapshot(row.id)
        if table.level_to_move:
            self.world.do(None, "computers-move", partial(playing.play_computers, table))
            return
        guest = self.pick(board.guest for board in self.world.boards[row.id] if board.is_my_move)
        legal = playing.moves_for(table, table.player_for(guest.pk).position)
        act = self.pick(dict.fromkeys(move.act for move in legal))
        self.send(guest, row, str(self.pick(move for move in legal if move.act is act)))

    def hand_is_played_out(self):
        table = self.world.snapshot(self.pick(self.tables("playing")).id)
        self.world.do(None, "play-out", partial(playing.play_out, table))

    def hands_are_played(self):
        """The players come back and play on. For beans they play enough hands to win a match."""
        world, row = self.world, self.pick(self.tables("over"))
        for _hand in range(5 if row.target else 1):
            for guest in (guest for guest in world.guests if guest.pk in row.people):
                world.look(guest, row.id)
                table = world.snapshot(row.id)
                world.send(guest, table, fields(table, "rematch"))
            world.do(None, "play-out", partial(playing.play_out, world.snapshot(row.id)))

    def hand_stalls(self):
        """Whoever is awaited leaves, or all the players do, while another member looks on."""
        world, row = self.world, self.pick(self.tables("playing"))
        world.do(None, "computers-move", partial(playing.play_computers, world.snapshot(row.id)))
        late = [player.guest_id for player in world.snapshot(row.id).awaited]
        stays = self.one_of(set(self.pick([row.people, row.members])) - set(late))
        for guest in world.guests:
            if guest.pk in (row.people if stays.pk in row.watchers else late):
                world.close_page(guest)
        world.look(stays, row.id)
        world.wait(601 if stays.pk in row.watchers else 61)

    def resigns(self):
        row = self.pick(self.tables("playing"))
        self.send(self.one_of(row.people), row, "resign")

    # Pages and time

    def looks_away(self):
        world = self.world
        self.pick([world.hide_page, world.close_page, world.browse])(self.one_of(world.pages))

    def all_but_one_leave(self):
        row = self.any_table()
        stays = self.one_of(self.pick([row.members, row.watchers or row.members]))
        for guest in self.world.guests:
            if guest.pk in row.members and guest != stays:
                self.world.close_page(guest)
        self.time_passes()

    def loses_signal(self):
        self.world.lose_signal(self.one_of(self.world.pages))
        self.world.wait(17)

    def regains_signal(self):
        self.world.regain_signal(self.one_of(self.world.silent))

    def returns(self):
        row, world = self.any_table(), self.world
        away = {guest.pk for guest in world.guests if not world.is_looking(guest, row.id)}
        world.look(self.one_of(away & set(row.members)), row.id)

    def loads_the_page_without_scripts(self):
        row = self.any_table()
        guest = self.one_of(row.members)
        self.world.close_page(guest)
        get = partial(guest.client.get, f"/t/{row.slug}/")
        # The computer's moves are steps of their own.
        with patch("games.computer.turn.is_to_move", return_value=False):
            assert self.world.do(guest, "load", get, row.id).status_code == 200

    def time_passes(self):
        self.world.wait(self.pick(SECONDS))

    def days_pass(self):
        self.world.wait(self.pick(HOURS) * 3600 + 1)

    # Guests

    def is_renamed(self):
        guest = self.one_of(self.any_table().members)
        self.world.do(guest, "rename", partial(naming.rename, guest=guest, name="Lupe"))
        guest.refresh_from_db()

    def is_forgotten(self):
        guest = self.one_of(self.any_table().members)
        self.world.close_page(guest)
        self.world.do(guest, "forget", partial(merging.forget, guest=guest))
        self.world.replace(guest)

    def is_merged(self):
        guest = self.one_of(self.any_table().members)
        heir = self.someone_besides([guest.pk])
        self.world.close_page(guest)
        merge = partial(merging.merge, guest=guest, into=heir)
        if not isinstance(self.world.do(guest, "merge", merge, heir=heir), Refusal):
            self.world.replace(guest)
            heir.refresh_from_db()
