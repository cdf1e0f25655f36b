"""Draws the README's pictures of the bridge and a phone, from the demo on a scratch data folder.

.venv/bin/python -m scripts.screenshots
"""

import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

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


def draw(browser: Browser, url: str, bridge: str) -> None:
    laptop = browser.new_page(base_url=url, viewport={"width": 1366, "height": 768})
    phone = browser.new_page(
        base_url=url, viewport={"width": 390, "height": 844}, is_mobile=True, color_scheme="dark"
    )
    sign_in(laptop)
    phone.goto(bosuns_link(laptop))
    phone.locator("#previously summary").click()
    laptop.goto(bridge)
    set_the_day(laptop, "Storm", 15)
    for post, die in (("Captain", "14"), ("First mate", "6")):
        laptop.get_by_label(f"{post}: die").fill(die)
    laptop.keyboard.press("Escape")
    for page in (laptop, phone):
        page.get_by_text("10 fail").wait_for()
    laptop.screenshot(path=PICTURES / "bridge.png")
    phone.screenshot(path=PICTURES / "phone.png")


def main() -> None:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        installation = Installation(Path(folder) / "data", **ADMIN)
        bridge = installation.output_of("demo", "--keep-prize").split("GM: ")[1].split()[0]
        with installation.serving() as server:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            draw(browser, server.url, bridge)


if __name__ == "__main__":
    main()
