"""Ana scans the code again in another app, and the organiser gives her back her entry."""

import pytest

from games.records.merging import forget, merge
from games.tables.reading import load
from tests.lobby.steps import look, offered, said
from tests.lobby.tournaments.club import Club
from tests.tables import act, new_guest

from .steps import card_of, come_as, lose_phone, press

pytestmark = pytest.mark.django_db


def win_round(club, guest):
    """Her opponent resigns both hands, and the other tables finish."""
    table = club.table_of(guest)
    for _hand in range(2):
        table = club.deal_next(table)
        act(next(each for each in club.at(table) if each != guest), table, "resign")
    club.finish_round()


@pytest.fixture
def club():
    """Ana has won the first round, and her phone is gone."""
    club = Club(6, rounds=3, hands=2).start()
    win_round(club, club.people[0])
    lose_phone(club.people[0])
    return club


def scan_again(club, name="ana"):
    club.people.append(new := come_as(name, club.link))
    return new


def call_without(club, *absent):
    club.wait(28)
    club.look(*(guest for guest in club.people if guest not in absent))
    club.do("next")
    club.wait(31)


def test_she_gets_her_points_and_everyone_is_told(club):
    old, before, new = club.people[0], club.points(), scan_again(club)
    assert "Tell the organiser" in card_of(new)
    assert "Is that Ana?" in card_of(club.organiser)
    press(club.organiser, "hand-over")
    assert club.points() == before
    assert "Ana 4 points" in said(club.page(new))
    assert "with the organiser's yes: Ana." in said(club.page(club.people[1]))
    assert "with the organiser's yes: Ana." in said(old.client.get(club.path + "screen/"))
    assert "Your entry and points were given" in card_of(old)
    club.next_round()
    assert (bool(club.table_of(new)), club.table_of(old)) == (True, None)


def test_a_round_that_she_played_meanwhile_counts_and_undoing_it_parts_them_again(club):
    old, new = club.people[0], scan_again(club, "Ana")
    call_without(club, old)
    table = club.table_of(new)
    act(next(each for each in club.at(table) if each != new), table, "resign")
    before = club.points()
    assert (before["Ana"], before["Ana 2"]) == (4, 2)

    press(club.organiser, "hand-over")
    assert (club.points()["Ana"], "Ana 2" in club.points()) == (6, False)
    assert club.table_of(new).id == table.id
    assert "Ana" in load(pk=table.id).names(among_friends=False)
    assert "data-missed" not in club.page(new).text

    press(old, "undo-handover")
    assert club.points() == before
    assert (club.table_of(new).id, club.table_of(old)) == (table.id, None)
    assert "organiser's yes" not in said(club.page())


def test_a_dishonest_organiser_sees_no_card_and_the_seat_passes_when_the_hand_ends(club):
    old = club.people[0]
    club.next_round()
    table = club.table_of(old)
    lose_phone(old)
    new = scan_again(club)
    press(club.organiser, "hand-over")
    page, position = look(new, club.table_of(new)), table.player_for(old.pk).position
    hidden = table.hand.state.hands[table.hand.player_at(position)]
    assert "its cards stay hidden" in said(page)
    assert not [card for card in hidden if f'#card-{card}"' in page.text]

    act(next(each for each in club.at(table) if each != old), table, "resign")
    dealt = club.deal_next(table)
    assert (dealt.hand.number, dealt.player_for(new.pk).position) == (2, position)
    assert 'href="/r/' not in new.client.get("/me/").text


def test_she_can_come_back_in_the_last_round_when_nobody_new_may_enter(club):
    for _round in range(2):
        club.finish_round()
        club.next_round()
    old, points = club.people[0], club.points()
    lose_phone(old)
    assert "I was playing on another phone" in said(new_guest().client.get(club.link))
    assert "too late to enter" in said(new_guest().client.post(club.link, {"name": "Nadie"}))
    new = scan_again(club)
    press(club.organiser, "hand-over")
    assert club.table_of(new)
    assert club.points() == points


def test_two_who_both_have_a_table_are_not_joined_until_the_round_ends(club):
    old, new = club.people[0], scan_again(club)
    club.next_round()
    lose_phone(old)
    assert "Both have a table in this round" in said(press(club.organiser, "hand-over"))
    assert all(club.table_of(guest).player_for(guest.pk) for guest in (old, new))


def test_someone_who_was_removed_neither_gives_nor_gets_an_entry(club):
    new = scan_again(club)
    club.do("remove", entrant=club.entrant_id(new))
    assert "no longer here" in said(press(club.organiser, "hand-over"))
    club.do("remove", entrant=club.entrant_id(club.people[0]))
    assert card_of(scan_again(club)) == ""


def test_a_newcomer_of_any_name_is_given_it_from_the_organisers_page(club):
    new, path = scan_again(club, "Anita"), club.path + "handovers/"
    assert path in club.page().text
    assert "That is Ana" not in said(new.client.get(path))
    (do,) = offered(club.organiser.client.get(path))
    assert new.client.post(path, {"do": do}).status_code == 403
    for _tap in range(2):
        assert club.organiser.client.post(path, {"do": do}).status_code == 302
    assert "Ana 4 points" in said(club.page(new))


def test_her_entry_outlives_the_old_guest(club):
    new = scan_again(club)
    press(club.organiser, "hand-over")
    forget(guest=club.people.pop(0))
    club.next_round()
    assert club.table_of(new)
    assert club.points()["Ana"] == 4


def test_whoever_was_invited_again_and_scans_with_another_app_gets_her_name_back():
    club = Club(3, rounds=1, hands=2).start().play_to_the_end()
    club.follow(club.do("again").url)
    lose_phone(club.people[0])
    scan_again(club, "Ana")
    press(club.organiser, "hand-over")
    assert club.points() == {"Ana": 0}


@pytest.mark.django_db(transaction=True)
def test_a_name_that_is_given_after_entering_raises_the_question_too(club):
    scan_again(club, "").client.post("/name/", {"name": "Ana"})
    assert "Is that Ana?" in card_of(club.organiser)


@pytest.mark.parametrize("trick", ["merge", "be forgotten"])
def test_a_dishonest_organiser_cannot_put_the_entry_out_of_her_reach(club, trick):
    old, before = club.people[0], club.points()
    club.do("pause", old)
    lose_phone(old)
    own_browser = scan_again(club)
    press(club.organiser, "hand-over")
    if trick == "merge":
        merge(guest=own_browser, into=club.organiser)
        press(old, "undo-handover")
    else:
        own_browser.client.post("/me/forget/")
    assert "Ana 4 points" in said(club.page(old))
    assert "You are resting" in said(club.page(old))
    assert before.items() <= club.points().items()


def test_the_old_browser_is_told_even_after_the_end(club):
    scan_again(club)
    press(club.organiser, "hand-over")
    club.do("end")
    assert card_of(club.people[0]).endswith("on another phone or app. All right")
    press(club.people[0], "dismiss")
    assert card_of(club.people[0]) == ""
