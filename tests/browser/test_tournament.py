"""A club's afternoon: an organiser, a big screen and the entrants' phones."""

import re
from io import BytesIO
from urllib.parse import urlsplit

from django.db import transaction
from openpyxl import load_workbook
from playwright.sync_api import expect

from games.live import socket
from games.tables.reading import load
from lobby.tournaments import entrants
from tests.clock import clock
from tests.lobby.tournaments.club import NAMES, Club
from tests.tables import act, new_guest, url

from .forms import follow, submit
from .playing import (
    cards,
    control,
    fits_across,
    press,
    reconnect,
    resign,
    set_hidden,
    skip,
    table_on,
    violations,
)

SMALL = {"size": (320, 568), "locale": "es-MX"}  # the longer language
TELEVISION = {"size": (1280, 720), "locale": "es-MX"}
TITLE = "Gran torneo <b>anual</b> del Club de los Leones"


class OpenedClub(Club):
    """A tournament that its organiser has opened in a browser."""

    def __init__(self, organiser, path):
        self.organiser, self.people = organiser, []
        self.follow(path)


def finish_round(club):
    """All at once, so that the computer has no time to move and the pages are told once."""
    with transaction.atomic():
        club.finish_round()


def expect_accessible_and_fitting(phone, screen=None):
    for page in filter(None, (phone, screen)):
        assert violations(page) == []
        assert fits_across(page)
    if screen:
        assert screen.evaluate("document.documentElement.scrollHeight <= innerHeight")
        skip(screen, 8000)  # it turns its pages


def test_an_organiser_runs_a_tournament_from_a_small_phone_and_a_television(visit, ana):
    phone = visit("/tournaments/", ana, **SMALL)
    club = open_a_tournament(phone, ana)
    screen = visit(control(phone, "screen").get_attribute("href"), **TELEVISION)
    expect(screen.locator("h1")).to_have_text(TITLE)

    club.link = urlsplit(screen.locator(".qr").get_attribute("data-invite")).path
    with transaction.atomic():
        for name in NAMES[:7]:  # an odd number, so that someone plays the computer
            club.enter(name)
    expect(screen.locator('[data-entrant="Güera"]')).to_be_visible()
    expect(control(phone, "start")).to_have_text("Empezar con 7 personas")
    expect_accessible_and_fitting(phone, screen)

    submit(phone, "start")
    expect(phone.locator("#heading")).to_contain_text("Ronda 1 de 2")
    expect(screen.locator("#top-table")).to_contain_text("Mesa 1, mano 1")
    expect_accessible_and_fitting(phone, screen)

    finish_round(club)
    expect(screen.locator("#heading")).to_contain_text("La ronda 2 de 2 empieza en")
    club.look()
    submit(phone, "next")
    finish_round(club)
    the_podium_and_the_points_show(phone, screen)
    expect_accessible_and_fitting(phone, screen)

    again = OpenedClub(ana, submit(phone, "again"))
    entrants.enter(again.id, club.people[0])
    expect(screen.locator("#heading")).to_contain_text("Ya entró 1 persona")
    expect(screen.locator(".qr")).to_be_visible()


def open_a_tournament(phone, organiser):
    phone.get_by_label("Nombre del torneo").fill(TITLE)
    phone.get_by_label("Rondas").select_option("2")
    phone.get_by_role("radio", name="2", exact=True).check()
    expect(phone.locator("#minutes")).to_have_text("15")
    expect_accessible_and_fitting(phone)
    with phone.expect_navigation():
        control(phone, "open-tournament").click()
    return OpenedClub(organiser, urlsplit(phone.url).path)


def the_podium_and_the_points_show(phone, screen):
    for page in (screen, phone):
        expect(page.locator('[data-podium="1"]')).to_be_visible()
    points = screen.locator("[data-points]").evaluate_all("r => r.map(e => +e.dataset.points)")
    assert points == sorted(points, reverse=True)
    assert sum(points) == 3 * 2 * 2 * 2  # at three tables: the computer won all of its hands
    spreadsheet = follow(phone, control(phone, "spreadsheet"))
    assert spreadsheet.headers["content-disposition"].startswith("attachment")
    assert "Güera" in [
        cell.value for cell in load_workbook(BytesIO(spreadsheet.body())).active["B"]
    ]


