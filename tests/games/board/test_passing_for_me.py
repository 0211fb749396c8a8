"""Which cards the server marks for the page to pass by itself."""

import pytest

from games.policies import Kind
from tests.tables import new_guest, play, seat, stacked, url

# After three passes the first player is offered a useless 12 of espadas. The next card makes a set.
DECK = stacked("2o 2c 4e 6b 10o 11c 7e 1b 5o 3c", "1o 1c 3e 5b 7o 10c 11e 4b 6o 12c", "3b 12e 2b")


def is_marked(guest, table):
    return "data-pass-for-me" in guest.client.get(url(table)).text


@pytest.mark.parametrize("level", [None, "easy"], ids=["a friend", "the computer"])
def test_a_useless_card_is_marked_and_one_that_melds_is_not(beto, level):
    guest = new_guest(pass_for_me=True)
    table = seat(guest, level or beto, deck=DECK, moves=["pass"] * 3)
    assert is_marked(guest, table)
    assert not is_marked(guest, play(table, "pass"))


def test_no_card_is_marked_among_strangers_or_for_someone_who_has_not_asked(ana, beto):
    guest, start = new_guest(pass_for_me=True), {"deck": DECK, "moves": ["pass"] * 3}
    assert not is_marked(guest, seat(guest, beto, kind=Kind.LISTED, **start))
    assert not is_marked(ana, seat(ana, beto, **start))
