"""A listed table between hands: strangers go for good, and stay strangers."""

from games.models import Kind, Status
from lobby.home.listing import read_listing
from tests.games.tables.hands import won_by
from tests.replays import replay_url
from tests.tables import act, gather, new_guest, seat, url

from .steps import find_match, said, seated, wait


def test_a_typed_name_stays_hidden_after_the_table_has_changed_its_kind(ana):
    stranger = new_guest(name="Lupita")
    played = act(stranger, seat(ana, stranger, kind=Kind.LISTED), "resign")
    act(ana, played, f"seat 1 {played.players[1].seat_id} easy")
    assert act(ana, played, "deal").kind == Kind.COMPUTER
    for path in ("/me/", replay_url(played)):
        page = said(ana.client.get(path))
        assert (stranger.alias in page, "Lupita" in page) == (True, False)


def test_one_who_has_left_is_not_dealt_in_again_or_led_back(ana, beto, caro):
    table = gather(ana, beto, caro, kind=Kind.LISTED)
    table = won_by(act(caro, table, "resign"), 0)
    assert 'data-action="find-match"' in ana.client.get(url(table)).text
    wait(ana, 30), beto.client.get(url(table))
    act(ana, table, "rematch")
    act(beto, table, "rematch")
    table = act(beto, table, "go-on")
    assert (table.deal.number, table.score) == (2, (1, 0, 0))
    assert seated(table) == [ana.pk, beto.pk, "medium"]
    assert (find_match(caro).status, caro.played.count()) == (Status.WAITING, 1)


def test_a_seat_that_is_listed_as_free_can_be_taken(ana, beto, caro):
    table = act(ana, act(beto, seat(ana, beto, kind=Kind.LISTED), "resign"), "seats")
    wait(ana, 30)
    assert read_listing().tables[0].taken == 1
    caro.client.post(f"{url(table)}join/")
    table = act(ana, table, "deal")
    assert (seated(table), table.deal.number) == ([ana.pk, caro.pk], 2)
