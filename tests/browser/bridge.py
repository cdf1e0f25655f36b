"""What a GM does on the bridge, in a browser."""

from playwright.sync_api import expect

# The press queues behind the saving of each die, and would send whatever is typed meanwhile.
WATCH_FOR_THE_ANSWER = """() => {
  window.answered = new Promise((done) => {
    setTimeout(done, 30000, false);
    document.addEventListener("htmx:afterSettle", ({ detail }) => {
      if (detail.requestConfig.path.includes("do=resolve")) done(true);
    });
  });
}"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def turn_to(phone, pane):
    phone.locator("#panes").get_by_role("link", name=pane).click()


def open_tab(page, name):
    page.locator(".masthead .tabs").get_by_role("link", name=name, exact=True).click()


def from_more(page, entry, form=None):
    """Some entries hold several forms."""
    page.locator("#more summary").click()
    page.locator("#more").get_by_role("link", name=entry).click()
    expect(page.locator("#sheet")).to_be_visible()
    if form:
        tab = page.locator("#sheet .tabs").get_by_role("link", name=form)
        if not tab.get_attribute("aria-current"):
            tab.click()
        expect(tab).to_have_attribute("aria-current", "true")


def expect_day(page, day):
    expect(page.locator(".today b")).to_have_text(f"Day {day}")


def set_the_day(page, hazard, dc):
    page.get_by_role("link", name="Set the day").click()
    page.get_by_label("Hazard", exact=True).select_option(label=hazard)
    page.get_by_label("DC", exact=True).fill(str(dc))
    button(page, "Sail this day").click()
    expect(page.locator("#call-title")).to_contain_text(hazard)


def type_dice(page, *dice):
    for field, die in zip(page.locator("input.die").all(), dice, strict=True):
        field.fill(str(die))
    page.evaluate(WATCH_FOR_THE_ANSWER)
    page.locator(".call .primary").click()
    assert page.evaluate("window.answered")
