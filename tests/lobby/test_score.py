"""The score starts again only at a deal, and only with other players or other rules."""

import re

import pytest

from games.refusals import Stale
from games.tables.models import WAITING
from games.tables.reading import load
from tests.clock import clock
from tests.games.tables.hands import drawn, next_hand, won_by
from tests.replays import replay_url
from tests.tables import act, url

from .steps import attribute, look, room, said, seated, table_after


@pytest.fixture
def table(ana, beto, caro):
    """A match to three beans, between hands, with Ana on two and Beto on one."""
    table, _link = room(ana, beto, caro, target=3)
    for winner in (0, 1):
        table = next_hand(won_by(table, winner), ana, beto, caro)
    return won_by(table, 0)


def sit(guest, table):
    return table_after(guest.client.post(f"{url(table)}join/"))


def beans_shown(page):
    return [int(score) for score in re.findall(r'data-score="(\d+)"', page.text)]


def asks_first(page):
    return 'data-action="confirm-deal"' in page.text


def test_standing_up_and_sitting_again_costs_nobody_a_bean(table, ana, beto):
    act(beto, table, "stand")
    assert f"{ana.alias}: 2 beans, {beto.alias}: 1 bean" in said(look(beto, table))
    assert sit(beto, table).stage in WAITING
    page = look(ana, table)
    assert (beans_shown(page), asks_first(page)) == ([2, 1, 0], False)
    assert act(ana, table, "deal", keeps_score="").score == (2, 1, 0)


def test_the_beans_follow_their_owners_whoever_sits_first(table, ana, beto, caro):
    for guest in (ana, beto):
        act(guest, table, "stand")
    for guest in (beto, ana):
        sit(guest, table)
    table = act(ana, table, "deal")
    assert dict(zip(seated(table), table.score, strict=True)) == {ana.pk: 2, beto.pk: 1, caro.pk: 0}


def test_the_pot_of_a_drawn_hand_waits_too(table, ana, beto, caro):
    act(beto, drawn(next_hand(table, ana, beto, caro)), "stand")
    sit(beto, table)
    assert act(ana, table, "deal").hand.pot == 2


def test_a_finished_match_stays_on_every_screen(table, ana, beto, caro):
    act(caro, won_by(next_hand(table, ana, beto, caro), 0), "stand")
    for guest in (ana, beto, caro):
        page = look(guest, table)
        assert attribute(page, "data-match-winner") == "0"
        assert f"{ana.alias}: 3 beans, {beto.alias}: 1 bean" in said(page)
    assert not asks_first(look(ana, table))  # the next deal begins a new match in any case


def test_a_deal_that_would_start_the_score_again_says_so_and_asks(table, ana, beto):
    act(beto, table, "stand")
    page = look(ana, table)
    assert asks_first(page)
    assert f"start the score again {ana.alias}: 2 beans, {beto.alias}: 1 bean" in said(page)
    assert act(ana, table, "deal").score == (0, 0)
    assert "The score has started again." in said(look(beto, table))


def test_beans_in_the_pot_are_at_stake_too(ana, beto, caro):
    table = act(beto, drawn(room(ana, beto, caro, target=3)[0]), "stand")
    assert asks_first(look(ana, table))


def test_whoever_was_away_is_told_of_new_rules_and_a_new_score(table, ana, beto):
    clock.move(minutes=1)
    ana.client.post(f"{url(table)}rules/", {"players": 3, "hand_size": 9, "target": 3})
    act(ana, table, "deal")
    page = said(look(beto, table))
    assert "The rules have changed" in page
    assert "The score has started again." in page


def test_a_button_that_gave_no_warning_never_starts_the_score_again(table, ana, beto):
    assert 'name="keeps_score"' in look(ana, act(ana, table, "seats")).text
    act(beto, table, "stand")
    with pytest.raises(Stale):
        act(ana, table, "deal", keeps_score="")


def test_a_change_of_rules_can_be_undone(table, ana):
    rules = {"players": 3, "hand_size": 8, "target": 3}
    ana.client.post(f"{url(table)}rules/", {**rules, "cambio": "on"})
    assert asks_first(look(ana, table))
    ana.client.post(f"{url(table)}rules/", rules)
    assert not asks_first(look(ana, table))
    assert act(ana, table, "deal").score == (2, 1, 0)


def test_a_leader_who_is_reading_the_last_hand_keeps_her_seat_and_beans(table, ana, beto, caro):
    clock.move(minutes=1)
    ana.client.get(replay_url(table))
    look(caro, table), look(beto, table)
    act(beto, table, "seats")
    table = act(beto, table, "deal", keeps_score="")
    assert (seated(table), table.score) == ([ana.pk, beto.pk, caro.pk], (2, 1, 0))
    assert table.hand.stand_ins == ("away", None, None)
    look(ana, table)
    assert load(pk=table.id).hand.stand_ins == (None, None, None)
