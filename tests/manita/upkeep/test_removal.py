"""`manita remove` takes down what people typed in one place, and nothing else."""

import pytest

from games.records.naming import rename
from games.records.results import hands_played
from games.rooms.members import handle_of
from games.tables.models import Stage
from games.tables.reading import load
from lobby.handovers.models import Handover
from manita.upkeep.removal import remove
from tests.clock import clock
from tests.games.rooms.test_matches import picture_of, shared, win_match
from tests.games.tables.hands import next_hand
from tests.lobby.steps import find_match, look, room, said
from tests.lobby.tournaments.club import Club
from tests.manita.commands import contents, manita, refusal
from tests.replays import replay_url
from tests.tables import act, new_guest, url

RUDE = "Grosero"


@pytest.fixture
def won(ana, beto, caro):
    """A room with talk, where someone with a rude name has won a match. Also its invitation."""
    rename(guest=ana, name="Lupe"), rename(guest=beto, name=RUDE)
    table, link = room(ana, beto, caro, target=3)
    table = win_match(table, (ana, beto, caro), 1)
    act(beto, table, "chat", text=f"Soy un {RUDE}")
    return table, link


def pages_showing(words, guests, paths):
    pages = ((path, guest.client.get(path)) for guest in guests for path in paths)
    return {path for path, page in pages if words in page.content.decode(errors="ignore")}


@pytest.mark.parametrize("by", ["table", "invitation", "replay", "a chat's message"])
def test_any_link_to_a_room_takes_down_its_names_and_talk_everywhere(won, ana, beto, caro, by):
    (table, link), outsider = won, new_guest()
    match = shared(ana, table)
    paths = [url(table), f"{url(table)}?talk", f"{url(table)}?room", match, replay_url(table)]
    picture, hands = picture_of(outsider.client, match), hands_played(beto)
    assert pages_showing(RUDE, [ana], paths) == set(paths)
    pasted = {"table": url(table), "invitation": link, "replay": f"{replay_url(table)}?move=3"}

    told = "\n".join(
        remove(pasted.get(by, f"Mira: <https://manita.example.org{url(table)}?hl=es>."))
    )

    assert all(words in told for words in ("that table", f"{RUDE}, Lupe", "1 line", "pictures"))
    assert not pages_showing(RUDE, [ana, beto, outsider], [*paths, link, "/"])
    assert not pages_showing(RUDE, [ana], ["/me/", "/me/hands/", "/me/friends/"])
    assert picture_of(outsider.client, match) != picture
    assert (hands_played(beto), beto.alias in said(ana.client.get("/me/"))) == (hands, True)
    assert "removed what had been typed here" in said(look(caro, table))


def test_the_room_plays_on_under_aliases_and_their_other_rooms_keep_everything(
    won, ana, beto, caro
):
    other, _link = room(ana, beto)
    act(beto, other, "chat", text="Hola")
    remove(url(won[0]))
    table = win_match(next_hand(load(pk=won[0].id), ana, beto, caro), (ana, beto, caro), 1)
    act(beto, table, "chat", text="Perdón")
    assert not pages_showing(RUDE, [ana], [url(table), shared(ana, table)])
    assert RUDE not in ana.client.get("/me/friends/").text
    act(ana, act(ana, other, "deal"), "resign")
    assert RUDE in ana.client.get("/me/friends/").text
    assert "Perdón" in said(ana.client.get(f"{url(table)}?talk"))
    assert all(each in said(ana.client.get(f"{url(other)}?talk")) for each in (RUDE, "Hola"))


def test_a_question_about_a_newcomer_loses_the_name_too(ana, beto):
    rename(guest=beto, name=RUDE), rename(guest=ana, name=f"Don {RUDE}")
    table, link = room(ana, beto)
    clock.move(minutes=5)
    (newcomer := new_guest()).client.post(link, {"name": RUDE})
    assert Handover.objects.get().name == RUDE
    remove(link)
    assert not pages_showing(RUDE, [ana, newcomer], [url(table)])
    assert f"Tell {ana.alias}" in said(look(newcomer, table))


def test_so_does_the_note_about_someone_who_was_put_out(ana, beto):
    table, link = room(ana, beto, rude := new_guest(name=RUDE), players=2)
    act(ana, table, f"remove {handle_of(table, rude.pk)}")
    assert RUDE in look(beto, table).text
    remove(link)
    assert RUDE not in look(beto, table).text


