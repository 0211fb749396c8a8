"""The deals of the day, my record and a second browser."""

from datetime import timedelta

from playwright.sync_api import expect

from games.bots import greedy
from games.models import DailyDeal
from tests.daily import next_deal, play_out
from tests.games.conquian.positions import RECORDED
from tests.tables import seat, seat_recorded, touch

from .playing import control, expect_current, expect_status, press, table_on, violations


def pass_midnight():
    """The server has its own clock, so the deals move back a day instead."""
    for deal in DailyDeal.objects.order_by("day"):
        DailyDeal.objects.filter(pk=deal.pk).update(day=deal.day - timedelta(days=1))


def resign(page):
    for action in ("menu", "resign", "confirm-resign"):
        press(page, action)
    expect_status(page, "over")


def test_a_days_three_deals_across_midnight(visit, ana):
    play_out(next_deal(ana), greedy.play)
    page = visit("/", ana, locale="es-MX")
    control(page, "daily").press("Enter")
    expect_status(page, "your-move")
    expect(page.locator("#hint")).to_have_count(0)
    resign(page)
    with page.expect_navigation():
        press(page, "daily")
    third = table_on(page)
    assert third.deal.daily.number == 3
    onlooker = visit(page.url)
    expect(onlooker.get_by_text("one of today's deals")).to_be_visible()

    pass_midnight()
    touch(table=third)  # the server remembers the deal's day, which never really changes
    expect_current(page, third)
    onlooker.reload()
    expect_status(onlooker, "their-move")
    resign(page)
    press(page, "daily")
    expect(page.locator("#yesterday .outcome")).to_have_count(3)
    expect(page.locator("[data-streak]")).to_have_text("Racha: 1 día")
    assert violations(page) == []
    control(page, "daily").click()
    fresh = table_on(page).deal
    assert (fresh.daily.number, fresh.daily.day) == (1, third.deal.daily.day)


def test_the_result_is_copied_whole(visit, ana):
    for _ in range(3):
        play_out(next_deal(ana))
    page = visit("/daily/", ana, permissions=["clipboard-read", "clipboard-write"])
    page.wait_for_load_state("networkidle")
    control(page, "share").click()
    expect(page.locator(".share-result")).to_have_text("Result copied.")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert "3 of 3\nAccuracy: 100%\nStreak: 1 day\nhttp" in copied
    assert violations(page) == []


def test_a_kept_link_recovers_a_guest_by_keyboard(visit, ana, beto):
    seat_recorded(ana, beto, RECORDED[0], None)
    table = seat(ana, beto)
    page = visit("/me/", ana)
    assert violations(page) == []
    control(page, "my-link").press("Enter")
    control(page, "sign-in-link").press("Enter")
    link = page.locator("#link").input_value()
    assert violations(page) == []

    page.context.clear_cookies()
    referers = []
    page.on("request", lambda request: referers.append(request.headers.get("referer", "")))
    page.goto(link)
    assert violations(page) == []
    control(page, "sign-in").press("Enter")
    page.get_by_role("link", name="My name and record").press("Enter")
    expect(page.locator("#friends")).to_contain_text(beto.alias)
    assert any(referers)
    assert not any("/k/" in referer for referer in referers)
    page.goto(f"/t/{table.address}/")
    expect_status(page, "your-move")
