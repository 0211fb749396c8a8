"""The host of a room puts someone out, and makes a new link."""

import re

import pytest

from games.records.merging import merge
from games.rooms import members
from games.rooms.models import Line
from games.tables.models import Ending, Stage
from games.tables.reading import load
from tests.clock import clock
from tests.games.tables.hands import WIN, WON, next_hand, won_by
from tests.tables import act, new_guest, play, restack, url

from .steps import (
    attribute,
    enter,
    host,
    invitation,
    look,
    offered,
    room,
    said,
    seated,
    table_after,
)


def put_out(guest, table, unwanted):
    return guest.client.post(url(table), {"do": f"remove {members.handle_of(table, unwanted.pk)}"})


def removable(guest, table):
    return {do.split()[1] for do in offered(look(guest, table)) if do.startswith("remove ")}


def new_link_form(guest, table):
    key = re.search(r'/link/" name="key" value="(\w+)"', look(guest, table).text)[1]
    return f"{url(table)}link/", {"key": key}


def test_someone_put_out_cannot_talk_or_come_back_and_is_told_why(ana, beto, caro):
    table, link = room(ana, beto, caro, players=4)
    code = invitation(table)[0]
    act(caro, table, "chat", text="spam")
    assert removable(ana, table) == {members.handle_of(table, each.pk) for each in (beto, caro)}
    for _tap in range(2):
        assert put_out(ana, table, caro).status_code == 302

    assert (seated(table), Line.objects.count()) == ([ana.pk, beto.pk], 0)
    assert f"The host put {caro.alias} out." in said(look(beto, table))
    assert "The host has put you out" in said(look(caro, table))
    assert attribute(look(caro, table), "data-invite") is None
    assert url(table) not in caro.client.get("/").text
    assert caro.client.post(url(table), {"do": "chat", "text": "spam"}).status_code == 403
    for answer in (caro.client.get(link), caro.client.post(link), enter(caro, code, follow=True)):
        assert "The host has put you out" in said(answer)
    caro.client.post(f"{url(table)}join/")
    assert load(pk=table.id).member(caro.pk) is None


def test_someone_put_out_sees_no_more_of_the_room_even_after_a_new_link(ana, beto, caro):
    table, _link = room(ana, beto, caro, target=3)
    theirs = won_by(table, 0)
    table = restack(next_hand(theirs, ana, beto, caro))
    put_out(ana, table, caro)
    ana.client.post(*new_link_form(ana, table))
    later = [won_by(table, 0)]
    later.append(won_by(next_hand(table, ana, beto), 0))
    last, match = (f"/r/{later[-1].hand.slug}/", f"/m/{later[-1].match_link.slug}/")

    hidden = [url(table), match, f"{match}picture.jpg", f"{match}{later[0].hand.slug}/"]
    hidden += [last + end for end in ("", "steps/", "hand.json", "match/")]
    for path in hidden:
        assert "The host has put you out" in said(caro.client.get(path)), path
        assert beto.client.get(path).status_code == 200, path
    assert caro.client.post(f"{last}again/", {"move": 1}).status_code == 403

    # Nor does a new cookie help: a hand from before leads to no later one.
    disguised, before = new_guest().client, f"/r/{theirs.hand.slug}/"
    assert "Only its members can see" in said(disguised.get(url(table)))
    for client in (caro.client, disguised):
        assert (page := client.get(before)).status_code == 200
        assert later[-1].hand.slug not in page.text
        assert client.get(f"{before}match/").status_code == 404
    assert disguised.get(last).status_code == disguised.get(match).status_code == 200  # if sent

    caro.client.post(invitation(table)[1])
    assert {caro.client.get(path).status_code for path in hidden} == {200}


def test_joining_two_browsers_does_not_lift_it(ana, beto, caro):
    table, link = room(ana, beto)
    put_out(ana, table, beto)
    merge(guest=beto, into=caro)
    assert caro.client.post(link).status_code == 403


