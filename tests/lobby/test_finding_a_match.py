"""Being matched with a stranger."""

import re
from functools import partial

import pytest

from games.conquian import HouseRules
from games.tables.models import WAITING, HandRow, Stage, TableRow
from games.tables.reading import load
from lobby.strangers.listing import open_tables
from tests.clock import clock
from tests.tables import act, fields, new_guest, url

from .steps import at_once, attribute, find_match, host, invitation, look, said, seated, table_after


def test_two_guests_at_one_address_meet_at_a_plain_table_whatever_their_house_rules():
    first, second = new_guest(hand_size=8, cambio=True), new_guest(card_shark=True)
    assert find_match(first).stage in WAITING
    table = find_match(second)
    assert (seated(table), table.rules) == ([first.pk, second.pk], HouseRules())
    assert table.has_clock


def test_looking_in_two_tabs_is_one_wait(ana):
    table = find_match(ana)
    assert find_match(ana).id == table.id
    assert seated(table) == [ana.pk]


def test_looking_in_the_middle_of_a_hand_with_a_stranger_leads_back_to_it(ana, beto):
    table = find_match(ana)
    assert find_match(beto).id == find_match(beto).id == table.id
    clock.move(minutes=1)
    table = find_match(beto)
    assert TableRow.objects.count() == 1
    assert "Finish this hand, or resign" in said(beto.client.get(url(table)))

    beto.client.post(url(table), fields(table, "resign"))
    assert find_match(beto).stage in WAITING


def joins_on(page):
    return re.findall(r'<form method="post" action="(/t/[\w-]+/)join/"', page.text)


def join(guest, table, **fields):
    return guest.client.post(f"{url(table)}join/", fields)


def test_nobody_is_matched_with_a_guest_who_has_vanished_and_she_finds_them_on_return(ana, beto):
    hers = find_match(ana)
    clock.move(seconds=30)
    assert seated(his := find_match(beto)) == [beto.pk]
    assert joins_on(look(ana, hers)) == [url(his)]
    assert (find_match(ana).id, load(pk=hers.id).stage) == (his.id, Stage.CANCELLED)


def test_nobody_is_matched_with_a_cancelled_wait_or_a_private_table(ana, beto):
    table = find_match(ana)
    assert ana.client.post(f"{url(table)}cancel/").url == "/"
    assert load(pk=table.id).stage == Stage.CANCELLED
    host(ana)
    assert seated(find_match(beto)) == [beto.pk]


def test_two_with_different_rules_see_each_other_and_one_tap_ends_both_waits(ana, beto):
    hers = find_match(ana)
    assert "Nobody else is waiting now." in said(look(ana, hers))
    his = find_match(beto, hand_size=8)
    page = look(ana, hers)
    assert (joins_on(page), joins_on(look(beto, his))) == ([url(his)], [url(hers)])
    assert f"{beto.alias} 8 cards" in said(page)

    table = table_after(join(ana, his, rules=attribute(page, 'name="rules" value')))
    assert (table.id, table.stage, table.rules) == (his.id, Stage.PLAYING, HouseRules(8))
    assert (load(pk=hers.id).stage, open_tables()) == (Stage.CANCELLED, ())


def test_the_others_are_pushed_to_her_page_only_while_she_waits(site, ana, beto, caro):
    hers = find_match(ana)
    with site.connect(url(hers), ana, "es", "&others") as page:
        assert "Nadie más" in page.next("others")
        his = find_match(beto, hand_size=8)
        assert f"{url(his)}join/" in page.next("others")
        find_match(caro)
        site.wait(1)
        find_match(new_guest(), hand_size=9)
        site.wait(1)
        page.shown()
        assert len([each for each in page.received if "others" in each]) == 2


def test_two_who_tap_each_others_table_at_once_play_one_hand(each_database, ana, beto):
    hers, his = find_match(ana), find_match(beto, hand_size=8)
    answers = at_once(partial(join, ana, his), partial(join, beto, hers))
    table = HandRow.objects.get().table
    assert [answer.url for answer in answers] == [f"/t/{table.slug}/"] * 2
    for guest in (ana, beto):
        assert "Finish this hand" not in said(guest.client.get(answers[0].url))


