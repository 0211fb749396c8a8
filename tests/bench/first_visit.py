"""What a player waits for: a table over a slow line, and a tap or a drag on a slow processor."""

import asyncio
import math
import time
from contextlib import asynccontextmanager
from itertools import pairwise
from statistics import median

from playwright.async_api import async_playwright

from tests.servers import chromium

from . import report
from .line import ROUND_TRIP, Line
from .phones import Phone
from .servers import running_site

READING_SECONDS = 5
TRIES, TAPS, SLOWER = 3, 40, 4
DRAG_SECONDS = 5
SETTLE_SECONDS = 0.6  # the page ignores buttons that have just changed

# It notes, by the wall clock, when each page was first painted and when it could be played: once
# its scripts have started and its cards have come. A move made before its socket opens is held.
WATCH = """
const now = () => performance.timeOrigin + performance.now();
window.times = {};
new PerformanceObserver((list) => {
  for (const entry of list.getEntries()) {
    const at = performance.timeOrigin + (entry.responseEnd ?? entry.startTime);
    if (entry.name === "first-contentful-paint") times.painted = at;
    if (entry.name.includes("/spanish.")) times.deck ??= at;
  }
}).observe({ entryTypes: ["paint", "resource"] });
new MutationObserver(() => {
  if (document.documentElement?.dataset.scripts === "started") times.started ??= now();
}).observe(document, { attributes: true, subtree: true, attributeFilter: ["data-scripts"] });
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    if (url.includes("/ws/t/")) this.addEventListener("message", () => (times.socket ??= now()));
  }
};
"""
TAP = """() => new Promise((resolve) => {
  const version = () => document.getElementById("table").dataset.version;
  const [before, start] = [version(), performance.now()];
  const look = () => {
    if (version() === before) requestAnimationFrame(look);
    else setTimeout(() => resolve((performance.now() - start) / 1000)); // after that frame is drawn
  };
  document.querySelector('[data-action="pass"], [data-action="allow"]').click();
  requestAnimationFrame(look);
})"""
# For each frame while a card is held: its time, and whether the card was under the finger.
FRAMES = """() => {
  window.drawn = [];
  let finger;
  addEventListener("pointermove", (event) => (finger = event));
  const note = (at) => {
    const card = document.querySelector(".dragged")?.getBoundingClientRect();
    if (card) {
      const [x, y] = [card.x + card.width / 2, card.y + card.height / 2];
      drawn.push([at / 1000, Math.hypot(x - finger.x, y - finger.y) < 4]);
    }
    requestAnimationFrame(note);
  };
  requestAnimationFrame(note);
}"""
COLUMNS = ("page shows", "playable", "socket", "round trips", "KB in all")


async def first_visit(options):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium())
        with running_site(options) as site:
            report.heading("first_visit: 400 ms and 400 kbit/s, in seconds from the tap", COLUMNS)
            await _compare_ways(browser, site)
            waits = await _taps(browser, site)
            frames = await _drag(browser, site)
    report.note(
        f"A tap is answered after {report.ms(median(waits))} ms at the median and "
        f"{report.ms(max(waits))} at worst, on a CPU slowed {SLOWER} times"
    )
    gaps = [later - earlier for (earlier, _), (later, _) in pairwise(frames)]
    report.note(
        f"A dragged card is drawn {len(gaps) / sum(gaps):.1f} times a second there, "
        f"{report.ms(max(gaps))} ms apart at worst, and is under the finger in "
        f"{sum(is_under for _, is_under in frames)} of {len(frames)} frames"
    )


async def _compare_ways(browser, site):
    rows = {"an invitation": [], "the same, again": [], "the home page": []}
    for _ in range(TRIES):
        async with _new_phone(browser, site) as (page, line):
            for name in ("an invitation", "the same, again"):
                rows[name].append(await _go(page, line, await _invitation(site), "join"))
        async with _new_phone(browser, site) as (page, line):
            rows["the home page"].append(await _go(page, line, "/", "play-computer"))
    for name, tries in rows.items():
        shown, playable, socket, size = map(median, zip(*tries, strict=True))
        seconds = (f"{each:.2f}" for each in (shown, playable, socket))
        report.row(name, *seconds, f"{playable / ROUND_TRIP:.1f}", f"{size / 1000:.0f}")


