"""Beto loses his phone, and Ana, the host, gives his seat to the new one."""

import re

import pytest

from games.guests.identity import handle_at
from games.guests.models import Guest
from games.records.merging import forget, merge
from games.rooms import members
from games.tables.models import HandRow
from games.tables.reading import load
from lobby.handovers.models import Handover
from tests.clock import clock
from tests.games.tables.hands import WIN, WON, next_hand, won_by
from tests.lobby.steps import attribute, enter, invitation, look, offered, room, said, seated
from tests.tables import act, new_guest, play, restack, url

from .steps import button, card_of, come_as, lose_phone, press


@pytest.fixture
def family(ana, beto, caro):
    """Beto has won a match, and one bean of the next. Then he loses his phone."""
    people = ana, beto, caro
    for guest, name in zip(people, ("Ana", "Toño", "Caro"), strict=True):
        Guest.objects.filter(pk=guest.pk).update(name=name)
    table, link = room(*people, target=3)
    HandRow.objects.update(pot=3)
    table = won_by(next_hand(won_by(table, 1), *people), 1)
    lose_phone(beto)
    return table, link


def holdings(table, guest):
    """The guest's beans, or None with no seat, and their matches won."""
    table = load(pk=table.id)
    player, wins = table.player_for(guest.pk), {w.guest_id: n for w, n in table.matches_won}
    return table.score[player.position] if player else None, wins.get(guest.pk, 0)


@pytest.mark.parametrize("typed", ["Toño", " TONO ", "toño.", "Ton\u0303o", "Ｔｏｎｏ"])
def test_he_is_told_whom_to_ask_and_she_is_asked(family, ana, caro, typed):
    table, link = family
    new = come_as(typed, link)
    assert "Were you here before, as Toño? Tell Ana" in card_of(new)
    assert "Is that Toño?" in card_of(ana)
    assert (card_of(caro), holdings(table, new)) == ("", (None, 0))


def test_a_namesake_of_someone_who_is_here_raises_no_question(family, ana):
    come_as("Caro", family[1])
    assert card_of(ana) == ""


@pytest.mark.django_db(transaction=True)
def test_whoever_comes_by_the_code_is_asked_about_once_he_gives_his_name(family, ana):
    table, new = family[0], new_guest()
    enter(new, invitation(table)[0], follow=True)
    new.client.post(family[1])
    assert card_of(ana) == ""
    new.client.post("/name/", {"name": "Toño"})
    assert "Is that Toño?" in card_of(ana)


@pytest.mark.parametrize("in_waiting_room", [False, True])
def test_he_gets_the_seat_and_the_match_goes_on(family, ana, beto, caro, in_waiting_room):
    table, link = family
    if in_waiting_room:
        act(ana, table, "seats")
    new, yes = come_as("Toño", link), button(ana, "hand-over")
    for _tap in range(2):
        assert ana.client.post(*yes).url == "/faq/"
    assert (holdings(table, new), holdings(table, beto)) == ((1, 1), (None, 0))
    assert "has gone on with another phone" in said(look(caro, table))
    assert "are yours again" in card_of(new)
    assert "Your seat and beans were given" in card_of(beto)
    for guest in (new, beto):
        press(guest, "dismiss")
    assert [card_of(guest) for guest in (ana, new, beto)] == [""] * 3

    if not in_waiting_room:
        act(ana, table, "seats")
    assert act(ana, table, "deal", keeps_score="").score == (0, 1, 0)


def test_the_old_browser_can_undo_it_and_so_can_the_host(family, ana, beto):
    table, link = family
    for undo in (
        lambda: press(beto, "undo-handover"),
        lambda: ana.client.post(path := f"{url(table)}handovers/", undoing(ana, path)),
    ):
        new = come_as("Toño", link)
        press(ana, "hand-over")
        undo()
        assert (holdings(table, beto), holdings(table, new)) == ((1, 1), (None, 0))
        assert "gone back to the phone that had it before" in card_of(new)
        act(ana, table, "seats")
        assert holdings(table, beto) == (1, 1)
        Guest.objects.filter(pk=new.pk).update(name="")
        lose_phone(beto)


def undoing(guest, path):
    return {"do": next(do for do in offered(guest.client.get(path)) if do.startswith("undo"))}


def test_a_seat_that_was_passed_on_twice_still_comes_back(family, ana, beto):
    table, link = family
    for _phone in range(2):
        new = come_as("Toño", link)
        press(ana, "hand-over")
        assert holdings(table, new) == (1, 1)
        clock.move(minutes=5)
    press(beto, "undo-handover")
    assert (holdings(table, beto), holdings(table, new)) == ((1, 1), (None, 0))


