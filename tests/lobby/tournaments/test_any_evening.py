"""Whole tournaments in which anything happens, checked against a recount from their hands."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest

from games.guests.models import Guest
from games.records.merging import forget, merge
from games.refusals import Refusal
from games.tables.models import HandRow, Participant, Seat
from games.tables.presence import PAGE_LEASE
from lobby.tournaments import entrants, rounds
from lobby.tournaments.scoreboard import read_scoreboard
from tests.lobby.steps import attribute
from tests.tables import act, new_guest, play, restack

from .club import WON, Club

pytestmark = pytest.mark.django_db
HOUR = 3600
# How often each thing happens. Only the first four may move anybody.
PLAY = {"play": 40, "pass_time": 14, "organise": 1.5, "desert": 0.2}
NOT_PLAY = {"enter": 4, "come_back": 6, "pause": 3, "leave": 2, "remove": 1.5, "readmit": 1}
NOT_PLAY |= {"merge": 2, "forget": 2, "silence": 6}


class Evening:
    def __init__(self, seed):
        self.lot = lot = Random(seed)
        self.club = Club(lot.randint(3, 7), rounds=lot.randint(2, 4), hands=2).start()
        self.id, self.organiser = self.club.row.pk, self.club.organiser.pk
        self.void = set()  # the hands that were in play when it was deserted

    def guests(self):
        """In the order of their entries, since ids are random."""
        ids = self.club.row.entrants.exclude(guest=None).order_by("pk").values_list("guest")
        return [Guest.objects.get(pk=pk) for (pk,) in dict.fromkeys(ids)]

    def anyone(self):
        return self.lot.choice(self.guests() or [new_guest()])

    def an_entry(self):
        return self.lot.choice(self.club.row.entrants.order_by("pk") or [self.club.row]).pk

    def play(self):
        tables = [table for table in self.club.tables() if table.stage != "closed"]
        if not tables:
            return self.pass_time()
        table = self.lot.choice(tables)
        someone = Guest(pk=self.lot.choice(table.people).guest_id)
        if table.stage == "over":
            return [act(Guest(pk=each.guest_id), table, "rematch") for each in table.people]
        if table.hand.turn.number or self.lot.random() < 0.7:
            return act(someone, table, "resign")
        table = restack(table, WON["deck"], self.lot.randrange(2))
        moves = [move for _player, move in WON["moves"]]
        return play(table, *self.lot.choice([moves, ["pass"] * 40]))

    def pass_time(self):
        share = self.lot.choice([0.2, 0.9, 0.9])
        looking = [guest.pk for guest in self.guests() if self.lot.random() < share]
        self.club.wait(self.lot.choice([16, 31, 31, 61, 500]))
        entrants.mark_looking(self.id, looking, PAGE_LEASE)

    def organise(self):
        order = self.lot.choice([rounds.cut_break, rounds.stop_hands, rounds.end_early])
        order(self.id, self.organiser)

    def desert(self):
        before, row = self.results(), self.club.row
        had_stopped_dealing = row.stage == "playing" and row.due_at is None
        if not had_stopped_dealing:
            self.void = set(HandRow.objects.filter(ending="").values_list("pk", flat=True))
        self.club.silence(3 * HOUR + 1)
        assert self.club.row.ended_at
        assert had_stopped_dealing or self.results() == before

    def enter(self):
        entrants.enter(self.id, new_guest())

    def come_back(self):
        entrants.enter(self.id, self.anyone())

    def pause(self):
        entrants.pause(self.id, self.anyone().pk)

    def leave(self):
        entrants.leave(self.id, self.anyone().pk)

    def remove(self):
        entrants.remove(self.id, self.organiser, self.an_entry())

    def readmit(self):
        entrants.readmit(self.id, self.organiser, self.an_entry())

    def merge(self):
        merge(guest=self.anyone(), into=self.anyone())

    def forget(self):
        forget(guest=self.anyone())

    def silence(self):
        before = self.club.row.round, list(Participant.objects.values_list("stand_in", "result"))
        for _ in range(3):
            self.club.silence(self.lot.choice([45, 400]))
        entrants.mark_looking(self.id, [guest.pk for guest in self.guests()[:1]], PAGE_LEASE)
        after = self.club.row.round, list(Participant.objects.values_list("stand_in", "result"))
        assert after == before

    def results(self):
        """The points, tie-break and place of everyone who has been paired and not removed."""
        scoreboard = read_scoreboard(self.club.row)
        paired = {side[0] for game in scoreboard.games for side in game.meeting.sides()}
        rows = (row for row in scoreboard.rows.values() if row.id in paired)
        return {row.id: (row.points, row.opponents_points, row.place) for row in rows}

    def step(self):
        chances = PLAY | NOT_PLAY
        [what] = self.lot.choices(list(chances), list(chances.values()))
        before, ended = self.results(), HandRow.objects.exclude(ending="").count()
        with suppress(Refusal):
            getattr(self, what)()
        # Someone who goes can end a hand, by leaving it to two stand-ins.
        if what in NOT_PLAY and HandRow.objects.exclude(ending="").count() == ended:
            after, kept = self.results(), 2 if what in ("remove", "readmit") else 3
            assert all(after[id][:kept] == before[id][:kept] for id in before.keys() & after), what
        self.club.wait(0)

        seated = Seat.objects.exclude(table__stage="closed").exclude(guest=None)
        assert max(Counter(seated.values_list("guest")).values(), default=1) == 1
        for entry in self.club.row.entrants.filter(guest=None):
            assert entrants.pairings_of(entry).exists()

    def recount(self):
        """Each entrant's points and opponents, from the hands and from nothing else if it can."""
        points, opponents = Counter(), []
        for pairing in self.club.row.pairings.all():
            hands = HandRow.objects.filter(table=pairing.table_id).exclude(pk__in=self.void)
            sides = [pairing.first_id, pairing.second_id]
            for position, stored in enumerate([pairing.first_points, pairing.second_points]):
                rows = Participant.objects.filter(hand__in=hands, position=position, stand_in="")
                winners = list(rows.values_list("hand__winner", flat=True))
                scored = 2 * winners.count(position) + winners.count(None)
                # The rest can only be a draw for each hand that was never dealt.
                assert stored - scored in (0, self.club.row.hands - len(hands))
                if sides[position] and hands:
                    points[sides[position]] += stored
                    opponents.append((sides[position], sides[1 - position]))
        return points, opponents


