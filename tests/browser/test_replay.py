"""A replay on a small phone: stepping, the coach's note, and trying a move again."""

import re

from playwright.sync_api import expect

from games.conquian import HouseRules
from tests.games.conquian.positions import RECORDED
from tests.replays import played_out, replay_url, seat_all
from tests.tables import play, seat_recorded

from .forms import follow
from .playing import cards, control, expect_status, make, settle, violations

HAND = RECORDED[0]
PHONE = (360, 512)


def expect_step(page, number):
    expect(page.locator("#table")).to_have_attribute("data-version", str(number))
    expect(page.locator("#log [aria-current]")).to_have_id(f"line-{number}")


def expect_in_sight(page, *selectors):
    for selector in selectors:
        expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)


def test_it_steps_by_button_key_and_line_with_no_new_page(visit, ana, beto):
    page = visit(replay_url(seat_recorded(ana, beto, HAND, None)), ana, size=PHONE)
    expect(page.locator("html")).to_have_attribute("data-scripts", "started")
    page.evaluate("window.isTheSamePage = true")
    assert [len(cards(page, zone)) for zone in ("hand", "their-hand", "open-stock")] == [10, 10, 19]
    control(page, "forward").click()
    expect_step(page, 1)
    page.keyboard.press("ArrowRight")
    expect_step(page, 2)
    control(page, "back").click()
    expect_step(page, 1)
    page.keyboard.press("End")
    expect(page.locator(".result h2")).to_have_text("You won!")
    expect(page.locator("#cursor")).to_have_attribute("x1", "310.0")
    expect(page.locator("#announcer")).to_contain_text("Take the ace of espadas and win.")
    assert page.evaluate("window.isTheSamePage")
    assert violations(page) == []


def test_a_marked_line_shows_its_note_and_the_other_language_keeps_the_place(visit, ana):
    table = played_out(seat_all([ana], HouseRules(8, players=4), seed=5))
    page = visit(replay_url(table), ana, size=PHONE)
    expect(page.locator("html")).to_have_attribute("data-scripts", "started")
    expect(page.locator("#line-1")).to_be_hidden()
    control(page, "moves").click()
    line = page.locator("#log a", has=page.locator(".mistake")).first
    number, said = line.get_attribute("data-step"), line.locator("span").inner_text()
    line.click()
    expect_step(page, number)
    expect(page.locator("#said")).to_have_text(said)
    expect_in_sight(page, "#said", "#verdict .mistake", "#try-again", "#steps", "#hand")
    hand, commentary = (page.locator(part).bounding_box() for part in ("#hand", ".commentary"))
    assert hand["y"] + hand["height"] <= commentary["y"]

    with page.expect_navigation():
        control(page, "language").click()
    expect(page.locator("html")).to_have_attribute("lang", "es")
    expect_step(page, number)
    expect_in_sight(page, "#said", "#verdict .mistake", "#steps")
    assert not page.evaluate("document.documentElement.scrollWidth > innerWidth")
    assert violations(page) == []


def test_a_missed_win_is_tried_again_and_leads_back(visit, ana, beto):
    table = play(seat_recorded(ana, beto, HAND, 45), "pass")
    page = visit(replay_url(table) + "?move=46", ana, size=PHONE)
    control(page, "try-again").click()
    expect_status(page, "your-move")
    expect(page.locator("html")).to_have_attribute("data-scripts", "started")
    make(page, HAND["moves"][45][1])
    expect(page.locator(".result h2")).to_have_text("You won!")
    settle(page)
    back = follow(page, control(page, "replay"))
    assert back.url.endswith(replay_url(table) + "?move=46")
    assert "A missed win" in back.text()


def test_each_step_is_a_plain_link(visit, ana, beto):
    path = replay_url(seat_recorded(ana, beto, HAND, None))
    page = visit(path, ana, size=PHONE, java_script_enabled=False)
    control(page, "moves").click()
    for number, link in ((1, control(page, "forward")), (46, page.locator("#line-46"))):
        step = follow(page, link).text()
        assert f'data-version="{number}"' in step
        assert re.search(r"<a[^>]* aria-current[^>]*>", step)[0].count(f'id="line-{number}"')
    assert "The coach agrees" in step
