"""A club's afternoon: an organiser, a big screen and the entrants' phones."""

import re

from playwright.sync_api import expect

from games.tables.reading import load
from tests.clock import clock
from tests.lobby.tournaments.club import NAMES, Club
from tests.servers import eventually
from tests.tables import act

from .playing import cards, control, expect_status, press, set_hidden, table_on, violations

TELEVISION = (1280, 720)


def resign(phone):
    control(phone, "menu").click()
    control(phone, "resign").click()
    press(phone, "confirm-resign")
    expect_status(phone, "over")


def play_round(phones):
    """At each table of two hands, the first seat gives up one and then the other."""
    tables = {}
    for phone in phones:
        expect(phone.locator("#strip")).to_contain_text("hand 1 of 2")
        assert len(cards(phone, "hand")) == 10
        tables.setdefault(phone.url, []).append(phone)
    assert sorted(map(len, tables.values())) == [1, 2, 2, 2]
    for pair in tables.values():
        resign(pair[0])
        for phone in pair:
            press(phone, "rematch")
        expect(pair[-1].locator("#strip")).to_contain_text("hand 2 of 2")
    for pair in tables.values():
        resign(pair[0])


def test_seven_phones_go_from_one_qr_code_to_a_podium(visit):
    organiser = visit("/")
    organiser.locator('a[href="/tournaments/"]').click()
    organiser.get_by_label("A name for the tournament").fill("Domingo <b>en</b> el club")
    organiser.get_by_label("Rounds").select_option("2")
    organiser.get_by_role("radio", name="2", exact=True).check()
    expect(organiser.locator("#minutes")).to_have_text("15")
    press(organiser, "open-tournament")
    screen = visit(control(organiser, "screen").get_attribute("href"), size=TELEVISION)
    expect(screen.locator("h1")).to_have_text("Domingo <b>en</b> el club")

    phones = [visit(screen.locator(".qr").get_attribute("data-invite")) for _ in range(7)]
    for phone, name in zip(phones, NAMES, strict=False):
        phone.get_by_label("Your name").fill(name)
        press(phone, "join")
        expect(screen.locator(f'[data-entrant="{name}"]')).to_be_visible()
    expect(control(organiser, "start")).to_have_text("Begin with these 7")
    press(organiser, "start")

    expect(screen.locator("#top-table")).to_contain_text("Table 1, hand 1")
    play_round(phones)
    phones[0].wait_for_url("**/tournaments/*/")  # the others may still be seeing their result
    expect(screen.locator("#heading")).to_contain_text("Round 2 of 2 begins in")
    press(organiser, "next")
    for phone in phones:
        expect(phone.locator("#strip")).to_contain_text("Round 2 of 2")
    play_round(phones)

    for page in (screen, organiser, *phones):
        expect(page.locator('[data-podium="1"]')).to_be_visible()
    points = screen.locator("[data-points]").evaluate_all("r => r.map(e => +e.dataset.points)")
    assert points == sorted(points, reverse=True)
    assert sum(points) == 2 * 3 * 2 * 2  # the computer won all of its hands
    shared = phones[0].locator("#afterwards .share")
    expect(shared).to_have_attribute("data-share", re.compile("won|shared first place"))
    with organiser.expect_download() as download:
        control(organiser, "spreadsheet").click()
    assert "Güera" in download.value.path().read_text(encoding="utf-8-sig")

    press(organiser, "again")
    expect(control(phones[0], "enter")).to_be_in_viewport()
    press(phones[0], "enter")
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


def test_a_second_tap_on_start_does_not_press_what_takes_its_place(visit):
    club = Club(3, hands=2)
    page = visit(club.path, club.organiser)
    page.add_init_script("performance.now = () => 300")  # the next page is that new, and stays so
    press(page, "start")
    control(page, "hold").click()
    expect(page.locator("html")).to_have_attribute("data-test-ignored-tap", "")
    assert club.row.round == 1


def test_back_shows_the_standings_until_the_next_hand_and_a_second_tap_starts_nothing(visit):
    club = Club(3, hands=2)
    club.enter("Eva", club.organiser)
    phone = visit(club.path, club.organiser)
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
    phone = visit(club.link, java_script_enabled=False, wait_until_ready=False)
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

    def check(page, path):
        page.goto(path)
        assert violations(page) == []
        root = "document.documentElement"
        assert page.evaluate(f"{root}.scrollWidth <= innerWidth")
        assert page is phone or page.evaluate(f"{root}.scrollHeight <= innerHeight")

    check(phone, "/tournaments/")
    check(phone, club.link)
    for step in (club.look, club.start, club.finish_round):
        club.look()
        step()
        check(phone, club.path)
        check(screen, f"{club.path}screen/")
