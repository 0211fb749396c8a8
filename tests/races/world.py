"""A few guests who share tables at every stage, and all that the site can write to them."""

from datetime import timedelta
from functools import partial

from django.db import transaction
from django.utils import timezone

from games import days
from games.bots.puzzles import Difficulty, Task, find_puzzle
from games.conquian import HouseRules, parse_move
from games.guests.identity import find_guest, handle_at, new_token
from games.guests.models import Guest
from games.policies import Kind
from games.practice import daily, puzzles
from games.practice.models import DailyDeal
from games.records import browsers
from games.records.browsers import sign_out_others
from games.records.merging import forget, merge
from games.records.naming import rename
from games.rooms import lines, members
from games.rooms.models import Line
from games.tables import (
    attendance,
    calls,
    closing,
    hosting,
    joining,
    leaving,
    lifecycle,
    next_hand,
    presence,
)
from games.tables.models import HandRow, Seat, TableRow
from games.tables.play import play
from games.tables.reading import load
from lobby import sweep
from lobby.handovers import handovers
from lobby.handovers.room import Room
from lobby.invitations import invitations
from lobby.invitations.models import Invitation
from lobby.strangers import seeking
from manita.upkeep import removal
from tests.games.tables.hands import WIN, WON
from tests.tables import gather, new_guest, seat, stacked

from .saved import Saved

THREE = HouseRules(8, players=3)

SECOND_BROWSER = "b" * 43  # the token of one of Beto's


