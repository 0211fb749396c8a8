"""Three and four players, whose pushes arrive in the middle of whatever I am doing."""

from playwright.sync_api import expect

from games.conquian import HouseRules
from tests.games.tables.hands import DRAWN
from tests.tables import act, gather, url

from .matches import beans_on, deck_won_by, play_out, stack, win_at_once
from .playing import (
    card,
    control,
    expect_current,
    expect_status,
    listen,
    make,
    moves_played,
    press,
    quick_tap,
    started,
    table_on,
)
from .scenes import turn_to


def test_three_people_from_one_link_and_a_computer_play_a_match_for_beans(visit, caro):
    host = visit("/")
    control(host, "house-rules").click()
    host.locator('[name="players"][value="4"]').check()
    host.locator('[name="target"][value="3"]').check()
    host.locator('[name="cambio"]').uncheck()
    control(host, "host").click()
    table = table_on(host)
    started(host).locator('[name="name"]').fill("Ana")
    link = host.locator("[data-invite]").get_attribute("data-invite")
    host.locator('#place-3 [data-level="easy"]').click()
    expect(host.locator("#place-0")).to_contain_text("Ana")

    pages = [host, friend := visit(link)]
    expect(friend.locator("h1")).to_have_text("Ana invites you to Conquián")
    friend.locator('[name="name"]').fill("Beto")
    control(friend, "join").click()
    table_on(friend)
    caro.client.post(link, {"name": "Caro"})

    beans = [0, 0, 0, 0]
    for winner in (2, 0, 2, 2):
        if any(beans):
            act(caro, table, "rematch")
            for page in pages:
                expect_current(page, table)
                press(page, "rematch", quick_tap)
            expect(host.locator("#centre")).to_be_visible()
            win_at_once(table, winner)
        else:
            stack(table, deck_won_by(winner))
            play_out(table, pages)
        beans[winner] += 1
        for page in pages:
            expect_current(page, table)
            expect_status(page, "over")
            assert beans_on(page) == dict(enumerate(beans))

    for page in pages:
        expect(page.locator("#result")).to_have_attribute("data-match-winner", "2")
        report = control(page, "share-match").get_attribute("data-text")
        assert report.startswith("Caro won our match of Conquián. Caro: 3 beans, Ana: 1 bean, Beto")
        expect(page.locator("[data-tally]")).to_contain_text("Caro (1)")


def test_all_choose_their_cambio_at_once_and_each_gift_is_announced_once(visit, ana, beto, caro):
    rules = HouseRules(8, players=3, cambio=True)
    table = gather(ana, beto, caro, rules=rules, deck=DRAWN)
    page = visit(url(table), caro)
    card(page, "hand", "1e").click()
    listen(page)
    act(ana, table, "give 1o")
    expect_current(page, table)
    expect(card(page, "hand", "1e")).to_have_attribute("aria-pressed", "true")
    expect(card(page, "hand", "1e")).to_be_focused()

    control(page, "confirm").click()
    press(page, "choose-again")
    make(page, "give 2b")
    act(beto, table, "give 1c")
    expect(card(page, "hand", "1c")).to_be_visible()
    expect(card(page, "hand", "2b")).to_have_count(0)
    heard = " ".join(page.evaluate("heard"))
    for sentence in (
        "La Sirena Alegre chose a card for the cambio.",
        "El Gallo Valiente chose a card for the cambio.",
        "You chose the 2 of bastos for the cambio.",
        "You received the ace of copas.",
    ):
        assert heard.count(sentence) == 1, heard


def test_a_pass_ahead_is_undone_or_made_and_only_its_answer_frees_the_buttons(
    visit, ana, beto, caro
):
    table = gather(ana, beto, caro, deck=DRAWN)
    page = visit(url(table), caro)
    for is_passing in ("true", "false"):
        press(page, "pass-ahead", quick_tap)
        expect(control(page, "pass-ahead")).to_have_attribute("aria-pressed", is_passing)

    listen(page)
    page.evaluate("test.hold()")
    press(page, "pass-ahead")
    act(ana, table, "pass")
    expect_current(page, table)
    assert page.locator("#table").get_attribute("data-sent") == "pass-ahead"
    page.evaluate("test.release()")
    expect(page.locator("[data-sent]")).to_have_count(0)
    expect(control(page, "pass-ahead")).to_have_attribute("aria-pressed", "true")

    act(beto, table, "pass")  # and so mine too, in the same push
    expect_current(page, table)
    assert moves_played(table) == 3
    heard = " ".join(page.evaluate("heard"))
    for who in ("La Sirena Alegre passed", "El Gallo Valiente passed", "You passed"):
        assert heard.count(f"{who} the caballo of oros.") == 1, heard

    # A press on it still passes if that card arrives meanwhile.
    table = turn_to(page, gather(ana, caro, beto, deck=DRAWN))
    control(page, "pass-ahead").hover()
    page.mouse.down()
    act(ana, table, "pass")
    expect_status(page, "your-move")
    page.mouse.up()
    expect_status(page, "their-move")
    assert moves_played(table) == 2
