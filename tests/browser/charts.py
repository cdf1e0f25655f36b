"""Using a chart in a real browser."""


def leg(page, number):
    return page.get_by_role("group", name=f"Leg {number}")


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