class World(Saved):
    """Ana and Beto are in nearly everything, so most pairs of services want the same rows."""

    rivals = {"forget Beto", "stand", "chores"}

    def __init__(self):
        # Their ids are in the order of their names, so every run takes the same locks.
        guests = sorted((new_guest() for _ in range(5)), key=lambda guest: guest.pk)
        self.ana, self.beto, self.caro, self.dani, self.long_gone = guests
        self._play_some_hands()
        self._open_tables()
        self._fill_rooms()
        self._make_links()
        self._leave_chores()
        self.background = self._background_services()
        self.services = {
            **self._table_services(),
            **self._room_services(),
            **self._lobby_services(),
            **self._guest_services(),
            **self.background,
        }
        self.save()

    def _play_some_hands(self):
        ana, beto, caro = self.ana, self.beto, self.caro
        for host, other in ((caro, beto), (self.long_gone, ana)):
            _resigned(seat(host, other), other)
        over = _resigned(seat(ana, beto), beto)
        self.over = next_hand.rematch(table=over, guest_id=ana.pk, turn=over.hand.turn)
        self.playing, self.without_beto = seat(beto, caro), seat(caro, ana)
        strangers = gather(ana, beto, "easy", kind=Kind.LISTED)
        with transaction.atomic():
            lifecycle.end_hand(strangers, "abandoned")
        self.deserted_by_beto = _gone(strangers, beto)

    def _open_tables(self):
        ana, beto = self.ana, self.beto
        self.room = joining.sit(
            table=invitations.host(guest=ana, rules=THREE, listed=False), guest=beto
        )
        self.open = seeking.seek(guest=self.dani)
        listed = _gone(invitations.host(guest=beto, rules=HouseRules(), listed=True), beto)
        joining.sit(table=listed, guest=ana)
        TableRow.objects.filter(pk=listed.id).update(called_at=_ago(minutes=1))
        self.called = load(pk=listed.id)
        DailyDeal.objects.create(day=days.today(), number=1, deck=stacked(""))

    def _fill_rooms(self):
        """Talk, a match that Beto has won, and one that he is about to win."""
        ana, beto = self.ana, self.beto
        self.room = joining.watch(table=self.room, guest=self.long_gone)
        for guest in (ana, beto, self.long_gone):
            lines.add(self.room.id, guest.pk, text="hola")
        lines.mark_read(self.room.id, beto.pk, lines.of_room(self.room.id)[0].id)
        Line.objects.filter(guest=ana).update(said_at=_ago(days=8))
        handle = members.handle_of(self.room, self.long_gone.pk)
        self.room = members.ban(table=self.room, guest_id=ana.pk, handle=handle)
        won = gather(beto, ana, "easy", target=3, deck=WON)
        self.match_point = gather(beto, self.caro, "easy", target=3, deck=WON)
        HandRow.objects.filter(table__in=[self.match_point.id, won.id]).update(pot=3)
        self.match_point, won = load(pk=self.match_point.id), load(pk=won.id)
        play(table=won, guest_id=beto.pk, turn=won.hand.turn, move=parse_move(WIN))

    def _make_links(self):
        browsers.issue(guest=self.beto, replaces="")
        merge(guest=find_guest(new_token()), into=self.beto)

    def _leave_chores(self):
        self.idle = invitations.host(guest=self.beto, rules=THREE, listed=False)
        TableRow.objects.filter(pk=self.idle.id).update(active_at=_ago(days=9))
        self.idle = load(pk=self.idle.id)
        Guest.objects.filter(pk=self.long_gone.pk).update(seen_at=_ago(days=401))

    def _table_services(self):
        ana, beto, room = self.ana.pk, self.beto.pk, self.room
        state = self.playing.hand.state
        move = state.view(state.mover).legal_moves()[0]
        betos_seat = {"position": 1, "seat_id": room.players[1].seat_id}

        def at_turn(service, table, guest_id, **more):
            return partial(service, table=table, guest_id=guest_id, turn=table.hand.turn, **more)

        @transaction.atomic
        def shared_commit():
            presence.arrive([self.playing.players[0].seat_id])
            at_turn(leaving.resign, self.without_beto, ana)()

        return {
            "sit": partial(joining.join_or_watch, table=room, guest=self.caro),
            "watch": partial(joining.watch, table=self.playing, guest=self.ana),
            "stand": partial(joining.stand_up, table=room, guest_id=beto),
            "deal": partial(hosting.deal, table=room, guest_id=ana),
            "change seat": partial(
                hosting.change_seat, table=room, guest_id=ana, level="easy", **betos_seat
            ),
            "change rules": partial(
                hosting.change_rules, table=room, guest_id=ana, rules=HouseRules(), target=3
            ),
            "cancel": partial(closing.cancel, table=room, guest_id=ana, is_sure=True),
            "move": at_turn(play, self.playing, beto, move=move),
            "resign": at_turn(leaving.resign, self.playing, beto),
            "rematch": at_turn(next_hand.rematch, self.over, beto),
            "go on": at_turn(next_hand.deal_without_them, self.deserted_by_beto, ana),
            "give up": partial(calls.give_up, table=self.called, guest_id=ana),
            "look": partial(attendance.look, self.called, beto, by_page=True),
            "shared commit": shared_commit,
        }

    def _room_services(self):
        ana, beto, room, match = self.ana.pk, self.beto.pk, self.room, self.match_point
        key = Invitation.objects.get(table=room.id).key
        winning = {"turn": match.hand.turn, "move": parse_move(WIN)}

        def put_out(table, host, unwanted):
            handle = members.handle_of(table, unwanted)
            return partial(members.ban, table=table, guest_id=host, handle=handle)

        away = joining.watch(table=gather(self.ana, self.dani), guest=self.beto)
        away = _gone(away, self.dani)
        handles = (handle_at(Room(away).path, each) for each in (beto, self.dani.pk))

        return {
            "hand over": partial(handovers.give, Room(away), ana, *handles),
            "say": partial(lines.add, room.id, beto, text="jaja"),
            "read": partial(lines.mark_read, room.id, ana, 2**62),
            "put out": put_out(room, ana, beto),
            "put out in a hand": put_out(match, beto, self.caro.pk),
            "new link": partial(invitations.renew, table=room, guest_id=ana, key=key),
            "win a match": partial(play, table=match, guest_id=beto, **winning),
        }

    def _lobby_services(self):
        return {
            "open table": partial(invitations.host, guest=self.beto, rules=THREE, listed=False),
            "daily": partial(daily.play_daily, guest=self.beto),
            "find match": partial(seeking.seek, guest=self.beto),
            "find match again": partial(seeking.seek, guest=self.dani, rules=THREE),
            "sit at an open table": partial(seeking.join, guest=self.long_gone, table=self.open),
            "take down": partial(removal.remove, f"/t/{self.room.slug}/"),
            "sit at an idle table": partial(joining.join, table=self.idle, guest=self.ana),
        }

    def _guest_services(self):
        ana, beto = self.ana, self.beto
        link = str(browsers.latest_link(beto).pk)
        merge(guest=find_guest(SECOND_BROWSER), into=beto)
        puzzle = find_puzzle(next(iter(Task)), Difficulty.EASY, "races")
        return {
            "issue private link": partial(browsers.issue, guest=beto, replaces=link),
            "use private link": partial(merge, guest=find_guest(new_token()), into=beto),
            "sign out others": partial(beto.client.post, "/me/sign-out-others/"),
            "sign out the first": partial(sign_out_others, guest=beto, token=SECOND_BROWSER),
            "rename": partial(rename, guest=beto, name="Beto"),
            "solve a puzzle": partial(puzzles.note_solved, beto, puzzle),
            "merge Ana into Beto": partial(merge, guest=ana, into=beto),
            "merge Beto into Ana": partial(merge, guest=beto, into=ana),
            "forget Ana": partial(forget, guest=ana),
            "forget Beto": partial(forget, guest=beto),
        }

    def _background_services(self):
        seat_ids = list(Seat.objects.values_list("pk", flat=True))
        return {
            "heartbeat": partial(presence.stay, seat_ids),
            "settle calls": calls.settle_calls,
            "restart calls": lifecycle.restart_calls,
            "chores": sweep.do_chores,
        }


def _ago(**duration):
    return timezone.now() - timedelta(**duration)


def _resigned(table, guest):
    return leaving.resign(table=table, guest_id=guest.pk, turn=table.hand.turn)


def _gone(table, guest):
    Seat.objects.filter(table=table.id, guest=guest).update(present_until=_ago(minutes=5))
    return load(pk=table.id)
