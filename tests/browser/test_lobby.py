"""Finding a table, hosting one, and what can happen on the way."""

from playwright.sync_api import expect

from games.conquian import HouseRules
from games.models import Hand
from games.tables import closing
from games.tables.reading import load
from lobby.seats import new_tables
from tests.lobby.steps import find_match, host, invitation
from tests.sockets import cards_in
from tests.tables import fields, new_guest, play, seat, url

from .playing import (
    cards,
    control,
    expect_status,
    fits_across,
    make,
    press,
    settle,
    table_on,
    violations,
)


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


def test_a_host_invites_a_friend_to_a_table_with_house_rules_and_they_begin(visit):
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

    for page in (hosting, friend):
        expect(page.locator("#hand button")).to_have_count(9)
        make(page, f"give {cards(page, 'hand')[0]}")
    expect(hosting.locator("#centre [data-card]")).to_be_visible()


def test_table_talk_and_a_switch_of_language_in_the_middle_of_a_hand(visit, server, ana, beto):
    table = seat(ana, beto)
    hers, his = server.connect(url(table), ana), visit(url(table), beto)
    hand = cards(his, "hand")
    control(his, "menu").click()
    control(his, "language").click()
    expect(his.locator("html")).to_have_attribute("lang", "es")
    assert cards(his, "hand") == hand

    hers.send(fields(table, "pass"))
    expect(control(his, "pass")).to_contain_text("voltear")
    hers.send({"do": "say hello"})
    expect(his.locator("#announcer")).to_contain_text("¡Hola!")
    his.locator(".talk summary").click()
    his.get_by_role("button", name="¡Hola!").click()
    expect(his.locator("#announcer")).to_contain_text("El Gallo Valiente: ¡Hola!")


def test_back_shows_the_hand_as_it_now_stands_and_resigning_it_asks_first(visit, ana, beto):
    table = seat(ana, beto)
    page = visit(url(table), beto)
    page.get_by_role("link", name="Manita").click()
    expect(control(page, "resume")).to_be_visible()
    play(table, "pass")
    page.go_back()
    expect_status(page, "your-move")

    control(page, "menu").click()
    control(page, "resign").click()
    expect(page.get_by_text("Give up this hand?")).to_be_visible()
    assert load(pk=table.id).mover
    control(page, "confirm-resign").click()
    expect(page.locator("#said")).to_have_text("You resigned.")


def test_two_seekers_meet_while_one_plays_the_computer(visit, ana, beto):
    hers = visit("/", ana, size=(360, 512))
    control(hers, "find-match").click()
    expect(control(hers, "cancel")).to_be_visible()
    assert violations(hers) == []
    control(hers, "play-computer").click()
    expect(control(hers, "kept-place")).to_be_visible()
    practice, hand = table_on(hers), cards(hers, "hand")
    control(hers, "rules").click()
    expect(hers.locator("#rules")).to_be_visible()  # which must not hide the call

    his = visit(url(find_match(beto)), beto, locale="es-MX")
    expect(hers.locator("[data-call]")).to_be_focused()
    expect(his.locator("[data-call]")).to_be_visible()
    assert Hand.objects.count() == 1
    assert violations(hers) == []
    settle(hers)
    hers.keyboard.press("Tab")
    hers.keyboard.press("Enter")
    expect(his.locator('[data-zone="hand"] [data-card]')).to_have_count(10)
    expect(hers.locator(".others")).to_contain_text("El Gallo Valiente")

    assert set(hand) <= cards_in(ana.client.get(url(practice)).text)


def test_the_other_pages_of_the_lobby_fit_a_small_phone_and_are_accessible(visit, beto):
    wide = new_guest(name="W" * 20)
    waiting, closed = host(wide), host(wide)
    wide.client.post(f"{url(closed)}cancel/")
    seat(wide, beto)
    page = visit("about:blank", beto, size=(320, 568), locale="es-MX")
    tables = (invitation(wide, waiting)[1], url(waiting), url(closed))
    for path in (*tables, "/", "/?choose", "/me/", "/me/link/", "/j/AAAA/", "/nowhere/"):
        page.goto(path)
        assert violations(page) == [], path
        assert fits_across(page), path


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
