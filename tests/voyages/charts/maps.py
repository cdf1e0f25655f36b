"""Maps to sail on, and the route's form as a browser would send it."""

import re
from functools import cache
from html.parser import HTMLParser
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image, ImageDraw

from charts.images import read_map
from charts.services import add_map
from voyages.services.maps import set_scale
from voyages.services.places import save_place


def sea(size=(1000, 600)):
    image = Image.new("RGB", size, "lightblue")
    ImageDraw.Draw(image).rectangle((0, 0, size[0] // 4, size[1] // 2), fill="darkgreen")
    return image


def saved(image, format="PNG", name="The_Grey_Sea.png", **options):
    file = BytesIO()
    image.save(file, format, **options)
    return SimpleUploadedFile(name, file.getvalue())


@cache
def sea_image():
    return read_map(saved(sea()))


def a_map(campaign, miles_per_pixel=2, **ports):
    map = add_map(campaign=campaign, name="The Grey Sea", image=sea_image())
    set_scale(map=map, miles_per_pixel=miles_per_pixel)
    for name, spot in ports.items():
        save_place(map=map, name=name.replace("_", " "), kind="port", spot=spot, knowledge="known")
    return map


class Controls(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.values, self.select = {}, None
        self.feed(html[html.index('<form id="route"') :].partition("</form>")[0])

    def handle_starttag(self, tag, attrs):
        attrs, first = dict(attrs), self.select not in self.values
        if tag == "input" and (attrs["type"] not in ("checkbox", "radio") or "checked" in attrs):
            self.values[attrs["name"]] = attrs.get("value", "on" * ("checked" in attrs))
        elif tag == "select":
            self.select = attrs["name"]
        elif tag == "option" and self.select and (first or "selected" in attrs):
            self.values[self.select] = attrs["value"]


class Plotter:
    def __init__(self, client, voyage):
        self.client, self.voyage = client, voyage
        self.path = reverse("voyage-route", args=[voyage.pk])
        self.values = Controls(client.get(self.path).text).values

    def press(self, do, **typed):
        reply = self.client.post(self.path, self.values | typed | {"do": do})
        if reply.status_code != 302:
            self.values = Controls(reply.text).values
        self.voyage.refresh_from_db()
        return reply

    def click(self, x, y, **typed):
        """In the pixels of her map."""
        east, north = self.voyage.frame().miles(x, y)
        self.press("click", click=f"{east}, {north}", **typed)

    def type(self, number, **typed):
        self.values |= {f"legs-{number}-{name}": text for name, text in typed.items()}

    def leg(self, number):
        return tuple(self.values[f"legs-{number}-{name}"] for name in ("to", "miles", "bearing"))

    def save(self, **typed):
        assert self.press("save", **typed).status_code == 302
        legs = self.voyage.last_step.state.route.legs
        return [(leg.to, round(leg.x, 3), round(leg.y, 3)) for leg in legs]


def sign_of(client, voyage, name):
    """The symbol that the GM's chart draws for whatever has that name."""
    page = client.get(voyage.get_absolute_url()).text
    found = re.findall(f"<title>{name}</title>(.*?)</g></g>", page, re.DOTALL)
    [symbol] = {it.removesuffix("</g>") for it in found}
    return symbol
