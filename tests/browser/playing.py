"""Playing on a page, as a player would."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from games.conquian import Act, parse_move
from games.tables.reading import load
from tests.servers import eventually

# start.js sets the first of these marks, and readiness.js sets the others.
NOT_READY = 'xpath=/html[@data-scripts="starting" or @data-test-loading or @data-test-connecting]'


def ready(page):
    """Wait until the page has loaded, its scripts have run or failed, and its sockets answer."""
    page.wait_for_load_state()
    page.locator(NOT_READY).wait_for(state="detached")
    return page


def hold_input_until_ready(page):
    """Playwright waits for an element to show, but not for the scripts that give it its meaning."""

    def when_ready(send):
        def wait_and_send(*arguments, **options):
            ready(page)
            return send(*arguments, **options)

        return wait_and_send

    page.add_init_script(path=Path(__file__).with_name("readiness.js"))
    # Before each action on an element and each `expect`, Playwright now waits for this to go.
    page.add_locator_handler(page.locator(NOT_READY), lambda: None)
    # The keyboard, the mouse and the screen act on no element, so they must be made to wait.
    for device, methods in [
        (page.keyboard, ["down", "insert_text", "press", "type"]),
        (page.mouse, ["click", "dblclick", "down", "wheel"]),
        (page.touchscreen, ["tap"]),
    ]:
        for method in methods:
            setattr(device, method, when_ready(getattr(device, method)))


def started(page):
    expect(page.locator("html")).to_have_attribute("data-scripts", "started")
    return page


def control(page, action):
    return page.locator(f'[data-action="{action}"]:visible').first


def card(page, zone, text):
    return page.locator(f'[data-zone="{zone}"] [data-card="{text}"]')


def cards(page, zone):
    found = ready(page).locator(f'[data-zone="{zone}"] [data-card]')
    return found.evaluate_all("cards => cards.map(card => card.dataset.card)")


def expect_status(page, status):
    expect(page.locator("#table")).to_have_attribute("data-status", status)


def expect_current(page, table):
    """The table is read again each time, since it may change while the page catches up."""
    root = page.locator("#table")
    eventually(lambda: root.get_attribute("data-version") == str(load(pk=table.id).revision), 30)


def table_on(page):
    page.wait_for_url("**/t/*/**")
    return load(address=page.url.split("/t/")[1].split("/")[0])


def settle(page):
    """The page ignores its buttons for 350 ms after they change, so put its clock forward."""
    ready(page).evaluate("window.test?.skip(370)")


def moves_sent(page):
    """What this page has sent that names a turn. A move is sent within the tap that makes it."""
    return [sent["do"] for sent in page.evaluate("test.sent") if "number" in sent]


def press(page, action, tap=lambda element: element.click()):
    """Press a button once it has settled, and again if a late change made the page ignore that."""
    for _ in range(3):
        control(page, action).wait_for()
        settle(page)
        tap(control(page, action))
        if not page.locator("html[data-test-ignored-tap]").count():
            return
    raise AssertionError(f"the page ignored every press of {action}")


def drafted(page):
    return page.locator("#mine .group").evaluate_all(
        "groups => groups.map(g => [...g.querySelectorAll('[data-card]')].map(c => c.dataset.card))"
    )


def regroup(page, melds, tap):
    """Bring the draft to these melds, by hand."""
    wanted = [[str(card) for card in meld] for meld in melds]
    laid = [text for meld in wanted for text in meld]
    for gap in page.locator('[data-edit="takeBack"]').evaluate_all(
        "gaps => gaps.map(g => g.value)"
    ):
        if gap not in laid:
            tap(page.locator(f"#gap-{gap}"))
    for meld in wanted:
        if meld not in drafted(page):
            for text in meld:
                tap(page.locator(f"#card-{text}"))
                home = [text in group for group in drafted(page)]
                if text == meld[0]:
                    tap(page.locator("#newMeld"))
                else:
                    index = [meld[0] in group for group in drafted(page)].index(True)
                    assert not (any(home) and home[index])
                    tap(page.locator(f"#group-{index}"))


def make(page, notation, tap=lambda element: element.click()):
    """Make any move, and wait for the table to change."""
    move = parse_move(notation)
    expect_status(page, "your-move")
    version = page.locator("#table").get_attribute("data-version")
    if move.act in (Act.TAKE, Act.SWAP):
        tap(control(page, move.act))
    if move.act is Act.TAKE:
        regroup(page, move.melds, tap)
    if move.act in (Act.TAKE, Act.SWAP, Act.GIVE):
        if move.card:
            tap(card(page, "hand", move.card))
            tap(control(page, "confirm"))
        else:
            press(page, "confirm", tap)
    else:
        press(page, move.act, tap)
    expect(page.locator("#table")).not_to_have_attribute("data-version", version)


def violations(page):
    options = {"resultTypes": ["violations"], "rules": {"target-size": {"enabled": True}}}
    found = Axe().run(ready(page), options=options).response
    return [(v["id"], [node["html"][:120] for node in v["nodes"]]) for v in found["violations"]]


def sync(page):
    """Have the page ask for the table now: a test's own moves reach it only with the pulse."""
    ready(page).evaluate("dispatchEvent(new Event('online'))")


def set_hidden(page, hidden):
    """Switch to another app, or back. A headless browser's pages are otherwise always visible."""
    ready(page).evaluate(
        """(hidden) => {
            Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def listen(page):
    """From now on, `heard` in the page lists all that its live region says."""
    ready(page).evaluate("""() => {
        window.heard = [];
        const note = (changes) => changes.forEach((c) => heard.push(c.addedNodes[0].data));
        new MutationObserver(note).observe(announcer, { childList: true });
    }""")


def moves_played(table):
    return load(pk=table.id).deal.state.moves_played
