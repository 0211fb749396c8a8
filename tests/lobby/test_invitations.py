"""Inviting a friend, by code or by link."""

from functools import partial

import pytest
from django.templatetags.static import static
from django.test import Client

from games import limits
from games.conquian import HouseRules
from games.guests.models import Guest
from games.records.naming import rename
from games.tables import joining
from games.tables.models import Stage
from games.tables.reading import load
from lobby.invitations import invitations
from lobby.invitations.codes import every_code
from lobby.invitations.models import Invitation, WrongGuess
from lobby.sweep import do_chores
from tests.clock import clock
from tests.lobby.tournaments.club import Club
from tests.tables import new_guest, url

from .steps import (
    at_once,
    attribute,
    enter,
    host,
    invitation,
    said,
    seated,
    table_after,
)


@pytest.fixture
def only_one_code(monkeypatch):
    monkeypatch.setattr(invitations, "every_code", lambda: ("HJLM",) * 200)


def wrong_code(right):
    return next(code for code in every_code() if code != right)


def test_the_waiting_page_has_the_code_and_the_link(ana):
    code, link = invitation(table := host(ana))
    page = ana.client.get(url(table))
    assert attribute(page, "data-code") == code
    assert attribute(page, "data-invite") == f"http://testserver{link}"


def test_a_typed_code_seats_a_friend_in_one_press(ana, beto):
    table = host(ana)
    assert table_after(enter(beto, " ".join(invitation(table)[0].lower()))).id == table.id
    assert seated(table) == [ana.pk, beto.pk]


def test_house_rules_are_explained_before_sitting(ana, beto):
    table = host(ana, hand_size=8, card_shark="on", cambio="on")
    page = enter(beto, invitation(table)[0], follow=True)
    assert all(rule in said(page) for rule in ("Lay down 9 to win", "peek", "gives the next"))
    assert seated(table) == [ana.pk]
    assert table_after(beto.client.post(page.request["PATH_INFO"])).rules == HouseRules(
        8, True, True
    )


def test_a_chat_apps_preview_is_good_and_changes_nothing(ana, client):
    table = host(ana)
    link = invitation(table)[1]
    page = client.get(link)
    assert attribute(page, 'og:title" content') == "La Sirena Alegre invites you to Conquián"
    assert attribute(page, 'og:image" content').endswith(static("brand/preview.png"))
    assert client.head(link).status_code == 200
    assert load(pk=table.id) == table
    assert Guest.objects.count() == 1


@pytest.mark.parametrize("tail", [".", "),", "&fbclid=1"])
def test_a_link_works_with_whatever_a_chat_app_adds_to_it(ana, beto, tail):
    table = host(ana)
    assert table_after(beto.client.post(invitation(table)[1] + tail)).id == table.id


@pytest.mark.parametrize("listed", [False, True])
def test_a_host_who_is_away_sending_the_code_comes_back_to_no_clock(ana, beto, listed):
    table = host(ana, listed=listed)
    code = invitation(table)[0]
    clock.move(minutes=5)
    table = table_after(enter(beto, code))
    assert table.stage == Stage.PLAYING
    assert not table.has_clock


def test_a_name_typed_on_the_invitation_is_in_the_table_that_the_others_are_pushed(ana, beto):
    table = host(ana)
    rename(guest=beto, name="Beto")
    assert joining.sit(table=table, guest=beto).players[1].name == "Beto"


def test_an_open_table_keeps_its_clock_if_the_host_is_there(ana, beto):
    assert table_after(enter(beto, invitation(host(ana, listed=True))[0])).has_clock


def test_my_own_invitation_leads_back_to_my_own_seat(ana):
    table = host(ana)
    code, link = invitation(table)
    for response in (ana.client.get(link), ana.client.post(link), enter(ana, code)):
        assert table_after(response).id == table.id
    assert seated(table) == [ana.pk]


def test_the_link_leads_its_players_back_after_it_has_expired(ana, beto):
    table = host(ana)
    link = invitation(table)[1]
    beto.client.post(link)
    clock.move(days=2)
    assert table_after(beto.client.get(link)).id == table.id


@pytest.mark.parametrize(
    ("fault", "status", "message"),
    [
        ("short", 404, "A code has four letters"),
        ("wrong", 404, "No table has that code"),
        ("expired", 410, "has expired"),
        ("cancelled", 410, "The host has closed that table"),
        ("taken", 409, "already taken that seat"),
    ],
)
def test_each_refusal_has_its_own_message_and_keeps_what_was_typed(
    ana, beto, fault, status, message
):
    table = host(ana, listed=fault == "taken")  # a full private table can be watched
    code = invitation(table)[0]
    match fault:
        case "short":
            code = code[:3]
        case "wrong":
            code = wrong_code(code)
        case "expired":
            clock.move(hours=24)
        case "cancelled":
            ana.client.post(f"{url(table)}cancel/")
        case "taken":
            enter(new_guest(), code)
    response = enter(beto, typed := " ".join(code.lower()))
    assert response.status_code == status
    assert message in said(response)
    assert attribute(response, 'name="code" value') == typed
    assert "Other ways to play" in response.text