def test_no_means_no(family, ana, beto):
    table, link = family
    new, yes = come_as("Toño", link), button(ana, "hand-over")
    press(ana, "not-them")
    ana.client.post(*yes)
    assert (card_of(ana), card_of(beto), holdings(table, beto)) == ("", "", (1, 1))
    assert "You were not given the place of Toño" in card_of(new)


def test_a_newcomer_of_any_name_is_given_it_in_two_taps(family, ana):
    table, link = family
    new = come_as("Tío", link)
    page = ana.client.get(re.search(r'href="(\S*handovers/)"', look(ana, table).text)[1])
    assert "Who is “Tío”? That is Toño" in said(page)
    (do,) = offered(page)
    for _tap in range(2):
        assert ana.client.post(page.request["PATH_INFO"], {"do": do}).status_code == 302
    assert (holdings(table, new), Handover.objects.count()) == ((1, 1), 1)


def test_he_is_not_given_a_second_seat_which_would_deal_in_his_ghost(ana, beto):
    Guest.objects.filter(pk=beto.pk).update(name="Beto")
    table, link = room(ana, beto)
    lose_phone(beto)
    new = come_as("Beto", link)
    assert load(pk=table.id).hand is None
    new.client.post(f"{url(table)}name/", {"portrait": "rosa"})
    press(ana, "hand-over")
    assert seated(table) == [ana.pk, new.pk]


def test_a_seat_that_he_took_meanwhile_is_freed(ana, beto):
    Guest.objects.filter(pk=beto.pk).update(name="Beto")
    table, link = room(ana, beto, players=4)
    lose_phone(beto)
    new = come_as("Beto", link)
    new.client.post(f"{url(table)}join/")
    assert len(seated(table)) == 3
    press(ana, "hand-over")
    assert seated(table) == [ana.pk, new.pk]


def test_when_the_host_loses_her_phone_another_player_is_asked_and_she_stays_host(
    family, ana, caro
):
    table, link = family
    lose_phone(ana)
    new = come_as("Ana", link)
    assert "Tell Caro" in card_of(new)
    press(caro, "hand-over")
    assert (seated(table)[0], load(pk=table.id).host_id) == (new.pk, ana.pk)


def test_with_nobody_to_ask_a_namesake_simply_sits_down(ana):
    Guest.objects.filter(pk=ana.pk).update(name="Ana")
    table, link = room(ana)
    lose_phone(ana)
    new = come_as("Ana", link)
    assert seated(table) == [ana.pk, new.pk]
    assert "nobody else here who can give that place back" in card_of(new)


def test_only_the_host_says_so_and_not_of_someone_who_is_here(family, ana, beto, caro):
    table, link = family
    new = come_as("Toño", link)
    yes = button(ana, "hand-over")
    assert [guest.client.post(*yes).status_code for guest in (caro, new, new_guest())] == [403] * 3
    assert offered(caro.client.get(yes[0])) == set()
    look(beto, table)
    assert "Toño is here now" in said(ana.client.post(*yes))
    assert holdings(table, beto) == (1, 1)


def test_a_dishonest_host_sees_no_card_of_the_hand_in_play(site, family, ana, beto, caro):
    table, link = family
    table = restack(next_hand(table, ana, beto, caro), WON)
    hidden = [str(card) for card in table.hand.state.hands[1]]
    own_browser = come_as("Toño", link)
    with site.connect(url(table), own_browser) as socket:
        socket.board()
        press(ana, "hand-over")
        shown = socket.shown() + look(own_browser, table).text
        assert "its cards stay hidden" in shown
        assert not [card for card in hidden if f'"{card}"' in shown or f"#card-{card}" in shown]
        for do in ("back", "hint", "resign"):
            turn = {"hand": table.hand.number, "number": 0}
            assert own_browser.client.post(url(table), {"do": do, **turn}).status_code >= 400
    play(table, WIN)
    assert holdings(table, own_browser) == (1, 1)
    act(ana, table, "seats")
    assert holdings(table, own_browser) == (1, 1)


def test_undoing_it_in_mid_hand_leaves_the_seat_where_it_was(family, ana, beto, caro):
    table, link = family
    table = restack(next_hand(table, ana, beto, caro), WON)
    new = come_as("Toño", link)
    press(ana, "hand-over")
    press(beto, "undo-handover")
    play(table, WIN)
    assert (holdings(table, beto), holdings(table, new)) == ((1, 1), (None, 0))


