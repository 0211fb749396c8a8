"""One person never spoils a hand for the others."""

import pytest

from games.policies import Kind
from games.records import merging
from games.records.results import Record, records
from games.refusals import Refusal
from games.tables.models import PEOPLE, MoveRow, Stage
from games.tables.reading import load
from tests.lobby.steps import said, wait
from tests.tables import act, gather, play, seat, url

from .hands import DRAWN, WIN, WON, next_hand


def test_a_resignation_is_a_loss_and_the_hand_goes_on(ana, beto, caro):
    table = act(ana, gather(ana, beto, caro, deck=WON, target=3), "resign")
    assert (table.stage, table.level_to_move) == (Stage.PLAYING, "medium")
    with pytest.raises(Refusal, match="computer is playing your cards"):
        act(ana, table, WIN)
    with pytest.raises(Refusal, match="out of this hand"):
        act(ana, table, "back")

    table = play(table, WIN)
    assert (table.score, MoveRow.objects.get().by_stand_in) == ((0, 0, 0), True)
    assert f"The computer won in place of {ana.alias}" in said(beto.client.get(url(table)))
    assert records(ana)[PEOPLE] == Record(won=0, drawn=0, lost=1)
    table = next_hand(table, ana, beto, caro)
    assert (table.hand.pot, table.hand.stand_ins) == (2, (None, None, None))


def test_a_claim_among_strangers_seats_a_labelled_stand_in(transactional_db, ana, beto, caro):
    table = gather(ana, beto, caro, kind=Kind.LISTED, deck=DRAWN)
    with pytest.raises(Refusal):
        act(caro, table, "claim")
    wait(caro, 61)
    assert "Let the computer take over" in said(caro.client.get(url(table)))
    table = act(caro, table, "claim")
    assert table.hand.stand_ins == ("out", None, None)
    assert f"{ana.alias} stand-in" in said(beto.client.get(url(table)))


def test_a_forgotten_player_leaves_the_hand_to_the_others(ana, beto, caro):
    table = gather(ana, beto, caro, deck=DRAWN)
    merging.forget(guest=beto)
    assert beto.alias not in said(ana.client.get(url(table)))
    table = play(table, *["pass"] * 48)
    assert table.hand.ending == "drawn"
    assert next_hand(table, ana, caro).hand.number == 2


def test_the_last_person_to_be_forgotten_closes_the_table(ana):
    table = gather(ana, "easy", "hard")
    merging.forget(guest=ana)
    assert load(pk=table.id).stage == Stage.CLOSED


@pytest.mark.parametrize("players", [2, 3])
def test_friends_may_call_a_stand_in_after_a_minute_away(ana, beto, caro, players):
    table = gather(*(ana, beto, caro)[:players])
    wait(beto, 70)  # her stay lapsed 54 s ago
    assert "stand-in" not in beto.client.get(url(table)).text
    with pytest.raises(Refusal, match="not been away long enough"):
        act(beto, table, "stand-in")
    wait(beto, 7)
    assert "Call a stand-in" in said(beto.client.get(url(table)))
    table = play(act(beto, table, "stand-in"), "pass")

    ana.client.get(url(table))
    assert load(pk=table.id).hand.stand_ins[0] is None


def test_or_after_three_for_someone_who_left_their_page_open(ana, beto, caro):
    table = gather(ana, beto, caro)
    wait(ana, 170)
    with pytest.raises(Refusal):
        act(beto, table, "stand-in")
    wait(ana, 11)
    table = act(beto, table, "stand-in")
    assert act(ana, table, "back").level_to_move == ""


def test_nobody_calls_one_among_strangers_or_for_themselves(ana, beto):
    strangers, friends = seat(ana, beto, kind=Kind.LISTED), seat(ana, beto)
    wait(beto, 600)
    for guest, table in ((beto, strangers), (ana, friends)):
        with pytest.raises(Refusal):
            act(guest, table, "stand-in")


def test_a_claim_on_a_no_show_says_that_it_gives_no_result_and_offers_another_game(ana, beto):
    table = seat(ana, beto, kind=Kind.LISTED)
    wait(beto, 61)
    assert "End it with no result" in said(beto.client.get(url(table)))
    act(beto, table, "claim")
    assert 'data-action="find-match"' in beto.client.get(url(table)).text


def test_resigning_twice_is_one_loss_and_is_told_once(ana, beto, caro):
    table = gather(ana, beto, caro, deck=DRAWN)
    for _tap in range(2):
        table = act(beto, table, "resign")
    assert (table.hand.stand_ins, len(table.notes)) == ((None, "out", None), 1)
