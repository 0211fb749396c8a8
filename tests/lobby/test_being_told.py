"""Whatever happens to a person is told to them and to the others, in the news and the log."""

import re

from games.conquian import HouseRules
from games.tables.models import Stage
from games.tables.reading import load
from tests.clock import clock
from tests.games.tables.hands import DRAWN, WON, won_by
from tests.replays import replay_url
from tests.tables import act, gather, new_guest, play, url

from .steps import look, offered, room, said, wait


def told(guest, table):
    """The words of the news, if the log has them too."""
    page = look(guest, table).text
    news, log = (
        re.search(part, page)[1] for part in ('id="said">(.*?)</p>', 'id="moves">(.*?)</ol>')
    )
    return lambda words: words in news and words in log


def test_a_resignation_is_told_and_the_resigner_is_not_dealt_in_unasked(ana, beto, caro):
    table = act(caro, gather(ana, beto, caro, new_guest()), "resign")
    assert told(caro, table)("You resigned.")
    assert told(ana, table)("resigned.")

    table = act(caro, gather(ana, beto, caro), "resign")
    table = won_by(table, 0)
    clock.move(minutes=1)
    caro.client.get(replay_url(table))
    for guest in (ana, beto):
        look(guest, table)
        table = act(guest, table, "rematch")
    assert table.stage == Stage.BETWEEN_HANDS
    assert f"Deal without {caro.alias}" in said(look(ana, table))


def test_a_stand_ins_coming_moves_and_going_are_told(ana, beto, caro):
    table = gather(ana, beto, caro, deck=WON)
    wait(beto, 80)
    table = play(act(beto, table, "stand-in"), "take 1o-2o-3o 7o-7e-7b throw 4c")
    assert told(beto, table)(f"A stand-in took over for {ana.alias}.")
    assert told(beto, table)("The stand-in for La Sirena")
    heard = told(ana, table)
    assert heard("Your stand-in took")
    assert heard("You came back.")
    assert "You took" not in said(look(ana, table))


def test_someone_who_is_back_between_hands_is_no_longer_treated_as_away(ana, beto, caro):
    table = gather(ana, beto, caro)
    wait(beto, 80)
    table = won_by(act(beto, table, "stand-in"), 1)
    assert f"{ana.alias} stand-in" in said(look(beto, table))
    look(ana, table)
    assert f"{ana.alias} stand-in" not in said(look(beto, table))
    clock.move(minutes=1)
    act(beto, table, "rematch")
    assert act(caro, table, "rematch").stage == Stage.BETWEEN_HANDS


def test_one_wait_and_one_press_do_for_all_who_are_away_in_a_cambio(ana, beto, caro):
    table = gather(ana, beto, caro, rules=HouseRules(8, cambio=True, players=3), deck=DRAWN)
    wait(caro, 80)
    assert "stand-in" not in offered(look(caro, table))  # nothing covers her own choice
    act(caro, table, "give 1e")
    assert "La Sirena and El Gallo are not answering." in said(look(caro, table))
    assert act(caro, table, "stand-in").hand.stand_ins == ("away", "away", None)


def test_losing_a_seat_is_told_even_once_the_next_hand_has_begun(ana, beto, caro):
    table = won_by(room(ana, beto, caro)[0], 0)
    act(ana, table, f"seat 2 {table.players[2].seat_id} easy")
    assert "The person in charge freed your seat." in said(look(caro, table))
    assert f"freed the seat of {caro.alias}." in said(look(beto, table))
    assert told(caro, act(ana, table, "deal"))("The person in charge freed your seat.")


def test_the_closing_of_a_table_is_told_in_place_of_its_last_result(ana, beto, caro):
    table = act(ana, won_by(room(ana, beto, caro)[0], 0), "seats")
    ana.client.post(f"{url(table)}cancel/", {"sure": "yes"})
    page = look(beto, table)
    assert "This table has closed. The host closed the table." in said(page)
    assert 'id="result"' not in page.text
    assert replay_url(load(pk=table.id)) in page.text