def test_a_dishonest_host_gets_no_record_no_other_room_and_no_private_link(family, ana, beto):
    table, link = family
    other, _link = room(beto, new_guest())
    private = attribute(beto.client.post("/me/link/", follow=True), "data-sign-in-link")
    record = re.findall(r'href="/r/[\w-]+/"', beto.client.get("/me/").text)
    lose_phone(beto)
    own_browser = come_as("Toño", link)
    press(ana, "hand-over")

    assert len(record) == 2
    assert re.findall(r'href="/r/[\w-]+/"', beto.client.get("/me/").text) == record
    for guest in (ana, own_browser):
        pages = "".join(guest.client.get(path).text for path in ("/", "/me/link/", url(table)))
        assert not [each for each in (other.slug, private, beto.pk) if each in pages]
        assert load(pk=other.id).member(guest.pk) is None
    assert 'href="/r/' not in own_browser.client.get("/me/").text


@pytest.mark.parametrize("fate", ["put out", "forgotten", "merged"])
def test_an_heir_who_goes_before_the_hand_ends_gets_nothing(family, ana, beto, caro, fate):
    table, link = family
    table = restack(next_hand(table, ana, beto, caro), WON)
    new = come_as("Toño", link)
    press(ana, "hand-over")
    if fate == "put out":
        act(ana, table, f"remove {members.handle_of(table, new.pk)}")
    elif fate == "forgotten":
        forget(guest=new)
    else:
        merge(guest=new, into=beto)
        assert card_of(beto) == ""
    play(table, WIN)
    assert seated(table) == [ana.pk, beto.pk, caro.pk]


def test_the_question_reaches_a_page_that_is_already_open(site, family, ana):
    with site.connect("/lobby/", ana, "es", query="&handover") as home:
        assert home.next("handover") == ""
        come_as("Toño", family[1])
        assert "¿Es Toño?" in home.next("handover")
        press(ana, "hand-over")
        assert home.next("handover") == ""


def test_questions_do_not_pile_up_and_a_name_stays_text(family, ana, beto):
    Guest.objects.filter(pk=beto.pk).update(name="<b>x</b>")
    for _browser in range(3):
        come_as("<b>x</b>", family[1])
    assert Handover.objects.count() == 1
    assert "Is that &lt;b&gt;x&lt;/b&gt;?" in ana.client.get("/faq/").text


def say_who(guest, table, newcomer, former):
    handles = (handle_at(url(table), each.pk) for each in (newcomer, former))
    return guest.client.post(f"{url(table)}handovers/", {"do": f"give {' '.join(handles)}"})


@pytest.mark.parametrize("trick", ["merge", "be forgotten"])
def test_a_dishonest_host_cannot_put_the_seat_out_of_its_owners_reach(family, ana, beto, trick):
    table, link = family
    own_browser = come_as("Toño", link)
    press(ana, "hand-over")
    if trick == "merge":
        act(ana, table, "stand")
        merge(guest=own_browser, into=ana)
        press(beto, "undo-handover")
    else:
        own_browser.client.post("/me/forget/")
    assert holdings(table, beto) == (1, 1)


def test_one_phone_is_not_given_two_places(family, ana, beto, caro):
    table, link = family
    lose_phone(caro)
    new = come_as("Tío", link)
    say_who(ana, table, new, caro)
    assert "the place of Caro. Undo that first" in said(say_who(ana, table, new, beto))
    assert holdings(table, beto) == (1, 1)


def test_undoing_a_mistake_about_a_player_leaves_her_own_seat_and_the_score(
    family, ana, beto, caro
):
    table, link = family
    watcher = come_as("Abuela", link)
    lose_phone(watcher)
    for former in (watcher, beto):
        assert say_who(ana, table, caro, former).status_code == 302
        press(former, "undo-handover")
        assert seated(table) == [ana.pk, beto.pk, caro.pk]
        assert (load(pk=table.id).score, load(pk=table.id).keeps_score) == ((0, 1, 0), True)


def test_seats_can_still_be_given_back_after_the_host_has_changed_phones(family, ana, caro):
    table, link = family
    lose_phone(ana)
    new_ana = come_as("Ana", link)
    press(caro, "hand-over")
    press(new_ana, "dismiss")
    new = come_as("Toño", link)
    assert "handovers/" in look(new_ana, table).text
    press(new_ana, "hand-over")
    assert holdings(table, new) == (1, 1)


@pytest.mark.parametrize("fate", ["put out", "forgotten"])
def test_the_seat_passes_even_if_the_old_browser_goes_in_mid_hand(family, ana, beto, caro, fate):
    table, link = family
    table = restack(next_hand(table, ana, beto, caro), WON)
    new = come_as("Toño", link)
    press(ana, "hand-over")
    if fate == "put out":
        act(ana, table, f"remove {members.handle_of(table, beto.pk)}")
    else:
        forget(guest=beto)
    act(ana, play(table, WIN), "seats")
    assert holdings(table, new) == (1, 1)
