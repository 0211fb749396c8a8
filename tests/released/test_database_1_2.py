"""The second promise: what version 1.2 stored, or backed up, opens whole and plays on.

Guests `a`, `b` and `c` sit in each room. In the one called "room", `d` watches and `e` was put out.
`o` organises a tournament of three rounds for `f` to `l`, which is in the middle of its second.
"""

from html import unescape

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from games.tables.models import HandRow
from games.tables.presence import LEASE
from games.tables.reading import load
from lobby.tournaments.models import Entrant
from lobby.tournaments.scoreboard import current_scoreboard
from tests.databases import migrate
from tests.hooks import hook
from tests.manita.commands import contents, restore
from tests.tables import fields, url

from .stored import VERSION_1_2 as STORED
from .stored import browser, guest

THEN = STORED.readings
LINKS, CUP = THEN["links"], "/tournaments/cup/"
REMOVED = THEN["cup"]["names"][THEN["cup"]["removed"]]
POINTS = {name: points for name, points in THEN["cup"]["points"].items() if name != REMOVED}


def page(letter, path):
    response = browser(letter).get(path)
    assert response.status_code == 200
    return unescape(response.text)


def send(letter, address, do, **more):
    """Send a table's form as that guest, and return the status of the answer."""
    table = load(slug=address)
    return browser(letter).post(url(table), {**fields(table, do), **more}).status_code


def points():
    """Those of everyone who has a place in the standings."""
    html = page("o", CUP)
    rows = zip(hook("entrant", html), hook("points", html), strict=True)
    return {name: int(points) for name, points in rows if name != REMOVED}


def a_rooms_talk_is_there_and_unread_by_those_who_had_not_read_it():
    assert {letter: hook("unread", page(letter, "/")) for letter in "abcd"} == THEN["unread"]
    assert send("b", "room", "chat", text="Ya volví") == 302
    html = page("d", "/t/room/?talk")
    for line in ("¿Quién reparte?", "Yo sólo miro 👀", "Me toca <a mí>", "Ya volví"):
        assert line in html


def someone_who_was_put_out_stays_out_and_the_link_lets_others_in():
    for letter in "ez":
        browser(letter).post(LINKS["room"])
    assert send("e", "room", "chat", text="Hola") in range(400, 500)
    assert send("z", "room", "chat", text="Hola") == 302
    assert {browser(letter).get("/t/room/").status_code for letter in "ey"} == {403}


def a_rooms_match_goes_on():
    STORED.play_out("room")
    for letter in "abc":
        send(letter, "room", "rematch")
    table = load(slug="room")
    assert (table.hand.number, table.score) == (3, (0, 0, 1))


def a_won_match_keeps_its_link_and_its_names():
    assert hook("match-winner", page("a", "/t/won/")) == ["1"]
    shared = page("y", LINKS["match"])
    assert hook("score", shared) == ["3", "1", "0"]
    assert all(name in shared for name in ("Ñoña", "Beto", "Caro"))


def a_second_browser_and_its_private_link_still_work():
    assert guest("s").pk == guest("a").pk != guest("t").pk
    browser("t").post(LINKS["sign-in"])
    assert guest("t").pk == guest("a").pk


def the_rooms_that_were_closed_as_idle_keep_their_players_and_scores():
    for address, then in THEN["idle_rooms"].items():
        assert "Beto" in page("a", f"/t/{address}/")
        assert list(load(slug=address).score) == then["score"]


def the_tournament_goes_on_without_those_who_left_or_were_removed():
    assert hook("round", page("o", CUP))[0] == "2"
    assert points() == POINTS
    assert hook("table", page("g", CUP))[0] == "/t/cup-last-hand/"
    for letter in "gij":
        page(letter, CUP)
    STORED.play_out("cup-last-hand")
    STORED.play_out("cup-stand-in")
    send("j", "cup-stand-in", "rematch")
    send("j", "cup-stand-in", "resign")
    # The hands at the other table went to a stand-in, which scores nothing.
    assert points() == POINTS | {"Inés": 2}

    for letter in "fghijkl":
        page(letter, CUP)
    browser("o").post(CUP, {"do": "next"})
    assert hook("round", page("o", CUP))[0] == "3"
    paired = [letter for letter in "fghijkl" if any(hook("table", page(letter, CUP)))]
    assert paired == list("ghijk")


