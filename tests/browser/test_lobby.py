"""Finding a table, hosting one, and what can happen on the way."""

from playwright.sync_api import expect

from games.conquian import HouseRules
from games.tables import closing
from games.tables.models import HandRow
from games.tables.reading import load
from lobby.invitations import invitations
from tests.lobby.steps import enter, find_match, host, invitation, look, said
from tests.sockets import cards_in
from tests.tables import act, new_guest, play, seat, url

from .forms import submit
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


def list_a_table(guest):
    return invitations.host(guest=guest, rules=HouseRules(), listed=True)


def test_a_visitor_sees_tables_come_and_go_and_joins_the_one_she_meant(visit, ana, beto):
    page = visit("/")
    expect(page.locator("#listing")).to_contain_text("Nobody is waiting")
    first = list_a_table(ana)
    expect(page.locator("#listing li")).to_contain_text("La Sirena Alegre")
    expect(page.locator("#listing")).to_contain_text("1 person at the tables")
    assert violations(page) == []

    # A list that shifts disturbs no typing.
    page.locator("#code").press_sequentially("hj")
    second = list_a_table(beto)
    expect(page.locator("#listing li")).to_have_count(2)
    closing.cancel(table=first)
    expect(page.locator("#listing li")).to_have_count(1)
    expect(page.locator("#code")).to_have_value("hj")
    expect(page.locator("#code")).to_be_focused()

    # A tap is aimed at the first row, and lands just as the next one slides into its place.
    third = list_a_table(ana)
    expect(page.locator("#listing li")).to_have_count(2)
    settle(page)
    page.evaluate("""() => {
        const tap = () => document.querySelector('[data-action=join-table]').click();
        window.tapper = new MutationObserver(tap);
        tapper.observe(document.querySelector('#listing ul'), {childList: true});
    }""")
    closing.cancel(table=second)
    expect(page.locator("#listing li")).to_have_count(1)
    expect(page.locator("html[data-test-ignored-tap]")).to_be_attached()
    assert not HandRow.objects.exists()

    page.evaluate("tapper.disconnect()")
    press(page, "join-table")
    assert table_on(page).id == third.id
    expect(page.locator('[data-zone="hand"] [data-card]')).to_have_count(10)


def test_a_host_invites_a_friend_to_a_table_with_house_rules_and_they_begin(visit, beto):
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

    entered = enter(beto, hosting.locator("[data-code]").inner_text().lower())
    friend = visit(entered.url, beto, locale="es-MX")
    expect(friend.locator(".explained")).to_contain_text("Tahúr")
    assert violations(friend) == []
    friend.locator('[name="name"]').fill("Ñoño")
    table = table_on(hosting)
    assert submit(friend, "join") == url(table)
    expect(hosting.locator(".others")).to_contain_text("Ñoño")
    assert table.rules == HouseRules(9, card_shark=True, cambio=True)

    expect(hosting.locator("#hand button")).to_have_count(9)
    make(hosting, f"give {cards(hosting, 'hand')[0]}")
    deal = table_on(hosting).hand
    his_hand = deal.state.hands[deal.player_at(1)]
    act(beto, table, f"give {min(map(str, his_hand))}")
    expect(hosting.locator("#centre [data-card]")).to_be_visible()


def test_a_hand_goes_on_through_a_visit_home_and_a_switch_of_language(visit, server, ana, beto):
    table = seat(ana, beto)
    hers, his = server.connect(url(table), ana), visit(url(table), beto)
    hand = cards(his, "hand")
    his.get_by_role("link", name="Manita").click()
    expect(control(his, "resume")).to_be_visible()
    play(table, "pass")
    his.go_back()
    expect_status(his, "your-move")

    # What is pushed, and what is said, comes in the new language.
    control(his, "menu").click()
    control(his, "language").click()
    expect(his.locator("html")).to_have_attribute("lang", "es")
    assert cards(his, "hand") == hand
    expect(control(his, "pass")).to_contain_text("voltear")
    hers.send({"do": "say hello"})
    expect(his.locator("#announcer")).to_contain_text("¡Hola!")
    his.locator(".talk summary").click()
    his.get_by_role("button", name="¡Hola!").click()
    expect(his.locator("#announcer")).to_contain_text("El Gallo Valiente: ¡Hola!")

    # Resigning asks first.
    control(his, "menu").click()
    control(his, "resign").click()
    expect(his.get_by_text("¿Te rindes en esta mano?")).to_be_visible()
    assert load(pk=table.id).mover
    control(his, "confirm-resign").click()
    expect(his.locator("#said")).to_have_text("Te rendiste.")


def test_two_seekers_meet_while_one_plays_the_computer(visit, ana, beto):
    hers = visit(url(find_match(ana)), ana, size=(360, 512))
    expect(control(hers, "cancel")).to_be_visible()
    assert violations(hers) == []
    control(hers, "play-computer").click()
    expect(control(hers, "kept-place")).to_be_visible()
    practice, hand = table_on(hers), cards(hers, "hand")
    control(hers, "rules").click()
    expect(hers.locator("#rules")).to_be_visible()  # which must not hide the call

    his = look(beto, table := find_match(beto))
    expect(hers.locator("[data-call]")).to_be_focused()
    assert "15 seconds to answer" in said(his)
    assert HandRow.objects.count() == 1
    assert violations(hers) == []
    settle(hers)
    hers.keyboard.press("Tab")
    hers.keyboard.press("Enter")
    expect(hers.locator(".others")).to_contain_text("El Gallo Valiente")
    expect(hers.locator('[data-zone="hand"] [data-card]')).to_have_count(10)
    assert table_on(hers).id == table.id

    assert set(hand) <= cards_in(ana.client.get(url(practice)).text)


def test_the_other_pages_of_the_lobby_fit_a_small_phone_and_are_accessible(visit, beto):
    wide = new_guest(name="W" * 20)
    waiting, closed = host(wide), host(wide)
    wide.client.post(f"{url(closed)}cancel/")
    seat(wide, beto)
    page = visit("about:blank", beto, size=(320, 568), locale="es-MX")
    tables = (invitation(waiting)[1], url(waiting), url(closed))
    for path in (*tables, "/j/AAAA/", "/nowhere/", "/?choose"):
        page.goto(path)
        assert violations(page) == [], path
        assert fits_across(page), path
    control(page, "house-rules").click()  # the home page, with its choices put away
    assert fits_across(page)
