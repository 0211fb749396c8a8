"""My record: totals, friends, pages, skill and mistakes."""

import re
from random import Random

from games.bots import greedy
from games.bots.coach import Grade, compare
from games.bots.skill import GIVEN_UP
from games.conquian import HouseRules
from games.policies import Kind
from games.records import progress, views
from games.records.results import Record, friends, records
from games.tables import joining, lifecycle
from games.tables.models import PEOPLE, HandRow, Participant
from games.tables.reading import load, moves_of
from tests.clock import clock
from tests.daily import next_deal, play_out, resign
from tests.games.conquian.positions import RECORDED
from tests.tables import new_guest, seat, seat_recorded


def against_friends(guest):
    return [(friend.name, friend.record) for friend in friends(guest)]


def test_each_hand_is_counted_once_whenever_the_totals_are_read(ana):
    waiting = seat(ana, "easy")
    for _ in range(3):
        resign(ana, seat(ana, "easy"))
    assert records(ana)["easy"] == records(ana)["easy"] == Record(0, 0, 3)
    resign(ana, waiting)
    ana.client.post("/lesson/")
    resign(ana, load(pk=HandRow.objects.get(stacked=True).table_id))
    assert records(ana)["easy"] == Record(0, 0, 4)
    assert ana.client.get("/me/").text.count('href="/r/') == 4


def test_results_against_each_friend_and_no_stranger(ana, beto):
    carla, stranger = new_guest(name="<i>Carla"), new_guest(name="Secreto")
    resign(beto, seat(ana, beto))
    resign(ana, seat(ana, stranger, kind=Kind.LISTED))
    table = lifecycle.open_table(host=ana, kind=Kind.PRIVATE, rules=HouseRules(players=3))
    for guest in (beto, carla):
        table = joining.sit(table=table, guest=guest)
    lifecycle.end_hand(table, "won", winner=2)
    assert against_friends(ana) == [(beto.alias, (1, 1, 0)), ("<i>Carla", (0, 0, 1))]
    page = ana.client.get("/me/").text
    assert "&lt;i&gt;Carla" in page
    assert "Secreto" not in page

    beto.client.post("/me/forget/")
    assert against_friends(ana) == [("<i>Carla", (0, 0, 1))]
    assert records(ana)[PEOPLE] == Record(1, 0, 2)


def test_the_pages_hold_every_hand_once_with_the_latest_to_end_first(ana, monkeypatch):
    monkeypatch.setattr(views, "HANDS_A_PAGE", 2)
    tables = [seat(ana, "easy") for _ in range(5)]
    for table in reversed(tables):
        clock.move(minutes=1)
        resign(ana, table)
    listed, link = [], [None, "/me/"]
    while link:
        page = ana.client.get(link[1]).text
        listed += re.findall(r'href="/r/([\w-]+)/"', page)
        link = re.search(r'rel="next" href="(.*?)"', page)
    assert listed == [table.hand.slug for table in tables]
    assert "Page 1 of 3" in ana.client.get("/me/hands/?page=x").text
    assert "Page 3 of 3" in ana.client.get(f"/me/hands/?page={10**30}").text


def test_a_few_hands_name_no_level_and_many_narrow_it(ana):
    def said_after(count):
        for _ in range(count):
            resign(ana, seat(ana, "easy"))
        ana.played.update(reviewed=True, skill=GIVEN_UP[2]["medium"])
        return ana.client.get("/me/").text

    assert 'id="skill"' not in said_after(0)
    page = said_after(9)
    assert ("Play 1 more hand," in page, 'id="skill"' in page) == (True, False)
    page = said_after(1)
    assert "latest 10 judged hands, your play is level with medium" in page
    assert re.search("anywhere from “.* easy.*” to “.* hard”", page)
    few, many = (progress.estimate([0.1, 0.2] * pairs) for pairs in (2, 20))
    assert many.margin < few.margin / 3


def test_the_band_holds_the_truth_about_as_often_as_it_should():
    rng = Random(1)
    for count in (1, 5, 40):
        samples = ([rng.expovariate(1 / 0.2) for _ in range(count)] for _ in range(400))
        held = [abs(each.given_up - 0.2) <= each.margin for each in map(progress.estimate, samples)]
        assert sum(held) > 0.9 * len(held)


def test_my_costliest_mistake_opens_where_i_made_it(ana, beto):
    table = seat_recorded(ana, beto, RECORDED[0], None)
    hand, losses = HandRow.objects.get(), {}
    state = seat_recorded(beto, "easy", RECORDED[0]).hand.state
    for number, move in enumerate(moves_of(hand)):
        found = compare(state.view(0), move) if state.to_move == 0 else None
        if found and found.grade is Grade.MISTAKE:
            losses[number] = found.loss
        state = state.play(move)
    worst, page = max(losses, key=losses.get), ana.client.get("/me/").text
    before, after = map(int, re.search(r"fell from (\d+)% to (\d+)%", page).groups())
    assert 100 >= before > after >= 0
    assert abs(before - after - 100 * losses[worst]) <= 1
    assert f'name="move" value="{worst}"' in page
    action = re.search(rf'action="(/r/{table.hand.slug}/.*?)"', page)[1]
    again = load(slug=ana.client.post(action, {"move": worst}).url.split("/")[2])
    assert (again.hand.turn.number, again.mover.guest_id) == (worst, ana.pk)


def test_a_mistake_in_a_deal_of_the_day_waits_until_it_may_be_tried_again(ana):
    deal = play_out(next_deal(ana), greedy.play).hand
    Participant.objects.update(reviewed=True, skill=0.3, worst_loss=0.3)
    assert 'id="mistakes"' not in ana.client.get("/me/").text
    deal.daily.day = deal.daily.day.replace(year=2020)
    deal.daily.save()
    assert 'id="mistakes"' in ana.client.get("/me/").text