@pytest.mark.parametrize(("seed", "database"), [(0, "db"), (1, "db"), (3, "postgres")])
def test_only_play_moves_a_result(seed, database, request, monkeypatch):
    request.getfixturevalue(database)
    chance = Random(seed)  # the site's own: its lots, shuffles and leads
    monkeypatch.setattr("random.SystemRandom", lambda: chance)
    monkeypatch.setattr("secrets.SystemRandom", lambda: chance)
    monkeypatch.setattr("secrets.randbelow", chance.randrange)
    evening = Evening(seed)
    for _ in range(80):
        if evening.club.row.ended_at:
            break
        evening.step()
    else:
        evening.desert()

    tournament = evening.club.row
    for number in range(1, tournament.round + 1):
        assert tournament.pairings.filter(round=number).exclude(second=None).exists()
    points, opponents = evening.recount()
    mean, opposed = Fraction(points.total(), len(points) or 1), Counter()
    for entrant, opponent in opponents:
        opposed[entrant] += points[opponent] if opponent else mean
    removed = set(tournament.entrants.filter(state="removed").values_list("pk", flat=True))
    scores = {each: (points[each], opposed[each]) for each in points.keys() - removed}
    results, places = evening.results(), dict(tournament.entrants.values_list("pk", "place"))
    for entrant, score in scores.items():
        place = 1 + sum(other > score for other in scores.values())
        assert (*results[entrant], places[entrant]) == (*score, place, place)
    assert not any(places[each] or each in results for each in removed)

    winners = {each for each, score in scores.items() if score[0] and places[each] == 1}
    assert {row.id for row in read_scoreboard(tournament).podium if row.place == 1} == winners
    assert bool(attribute(evening.club.page(), "data-report")) == bool(winners)
