"""Using a chart in a real browser."""

from playwright.sync_api import expect


def leg(page, number):
    return page.get_by_role("group", name=f"Leg {number}")


def tool(page, name):
    """Opens one part of the panel beside the chart."""
    page.locator(f"#{name}-tool:not([open]) > summary").click()
    return page.locator(f"#{name}-tool")


def sign(page, name):
    return page.locator(f'.drawn:visible [data-name="{name}"]')


def point_out(page, action):
    """Chooses from the menu that a click on the bridge's chart has opened."""
    page.locator("#pointer").get_by_role("link", name=action).click()


def add_place(page, name, miles="", bearing="", **choices):
    """In the form that is open, on the bridge or beside the campaign's chart."""
    form = page.locator("#place, #sheet form")
    for label, typed in {"Miles": miles, "Bearing": bearing, "Name": name}.items():
        form.get_by_label(label, exact=True).fill(typed)
    for label, choice in choices.items():
        form.get_by_label(label.replace("_", " ")).select_option(choice)
    form.locator(".primary").click()
    expect(sign(page, name)).to_be_attached()


def make_for(page, name):
    """From the bridge, and back to it."""
    page.mouse.click(*middle(sign(page, name)))
    point_out(page, "Steer for here")
    page.get_by_role("button", name="Steer so").click()


def map_box(page):
    return page.locator(".viewport .drawn:visible image").bounding_box()


def click_map(page, x, y):
    """In the pixels of the map, which is 1,000 wide."""
    page.wait_for_load_state()
    page.locator(".viewport").scroll_into_view_if_needed()
    box = map_box(page)
    shown = box["width"] / 1000
    page.mouse.click(box["x"] + x * shown, box["y"] + y * shown)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
