"""One link in a family's chat: the waiting room, watchers, and seats that change between hands."""

import re
from functools import partial

import pytest

from games import limits
from games.conquian import HouseRules
from games.policies import Kind
from games.records.results import records
from games.refusals import NotHost, Refusal, Stale, TooMany
from games.tables import joining
from games.tables.models import PEOPLE, WAITING, HandRow, Seat, Stage, Watcher
from games.tables.reading import load
from lobby import sweep
from lobby.strangers.listing import read_listing
from tests.clock import clock
from tests.games.tables.hands import won_by
from tests.sockets import cards_in
from tests.tables import act, new_guest, play, url

from .steps import (
    at_once,
    attribute,
    enter,
    host,
    invitation,
    room,
    said,
    seated,
    table_after,
    wait,
)


def test_the_seats_fill_live_and_the_last_one_deals(site, ana, beto, caro):
    table, link = room(ana)
    with site.connect(url(table), ana) as socket:
        assert "Waiting for 2 more players" in socket.board()
        beto.client.post(link, {"name": "Beto"})
        assert "Waiting for 1 more player" in socket.board(where=lambda html: "Beto" in html)
    caro.client.post(link)
    assert (load(pk=table.id).stage, seated(table)) == (Stage.PLAYING, [ana.pk, beto.pk, caro.pk])


@pytest.mark.parametrize(("players", "listed"), [(2, True), (3, False), (4, True)])
def test_ten_who_race_for_the_last_seats_fill_exactly_those(each_database, ana, players, listed):
    table, link = room(ana, *[new_guest()] * (players == 4), players=players, listed=listed)
    free = len(table.free_positions)
    responses = at_once(*(partial(new_guest().client.post, link) for _ in range(10)))
    assert (Seat.objects.count(), HandRow.objects.count()) == (players, 1)
    turned_away = sum(response.status_code == 409 for response in responses)
    assert sum("Other ways to play" in response.text for response in responses) == turned_away
    assert (turned_away, Watcher.objects.count()) == ((10 - free, 0) if listed else (0, 10 - free))


def test_a_deal_that_cannot_be_made_is_told_why_and_loses_nothing(ana):
    form = {"players": 4, "hand_size": 10, "level": "hard", "target": 5, "name": "Ana"}
    for path in ("/play/friend/", "/play/computer/", "/play/anyone/"):
        page = ana.client.post(path, form)
        assert page.status_code == 400
        assert "Four players get eight cards each" in said(page)
        assert re.search(r'name="target" value="5"[^>]* checked', page.text)
    assert 'value="Ana"' in ana.client.get("/me/").text
    assert not Seat.objects.exists()


def test_the_computer_takes_every_other_seat_as_different_characters(ana):
    form = {"players": 4, "most_down": "on", "level": "hard", "target": 7}
    table = table_after(ana.client.post("/play/computer/", form))
    assert (table.rules, table.target) == (HouseRules(8, players=4, most_down=True), 7)
    assert table.names(among_friends=True)[1:] == ("Doña Meche", "Don Goyo", "Doña Tere")


def test_only_the_host_gives_a_seat_to_the_computer_or_frees_one(ana, beto):
    table, _link = room(ana, beto, players=4)
    with pytest.raises(NotHost):
        act(beto, table, "seat 3 0 hard")
    with pytest.raises(Stale):  # the host had seen that seat free
        act(ana, table, "seat 1 0 easy")
    act(ana, table, "seat 3 0 hard")
    table = act(ana, table, f"seat 1 {table.players[1].seat_id} free")
    assert (seated(table), table.watcher_for(beto.pk).alias) == ([ana.pk, "hard"], beto.alias)
    beto.client.post(f"{url(table)}join/")
    table = act(ana, table, "seat 2 0 easy")
    assert (table.stage, table.kind) == (Stage.PLAYING, Kind.PRIVATE)
    assert seated(table) == [ana.pk, beto.pk, "easy", "hard"]


def test_a_deal_drops_the_empty_seats_and_unseats_nobody(ana, beto, caro):
    table, link = room(ana, players=4)
    with pytest.raises(Refusal, match="needs two players"):
        act(ana, table, "deal")
    beto.client.post(link)
    clock.move(minutes=1)
    caro.client.post(link)
    page = said(ana.client.get(url(table)))
    assert "Deal to the 3 who are seated" in page
    assert "a stand-in plays until they return" in page
    table = act(ana, table, "deal")
    assert (table.hand.state.rules.players, seated(table)) == (3, [ana.pk, beto.pk, caro.pk])
    assert table.hand.stand_ins == (None, "away", None)


