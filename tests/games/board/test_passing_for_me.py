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


def test_it_may_be_offered_until_it_is_answered_and_never_among_strangers(ana, beto):
    def may_offer(guest, other, **options):
        table = seat(guest, other, deck=DECK, moves=["pass"] * 3, **options)
        return "data-may-offer" in guest.client.get(url(table)).text

    assert may_offer(ana, "easy")
    assert may_offer(ana, beto)
    assert not may_offer(ana, beto, kind=Kind.LISTED)
    assert not may_offer(new_guest(helps=False), "easy")  # it would say that the card is useless
    form = {"faces": "french", "sort": "suit", "helps": "on"}
    ana.client.post("/preferences/", {**form, "was-pass_for_me": "False"})
    assert may_offer(ana, "easy")
    ana.client.post("/preferences/", form)
    assert not may_offer(ana, "easy")


@pytest.mark.parametrize(
    ("helps", "asked"), [(True, "It makes no meld for you."), (False, "Take it or pass.")]
)
def test_with_helps_a_useless_card_is_not_put_as_a_choice(db, helps, asked):
    guest = new_guest(helps=helps)
    page = guest.client.get(url(seat(guest, "easy", deck=DECK, moves=["pass"] * 3))).text
    assert f'<b id="asked">{asked}</b>' in page
    assert (">Take<" in page) != helps
