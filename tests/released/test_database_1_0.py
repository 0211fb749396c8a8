"""The second promise: what version 1.0 stored opens whole, and plays on.

Its database has a hand in every phase and with every ending.
"""

from games.tables.reading import load
from lobby.invitations.invitations import link_to
from lobby.invitations.models import Invitation
from tests.tables import fields, url

from .stored import VERSION_1_0 as STORED
from .stored import browser, guest


def test_it_opens_whole_and_plays_on(use_database):
    STORED.open(use_database, "sqlite")
    STORED.check_it_opens_whole()
    assert (guest("a").name, guest("a").faces) == ("Ñoña", "french")

    second = browser("b")
    for address, then in STORED.readings["tables"].items():
        assert second.get(f"/t/{address}/").status_code == 200
        if then["rest"]:
            STORED.play_out(address)

    series = load(slug="series")
    second.post(url(series), fields(series, "rematch"))  # the other had already said yes
    after = load(pk=series.id)
    assert (after.hand.number, after.hand.leader, after.score) == (
        5,
        1 - series.hand.leader,
        (2, 2),
    )

    second.post(link_to(Invitation.objects.get(table__slug="waiting")))
    assert load(slug="waiting").hand.state.rules.hand_size == 9
