"""Reading a page's forms, and sending them as a browser would."""

from dataclasses import dataclass
from urllib.parse import urljoin, urlsplit

from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile


@dataclass
class Form:
    url: str
    values: dict
    # Also those of buttons and unticked boxes, which have no value until they are used.
    names: set

    @property
    def path(self):
        return urlsplit(self.url).path

    def send(self, client, typed):
        def as_sent(value):
            if callable(value):
                return value()
            return SimpleUploadedFile(*value) if isinstance(value, tuple) else value

        fields = self.values | {name: as_sent(value) for name, value in typed.items()}
        return client.post(self.url, fields)


def forms_on(response):
    """One for each place that a form, or anything in it, posts to."""
    here = response.wsgi_request.get_full_path()
    for form in BeautifulSoup(response.text, "html.parser").select("form[method=post]"):
        inner = [each.get("formaction") or each.get("hx-post") for each in form.select("*")]
        names = {field["name"] for field in form.select("[name]")}
        for action in dict.fromkeys([form.get("action", ""), *filter(None, inner)]):
            yield Form(urljoin(here, action), _values(form), names)


def _values(form):
    values = {}
    for field in form.select(":is(input, select, textarea)[name]:not([disabled], [type=file])"):
        if field.name == "select":
            chosen = field.select("option[selected]") or field.select("option")[:1]
            found = [option["value"] for option in chosen]
        elif field.name == "textarea":
            found = [field.text.removeprefix("\n")]
        elif field.get("type") in ("checkbox", "radio"):
            found = [field.get("value", "on")] if field.has_attr("checked") else []
        else:
            found = [field.get("value", "")]
        values.setdefault(field["name"], []).extend(found)
    return values
