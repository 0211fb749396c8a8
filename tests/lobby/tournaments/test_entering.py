"""Opening a tournament, getting into one, and the limits on both."""

import pytest
from django.test import Client

from games import limits
from games.records.merging import forget, merge
from games.tables.reading import load
from lobby import sweep
from lobby.invitations.codes import every_code
from lobby.tournaments.models import Entrant, Tournament
from tests.clock import clock
from tests.lobby.steps import attribute, enter, host, invitation, look, said
from tests.lobby.test_signing_in import make_link
from tests.tables import act, new_guest

from .club import Club

pytestmark = pytest.mark.django_db


def test_a_form_with_nothing_in_it_opens_four_rounds_of_four(ana):
    assert "about 60 minutes" in said(ana.client.get("/tournaments/"))
    row = Club(0, ana).row
    assert (row.rounds, row.hands, row.hand_size) == (4, 4, 10)
    assert row.get_absolute_url() in ana.client.get("/").text


@pytest.mark.parametrize(
    "wrong", [{"rounds": 10}, {"hands": 3}, {"players": 3}, {"target": 5}, {"title": "x" * 51}]
)
def test_a_refused_form_says_why_and_keeps_the_rest(ana, wrong):
    page = ana.client.post("/tournaments/", {"title": "Los Compadres", "cambio": "on", **wrong})
    assert (page.status_code, Tournament.objects.count()) == (400, 0)
    assert 'class="remark"' in page.text
    assert wrong.get("title", "Los Compadres") in page.text


def test_a_second_tap_opens_no_other(ana):
    paths = {ana.client.post("/tournaments/", {"once": "abc"}).url for _ in range(2)}
    assert len(paths) == Tournament.objects.count() == 1


def test_the_code_goes_in_the_ordinary_box_however_it_is_typed(ana):
    club = Club(0, title="Domingo")
    for typed in (club.code.lower(), " ".join(club.code), f"¡Vente! https://x.mx{club.link}."):
        assert "Enter the tournament" in said(ana.client.get(enter(ana, typed).url))
    assert club.points() == {}  # a chat app fetches links unasked
    for _ in range(2):
        assert ana.client.post(f"/j/{club.code}/", {"name": " Ana  Mari\u0301a "}).url == club.path
    assert club.points() == {"Ana María": 0}
    assert ana.client.get(club.link).url == club.path


def test_namesakes_are_numbered_and_someone_with_no_name_has_their_alias(ana):
    club = Club(1)
    club.enter("ana")
    club.enter("", ana)
    assert list(club.points()) == ["Ana", "ana 2", "La Sirena Alegre"]


def test_the_organisers_page_has_the_code_and_the_link():
    page = (club := Club(0)).page()
    assert attribute(page, "data-code") == club.code
    assert attribute(page, "data-invite") == f"http://testserver{club.link}"


def test_its_own_address_lets_nobody_in(ana):
    club = Club(3)
    key = club.link.partition("=")[2]
    for path in (club.path, club.path + "screen/", club.path + "screen/?k=" + "0" * 16):
        page = ana.client.get(path)
        assert "Beto" in said(page)
        assert key not in page.text
        assert not attribute(page, "data-code")
    assert club.do("enter", ana).status_code == 403
    assert ana.client.post(club.path, {"name": "Colada"}).status_code == 400
    assert len(club.points()) == 3


def test_a_television_that_is_given_the_code_shows_the_invitation():
    club, other, television = Club(0), Club(0), Client()
    screen = club.path + "screen/"
    assert "not this tournament's code" in said(television.post(screen, {"code": other.code}))
    shown = television.post(screen, {"code": club.code.lower()}, follow=True)
    assert attribute(shown, "data-invite").endswith(club.link)