@pytest.mark.parametrize(
    "path", ["/j/%00/", "/j/HJLM/?k=%00", "/j/ñ🙂/", "/j/HJLM/?k=" + "x" * 999]
)
def test_a_mangled_link_is_turned_away_kindly(client, path):
    response = client.get(path)
    assert response.status_code in (404, 410)
    assert "No seat this time" in said(response)


@pytest.mark.usefixtures("only_one_code")
def test_a_code_rests_a_week_and_its_old_link_never_opens_the_next_table(ana, beto):
    code, old_link = invitation(host(ana))
    for days in (1, 6.9):
        clock.move(days=days)
        do_chores()
        assert invitation(host(ana))[0] is None
    clock.move(days=0.2)
    do_chores()
    table = host(ana)
    assert invitation(table)[0] == code
    assert beto.client.post(old_link).status_code == 410
    assert enter(beto, f"http://testserver{old_link}").status_code == 410
    assert seated(table) == [ana.pk]


@pytest.mark.usefixtures("only_one_code")
def test_with_no_code_left_the_link_still_invites(ana, beto):
    host(ana)
    table = host(ana)
    code, link = invitation(table)
    assert code is None
    assert table_after(beto.client.post(link)).id == table.id


def test_a_private_table_and_every_code_are_kept_from_everyone_else(ana, beto):
    private, listed = host(ana), host(ana, listed=True)
    pages = [beto.client.get(path).text for path in ("/", url(private), url(listed))]
    assert private.slug not in pages[0]
    for code, key in Invitation.objects.values_list("code", "key"):
        assert not any(f">{code}<" in page or key in page for page in pages)
    assert beto.client.post(f"{url(private)}join/").status_code == 404
    assert seated(private) == [ana.pk]


def test_wrong_guesses_are_throttled_but_a_link_still_works(ana, beto):
    code, link = invitation(host(ana))
    for _ in range(limits.WRONG_CODES_A_GUEST):
        assert enter(beto, wrong_code(code)).status_code == 404
    assert enter(beto, code).status_code == 429
    assert beto.client.get(link).status_code == 200
    assert new_guest().client.get(f"/j/{code}/").status_code == 200  # from the same address
    clock.move(minutes=10)
    assert enter(beto, code).status_code == 302


def test_dropping_the_cookie_does_not_escape_the_throttle(ana, client, monkeypatch):
    monkeypatch.setattr(limits, "WRONG_CODES_AN_IP", 3)
    code = invitation(host(ana))[0]
    for status in (404, 404, 404, 429):
        client.cookies.clear()
        assert client.get(f"/j/{wrong_code(code)}/").status_code == status
    assert client.get(f"/j/{code}/", REMOTE_ADDR="192.0.2.7").status_code == 200
    assert not WrongGuess.objects.filter(guesser__contains="127.0.0.1").exists()


def test_a_join_and_a_cancel_at_once_agree_on_which_came_first(each_database, ana, beto):
    for _ in range(4):
        table = host(ana)
        joined, cancelled = at_once(
            partial(beto.client.post, invitation(table)[1]),
            partial(ana.client.post, f"{url(table)}cancel/"),
        )
        outcome = (load(pk=table.id).stage, joined.get("Location"), cancelled.url)
        assert outcome in [(Stage.PLAYING, url(table), url(table)), (Stage.CANCELLED, None, "/")]


def test_guessing_is_bounded_for_the_site_whatever_ip_is_claimed(ana, beto, monkeypatch):
    monkeypatch.setattr(limits, "WRONG_CODES_A_SITE", 5)
    monkeypatch.setattr(limits, "WRONG_CODES_A_CLUB", 3)
    code, link = invitation(table := host(ana))
    club = Club(0)

    def guess(code, ip):
        return Client().get(f"/j/{code}/", REMOTE_ADDR=ip)

    assert [guess("AAAA", f"10.0.0.{n}").status_code for n in range(7)] == [404] * 5 + [429] * 2
    assert "Someone is guessing codes" in said(guess(code, "10.0.1.1"))
    assert table_after(beto.client.post(link)).id == table.id
    # A club can still type its own code, but guessing from its IP is bounded too.
    assert guess(club.code, "127.0.0.1").status_code == 200
    assert [guess("AAAA", "127.0.0.1").status_code for _ in range(4)] == [404] * 3 + [429]
    clock.move(minutes=10)
    assert guess(code, "10.0.1.1").status_code == 200
