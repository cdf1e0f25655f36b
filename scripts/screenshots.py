"""Draws the README's pictures of the bridge, the screen and a phone, from the demo.

.venv/bin/python -m scripts.screenshots
"""

import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from tests.browser.bridge import set_the_day
from tests.installations import ADMIN, Installation

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"


def sign_in(page: Page) -> None:
    page.goto("/login/")
    page.locator("[name=username]").fill(ADMIN["SHIPSLOG_ADMIN_USER"])
    page.locator("[name=password]").fill(ADMIN["SHIPSLOG_ADMIN_PASSWORD"])
    with page.expect_navigation():
        page.keyboard.press("Enter")


def bosuns_link(page: Page) -> str:
    page.goto("/ships/1/links/")
    page.locator("li", has_text="Bosun").get_by_role("button").click()
    page.locator(".link-card code").wait_for()
    return re.findall(r"/p/[\w-]+/", page.locator(".link-card code").inner_text())[0]


def draw(browser: Browser, url: str, bridge: str, table: str) -> None:
    def window(width: int, height: int, **more: Any) -> Page:
        return browser.new_page(base_url=url, viewport={"width": width, "height": height}, **more)

    laptop = window(1366, 768, reduced_motion="reduce")
    phone = window(390, 844, is_mobile=True, color_scheme="dark")
    screen = window(1366, 768, color_scheme="dark")
    sign_in(laptop)
    laptop.goto(bridge)
    laptop.screenshot(path=PICTURES / "bridge.png")
    phone.goto(bosuns_link(laptop))
    screen.goto(table + "screen/")
    laptop.goto(bridge)
    set_the_day(laptop, "Storm", 15)
    for post, die in (("Captain", "14"), ("First mate", "6")):
        laptop.get_by_label(f"{post}: die").fill(die)
    laptop.keyboard.press("Escape")
    for name, page in (("phone", phone), ("screen", screen)):
        page.get_by_text(re.compile(r"10\s*fail")).wait_for()
        page.screenshot(path=PICTURES / f"{name}.png", animations="disabled")


def main() -> None:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        installation = Installation(Path(folder) / "data", **ADMIN)
        said = installation.output_of("demo", "--keep-prize")
        bridge, table = said.split("GM: ")[1].split()[0], re.findall(r"/p/[\w-]+/", said)[0]
        chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        with installation.serving() as server:
            draw(playwright.chromium.launch(executable_path=chromium), server.url, bridge, table)


if __name__ == "__main__":
    main()