def test_nobody_enters_once_the_last_round_has_begun_and_the_link_then_shows_the_result(ana):
    club = Club(3, rounds=1, hands=2).start()
    assert "too late to enter" in said(ana.client.get(club.link))
    assert ana.client.post(club.link).status_code == 409
    club.play_to_the_end()
    assert ana.client.get(club.link).url == club.path
    assert ana.client.get(f"/j/{club.code}/").status_code == 410


def test_a_whole_room_on_one_network_can_mistype_and_still_get_in(ana, monkeypatch):
    assert limits.WRONG_CODES_A_CLUB > limits.MOST_ENTRANTS
    monkeypatch.setattr(limits, "WRONG_CODES_AN_IP", 3)
    club, private = Club(0), invitation(host(ana))[0]
    wrong = [code for code in every_code()[:10] if code not in (club.code, private)]
    for number in range(5):
        guest = new_guest()
        assert enter(guest, wrong[number]).status_code == 404
        assert guest.client.post(enter(guest, club.code).url).url == club.path
    assert enter(new_guest(), private).status_code == 404  # so a guesser gains nothing by it


def test_the_last_of_128_gets_in_and_the_next_is_told_why_not():
    club = Club(0)
    for number in range(127):
        Entrant.objects.create(tournament_id=club.id, guest=new_guest(), name=f"Socio {number}")
    club.enter("Última")
    assert "it has 128 entrants" in said(new_guest().client.post(club.link))
    assert len(club.points()) == 128


def test_tournaments_are_limited_for_a_guest_and_for_a_network(ana):
    for _ in range(limits.UNFINISHED_TOURNAMENTS):
        ana.client.post("/tournaments/")
    refused = ana.client.post("/tournaments/")
    assert (refused.status_code, "5 unfinished tournaments" in said(refused)) == (429, True)
    for _ in range(limits.TOURNAMENTS_AN_IP - limits.UNFINISHED_TOURNAMENTS):
        assert new_guest().client.post("/tournaments/").status_code == 302
    assert "from your network" in said(new_guest().client.post("/tournaments/"))
    assert new_guest().client.post("/tournaments/", REMOTE_ADDR="10.0.0.9").status_code == 302


def test_a_tournament_lasts_while_anyone_can_reach_it_and_its_organiser_keeps_its_code(
    each_database,
):
    unstarted, finished = Club(2), Club(3, rounds=1, hands=2).start().play_to_the_end()
    cancelled, ownerless = Club(1), Club(0)
    cancelled.do("end")
    forget(guest=ownerless.organiser)
    clock.move(days=60)
    sweep.do_chores()
    for gone in (cancelled, ownerless):
        assert "no tournament here" in said(gone.page())
    assert new_guest().client.get(finished.link).url == finished.path
    assert len(finished.points()) == 3
    assert {finished.row.network, *finished.row.entrants.values_list("network", flat=True)} == {""}

    assert attribute(unstarted.page(unstarted.enter("Con el enlace")), "data-code") is None
    code = attribute(unstarted.page(), "data-code")
    clock.move(days=8)
    assert new_guest().client.get(f"/j/{code}/").status_code == 200
    assert unstarted.enter("Con el enlace viejo")


def test_entering_and_being_forgotten_leaves_no_row():
    club = Club(3).start()
    for _ in range(3):
        forget(guest=club.enter("Otra vez"))
    assert club.row.entrants.count() == 3


def test_someone_who_left_and_is_then_forgotten_leaves_no_name_at_their_table():
    club = Club(4, hands=4).start()
    goes, stays = club.at(table := club.tables()[0])
    club.do("leave", goes)
    act(stays, act(stays, table, "resign"), "rematch")
    forget(guest=goes)
    assert goes.name not in said(look(stays, table))


def test_two_entrants_who_are_merged_in_mid_round_sit_at_one_table():
    club = Club(4).start()
    (spare, _), (kept, _) = map(club.at, club.tables())
    merge(guest=spare, into=kept)
    given_up, own = club.tables()
    assert (given_up.player_for(kept.pk), given_up.hand.stand_ins) == (None, ("away", None))
    assert club.table_of(kept).id == own.id


