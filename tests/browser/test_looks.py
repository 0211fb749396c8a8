"""The table is accessible, and keeps to its budgets."""

import json
from contextlib import ExitStack
from functools import partial
from operator import lt
from statistics import mean

import pytest
from playwright.sync_api import expect

from games.models import Hand, Kind
from games.tables import lifecycle, seating
from games.tables.reading import load
from tests.games.conquian.positions import RECORDED
from tests.sockets import Socket
from tests.tables import fields, seat_recorded, url

from .network import Line
from .playing import card, control, violations
from .scenes import OTHERS, SCENES, guests, positions, show, won

# One of each kind of markup: axe takes about a second a page.
FOR_AXE = ["2 cambio", "2 peeked", "3 draft", "4 refused", "watching", "4 match won", *OTHERS]


def test_axe_finds_nothing_in_any_phase(visit):
    page, found = visit("/faq/"), {}
    for name in FOR_AXE:
        show(page, SCENES[name]())
        page.evaluate("scrollTo(0, 0)")  # a button half scrolled under the top bar looks too small
        found[name] = violations(page)
    page.set_viewport_size({"width": 1440, "height": 900})
    show(page, SCENES["4 their move"]())
    found["desktop"] = violations(page)
    control(page, "rules").click()
    page.locator("dialog article").wait_for()
    found["rules"] = violations(page)
    assert {name: faults for name, faults in found.items() if faults} == {}


def test_meaning_does_not_rest_on_colour_or_small_text(visit, ana, beto):
    page = visit(url(seat_recorded(ana, beto, RECORDED[0], 20)), ana, color_scheme="dark")
    assert "only" in page.locator('meta[name="color-scheme"]').get_attribute("content")
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    expect(page.locator("#centre")).to_contain_text("Forced!")
    expect(card(page, "centre", "5e")).to_have_accessible_name("five of espadas")
    control(page, "take").click()
    chosen = card(page, "hand", "7e")
    chosen.click()
    assert chosen.evaluate("card => getComputedStyle(card, '::after').content") == '"✓"'
    control(page, "confirm").click()
    expect(page.locator("#said")).to_contain_text("threw the 7 of espadas")


def test_a_first_visit_to_a_table_is_at_most_200_kb(visit, server, ana, beto):
    with Line(server) as line:
        page = visit(url(seat_recorded(ana, beto, RECORDED[0], 30)), ana, site=line)
        page.wait_for_load_state("networkidle")
        print(f"first visit: {line.received} bytes")
        assert 80_000 < line.received <= 200_000


@pytest.mark.parametrize("players", [2, 4])
def test_a_pass_pushes_at_most_3500_bytes_on_average(server, players):
    hand, _upto, end, _move = next(p for p in positions(players) if won(*p[2:]))
    people, sizes = guests(players), []
    table = lifecycle.open_table(host=people[0], kind=Kind.PRIVATE, rules=end.rules, target=5)
    for guest in people[1:]:
        seating.sit(table=table, guest=guest)
    Hand.objects.filter(table=table.id).update(leader=0, deck=hand["deck"])
    with ExitStack() as stack:
        sockets = [stack.enter_context(Socket(server, url(table), p, "es")) for p in people]
        for player, move in hand["moves"]:
            before = load(pk=table.id)
            sockets[player].send(fields(before, move))
            for socket in sockets:
                socket.next("version", partial(lt, before.revision))
                if move == "pass":
                    sizes.append(len(json.dumps(socket.received[-1], ensure_ascii=False).encode()))
    print(f"{len(sizes)} pushes: {mean(sizes):.0f} bytes on average, {max(sizes)} at most")
    assert mean(sizes) <= 3500


def test_the_content_security_policy_is_strict(client, db):
    for path in ("/", "/rules/", "/nowhere/"):
        policy = client.get(path)["Content-Security-Policy"]
        assert "default-src 'self'" in policy
        assert "unsafe" not in policy
