"""My hands, and being forgotten."""

from games.guests.identity import COOKIE
from games.guests.models import Guest
from games.records.results import Record, records
from games.tables.models import PEOPLE, Ending, HandRow, Stage
from games.tables.reading import load
from tests.games.conquian.positions import RECORDED
from tests.tables import fields, new_guest, seat, seat_recorded, url

DRAWN = next(hand for hand in RECORDED if hand["winner"] is None)


def test_totals_against_people_and_each_level(ana, beto):
    seat_recorded(ana, beto, RECORDED[0], None)
    seat_recorded(beto, ana, RECORDED[0], None)
    seat_recorded(beto, ana, RECORDED[0], None)
    seat_recorded(ana, "hard", DRAWN, None)
    won = seat_recorded(ana, "easy", RECORDED[0], None)
    seat(ana, "medium")
    assert records(ana) == {
        PEOPLE: Record(won=1, drawn=0, lost=2),
        "easy": Record(1, 0, 0),
        "medium": Record(0, 0, 0),
        "hard": Record(0, 1, 0),
    }
    page = ana.client.get("/me/").text
    page = page[page.index('id="hands"') :]
    assert page.count('href="/r/') == 5
    assert page.index(won.hand.slug) < page.index("El Gallo Valiente")  # the latest first
    assert 'href="/r/' not in new_guest().client.get("/me/").text


def test_forgetting_me_leaves_my_hands_nameless(ana, beto):
    ana.client.post("/name/", {"name": "Ñoño"})
    finished, playing = seat_recorded(ana, beto, RECORDED[0], None), seat(ana, beto)
    assert "Ñoño" in beto.client.get(url(finished)).text

    ana.client.post("/me/forget/")
    assert ana.client.cookies[COOKIE].value != ana.token
    assert not Guest.objects.filter(pk=ana.pk).exists()
    assert list(HandRow.objects.order_by("pk").values_list("ending", "winner")) == [
        (Ending.WON, 0),
        (Ending.RESIGNED, 1),
    ]
    assert load(pk=playing.id).stage == Stage.BETWEEN_HANDS  # the room is still Beto's
    for path in (url(finished), f"/r/{finished.hand.slug}/", "/me/"):
        page = beto.client.get(path).text
        assert "A guest" in page
        assert "Ñoño" not in page
        assert ana.alias not in page

    ana.client.cookies[COOKIE] = ana.token  # a copy of the old cookie opens nothing
    assert ana.client.post(url(finished), fields(finished, "rematch")).status_code == 403


def test_the_guest_cookie_is_long_lived_and_out_of_reach_of_scripts(client, db):
    cookie = client.get("/").cookies[COOKIE]
    assert (cookie["httponly"], cookie["samesite"]) == (True, "Lax")
    assert cookie["max-age"] > 365 * 24 * 3600
    assert not Guest.objects.exists()  # looking stores nothing