def test_a_crowd_with_two_sets_of_rules_pairs_off_by_them(each_database):
    sizes = {new_guest(): size for size in (8, 10) * 4}
    tables = at_once(*(partial(find_match, guest, hand_size=n) for guest, n in sizes.items()))
    assert [table.rules.hand_size for table in tables] == list(sizes.values())
    assert (TableRow.objects.count(), HandRow.objects.count()) == (4, 4)


def test_a_seat_that_has_just_gone_leaves_her_waiting_at_her_own(ana, beto, caro):
    hers, his = find_match(ana), find_match(beto, hand_size=8)
    join(caro, his)
    assert join(ana, his).url == url(hers)
    assert "no longer free" in said(look(ana, hers))
    assert seated(hers) == [ana.pk]


def test_nobody_sits_at_a_second_table_in_the_middle_of_a_hand(ana, beto, caro):
    find_match(ana)
    playing, other = find_match(beto), find_match(caro)
    clock.move(seconds=5)
    assert "a hand with a clock" in said(ana.client.post(invitation(other)[1]))
    assert (join(ana, other).url, seated(other)) == (url(playing), [caro.pk])
    assert "Finish this hand, or resign" in said(look(ana, playing))


def test_nobody_is_seated_under_rules_that_changed_after_they_were_shown(ana, beto):
    table = find_match(ana, hand_size=9)
    shown = attribute(beto.client.get("/"), 'name="rules" value')
    ana.client.post(f"{url(table)}rules/", {"card_shark": "on"})
    assert (join(beto, table, rules=shown).url, seated(table)) == (url(table), [ana.pk])
    page = look(beto, table)
    assert ("The rules have just changed" in said(page), "Card shark" in said(page)) == (True, True)
    assert table_after(join(beto, table, rules=attribute(page, 'name="rules" value'))).hand


@pytest.mark.parametrize("players", [2, 3])
def test_the_rules_cannot_change_beneath_a_stranger(ana, beto, players):
    table = find_match(ana, players=players)
    if find_match(beto, players=players).hand:
        act(ana, act(ana, load(pk=table.id), "resign"), "seats")
    assert "data-arranging" not in look(ana, table).text
    refused = ana.client.post(f"{url(table)}rules/", {"players": players, "card_shark": "on"})
    assert "so they cannot change now" in said(refused)
    assert load(pk=table.id).rules == table.rules


def test_they_can_change_beneath_an_invited_friend(ana, beto):
    table = find_match(ana, players=3)
    beto.client.post(invitation(table)[1])
    ana.client.post(f"{url(table)}rules/", {"players": 3, "card_shark": "on"})
    assert (seated(table), load(pk=table.id).rules.card_shark) == ([ana.pk, beto.pk], True)


def test_the_button_after_a_hand_looks_under_the_rules_that_i_chose(ana, beto):
    find_match(ana, hand_size=8)
    table = act(ana, find_match(beto, hand_size=8), "resign")
    again = re.search(r'formaction="([^"]*)" data-action="find-match"', look(ana, table).text)[1]
    assert table_after(ana.client.post(again)).rules == HouseRules(8)


def test_a_host_who_stops_waiting_leaves_the_table_to_whoever_sat_down(ana, beto):
    table = find_match(ana, players=3)
    find_match(beto, players=3)
    assert ana.client.post(f"{url(table)}cancel/").url == "/"
    assert [each.seated for each in open_tables()] == [(beto.pk,)]


def test_a_second_tap_is_not_scolded(ana, beto):
    find_match(ana), find_match(beto)
    assert "Finish this hand" not in said(look(beto, find_match(beto)))


def test_looking_again_is_under_the_rules_that_i_last_waited_under(ana):
    table = find_match(ana)
    ana.client.post(f"{url(table)}rules/", {"hand_size": 8})
    ana.client.post(f"{url(table)}cancel/")
    assert table_after(ana.client.post("/play/match/?as-chosen")).rules == HouseRules(8)


def test_whoever_lost_her_seat_to_a_third_can_look_again_from_that_table(ana, beto, caro):
    table = find_match(ana)
    clock.move(seconds=10)
    find_match(beto), find_match(caro)
    page = look(ana, table)
    assert "you lost your seat" in attribute(page, "data-lost")
    assert 'data-action="find-match"' in page.text