@pytest.mark.parametrize("ending", ["", "picture.jpg", "a hand"])
def test_a_link_to_a_match_takes_its_names_from_every_link_and_leaves_the_room(
    won, ana, caro, ending
):
    table, first = won[0], shared(ana, won[0])
    rename(guest=ana, name="Lupita")
    second = shared(ana, table)
    told = remove(first + (f"{table.hand.slug}/" if ending == "a hand" else ending))
    assert ("that match" in told[0], RUDE in told[1]) == (True, True)
    rename(guest=caro, name="Caro")  # which would otherwise make another link
    assert not pages_showing(RUDE, [new_guest()], [first, second, shared(ana, table)])
    assert f"Soy un {RUDE}" in said(ana.client.get(f"{url(table)}?talk"))


def test_a_match_can_be_named_by_its_page_of_aliases(won, ana):
    remove(f"{replay_url(won[0])}match/")
    assert not pages_showing(RUDE, [new_guest()], [shared(ana, won[0])])
    assert RUDE in look(ana, won[0]).text


@pytest.mark.parametrize("by", ["", "screen/", "results.csv", "invitation", "table", "replay"])
def test_any_link_to_a_tournament_takes_down_its_title_and_names(db, by):
    club = Club(3, title=f"Copa {RUDE}", rounds=1, hands=2)
    rude = club.enter(RUDE)
    club.start().play_to_the_end()
    table = next(table for table in club.tables() if table.player_for(rude.pk))
    paths = [club.path + each for each in ("", "screen/", "results.csv")]
    paths += [url(table), replay_url(table), club.link]
    picture, points = rude.client.get(f"{club.path}picture.jpg").content, club.points()

    links = {"invitation": club.link, "table": url(table), "replay": replay_url(table)}
    told = "\n".join(remove(links.get(by, club.path + by)))

    assert all(each in told for each in (f"Copa {RUDE}", f"Ana, Beto, Caro, {RUDE}", "picture"))
    assert not pages_showing(RUDE, [new_guest(), *club.people[:3]], [*paths, "/", "/me/hands/"])
    assert rude.client.get(f"{club.path}picture.jpg").content != picture
    assert club.points()[rude.alias] == points[RUDE]
    assert hands_played(rude) == 2
    assert "removed the title and the names" in said(club.page())


def test_it_gives_the_link_of_a_sequel_which_has_a_copy(db):
    club = Club(3, title=RUDE, rounds=1, hands=2).start().play_to_the_end()
    sequel = club.do("again").url
    assert remove(club.path)[-1].endswith(sequel)


def test_a_tournament_goes_on_and_shows_a_name_again_only_once_it_is_typed_again(db):
    club = Club(3, rounds=2, hands=2)
    rude = club.enter(RUDE)
    remove(club.start().path)
    club.do("pause", rude), club.do("resume", rude)
    rename(guest=rude, portrait="gallo")
    rename(guest=club.people[0], name="Anita")
    club.play_to_the_end()
    assert (club.row.round, RUDE in club.points(), "Anita" in club.points()) == (2, False, True)


def test_it_says_so_when_nothing_was_typed_or_is_left(won, ana):
    remove(url(won[0]))
    for table in (won[0], find_match(new_guest(name=RUDE))):
        [line] = remove(url(table))
        assert "nothing was removed" in line


def test_open_pages_lose_the_names_and_the_talk_and_the_hand_goes_on(site, ana, beto):
    rename(guest=beto, name=RUDE)
    table, _link = room(ana, beto, players=2)
    act(beto, table, "chat", text="Hola")
    with site.connect(url(table), ana) as page:
        assert (RUDE in page.board(), len(page.next("lines"))) == (True, 1)
        assert "its talk: 1 line" in manita("remove", url(table), REDIS_URL="redis://:1").stdout
        assert page.next("lines") == []
        assert (RUDE in page.shown(), beto.alias in page.shown()) == (False, True)
    assert load(pk=table.id).stage == Stage.PLAYING


def test_a_bad_link_gets_one_line_and_changes_nothing(each_database, ana, beto):
    rename(guest=beto, name=RUDE)
    table, link = room(ana, beto)
    before = contents()
    for pasted, why in (
        ("", "not a whole link"),
        ("https://manita.example.org/rules/", "not a whole link"),
        (url(table)[:-3], "not a whole link"),
        (f"/t/{'x' * 20}/", "no tournament, match or table at that link"),
        (f"/r/{'x' * 20}/match/", "no tournament, match or table at that link"),
        (f"{link.partition('?')[0]}?k=another", "no tournament, match or table at that link"),
    ):
        line = refusal("remove", pasted)
        assert (line.startswith("Nothing was removed: "), why in line) == (True, True)
    assert contents() == before
    assert RUDE in manita("remove", link.partition("?")[0]).stdout