def test_the_rules_change_in_the_waiting_room(ana, beto, caro):
    table, _link = room(ana, beto, caro, players=4)
    change = partial(ana.client.post, f"{url(table)}rules/")
    assert "3 people are seated" in said(change({"players": 2}))
    assert beto.client.post(f"{url(table)}rules/", {"players": 3}).status_code == 403
    table = table_after(change({"players": 3, "hand_size": 9, "target": 3}))
    assert (table.hand.state.rules, table.hand.target) == (HouseRules(9, players=3), 3)


def test_a_latecomer_watches_by_name_and_sits_between_hands(ana, beto, caro, client):
    table, link = room(ana, beto, caro)
    ana.client.post("/name/", {"name": "Abuela"})
    late = new_guest()
    assert "You can watch" in said(late.client.get(link))
    assert not Watcher.objects.exists()  # a chat app fetches the link too
    page = late.client.post(link, {"name": "Lalo"}, follow=True)
    assert "Abuela" in said(page)
    assert cards_in(page.text) == {str(table.hand.state.centre)}
    assert "Watching: Lalo" in said(beto.client.get(url(table)))
    assert not {"Abuela", "Lalo"} & set(said(client.get(url(table))).split())
    with pytest.raises(Refusal, match="Finish this hand"):
        act(caro, table, "stand")

    table = act(caro, won_by(table, 2), "stand")
    assert new_guest().client.post(f"{url(table)}join/").status_code == 404
    late.client.post(f"{url(table)}join/")
    table = act(ana, table, "deal")
    assert (table.hand.number, table.score) == (2, (0, 0, 0))
    assert seated(table) == [ana.pk, beto.pk, late.pk]
    assert (records(caro)[PEOPLE].won, records(late)[PEOPLE].won) == (1, 0)


def test_a_watcher_who_has_gone_is_not_said_to_be_watching(ana, beto, caro):
    table, _link = room(ana, beto, caro, players=2)
    assert f"Watching: {caro.alias}" in said(ana.client.get(url(table)))
    clock.move(minutes=1)
    assert f"Watching: {caro.alias}" not in said(ana.client.get(url(table)))


def test_watchers_are_bounded_and_the_absent_make_way(ana, beto, caro, monkeypatch):
    monkeypatch.setattr(limits, "MOST_WATCHERS", 1)
    table, _link = room(ana, beto, caro, players=2)
    with pytest.raises(TooMany):
        joining.watch(table=table, guest=(late := new_guest()))
    clock.move(minutes=1)
    assert [w.guest_id for w in joining.watch(table=table, guest=late).watchers] == [late.pk]


def test_the_next_player_is_in_charge_while_the_host_is_gone(ana, beto, caro):
    table = won_by(room(ana, beto, caro)[0], 0)
    with pytest.raises(NotHost):
        act(beto, table, "seats")
    wait(beto, 30)
    caro.client.get(url(table))
    with pytest.raises(NotHost):
        act(caro, table, "seats")
    assert act(beto, table, "seats").stage in WAITING


def test_those_who_come_when_all_the_players_have_gone_can_free_their_seats(ana, beto, caro):
    table, link = room(ana, beto, players=2)
    table = act(ana, table, "resign")
    clock.move(days=7)
    assert 'data-action="seats"' in caro.client.post(link, follow=True).text
    act(caro, table, f"seat 1 {table.players[1].seat_id} free")
    caro.client.post(f"{url(table)}join/")
    assert seated(table) == [ana.pk, caro.pk]


def test_the_link_works_for_as_long_as_the_table_is_in_use_and_the_code_does_not(ana, beto, caro):
    table = host(ana, players=3, hand_size=8)
    code, link = invitation(table)
    clock.move(days=7)
    sweep.do_chores()
    assert enter(beto, code).status_code == 410
    beto.client.post(link), caro.client.post(link)
    for _sunday in range(3):
        clock.move(days=20)
        sweep.do_chores()
        table = play(table, "pass" if load(pk=table.id).hand.state.phase != "refused" else "allow")
        assert table_after(new_guest().client.post(link)).id == table.id


