"""Finding a table, hosting one, and what can happen on the way."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from games.conquian import HouseRules
from games.models import Hand, Kind, Table
from games.tables import closing, service
from games.tables.reading import load
from lobby.seats import new_tables
from tests.games.conquian.positions import RECORDED
from tests.lobby.steps import host, invitation, wait
from tests.tables import new_guest, play, seat, url

from .playing import (
    cards,
    control,
    expect_current,
    expect_status,
    make,
    press,
    table_on,
    violations,
)


def catch_up(table, *pages):
    """The server hears no news of what the test has written, so have the pages ask."""
    service.touch(table=load(pk=table.id))
    for page in pages:
        page.evaluate("dispatchEvent(new Event('online'))")
        expect_current(page, table)


def test_a_visitor_sees_a_table_open_and_joins_it_in_one_press(visit, ana):
    visitor, hosting = visit("/"), visit("/", ana)
    expect(visitor.locator("#listing")).to_contain_text("Nobody is waiting")
    control(hosting, "host-listed").click()
    expect(visitor.locator("#listing li")).to_contain_text("La Sirena Alegre")
    expect(visitor.locator("#listing")).to_contain_text("1 person at the tables")
    assert violations(visitor) == []

    press(visitor, "join-table")
    assert table_on(visitor).id == table_on(hosting).id
    for page in (visitor, hosting):
        expect(page.locator('[data-zone="hand"] [data-card]')).to_have_count(10)


def test_a_host_invites_a_friend_to_a_table_with_house_rules_and_they_play(visit):
    hosting = visit("/")
    control(hosting, "house-rules").click()
    control(hosting, "more-rules").click()
    hosting.get_by_label("9", exact=True).check()
    hosting.get_by_label("Card shark").check()
    hosting.get_by_label("Cambio").check()
    expect(hosting.locator("#rules-summary")).to_contain_text("9 cards · Cambio · Card shark")
    assert violations(hosting) == []
    control(hosting, "host").click()
    hosting.get_by_text("Show a QR code").click()
    expect(hosting.get_by_label("A QR code of the link")).to_be_visible()
    assert violations(hosting) == []

    friend = visit("/", locale="es-MX")
    friend.locator('[name="code"]').fill(hosting.locator("[data-code]").inner_text().lower())
    friend.keyboard.press("Enter")
    expect(friend.locator(".explained")).to_contain_text("Tahúr")
    assert violations(friend) == []
    friend.locator('[name="name"]').fill("Ñoño")
    control(friend, "join").click()
    expect(hosting.locator(".others")).to_contain_text("Ñoño")
    table = table_on(friend)
    assert table.rules == HouseRules(9, card_shark=True, cambio=True)

    # Deal a known hand in place of the shuffled one, and play its two ends on the pages.
    hand = next(hand for hand in RECORDED if HouseRules(**hand["rules"]) == table.rules)
    Hand.objects.update(leader=0, deck=hand["deck"])
    pages, moves = [hosting, friend], hand["moves"]
    catch_up(table, *pages)
    for page in pages:
        page.reload()  # or an open choice of cambio would keep the first deal's cards
    for player, move in moves[:3]:
        make(pages[player], move)
    play(table, *(move for _player, move in moves[3:-1]))
    catch_up(table, *pages)
    make(hosting, moves[-1][1])
    expect_status(friend, "over")
    expect(hosting.locator(".result h2")).to_have_text("You won!")
    assert len(cards(friend, "theirs")) == 10


def test_a_stranger_who_sits_still_is_counted_down_and_the_hand_claimed(visit, ana, beto):
    table = seat(ana, beto, kind=Kind.RANDOM, moves=["pass"] * 3)
    page = visit(url(table), beto)
    expect(page.locator("#clock")).to_be_hidden()

    wait(beto, 41)
    catch_up(table, page)
    expect(page.locator("#clock")).to_contain_text("Their time", use_inner_text=True)
    expect(page.locator("#clock")).to_be_visible()
    wait(beto, 20)
    catch_up(table, page)
    press(page, "claim")
    expect(page.locator(".result h2")).to_have_text("You won!")


def test_table_talk_and_a_switch_of_language_in_the_middle_of_a_hand(visit, ana, beto):
    table = seat(ana, beto)
    hers, his = visit(url(table), ana), visit(url(table), beto)
    hand = cards(his, "hand")
    control(his, "menu").click()
    control(his, "language").click()
    expect(his.locator("html")).to_have_attribute("lang", "es")
    assert cards(his, "hand") == hand

    make(hers, "pass")
    expect(control(his, "pass")).to_contain_text("voltear")
    hers.locator(".talk summary").click()
    hers.get_by_role("button", name="Hello!").click()
    expect(his.locator("#announcer")).to_contain_text("¡Hola!")


def test_my_private_link_brings_my_hand_to_another_browser(visit, ana, beto):
    old = visit(url(seat(ana, beto)), ana)
    hand = cards(old, "hand")
    for action in ("menu", "my-link", "sign-in-link"):
        control(old, action).click()
    new = visit(old.get_by_label("Link", exact=True).input_value())
    assert violations(old) == violations(new) == []

    for action in ("sign-in", "my-move"):
        control(new, action).click()
    control(old, "back-to-table").click()
    for page in (new, old):
        expect_status(page, "your-move")
        assert cards(page, "hand") == hand


def test_back_shows_the_hand_as_it_now_stands(visit, ana, beto):
    table = seat(ana, beto)
    page = visit(url(table), beto)
    page.get_by_role("link", name="Manita").click()
    expect(control(page, "resume")).to_be_visible()
    play(table, "pass")
    page.go_back()
    expect_status(page, "your-move")


def test_with_cookies_blocked_the_page_says_so_and_opens_no_table(visit):
    page = visit("/")
    page.context.clear_cookies()
    control(page, "host").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Manita needs cookies")
    assert violations(page) == []
    assert not Table.objects.exists()


def test_two_seekers_meet_while_one_plays_the_computer(visit, ana, beto):
    hers = visit("/", ana, size=(360, 512))
    control(hers, "find-match").click()
    expect(control(hers, "cancel")).to_be_visible()
    assert violations(hers) == []
    control(hers, "play-computer").click()
    expect(control(hers, "kept-place")).to_be_visible()
    practice, hand = hers.url, cards(hers, "hand")
    control(hers, "rules").click()
    expect(hers.locator("#rules")).to_be_visible()  # which must not hide the call

    his = visit("/", beto, locale="es-MX")
    control(his, "find-match").click()
    expect(hers.locator("[data-call]")).to_be_focused()
    expect(his.locator("[data-call]")).to_be_visible()
    assert Hand.objects.count() == 1
    Table.objects.exclude(called_at=None).update(called_at=timezone.now() + timedelta(minutes=1))
    assert violations(hers) == []  # which can take longer than a call on a busy machine
    hers.keyboard.press("Tab")
    hers.keyboard.press("Enter")
    expect(his.locator('[data-zone="hand"] [data-card]')).to_have_count(10)
    expect(hers.locator(".others")).to_contain_text("El Gallo Valiente")

    hers.goto(practice)
    assert cards(hers, "hand") == hand


def test_the_other_pages_of_the_lobby_fit_a_small_phone_and_are_accessible(visit, beto):
    wide = new_guest(name="W" * 20)
    waiting, closed = host(wide), host(wide)
    wide.client.post(f"{url(closed)}cancel/")
    seat(wide, beto)
    page = visit("/", beto, size=(320, 568), locale="es-MX")

    def check():
        assert page.evaluate("document.documentElement.scrollWidth") == 320, page.url
        assert violations(page) == [], page.url

    tables = (invitation(wide, waiting)[1], url(waiting), url(closed))
    for path in (*tables, "/", "/?choose", "/me/", "/me/link/", "/j/AAAA/", "/nowhere/"):
        page.goto(path)
        check()


def test_a_shifting_list_joins_no_other_table_and_disturbs_no_typing(visit, ana, beto):
    first = new_tables.host(guest=ana, rules=HouseRules(), listed=True)
    second = new_tables.host(guest=beto, rules=HouseRules(), listed=True)
    page = visit("/")
    page.locator("#code").press_sequentially("hj")
    closing.cancel(table=first)
    expect(page.locator("#listing li")).to_have_count(1)
    expect(page.locator("#code")).to_have_value("hj")
    expect(page.locator("#code")).to_be_focused()

    new_tables.host(guest=ana, rules=HouseRules(), listed=True)
    expect(page.locator("#listing li")).to_have_count(2)
    # Aimed at the first row, and landing just as the next one slides into its place.
    page.evaluate("""() => {
        const tap = () => document.querySelector('[data-action=join-table]').click();
        new MutationObserver(tap).observe(document.querySelector('#listing ul'), {childList: true});
    }""")
    closing.cancel(table=second)
    expect(page.locator("#listing li")).to_have_count(1)
    expect(page.locator("html[data-test-ignored-tap]")).to_be_attached()
    assert not Hand.objects.exists()
