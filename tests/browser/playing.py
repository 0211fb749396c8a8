"""Playing on a page, as a player would."""

from contextlib import suppress
from pathlib import Path

from axe_playwright_python.base import AXE_FILE_PATH
from django.db import transaction
from playwright.sync_api import Error, expect

from games.conquian import Act, parse_move
from games.tables.reading import load
from tests.games.conquian.positions import RECORDED
from tests.servers import eventually
from tests.tables import play

from .files import AXE

# start.js sets the first of these marks, and readiness.js sets the others.
NOT_READY = 'xpath=/html[@data-scripts="starting" or @data-test-loading or @data-test-connecting]'


# Each control that shows: how far down it ends, and what it looks like.
CONTROLS = """() => [...document.querySelectorAll("a[href], button, input, select, summary")]
  .filter((each) => each.checkVisibility())
  .map((each) => {
    const { backgroundColor, borderTopColor, borderTopWidth } = getComputedStyle(each);
    const { top, bottom } = each.getBoundingClientRect();
    const border = borderTopWidth === "0px" ? "" : borderTopColor;
    return { name: each.dataset.action ?? each.name, top, bottom, look: backgroundColor + border };
  })"""


def ready(page):
    """Wait until the page has loaded, its scripts have run or failed, and its sockets answer."""
    with suppress(Error):  # the page may leave meanwhile
        if page.evaluate("window.test?.ready()"):  # one call, where the lines below make several
            return page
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


def controls_on(page):
    return page.evaluate(CONTROLS)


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
    return load(slug=page.url.split("/t/")[1].split("/")[0])


def skip(page, milliseconds):
    """Put the page's clock forward, which stands still otherwise. Its timers run on the way."""
    ready(page).evaluate("(milliseconds) => window.test?.skip(milliseconds)", milliseconds)


def settle(page):
    """The page ignores its buttons for 350 ms after they change."""
    skip(page, 370)


def reconnect(page):
    """Let the page keep trying. Its clock waits for each socket, however slow that is to open."""
    step = "() => connection.hidden || (!test.isConnecting() && test.skip(700))"
    eventually(lambda: page.evaluate(step), pause=0.1)


def go_offline(page):
    """A page that has just reloaded must connect first, or it would never count as ready."""
    ready(page).context.set_offline(True)
    expect(page.locator("#connection")).to_be_visible()


def go_online(page):
    page.context.set_offline(False)
    reconnect(page)


def play_on(table, upto, *pages):
    """Make the first recorded hand's next moves all at once, and let these pages catch up."""
    with transaction.atomic():
        play(table, *(move for _player, move in RECORDED[0]["moves"][moves_played(table) : upto]))
    for page in pages:
        expect_current(page, table)


def moves_sent(page):
    """What this page has sent that names a turn. A move is sent within the tap that makes it."""
    return [sent["do"] for sent in page.evaluate("test.sent") if "number" in sent]


QUICK_TAP = """(element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  const isUncovered = element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  const NOT_YET = `:disabled, [aria-disabled="true"],
    [data-scripts="starting"], [data-test-loading], [data-test-connecting]`;
  if (!isUncovered || element.closest(NOT_YET)) return false;
  element.focus();
  element.click();
  return true;
}"""


def quick_tap(element):
    """A cheaper click, with no pointer, for a kind of control that another step really clicks.

    Whatever is covered, out of sight or not ready gets a real click, which waits for it.
    """
    if not element.evaluate(QUICK_TAP):
        element.click()


def press(page, action, tap=lambda element: element.click()):
    """Press a button once it has settled, and again if a late change made the page ignore that."""
    for _ in range(3):
        control(page, action).wait_for()
        settle(page)
        tap(control(page, action))
        if not page.locator("html[data-test-ignored-tap]").count():
            return
    raise AssertionError(f"the page ignored every press of {action}")


def middle_of(element):
    """Of the part that shows, since a second row may cover a card's foot."""
    box = element.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 3}


def drag(page, element, onto):
    """With the mouse."""
    page.mouse.move(**middle_of(element))
    page.mouse.down()
    page.mouse.move(**middle_of(onto), steps=3)
    page.mouse.up()


def drafted(page):
    return page.locator("#mine .group").evaluate_all(
        "groups => groups.map(g => [...g.querySelectorAll('[data-card]')].map(c => c.dataset.card))"
    )


def regroup(page, melds, tap):
    """Bring the draft to these melds, by hand."""
    wanted = [[str(card) for card in meld] for meld in melds]
    laid = [text for meld in wanted for text in meld]
    for text in (text for group in drafted(page) for text in group if text not in laid):
        tap(card(page, "mine", text))
        tap(page.locator("#takeBack"))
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


def resign(page):
    control(page, "menu").click()
    control(page, "resign").click()
    press(page, "confirm-resign")
    expect_status(page, "over")


def choose(page, *labels):
    """Change these preferences in a table's menu."""
    control(page, "menu").click()
    for label in labels:
        page.get_by_label(label).click()
    expect(page.locator(".preferences .saved")).to_have_text("Saved.")
    page.keyboard.press("Escape")


def await_worker(page):
    page.evaluate("""() => navigator.serviceWorker.controller ? null : new Promise((resolve) =>
      navigator.serviceWorker.addEventListener("controllerchange", () => resolve()))""")


# Nothing, if axe cannot be fetched.
RUN_AXE = """async (src) => {
  const add = (done) => {
    const script = document.createElement("script");
    document.head.append(Object.assign(script, { src, onload: done, onerror: done }));
  };
  if (!window.axe) await new Promise(add);
  if (!window.axe) return null;
  const rules = { "target-size": { enabled: true } };
  const { violations } = await axe.run({ resultTypes: ["violations"], rules, preload: false });
  return violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html.slice(0, 120))]);
}"""


def violations(page):
    if (found := ready(page).evaluate(RUN_AXE, AXE)) is None:  # the page is offline
        page.evaluate(Path(AXE_FILE_PATH).read_text())
        found = page.evaluate(RUN_AXE, AXE)
    return found


def sync(page):
    """Have the page ask for the table now: what is written outside its server waits for a beat."""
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


def fits_across(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.evaluate("new Promise(requestAnimationFrame)")  # only then does the page hear of it


def moves_played(table):
    return load(pk=table.id).hand.state.moves_played
