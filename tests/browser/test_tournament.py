"""A club's afternoon: an organiser, a big screen and the entrants' phones."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from games.tables.reading import load
from tests.clock import clock
from tests.lobby.tournaments.club import NAMES, Club
from tests.servers import eventually
from tests.tables import act

from .matches import with_a_person_to_move
from .playing import (
    cards,
    control,
    expect_current,
    fits_across,
    press,
    ready,
    resign,
    set_hidden,
    skip,
    table_on,
    violations,
)

TELEVISION = (1280, 720)


def play_round(phone, club, guest):
    """The guest gives up the first hand, and the rest are settled with no page."""
    expect(phone.locator("#strip")).to_contain_text("hand 1 of 2")
    assert len(cards(phone, "hand")) == 10
    expect_current(phone, table := with_a_person_to_move(table_on(phone)))
    resign(phone)
    press(phone, "rematch")
    for other in set(club.at(table)) - {guest}:
        act(other, table, "rematch")
    expect(phone.locator("#strip")).to_contain_text("hand 2 of 2")
    with_a_person_to_move(table)
    club.finish_round()
    expect(phone.locator("#strip[data-back]")).to_be_attached()
    with phone.expect_navigation(url="**/tournaments/*/"):
        skip(phone, 8000)  # the time to see the result


class OpenedClub(Club):
    """A tournament that its organiser has opened in a browser."""

    def __init__(self, organiser, path):
        self.organiser, self.people = organiser, []
        self.follow(path)


def test_an_entrant_goes_from_a_qr_code_to_a_podium(visit, ana, beto):
    organiser = visit("/", ana)
    organiser.locator('a[href="/tournaments/"]').click()
    organiser.get_by_label("A name for the tournament").fill("Domingo <b>en</b> el club")
    organiser.get_by_label("Rounds").select_option("2")
    organiser.get_by_role("radio", name="2", exact=True).check()
    expect(organiser.locator("#minutes")).to_have_text("15")
    press(organiser, "open-tournament")
    screen = visit(control(organiser, "screen").get_attribute("href"), size=TELEVISION)
    expect(screen.locator("h1")).to_have_text("Domingo <b>en</b> el club")

    phone = visit(screen.locator(".qr").get_attribute("data-invite"), beto)
    phone.get_by_label("Your name").fill("Güera")
    press(phone, "join")
    expect(screen.locator('[data-entrant="Güera"]')).to_be_visible()
    club = OpenedClub(ana, urlsplit(organiser.url).path)
    club.people.append(beto)
    for name in NAMES[:2]:  # an odd number, so that someone plays the computer
        club.enter(name)
    expect(control(organiser, "start")).to_have_text("Begin with these 3")
    press(organiser, "start")

    expect(screen.locator("#top-table")).to_contain_text("Table 1, hand 1")
    play_round(phone, club, beto)
    expect(screen.locator("#heading")).to_contain_text("Round 2 of 2 begins in")
    ready(phone)
    press(organiser, "next")
    expect(phone.locator("#strip")).to_contain_text("Round 2 of 2")
    play_round(phone, club, beto)

    for page in (screen, organiser, phone):
        expect(page.locator('[data-podium="1"]')).to_be_visible()
    points = screen.locator("[data-points]").evaluate_all("r => r.map(e => +e.dataset.points)")
    assert points == sorted(points, reverse=True)
    assert sum(points) == 2 * 2 * 2  # the computer won all of its hands
    shared = phone.locator("#afterwards .share")
    expect(shared).to_have_attribute("data-share", re.compile("won|shared first place"))
    with organiser.expect_download() as download:
        control(organiser, "spreadsheet").click()
    assert "Güera" in download.value.path().read_text(encoding="utf-8-sig")

    press(organiser, "again")
    expect(control(phone, "enter")).to_be_in_viewport()
    press(phone, "enter")
    expect(screen.locator("#heading")).to_contain_text("1 person has entered")
    expect(screen.locator(".qr")).to_be_visible()


def test_a_hidden_phone_is_called_and_is_taken_to_its_table_only_once_it_looks(visit):
    club = Club(3)
    ana = club.people[0]
    phone = visit(club.path, ana)
    set_hidden(phone, True)
    club.enter("Eva")
    expect(phone.locator('[data-entrant="Eva"]')).to_be_attached()  # so the server has heard
    clock.move(seconds=30)
    club.look(*club.people[1:])
    club.start()
    expect(phone).to_have_title(re.compile("^● Round 1"))
    assert club.row.stage == "calling"
    set_hidden(phone, False)
    assert table_on(phone).id == club.table_of(ana).id


def test_someone_on_another_page_is_called_and_then_sent_to_their_table(visit):
    club = Club(4, rounds=2, hands=2).start()
    ana = club.people[0]
    phone = visit("/faq/", ana)
    expect(phone.locator("[data-call]")).to_contain_text("Your cards are dealt!")
    club.finish_round()
    expect(phone.locator("[data-call]")).to_contain_text("Round 2 is about to begin")
    press(phone, "accept")
    phone.wait_for_url(f"**{club.path}")
    club.next_round()
    assert table_on(phone).id == club.table_of(ana).id


def test_back_shows_the_standings_until_the_next_hand_and_a_second_tap_starts_nothing(visit):
    club = Club(3, hands=2)
    club.enter("Eva", club.organiser)
    phone = visit(club.path, club.organiser)
    control(phone, "start").click()  # as the second of two taps would, which began on another page
    expect(phone.locator("html[data-test-ignored-tap]")).to_be_attached()
    assert club.row.round == 0
    press(phone, "start", lambda button: button.dblclick())
    expect(phone.locator("#strip")).to_contain_text("Round 1 of 3")
    table = table_on(phone)
    assert (club.row.round, club.row.pairings.count()) == (1, 2)

    phone.go_back()
    expect(phone.locator("#standings")).to_contain_text("Standings")
    act(club.at(table)[0], table, "resign")
    expect(phone.locator('[data-points="2"]')).to_be_visible()
    assert phone.url.endswith(club.path)
    club.deal_next(table)
    assert table_on(phone).deal.number == 2


def test_an_entrant_with_no_scripts_enters_and_plays(visit):
    club = Club(3, hands=2)
    phone = visit(club.link, java_script_enabled=False)
    phone.get_by_label("Your name").fill("Doña Lupe")
    control(phone, "join").click()
    expect(phone.locator("#mine")).to_contain_text("A button will appear for your table")
    expect(phone.locator('meta[http-equiv="refresh"]')).to_be_attached()
    club.start()
    phone.reload()
    control(phone, "my-table").click()
    table = table_on(phone)
    if table.mover.public_name != "Doña Lupe":
        act(next(g for g in club.people if g.pk == table.mover.guest_id), table, "pass")
        phone.reload()
    control(phone, "pass").click()
    eventually(lambda: load(pk=table.id).deal.turn.number > table.deal.turn.number)


def test_its_pages_pass_axe_and_fit_a_small_phone_and_a_television(visit):
    club = Club(7, rounds=1, hands=2, title="Gran torneo anual del Club de Leones de Zacatecas")
    phone = visit("/tournaments/", club.organiser, size=(320, 568), locale="es-MX")
    screen = visit(f"{club.path}screen/", club.organiser, size=TELEVISION, locale="es-MX")

    def check(page):
        assert violations(page) == []
        assert fits_across(page)
        assert page is phone or page.evaluate(
            "document.documentElement.scrollHeight <= innerHeight"
        )

    check(phone)
    phone.goto(club.link)
    check(phone)
    for step in (club.look, club.start, club.finish_round):
        club.look()
        step()
        for page, path in ((phone, club.path), (screen, f"{club.path}screen/")):
            page.goto(path)
            check(page)
        skip(screen, 8000)  # it turns its pages
