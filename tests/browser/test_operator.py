"""What passes between whoever runs the site and a page: the notice, and a script's errors."""

import re

import pytest
from playwright.sync_api import expect

from games import limits
from games.records.naming import rename
from lobby.notices import notice
from manita.upkeep.removal import remove
from tests.lobby.tournaments.club import Club
from tests.servers import eventually
from tests.tables import act, seat, url

from .playing import cards, control, violations
from .scenes import SCENES, visit_scene
from .test_layout import FAULTS

TEXT = "Reiniciamos a las 5 p. m. <b>Tu mano se guarda</b> y vuelves sola."
HAS_MADE_ROOM = """() => document.body.style.getPropertyValue("--notice")
  === `${document.getElementById("site-notice").offsetHeight}px`"""


def test_a_notice_comes_to_a_page_with_no_socket_of_its_own_and_stays_dismissed(visit, db):
    page = visit("/rules/")
    notice.put_up(TEXT)
    expect(page.locator("#site-notice p")).to_have_text(TEXT)
    assert violations(page) == []
    control(page, "dismiss-notice").click()
    expect(page.locator("#site-notice")).to_be_empty()
    expect(page.locator("main")).to_be_focused()

    page.goto("/")
    expect(page.locator("#nobody")).to_be_visible()
    expect(page.locator("#site-notice")).to_be_empty()
    notice.put_up("Another")
    expect(page.locator("#site-notice p")).to_have_text("Another")
    expect(page.locator("#announcer")).to_have_text("Another")
    notice.take_down()
    expect(page.locator("#site-notice")).to_be_empty()


@pytest.mark.parametrize("scene", ["2 opening", "4 watched"])
def test_at_the_fullest_tables_even_the_longest_covers_no_card(visit, scene):
    page = visit_scene(visit, SCENES[scene](), size=(360, 512), locale="es-MX")
    for text in (TEXT, (TEXT * 4)[: limits.LONGEST_NOTICE].strip()):
        notice.put_up(text)
        expect(page.locator("#site-notice p")).to_have_text(text)
        eventually(lambda: page.evaluate(HAS_MADE_ROOM))
        faults = page.evaluate(FAULTS, True)
        assert [
            each for each in faults if not re.search("outside the window|page scrolls$", each)
        ] == []
        expect(page.locator(".actions .button").first).to_be_in_viewport(ratio=0.4)


def test_a_tournaments_open_pages_lose_a_title_that_is_taken_down(visit, db):
    club = Club(3, title="Copa Grosera")
    pages = [visit(club.path, club.organiser), visit(f"{club.path}screen/", size=(1280, 720))]
    remove(club.path)
    for page in pages:
        expect(page).to_have_title("Conquián tournament · Manita")
        assert "Grosera" not in page.content()


def test_an_uncaught_error_is_logged_without_what_the_page_holds(
    browser, server, ana, beto, caplog
):
    rename(guest=beto, name="Betito")
    table = seat(ana, beto)
    act(beto, table, "chat", text="Mi teléfono secreto")
    context = browser.browser.new_context(service_workers="block")  # `visit` fails on any error
    context.add_cookies([{"name": "guest", "value": ana.token, "url": server.url}])
    page = context.new_page()
    page.goto(server.url + url(table))
    expect(page.locator("[data-line]")).to_have_count(1)
    hand = cards(page, "hand")
    private = ["Betito", "teléfono", "secreto", ana.token, table.slug, "quoted", *hand]

    def logged():
        return [each.getMessage() for each in caplog.records if "script failed" in each.msg]

    fail = "(text) => void setTimeout(() => { throw new RangeError(text) })"
    page.evaluate(fail, f"boom {' '.join(private[:5])} 'quoted'")
    page.evaluate("(text) => void Promise.reject(new Error(text))", " ".join(hand))
    eventually(lambda: len(logged()) == 2)
    for number in range(4):
        page.evaluate(fail, f"again{number}")
    page.evaluate("new Promise((resolve) => setTimeout(resolve))")
    page.wait_for_load_state("networkidle")
    eventually(lambda: len(logged()) >= 3)
    release = page.locator("#table").get_attribute("data-release")
    context.close()

    assert len(logged()) == 3
    assert all(release in line and "Chrome/" in line for line in logged())
    errors = " ".join(line.rpartition("place: ")[2] for line in logged())
    assert ("RangeError: boom" in errors, "Unhandled rejection" in errors) == (True, True)
    assert [each for each in private if each in errors] == []