def test_a_preview_has_the_hosts_name_and_language(ana, client):
    table = table_after(ana.client.post("/play/friend/", headers={"Accept-Language": "es-MX"}))
    assert "What do they call you?" in said(ana.client.get(url(table)))
    ana.client.post(f"{url(table)}name/", {"name": "Abuela", "portrait": "rosa"})
    link = attribute(ana.client.get(f"{url(table)}?lang=es"), "data-invite")
    page = client.get(link)
    assert attribute(page, 'og:title" content').startswith("Abuela te invita")
    assert attribute(page, 'og:url" content').endswith(link)


def test_a_listed_table_counts_its_seats_truly_and_deals_in_no_ghost(ana, beto, caro):
    table = host(ana, listed=True, players=3, hand_size=8)
    beto.client.post(f"{url(table)}join/")
    assert "2 of 3 seats taken" in said(caro.client.get("/"))
    wait(ana, 30)
    assert len(read_listing().tables[0].seated) == 1
    caro.client.post(f"{url(table)}join/")
    assert (load(pk=table.id).stage, seated(table)) == (Stage.FILLING, [ana.pk, caro.pk])


@pytest.mark.parametrize("button", [{}, {"draw": ""}])
def test_drawing_an_alias_saves_the_name_too(ana, button):
    page = ana.client.post("/name/", {"name": "Ana", **button}, follow=True)
    ana.refresh_from_db()
    assert ana.name == "Ana"
    assert ("Saved." in said(page)) == (not button)


def test_my_tables_say_which_each_is_with_whom_and_whose_move(site, ana, beto, caro):
    host(ana), ana.client.post("/play/match/")
    table = won_by(room(ana, beto, caro)[0], 0)
    page = said(ana.client.get("/"))
    for words in ("Your private table", "Your open table"):
        assert words in page
    assert f"{beto.alias} and {caro.alias} Between hands" in page
    with site.connect("/lobby/", beto) as socket:
        assert "Between hands" in socket.next("regions")[0]
        for guest in (ana, beto, caro):
            act(guest, table, "rematch")
        socket.next("regions", lambda regions: "Your move!" in regions[0])


def test_my_tables_show_a_code_only_while_it_works(ana):
    code, _link = invitation(host(ana))
    assert code in said(ana.client.get("/"))
    clock.move(hours=25)
    assert code not in said(ana.client.get("/"))


def test_a_room_for_two_outlives_a_guest_who_is_forgotten(ana, beto, caro):
    table, link = room(ana, beto, players=2)
    beto.client.post("/me/forget/")
    act(ana, table, f"seat 1 {table.players[1].seat_id} free")
    assert seated(table_after(caro.client.post(link))) == [ana.pk, caro.pk]


def test_closing_a_room_that_has_been_played_in_asks_first(ana, beto):
    table = act(ana, act(beto, room(ana, beto, players=2)[0], "resign"), "seats")
    asked = ana.client.post(f"{url(table)}cancel/", follow=True)
    assert "Its score and its tally of matches will go." in said(asked)
    assert load(pk=table.id).stage in WAITING


def test_a_room_with_people_and_no_hand_yet_is_closed_only_after_a_question(ana, beto, caro):
    table = room(ana, beto, caro, players=4)[0]
    act(beto, table, "chat", text="¿El domingo?")
    cancel = f"{url(table)}cancel/"
    asked = said(ana.client.post(cancel, follow=True))
    assert f"{beto.alias} and {caro.alias} will lose it too." in asked
    assert "Its 1 message will go." in asked
    assert beto.client.get(cancel).status_code == 403
    assert load(pk=table.id).stage in WAITING
    for _tap in range(2):
        assert ana.client.post(cancel, {"sure": "yes"}).url == "/"
    assert load(pk=table.id).stage == Stage.CANCELLED
    assert "domingo" not in beto.client.get(url(table)).text
    assert ana.client.get(cancel).url == url(table)  # Back does not ask again


def test_a_table_that_nobody_shares_closes_in_one_tap(ana):
    table = host(ana)
    ana.client.post(f"{url(table)}cancel/")
    assert load(pk=table.id).stage == Stage.CANCELLED
