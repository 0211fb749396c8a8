"""Waiting for a stranger: seeing the others, and being told in a hidden tab."""

import re

from django.utils import timezone
from playwright.sync_api import expect

from tests.lobby.steps import find_match, wait
from tests.servers import eventually
from tests.tables import url

from .playing import control, fits_across, press, set_hidden, table_on, violations

# The headless browser has no notifications of its own. With `android`, only a worker can show one.
NOTIFICATIONS = """
window.told = [];
window.asked = 0;
window.Notification = class {
  static permission = sessionStorage.permission ?? "default";
  static async requestPermission() {
    asked++;
    return (sessionStorage.permission = this.permission = window.answer ?? "granted");
  }
  constructor(title) {
    if (window.android) throw new TypeError("Illegal constructor");
    told.push(Object.assign(this, { title, isOpen: true }));
  }
  close() {
    this.isOpen = false;
  }
};
const { close } = Notification.prototype;
navigator.serviceWorker.getRegistration = async () => window.android && {
  showNotification: async (title) => told.push({ title, isOpen: true, close }),
  getNotifications: async () => told,
};
"""


def open_notifications(page):
    return page.evaluate("told.filter((each) => each.isOpen).map((each) => each.title)")


def until_she_is_away(guest):
    eventually(lambda: not guest.seats.filter(present_until__gt=timezone.now()).exists())


def test_two_who_wait_under_different_rules_see_each_other_and_one_tap_deals(visit, ana, beto):
    hers = visit(url(find_match(ana)), ana, size=(360, 512), locale="es-MX")
    assert hers.locator("#listing").bounding_box()["height"] < 30  # an empty list is one line
    expect(control(hers, "play-computer")).to_be_in_viewport(ratio=1)

    table = find_match(beto, hand_size=8)
    his = visit(url(table), beto)
    expect(his.locator("#listing li")).to_contain_text("La Sirena Alegre")
    expect(hers.locator("#listing li")).to_contain_text("8 cartas")
    expect(control(hers, "join-table")).to_be_in_viewport(ratio=1)
    assert (violations(hers), fits_across(hers)) == ([], True)

    press(hers, "join-table")
    for page in (hers, his):
        expect(page.locator('[data-zone="hand"] [data-card]')).to_have_count(8)
        expect(page.locator("#listing")).to_have_count(0)
    assert table_on(hers).id == table.id


def test_a_hidden_tab_is_told_of_a_rival_if_she_asked_for_that_while_waiting(
    visit, ana, beto, caro
):
    page = visit("/", ana, script=NOTIFICATIONS)
    expect(control(page, "notify-me")).to_have_count(0)
    assert page.evaluate("asked") == 0
    control(page, "find-match").click()
    expect(control(page, "notify-me")).to_be_visible()
    assert page.evaluate("asked") == 0
    control(page, "notify-me").click()
    expect(page.locator('[data-permission="granted"]')).to_be_focused()

    set_hidden(page, True)
    until_she_is_away(ana)
    find_match(caro, hand_size=8)
    eventually(lambda: open_notifications(page) == ["Someone else is waiting too"])
    find_match(beto)
    eventually(lambda: "Someone has come to play!" in open_notifications(page))
    set_hidden(page, False)
    expect(page.locator("#hand [data-card]")).to_have_count(10)
    assert open_notifications(page) == []


def test_so_is_another_page_on_android_and_a_call_that_ends_takes_it_back(visit, ana, beto):
    table = find_match(ana)
    script = "sessionStorage.permission = 'granted'; window.android = true;" + NOTIFICATIONS
    page = visit("/faq/", ana, script=script, locale="es-MX")
    set_hidden(page, True)
    find_match(beto)
    eventually(lambda: open_notifications(page) == ["¡Llegó alguien a jugar!"])
    beto.client.post(f"{url(table)}cancel/")
    eventually(lambda: open_notifications(page) == [])


def test_a_hidden_tab_tells_of_company_and_then_of_a_call_that_was_missed(visit, ana, beto, caro):
    hidden = "Object.defineProperty(document, 'hidden', { get: () => !!sessionStorage.isHidden });"
    script = "sessionStorage.permission = 'granted';" + hidden + NOTIFICATIONS
    table = find_match(ana, players=3)
    page = visit(url(table), ana, script=script)
    page.evaluate(
        "sessionStorage.isHidden = 1; document.dispatchEvent(new Event('visibilitychange'))"
    )
    until_she_is_away(ana)
    find_match(beto, players=3)
    eventually(lambda: open_notifications(page) == ["Someone has come to play!"])
    find_match(caro, players=3)
    expect(page.locator("#table")).to_have_attribute("data-called", "")
    with page.expect_navigation():
        wait(beto, 15), wait(caro, 0)
    expect(page).to_have_title(re.compile("● You did not answer in time"))
    assert ["you lost your seat" in each for each in open_notifications(page)] == [True]


def test_a_no_is_explained_and_a_browser_without_notifications_offers_none(visit, ana):
    path = url(find_match(ana))
    page = visit(path, ana, script="window.answer = 'denied';" + NOTIFICATIONS)
    control(page, "notify-me").click()
    expect(page.get_by_text("Your browser blocks our notifications")).to_be_visible()
    iphone = visit(path, ana, script="delete window.Notification")
    expect(control(iphone, "cancel")).to_be_visible()
    expect(iphone.locator("[data-permission]:visible")).to_have_count(0)