def test_a_new_name_shows_at_the_table_until_the_tournament_ends(
    django_capture_on_commit_callbacks,
):
    club = Club(4, rounds=1, hands=2).start()
    first, second = club.at(table := club.tables()[0])
    with django_capture_on_commit_callbacks(execute=True):
        first.client.post("/name/", {"name": "Corregido"})
    assert "Corregido" in club.points()
    assert "Corregido" in said(look(second, table))
    club.play_to_the_end()
    first.client.post("/name/", {"name": "Secreto"})
    replay = f"/r/{table.hand.slug}/"
    for page in (club.page(), look(new_guest(), table), new_guest().client.get(replay)):
        assert ("Corregido" in page.text, "Secreto" in page.text) == (True, False)


@pytest.mark.parametrize("in_a_hand", [True, False])
def test_forgetting_an_entrant_leaves_their_points_and_their_opponents_hands(in_a_hand):
    club = Club(4, hands=2).start()
    goes, stays = club.at(table := club.tables()[0])
    act(stays, table, "resign")
    if in_a_hand:
        club.deal_next(table)
    forget(guest=goes)
    club.people.remove(goes)
    deal = (load(pk=table.id) if in_a_hand else act(stays, table, "rematch")).hand
    assert (deal.number, deal.ending, deal.stand_ins) == (2, "", ("away", None))
    assert club.points()["A guest"] == 2
    for page in (club.page(), look(stays, table), stays.client.get(f"/r/{table.hand.slug}/")):
        assert goes.name not in said(page)
    assert club.play_to_the_end().row.round == 3
    assert len(club.points()) == 4


def test_a_forgotten_organiser_leaves_the_start_to_the_first_entrant():
    club = Club(3)
    forget(guest=club.organiser)
    club.do("start", club.people[0])
    assert club.row.round == 1


def test_merging_takes_an_entry_and_the_organisers_charge_along(ana, beto):
    club = Club(4).start()
    table = club.table_of(entrant := club.people[0])
    merge(guest=entrant, into=ana)
    merge(guest=club.organiser, into=beto)
    assert club.table_of(ana).id == table.id
    assert load(pk=table.id).player_for(ana.pk).public_name == "Ana"
    assert club.do("hold", beto).status_code == 302


def test_of_two_entrants_who_are_merged_one_plays_on_and_both_keep_their_points():
    club = Club(4, hands=2).start()
    club.finish_round()
    before, (one, other) = club.points(), (club.at(table)[1] for table in club.tables())
    merge(guest=one, into=other)
    assert club.points() == before
    club.next_round()
    seated = [person.guest_id for table in club.tables() for person in table.people]
    assert (len(seated), seated.count(other.pk)) == (3, 1)


def test_if_the_organiser_is_forgotten_before_anyone_enters_the_first_to_come_takes_charge():
    club = Club(0)
    forget(guest=club.organiser)
    club.organiser, *_others = [club.enter(name) for name in ("Ana", "Beto", "Caro")]
    assert club.start().row.round == 1


def test_of_two_merged_entries_the_one_with_more_points_plays_on():
    club = Club(4, hands=2).start()
    (trailing, _), (_, leading) = map(club.at, club.tables())
    club.finish_round()
    link = make_link(trailing.client)
    assert "Both have entered the same tournament." in said(leading.client.get(link))
    leading.client.post(link, {"join": "yes"})
    assert "4 points · place 1" in said(club.page(leading))


def test_someone_who_has_been_forgotten_can_still_be_removed():
    club = Club(4, hands=2).start()
    leader = club.at(club.tables()[0])[1]
    club.finish_round()
    entrant = club.entrant_id(leader)
    forget(guest=leader)
    assert f'value="{entrant}">A guest' in club.page().text
    club.do("remove", entrant=entrant)
    assert club.standings()["A guest"][0] == "Removed"
    club.do(f"readmit {entrant}")
    assert "A guest left" in said(club.page())
