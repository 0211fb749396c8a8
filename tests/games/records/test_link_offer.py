"""The private link is offered once there is something to lose, and until it is answered."""

import pytest

from games.days import today
from games.tables.models import HandRow, Participant
from tests.games.tables.hands import won_by
from tests.lobby.steps import look
from tests.tables import act, gather, seat, url


def is_offered(guest, path="/"):
    return "data-link-offer" in guest.client.get(path).text


@pytest.fixture
def won(ana, beto, caro):
    table = gather(ana, beto, caro, target=3)
    HandRow.objects.update(pot=3)
    return won_by(table, 0)


def test_a_won_match_brings_the_offer_to_its_winner_alone(won, ana, beto):
    assert [is_offered(ana, path) for path in (url(won), "/")] == [True, True]
    assert [is_offered(beto, path) for path in (url(won), "/")] == [False, False]


def test_so_does_a_streak_or_a_record_of_ten_hands(ana, beto):
    for _hand in range(10):
        assert not is_offered(ana)
        act(ana, seat(ana, "easy"), "resign")
    assert is_offered(ana)
    act(beto, seat(beto, "easy"), "resign")
    assert not is_offered(beto, "/daily/")
    Participant.objects.filter(guest=beto).update(day=today().replace(year=2000))
    assert not is_offered(beto)
    Participant.objects.filter(guest=beto).update(day=today())
    assert is_offered(beto, "/daily/")


@pytest.mark.parametrize("answer", ["/me/link/", "/me/link/decline/"])
def test_making_the_link_or_saying_no_ends_it_everywhere(won, ana, answer):
    assert ana.client.post(answer, {"next": url(won)}).status_code == 302
    assert "data-link-offer" not in look(ana, won).text
    assert not is_offered(ana)