CHECKS = [
    a_rooms_talk_is_there_and_unread_by_those_who_had_not_read_it,
    STORED.check_it_opens_whole,
    someone_who_was_put_out_stays_out_and_the_link_lets_others_in,
    a_rooms_match_goes_on,
    a_won_match_keeps_its_link_and_its_names,
    a_second_browser_and_its_private_link_still_work,
    the_rooms_that_were_closed_as_idle_keep_their_players_and_scores,
    the_tournament_goes_on_without_those_who_left_or_were_removed,
]


def test_it_opens_whole_and_plays_on(use_database, subtests):
    STORED.open(use_database, "sqlite")
    for check in CHECKS:
        with subtests.test(check.__name__):
            check()


def test_its_backup_is_restored_row_for_row_and_opens_whole(use_database, kind, tmp_path):
    use_database(kind, STORED.fill)
    stored = contents()
    STORED.open(use_database, kind)
    send("b", "room", "chat", text="Después del respaldo")

    restore(STORED.backup(tmp_path))
    assert contents() | {"django_migrations": None} == stored | {"django_migrations": None}
    migrate()
    STORED.check_it_reads_the_same()
    assert points() == POINTS
    assert send("b", "room", "chat", text="Otra vez") == 302


def test_a_ban_that_a_new_link_had_lifted_and_a_removed_winner_are_put_right(use_database, kind):
    use_database(kind, STORED.fill)
    old = MigrationLoader(connection).project_state(STORED.migrations).apps.get_model
    old("games.Ban").objects.all().delete()
    old("lobby.Tournament").objects.update(stage="over", ended_at=timezone.now())
    old("lobby.Entrant").objects.update(place=1)
    old("lobby.Entrant").objects.filter(state="left").update(state="merged")
    migrate()

    assert "The host has put you out" in browser("e").get("/t/room/").text
    shown = {row.id: row.place or None for row in current_scoreboard("cup").listed.values()}
    assert dict(Entrant.objects.values_list("pk", "place")) == shown
    assert {1, None} < set(shown.values())
    assert Entrant.objects.get(is_spare=True).state == "left"


def test_a_rooms_tally_keeps_matches_whose_winners_the_hands_do_not_name(use_database, kind):
    """Merging two guests who had played each other left such rows, and forgetting one did too."""
    use_database(kind, STORED.fill)
    old = MigrationLoader(connection).project_state(STORED.migrations).apps.get_model
    wins = old("games.MatchWins").objects
    first = wins.get()
    wins.create(table_id=first.table_id, level="hard", count=3)
    wins.create(table_id=first.table_id, guest_id=first.guest_id, count=2)
    wins.create(table_id=first.table_id, count=4)
    migrate()

    tally = [(who.guest_id, who.level, count) for who, count in load(slug="won").matches_won]
    assert tally == [(None, "", 4), (first.guest_id, "", 3), (None, "hard", 3)]


def test_tables_from_the_queue_open_as_open_tables_and_the_seeker_is_found(use_database, kind):
    use_database(kind, STORED.fill)
    old = MigrationLoader(connection).project_state(STORED.migrations).apps.get_model
    tables, seats = (old("games", name).objects for name in ("Table", "Seat"))
    played = tables.filter(kind="private", status="playing").first()
    tables.filter(pk=played.pk).update(kind="random", hand_size=10, card_shark=False, cambio=False)
    played.hands.update(kind="random")
    seeker = old("games.Guest").objects.create(pk="0" * 32, alias="El Sol Azul")
    waiting = tables.create(address="queue", kind="random", host=seeker)
    seats.create(table=waiting, position=0, guest=seeker, present_until=timezone.now() + LEASE)
    migrate()
    assert page("a", f"/t/{played.address}/")
    assert {*HandRow.objects.filter(table=played.pk).values_list("kind", flat=True)} == {"listed"}
    assert "/t/queue/join/" in page("y", "/")
    assert browser("y").post("/play/match/").url == "/t/queue/"
    assert load(slug="queue").hand
