"""What is chosen on the home page holds for every way to play, and nothing typed is lost."""

from functools import partial

import pytest

from games.conquian import HouseRules
from games.guests.models import Guest
from games.policies import Kind
from games.tables.models import Stage, TableRow
from tests.tables import new_guest, url

from .steps import at_once, attribute, find_match, host, invitation, said, seated, table_after

MEXICAN = {"players": 3, "hand_size": 8, "cambio": "on", "level": "easy"}
USUAL = {"players": 2, "hand_size": 10, "level": "easy"}


@pytest.mark.parametrize("way", ["computer", "friend", "match", "anyone"])
def test_every_way_to_play_uses_my_choices_and_remembers_them(ana, way):
    table = table_after(ana.client.post(f"/play/{way}/", MEXICAN))
    assert table.rules == HouseRules(8, cambio=True, players=3)
    assert "3 players · 8 cards with cambio" in said(ana.client.get("/"))


def test_the_other_deal_is_one_press_with_no_scripts(ana):
    assert "2 players · 10 cards" in said(ana.client.get("/"))
    page = ana.client.post("/choices/", {**USUAL, "deal": "mexican", "next": "/"}, follow=True)
    assert "2 players · 8 cards with cambio" in said(page)
    assert '<details class="house-rules" open>' in page.text


def test_strangers_who_chose_alike_meet_and_others_are_not_dealt_their_rules(ana, beto, caro):
    hers = find_match(ana, **MEXICAN)
    assert (hers.kind, find_match(ana, **MEXICAN).id) == (Kind.LISTED, hers.id)
    assert find_match(beto, **USUAL).rules == HouseRules()
    find_match(caro, **MEXICAN)
    assert seated(hers) == [ana.pk, caro.pk]


@pytest.mark.parametrize(("first", "second"), [(USUAL, MEXICAN), (MEXICAN, USUAL)])
def test_seeking_under_new_rules_ends_the_search_under_the_old(ana, beto, first, second):
    find_match(ana, **first)
    hers = find_match(ana, **second)
    assert "no longer waiting under the rules" in said(ana.client.get(url(hers)))
    assert seated(find_match(beto, **first)) == [beto.pk]


def test_a_stranger_and_the_open_tables_are_one_list(ana, beto, caro):
    waiting = find_match(ana, **USUAL)
    page = beto.client.get("/")
    assert "La Sirena Alegre 10 cards" in said(page)
    assert f'action="{url(waiting)}join/"' in page.text
    assert find_match(beto).id == waiting.id

    listed = host(caro, listed=True)
    assert (joined := find_match(new_guest(), **USUAL)).id == listed.id
    assert joined.stage == Stage.PLAYING


@pytest.mark.parametrize("choices", [USUAL, {**MEXICAN, "players": 2}])
def test_two_who_seek_at_once_meet(each_database, ana, beto, choices):
    at_once(*(partial(find_match, guest, **choices) for guest in (ana, beto)))
    assert TableRow.objects.get().seats.count() == 2


def test_a_name_sent_with_a_code_is_kept(ana, beto):
    code = invitation(host(ana))[0]
    beto.client.post("/j/", {"code": code, "name": "Beto"})
    assert Guest.objects.get(pk=beto.pk).name == "Beto"


def test_a_refused_name_keeps_the_choices_and_what_was_typed(ana):
    page = ana.client.post("/play/friend/", {**MEXICAN, "name": "La computadora"})
    assert (page.status_code, attribute(page, 'name="name" value')) == (400, "La computadora")
    assert Guest.objects.get(pk=ana.pk).players == 3


def test_a_page_from_before_a_change_does_not_undo_it(ana):
    shown = {"was-faces": "spanish", "was-sound": "False", "faces": "spanish", "sort": "suit"}
    ana.client.post("/preferences/", {**shown, "faces": "french"})
    ana.client.post("/preferences/", {**shown, "sound": "on"})
    ana.refresh_from_db()
    assert (ana.faces, ana.sound) == ("french", True)


def test_large_print_is_one_press_from_the_home_page_and_changes_nothing_else(client):
    assert 'data-action="large-print"' in client.get("/").text
    page = client.post("/preferences/large-print/", {"large_print": "", "next": "/"}, follow=True)
    assert '<html lang="en" class="large-print">' in page.text
    assert Guest.objects.get().helps
    client.post("/preferences/large-print/")
    assert "large-print" not in client.get("/rules/").text.partition("<head>")[0]


def test_a_code_leads_someone_with_no_name_to_the_invitation_which_asks_it(ana, beto):
    table = host(ana)
    asked = beto.client.post("/j/", {"code": invitation(table)[0]}).url
    assert attribute(beto.client.get(asked), 'name="name" autocomplete') == "nickname"
    assert beto.client.post(asked, {"name": "Beto"}).url == url(table)
    assert "Beto" in said(ana.client.get(url(table)))