async def _invitation(site):
    host = Phone(site)
    return await host.invitation(await host.submit("/play/friend/", hand_size=10))


@asynccontextmanager
async def _new_phone(browser, site):
    """With an empty cache. It has no service worker, as on any site that is not on HTTPS."""
    phone = {"viewport": {"width": 360, "height": 640}, "service_workers": "block"}
    async with Line(site).open() as line, await browser.new_context(**phone) as context:
        await context.add_init_script(WATCH)
        yield await context.new_page(), line


async def _go(page, line, path, button):
    """Open a page, read it for a while from when it shows, and press its button."""
    asked_at, bytes_before = time.time(), line.down.bytes
    await page.goto(line.url + path, wait_until="commit")
    painted_at = await _when(page, "times.painted")
    await asyncio.sleep(painted_at + READING_SECONDS - time.time())
    press = f"document.querySelector('[data-action={button}]').click(), Date.now() / 1000"
    pressed_at = await page.evaluate(press)
    await page.wait_for_url("**/t/*/", wait_until="commit")
    playable_at = await _when(page, "Math.max(times.painted, times.started, times.deck)")
    socket_at = max(playable_at, await _when(page, "times.socket"))
    await page.wait_for_load_state()
    return (
        painted_at - asked_at,
        playable_at - pressed_at,
        socket_at - pressed_at,
        line.down.bytes - bytes_before,
    )


async def _when(page, expression):
    # Playwright's own waiting needs `eval`, which the site's policy forbids.
    async with asyncio.timeout(60):
        while not (at := await page.evaluate(f"({expression}) || 0")):
            await asyncio.sleep(0.1)
    return at / 1000


async def _taps(browser, site):
    """Seconds from each pass until its answer is drawn, with no delay on the line."""
    waits = []
    async with await browser.new_context(viewport={"width": 360, "height": 640}) as context:
        page = await context.new_page()
        tools = await context.new_cdp_session(page)
        await tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
        while len(waits) < TAPS:
            await page.goto(site.url)
            await page.locator('[data-action="play-computer"]').click()
            turn = page.locator('#table:is([data-status="your-move"], [data-status="over"])')
            while len(waits) < TAPS:
                await turn.wait_for()
                await asyncio.sleep(SETTLE_SECONDS)
                if not await page.locator('[data-action="pass"], [data-action="allow"]').count():
                    await context.clear_cookies()  # the hand is over, or a card was forced
                    break
                waits.append(await page.evaluate(TAP))
    return waits


async def _drag(browser, site):
    """The frames drawn while a finger circles the lesson's first card over the place to drop it."""
    phone = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "device_scale_factor": 2}
    async with await browser.new_context(**phone) as context:
        page = await context.new_page()
        await page.goto(site.url)
        await page.locator('[data-action="lesson"]').click()
        await page.locator(".takeable").wait_for()
        await asyncio.sleep(2)  # the deal
        box = await page.locator(".takeable").bounding_box()
        await page.evaluate(FRAMES)
        tools = await context.new_cdp_session(page)
        await tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})

        async def touch(kind, angle):
            x = box["x"] + box["width"] / 2 + 110 * math.sin(angle)
            y = box["y"] + box["height"] / 2 + 140 * (1 - math.cos(angle))
            event = {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            await tools.send("Input.dispatchTouchEvent", event)

        await touch("touchStart", 0)
        began = time.monotonic()
        while (seconds := time.monotonic() - began) < DRAG_SECONDS:
            await touch("touchMove", seconds * math.pi)
        return await page.evaluate("drawn")