def test_only_the_host_of_a_room_can_do_either(ana, beto, caro):
    table, _link = room(ana, beto, caro, players=4)
    form = new_link_form(ana, table)
    clock.move(hours=1)  # so that Beto is in charge
    assert removable(beto, table) == set()
    assert put_out(beto, table, caro).status_code == 403
    assert beto.client.post(*form).status_code == 403
    listed, _link = room(ana, beto, listed=True)
    assert (removable(ana, listed), put_out(ana, listed, beto).status_code) == (set(), 403)
    put_out(ana, table, ana)
    assert seated(table) == [ana.pk, beto.pk, caro.pk]


def test_putting_out_a_watcher_leaves_the_hand_alone(ana, beto, caro):
    table, _link = room(ana, beto, caro, players=2)
    put_out(ana, table, caro)
    after = load(pk=table.id)
    assert (after.watchers, after.hand) == ((), table.hand)


def test_a_hand_of_two_ends_with_no_result_as_the_host_was_told(ana, beto):
    table, _link = room(ana, beto, players=2)
    assert "This hand will end with no result." in said(look(ana, table))
    put_out(ana, table, beto)
    table = load(pk=table.id)
    assert (table.stage, table.hand.ending) == (Stage.REOPENED, Ending.ABANDONED)
    assert seated(table) == [ana.pk]


def test_a_stand_in_finishes_a_hand_of_three_and_the_others_keep_their_score(ana, beto, caro):
    table, _link = room(ana, beto, caro)
    table = restack(next_hand(won_by(table, 1), ana, beto, caro))
    assert "A stand-in will finish their hand." in said(look(ana, table))
    put_out(ana, table, caro)
    table = load(pk=table.id)
    assert (table.stage, bool(table.hand.stand_ins[2])) == (Stage.PLAYING, True)
    assert "data-card" not in re.sub(r'(?s)id="centre".*?</div>', "", look(caro, table).text)
    won_by(table, 0)
    for guest in (ana, beto):
        look(guest, table)
        act(guest, table, "rematch")
    table = load(pk=table.id)
    assert table.member(caro.pk) is None
    assert (table.hand.number, bool(table.hand.stand_ins[2])) == (3, True)
    assert table.hand.score == (1, 1, 0)


def test_a_new_link_lets_in_whoever_has_it_and_the_old_one_only_members(ana, beto, caro):
    table, old = room(ana, beto, caro, players=4)
    old_code, form = invitation(table)[0], new_link_form(ana, table)
    put_out(ana, table, caro)
    ana.client.post(*form)
    code, link = invitation(table)
    ana.client.post(*form)  # a second tap
    assert invitation(table) == (code, link) != (old_code, old)
    assert "The table has a new link." in said(look(beto, table))

    assert table_after(beto.client.get(old)).id == table.id
    for outsider in (caro, new_guest()):
        assert outsider.client.post(old).status_code == 410
        assert enter(outsider, old_code, follow=True).status_code == 410
    caro.client.post(link)
    assert seated(table) == [ana.pk, beto.pk, caro.pk]


@pytest.mark.parametrize("who", ["a host with no seat", "a watcher"])
def test_every_member_finds_the_room_and_their_next_step_is_in_it(ana, beto, caro, who):
    table = host(ana, players=3, hand_size=8)
    link, friends = invitation(table)[1], (beto, caro, new_guest())
    if who == "a host with no seat":
        act(member := ana, table, "stand")
    else:
        member = friends[-1]
    for friend in friends:
        friend.client.post(link)
    assert load(pk=table.id).player_for(member.pk) is None
    assert f'href="{url(table)}"' in member.client.get("/").text

    won_by(table, 0)
    assert f'href="{url(table)}"' in member.client.get("/").text
    page = look(member, table)
    assert "Find a table" not in said(page)
    assert ("seats" if member is ana else "say join") in offered(page)


def test_the_seat_of_someone_put_out_keeps_their_name_while_a_stand_in_plays_it(ana, beto, caro):
    caro.client.post("/name/", {"name": "Caro"})
    table, _link = room(ana, beto, caro, target=3)
    table = restack(table, WON)
    put_out(ana, table, caro)
    assert "Caro stand-in" in said(look(beto, table))
    act(ana, play(table, WIN), "seats")
    assert "A guest" not in said(look(beto, table))
    assert "Caro" not in said(new_guest().client.get(f"/r/{table.hand.slug}/"))
    caro.client.post("/me/forget/")
    assert "Caro" not in said(look(beto, table))
