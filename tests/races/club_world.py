"""The same guests in a tournament at each of its stages, and all that can be written to those."""

from datetime import timedelta
from functools import partial

from django.utils import timezone

from games.guests.models import Guest
from games.records.merging import forget, merge
from games.records.naming import rename
from games.tables import leaving, next_hand
from games.tables.models import TableRow
from lobby import sweep
from lobby.handovers import handovers
from lobby.handovers.models import Handover
from lobby.tournaments import entrants, opening, rounds
from lobby.tournaments.models import Entrant, Tournament
from lobby.tournaments.moving import Entries
from manita.upkeep import removal
from tests.lobby.tournaments.club import Club
from tests.tables import act, new_guest

from .saved import Saved


class ClubWorld(Saved):
    """Ana organises most of them. Eva has entered only one, and the others all."""

    rivals = {"merge Beto into Eva", "end a round"}

    def __init__(self):
        guests = sorted((new_guest() for _ in range(5)), key=lambda guest: guest.pk)
        self.ana, self.beto, self.caro, self.dani, self.eva = guests
        self.ended = self._club(rounds=1).start().play_to_the_end()
        self.resting = self._club().start()
        self.resting.finish_round()
        self.playing, self.late = self._club().start(), self._club().start()
        self.waiting, self.stale = self._club(), Club(0)
        self.waiting.enter("Eva", self.eva)
        self._ask_who_eva_is()
        self.background = self._background_services()
        self.services = {**self._tournament_services(), **self._others(), **self.background}
        self._set_deadlines()
        self.save()

    def _club(self, **form):
        club = Club(0, **{"organiser": self.ana, "rounds": 3, "hands": 2, **form})
        for number, guest in enumerate((self.ana, self.beto, self.caro, self.dani)):
            club.enter(f"Socio {number}", guest)
        return club

    def _ask_who_eva_is(self):
        """She has been given Dani's entry in one, and is asking for Caro's in another."""
        Entrant.objects.filter(guest__in=[self.caro, self.dani]).update(
            present_until=timezone.now()
        )
        for club, former in ((self.resting, self.dani), (self.playing, self.caro)):
            Guest.objects.filter(pk=self.eva.pk).update(
                name=club.row.entrants.get(guest=former).name
            )
            handovers.ask(Entries(club.row), Guest.objects.get(pk=self.eva.pk))
        self.given, self.asked = Handover.objects.order_by("pk").values_list("pk", flat=True)
        handovers.say_yes(Entries(self.resting.row), self.ana.pk, self.given)

    def _set_deadlines(self):
        past = timezone.now() - timedelta(minutes=2)
        Tournament.objects.filter(pk__in=[self.resting.row.pk, self.late.row.pk]).update(
            due_at=past
        )
        TableRow.objects.filter(pk__in=[table.id for table in self.late.tables()]).update(
            active_at=past
        )
        Tournament.objects.filter(pk=self.stale.row.pk).update(
            created_at=past - timedelta(days=9), organiser=None
        )

    def _tournament_services(self):
        ana, beto = self.ana.pk, self.beto.pk
        waiting, playing, resting = (c.row.pk for c in (self.waiting, self.playing, self.resting))
        looking = [ana, beto, self.caro.pk]
        return {
            "enter": partial(entrants.enter, resting, self.dani),
            "enter a stale one": partial(entrants.enter, self.stale.row.pk, self.eva),
            "start": partial(rounds.start, waiting, ana),
            "next round": partial(rounds.cut_break, resting, ana),
            "end early": partial(rounds.end_early, playing, ana),
            "leave": partial(entrants.leave, playing, beto),
            "remove": partial(entrants.remove, playing, ana, self.playing.entrant_id(self.caro)),
            "take down": partial(removal.remove, self.playing.path),
            "look": partial(entrants.mark_looking, resting, looking, timedelta(seconds=6)),
            "hand over": partial(handovers.say_yes, Entries(self.playing.row), ana, self.asked),
            "hand back": partial(handovers.undo, Entries(self.resting.row), ana, self.given),
            "again": partial(opening.open_again, self.ended.row.pk, self.ana),
        }

    def _others(self):
        ana, beto = self.ana, self.beto
        over = act(beto, self.playing.table_of(beto), "resign")
        other = next(guest for guest in self.playing.at(over) if guest != beto)
        over = act(other, over, "rematch")
        late = self.late.table_of(beto)
        return {
            "next hand": partial(
                next_hand.rematch, table=over, guest_id=beto.pk, turn=over.hand.turn
            ),
            "resign": partial(leaving.resign, table=late, guest_id=beto.pk, turn=late.hand.turn),
            "rename": partial(rename, guest=beto, name="Beto"),
            "merge Ana into Eva": partial(merge, guest=ana, into=self.eva),
            "merge Beto into Eva": partial(merge, guest=beto, into=self.eva),
            "merge Caro into Dani": partial(merge, guest=self.caro, into=self.dani),
            "forget Ana": partial(forget, guest=ana),
            "forget Beto": partial(forget, guest=beto),
        }

    def _background_services(self):
        def keep_time(club):
            return lambda: rounds.keep_time(club.row)

        return {
            "end a break": keep_time(self.resting),
            "end a round": keep_time(self.late),
            "resume": rounds.resume_all,
            "chores": sweep.do_chores,
        }
