"""A tournament from its start to its podium, and what the organiser can do on the way."""

from functools import partial

import pytest

from games.conquian import HouseRules
from games.policies import Kind
from games.tables.models import HandRow
from lobby import sweep
from lobby.tournaments import rounds
from tests.lobby.steps import at_once, attribute, look, offered, said
from tests.tables import act, fields, new_guest, play, url

from .club import Club

pytestmark = pytest.mark.django_db


def test_seven_play_four_rounds_and_the_points_add_up():
    club = Club(7, hands=2)
    assert (attribute(page := club.page(), "data-status"), attribute(page, "data-round")) == (
        "waiting",
        "0",
    )
    club.start().play_to_the_end()
    assert (attribute(page := club.page(), "data-status"), attribute(page, "data-round")) == (
        "over",
        "4",
    )
    assert sum(club.points().values()) == 4 * 3 * 4  # nobody beat the computer
    pairs = club.row.pairings.values_list("first", "second")
    assert len({frozenset(each) for each in pairs}) == 16


def test_its_tables_have_its_rules_and_each_player_leads_equally_often():
    club = Club(4, rounds=1, hands=4, hand_size=8, most_down="on").start()
    table = club.tables()[0]
    assert (table.kind, table.rules) == (Kind.TOURNAMENT, HouseRules(8, most_down=True))
    club.finish(table)
    hands = HandRow.objects.filter(table=table.id)
    assert sorted(hands.values_list("leader", flat=True)) == [0, 0, 1, 1]
    assert len({hand.deck for hand in hands}) == 4
    assert club.at(table)[0].client.post(url(table), fields(table, "rematch")).status_code == 409


def test_a_draw_is_a_point_each():
    club = Club(4).start()
    table = club.tables()[0]
    while table.stage == "playing":
        table = play(table, "allow" if table.hand.state.phase.value == "refused" else "pass")
    assert [club.points()[guest.name] for guest in club.at(table)] == [1, 1]


def test_the_odd_one_plays_the_medium_computer_with_no_hints():
    club = Club(3).start()
    table = club.tables()[-1]
    assert [player.level for player in table.players] == ["", "medium"]
    refused = club.at(table)[0].client.post(url(table), fields(table, "hint"))
    assert "without hints" in said(refused)


def test_rounds_are_cut_with_notice_and_a_late_entry_brings_them_back():
    club = Club(4, rounds=9)
    assert "There are 3 rounds and not 9" in said(club.page())
    club.start()
    assert "Round 1 of 3" in said(club.page(club.people[0]))
    assert "There are 3 rounds and not 9" in said(club.page(club.people[0]))
    late = club.enter("Tardío")
    assert "Round 1 of 3" in said(club.page(late))  # she may never play
    assert "You have no table in this round" in said(club.page(late))
    club.finish_round()
    club.next_round()
    assert club.table_of(late)
    assert "Round 2 of 5" in said(club.page(late))


def test_only_the_organiser_starts_it_and_only_with_three():
    club = Club(2)
    assert (club.do("start").status_code, club.row.stage) == (409, "waiting")
    ana = club.enter("Tercera")
    for do in ("start", "next", "hold", "end", "stop-hands", "again", "readmit 1"):
        assert club.do(do, ana).status_code == 403
    assert club.do("remove", ana, entrant=club.entrant_id(ana)).status_code == 403
    assert club.do("dance").status_code == 400
    assert offered(club.page(ana)) == {"leave"}


def test_the_organiser_can_play_too():
    club = Club(2)
    club.enter("Jefa", club.organiser)
    assert club.start().table_of(club.organiser)


def test_presses_and_servers_at_once_pair_each_round_once(each_database):
    club = Club(6, hands=2)
    for round_number, do in ((1, "start"), (2, "next")):
        ticks = [lambda: rounds.keep_time(club.row)] * 2
        at_once(partial(club.do, do), partial(club.do, do), *ticks)
        assert (club.row.round, club.row.pairings.count()) == (round_number, 3 * round_number)
        club.finish_round()
        club.look()


