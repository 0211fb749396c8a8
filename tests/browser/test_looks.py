"""Every phase fits, holds still and is accessible, and the page keeps to its budgets."""

import json
from dataclasses import replace

from django.utils import translation
from playwright.sync_api import expect

from games.board import render_table
from games.conquian import HouseRules
from tests.conquian.positions import RECORDED, random_hand
from tests.tables import new_guest, seat, seat_recorded, url

from .network import Line
from .playing import card, control, make, violations
from .scenes import SIZES, scenes, show

MEASURE = """() => {
  const boxes = (css) => [...document.querySelectorAll(css)].map((e) => e.getBoundingClientRect());
  const targets = boxes('#hand button, .actions .button, .helper');
  const cards = boxes('#table .card > svg');
  return {
    sideways: document.documentElement.scrollWidth > innerWidth,
    scrolls: document.documentElement.scrollHeight > innerHeight,
    small: targets.filter((box) => Math.min(box.width, box.height) < 44).length,
    cut: [...targets, ...cards].filter((box) => box.left < -1 || box.right > innerWidth + 1).length,
  };
}"""


def test_every_phase_fits_every_screen(visit):
    page, faults = visit("/faq/", locale="es-MX"), []  # the longer language
    for name, scene in scenes().items():
        show(page, *scene)
        page.evaluate("document.fonts.ready")
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            found = page.evaluate(MEASURE)
            found["scrolls"] &= width >= 360 and height >= 640
            faults += [(name, width, fault) for fault, present in found.items() if present]
    assert faults == []


def test_axe_finds_nothing_in_any_phase(visit):
    page, found = visit("/faq/"), {}
    for name, scene in scenes().items():
        show(page, *scene)
        found[name] = violations(page)
    control(page, "log").click()
    found["log"] = violations(page)
    control(page, "rules").click()
    page.locator("dialog article").wait_for()
    found["rules"] = violations(page)
    page.set_viewport_size({"width": 1440, "height": 900})
    page.reload()
    found["desktop"] = violations(page)
    assert {name: faults for name, faults in found.items() if faults} == {}


def test_nothing_shifts_under_the_finger(visit, ana, beto):
    table = seat_recorded(ana, beto, RECORDED[0], 18)
    page, other = (visit(url(table), guest, locale="es-MX") for guest in (ana, beto))

    def places():
        return [page.locator(part).bounding_box() for part in ("#left", "#right", "#hand")]

    before = places()
    make(page, "pass")
    assert places() == before
    make(other, "force")
    control(page, "take").click()
    assert places() == before
    throw = card(page, "hand", "7e").bounding_box()
    card(page, "hand", "7e").click()
    assert (places(), card(page, "hand", "7e").bounding_box()) == (before, throw)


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
    assert not page.evaluate(MEASURE)["sideways"]
    control(page, "confirm").click()
    expect(page.locator("#said")).to_contain_text("You threw")


def test_a_first_visit_to_a_table_is_at_most_200_kb(visit, server, ana, beto):
    with Line(server) as line:
        page = visit(url(seat_recorded(ana, beto, RECORDED[0], 30)), ana, site=line)
        page.wait_for_load_state("networkidle")
        print(f"first visit: {line.received} bytes")
        assert 80_000 < line.received <= 200_000


def test_a_push_is_at_most_12_kb(db):
    guest, sizes = new_guest(alias="El Tecolote Brillante"), []
    table = seat(guest, "hard", rules=HouseRules(card_shark=True))
    with translation.override("es"):
        for seed in range(60):
            for state, _move in random_hand(seed)[1]:
                ending = "resigned" if state.moves_played % 5 == 4 or state.to_move is None else ""
                deal = replace(table.deal, state=state, ending=ending, winner=1 if ending else None)
                html = render_table(replace(table, deal=deal), guest, {})
                sizes.append(
                    len(json.dumps({"version": 100, "html": html}, ensure_ascii=False).encode())
                )
    print(f"pushes: {sum(sizes) // len(sizes)} bytes on average, {max(sizes)} at most")
    assert max(sizes) <= 12_000


def test_the_content_security_policy_is_strict(client, db):
    for path in ("/", "/rules/", "/nowhere/"):
        policy = client.get(path)["Content-Security-Policy"]
        assert "default-src 'self'" in policy
        assert "unsafe" not in policy
