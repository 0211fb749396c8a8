"""`make screenshots`: the README's pictures.

With a folder as its argument, it writes every phase of the table there instead, at every size
that the tests check and in both languages, to be looked over.
"""

import os
import sys
from itertools import product
from pathlib import Path

import django
from django.core.management import call_command
from playwright.sync_api import sync_playwright

os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", DJANGO_ALLOW_ASYNC_UNSAFE="1")
django.setup()

from .browser.scenes import SCENES, SIZES, show  # noqa: E402
from .clock import clock  # noqa: E402
from .servers import ROOT, Server, chromium  # noqa: E402

README = {
    "phone": ("2 opening", (390, 844), "es-MX"),
    "desktop": ("4 refused", (1440, 900), "en-US"),
}


def main():
    call_command("migrate", verbosity=0)
    if len(sys.argv) > 1:
        folder = Path(sys.argv[1])
        every = product(SCENES, SIZES, ("es-MX", "en-US"))
        shots = {f"{name}-{size[0]}-{locale}": (name, size, locale) for name, size, locale in every}
        del shots["log-1440-es-MX"], shots["log-1440-en-US"]  # a desktop's log needs no button
    else:
        folder, shots = ROOT / "docs/images", README

    with Server() as server, clock.running(), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium())
        for file, (name, (width, height), locale) in shots.items():
            page = browser.new_page(
                base_url=server.url,
                viewport={"width": width, "height": height},
                device_scale_factor=1.5 if width < 700 else 1,
                locale=locale,
                reduced_motion="reduce",
            )
            page.goto("/faq/")
            show(page, SCENES[name]())
            page.wait_for_load_state("networkidle")
            page.screenshot(path=folder / f"{file}.jpg", quality=85)
            page.close()


if __name__ == "__main__":
    main()