def test_an_entrant_goes_from_an_invitation_to_a_podium(visit, beto):
    club = Club(3, rounds=1, hands=2, title=TITLE)
    phone = visit(club.link, beto, **SMALL)
    expect_accessible_and_fitting(phone)
    phone.get_by_label("Tu nombre").fill("Güera")
    phone.goto(submit(phone, "join") + "?lang=en")
    a_hidden_phone_is_called_and_taken_to_its_table_once_it_looks(phone, club, beto)

    table = table_on(phone)
    expect(phone.locator("#strip")).to_contain_text("hand 1 of 2")
    assert len(cards(phone, "hand")) == 10
    resign(phone)
    press(phone, "rematch")
    for other in set(club.at(table)) - {beto}:
        act(other, table, "rematch")
    expect(phone.locator("#strip")).to_contain_text("hand 2 of 2")
    assert socket.count() == 1
    finish_round(club)
    expect(phone.locator("#strip[data-back]")).to_be_attached()
    skip(phone, 8000)  # the time to see the result, in which the page hears nothing and so waits
    expect(phone.locator("#strip .if-cut-off")).to_be_visible()
    reconnect(phone)
    with phone.expect_navigation(url="**/tournaments/*/"):
        skip(phone, 1000)

    expect(phone.locator('[data-podium="1"]')).to_be_visible()
    shared = phone.locator("#afterwards .share")
    expect(shared).to_have_attribute("data-share", re.compile("won|shared first place"))
    again = OpenedClub(club.organiser, club.do("again").url)
    expect(control(phone, "enter")).to_be_in_viewport()
    submit(phone, "enter")
    assert again.points() == {"Güera": 0}


def a_hidden_phone_is_called_and_taken_to_its_table_once_it_looks(phone, club, guest):
    set_hidden(phone, True)
    for name in ("Eva", "Félix"):
        club.enter(name)
    expect(phone.locator('[data-entrant="Félix"]')).to_be_attached()  # so the server has heard
    clock.move(seconds=30)
    club.look(*club.people)
    club.people.append(guest)
    club.start()
    expect(phone).to_have_title(re.compile("^● Round 1"))
    assert club.row.stage == "calling"
    set_hidden(phone, False)
    assert table_on(phone).id == club.table_of(guest).id


def test_an_entrant_who_wanders_off_is_brought_to_each_hand(visit):
    club = Club(4, rounds=2, hands=2).start()
    ana = club.people[0]
    phone = visit("/faq/", ana)
    expect(phone.locator("[data-call]")).to_contain_text("Your cards are dealt!")
    finish_round(club)
    expect(phone.locator("[data-call]")).to_contain_text("Round 2 is about to begin")
    press(phone, "accept")
    phone.wait_for_url(f"**{club.path}")
    club.next_round()
    table = table_on(phone)
    assert table.id == club.table_of(ana).id
    expect(phone.locator("#strip")).to_contain_text("Round 2 of 2")

    # Back shows the standings until the next hand.
    phone.go_back()
    expect(phone.locator("#standings")).to_contain_text("Standings")
    scored = phone.locator('[data-points="2"], [data-points="6"]')  # each has 0 or 4 so far
    expect(scored).to_have_count(0)
    act(club.at(table)[0], table, "resign")
    expect(scored).to_be_visible()
    assert phone.url.endswith(club.path)
    club.deal_next(table)
    assert table_on(phone).hand.number == 2


def test_a_tap_that_began_on_another_page_starts_nothing_and_the_organiser_plays_too(visit):
    club = Club(3, hands=2)
    club.enter("Eva", club.organiser)
    phone = visit(club.path, club.organiser)
    control(phone, "start").click()  # as the second of two taps would
    expect(phone.locator("html[data-test-ignored-tap]")).to_be_attached()
    assert club.row.round == 0
    press(phone, "start", lambda button: button.dblclick())
    expect(phone.locator("#strip")).to_contain_text("Round 1 of 3")
    assert (club.row.round, club.row.pairings.count()) == (1, 2)


def test_an_entrant_with_no_scripts_is_shown_the_way_to_her_table_and_plays(visit):
    club = Club(3, hands=2)
    lupe = club.enter("Doña Lupe", new_guest())
    assert "A button will appear for your table" in club.page(lupe).text
    table = club.start().table_of(lupe)
    if table.mover.guest_id != lupe.pk:
        table = act(club.at(table)[table.mover.position], table, "pass")
    phone = visit(club.path, lupe, java_script_enabled=False)
    expect(phone.locator('meta[http-equiv="refresh"]')).to_be_attached()
    control(phone, "my-table").click()
    assert submit(phone, "pass").startswith(url(table))
    assert load(pk=table.id).hand.turn.number > table.hand.turn.number