def test_a_tournament_that_goes_as_its_time_is_kept_is_no_fault(
    transactional_db, monkeypatch, caplog
):
    def delete_first(tournament):
        deleted.append(club.row.delete())
        keep_time(tournament)

    club, deleted, keep_time = Club(3).start(), [], rounds.keep_time
    monkeypatch.setattr(rounds, "keep_time", delete_first)
    sweep.act_on_deadlines()
    assert deleted
    assert not caplog.records


def test_the_break_is_thirty_seconds():
    club = Club(4).start()
    club.finish_round()
    assert "Round 2 of 3 begins in 30 s" in said(club.page())
    club.wait(29)
    club.look()
    assert club.row.round == 1
    club.wait(1)
    assert club.row.round == 2


def test_a_break_can_be_held_but_ends_by_itself():
    club = Club(4).start()
    club.do("hold")
    club.finish_round()
    assert "A break, before round 2 of 3 20 min 0 s left" in said(club.page())
    club.wait(19 * 60)
    assert club.row.stage == "break"
    club.wait(61)
    assert club.row.stage == "break"  # since nobody is back
    club.wait(110)
    club.look(*club.people[:2])
    club.wait(11)
    club.look()
    assert (club.row.round, club.row.held) == (2, False)


def test_a_held_break_that_nobody_comes_back_from_does_not_last_for_ever():
    club = Club(4).start()
    club.do("hold")
    club.finish_round()
    club.wait(3 * 3600)
    assert club.row.stage == "calling"


def test_when_the_time_is_up_the_hand_in_play_is_the_last_and_the_rest_are_draws():
    club = Club(4, hands=4).start()
    playing, pausing = club.tables()
    act(club.at(pausing)[0], pausing, "resign")
    type(club.row).objects.update(due_at=club.row.created_at)
    club.wait(0)
    assert [table.stage for table in club.tables()] == ["playing", "closed"]
    assert "No more hands are dealt" in said(club.page())
    assert "Round 1 is ending: last hand" in said(look(club.at(playing)[0], playing))
    act(club.at(playing)[1], playing, "resign")
    club.wait(0)
    points = club.points()
    assert [points[g.name] for g in (*club.at(playing), *club.at(pausing))] == [5, 3, 3, 5]
    assert club.row.stage == "break"


def test_a_round_has_four_minutes_a_hand():
    assert "Round 1 of 3 24 min 0 s left" in said(Club(4, hands=6).start().page())


def test_ending_early_waits_for_the_hands_in_play_unless_they_are_stopped():
    club = Club(4, hands=2).start()
    club.do("end")
    assert attribute(club.page(), "data-status") == "playing"
    club.do("stop-hands")
    assert attribute(club.page(), "data-status") == "over"
    assert "The organiser made round 1 the last." in said(club.page())
    assert set(club.points().values()) == {2}


def test_cancelling_tells_those_who_had_entered():
    club = Club(3)
    club.do("end")
    assert "has cancelled this tournament" in said(club.page(club.people[0]))
    assert "has cancelled" in said(new_guest().client.post(club.link))


def test_again_opens_one_like_it_and_calls_the_same_people():
    club = Club(4, rounds=1, hands=2, title="Domingo", cambio="on").start().play_to_the_end()
    ana, beto, *_ = club.people
    path, first = club.do("again").url, club.path
    assert club.do("again").url == path
    assert f'formaction="{path}"' in club.page(ana).text
    assert "opened another tournament" in said(beto.client.get("/faq/"))
    club.follow(path)
    row = club.row
    assert (row.title, row.rounds, row.hands, row.cambio) == ("Domingo", 1, 2, True)
    assert club.points() == {}
    club.do("enter", ana)
    beto.client.post(f"{path}?stay", {"do": "leave"})
    assert club.points() == {"Ana": 0}
    assert "opened another tournament" not in said(beto.client.get("/faq/"))
    assert club.do("enter", new_guest()).status_code == 403
    assert attribute(ana.client.get(first), "data-status") == "over"
