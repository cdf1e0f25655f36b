from axe_playwright_python.sync_playwright import Axe


def assert_sound(page):
    """No serious fault for axe by day or night, and no sideways scroll on the narrowest phone."""
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        faults = [
            (fault["id"], [node["html"] for node in fault["nodes"]])
            for fault in Axe().run(page).response["violations"]
            if fault["impact"] in ("serious", "critical")
        ]
        assert not faults, f"{page.url}, {scheme}: {faults}"
    size = page.viewport_size
    page.set_viewport_size({"width": 360, "height": 740})
    width = page.evaluate("document.documentElement.scrollWidth")
    page.set_viewport_size(size)
    assert width <= 360, f"{page.url} is {width} px wide"
