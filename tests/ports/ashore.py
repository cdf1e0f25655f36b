"""Pressing the port screen's rows as they are drawn."""

from django.urls import reverse

from tests.voyages.sailing import post


def screen(client, voyage):
    return client.get(reverse("port", args=[voyage.pk])).context["port"]


def named(rows, name):
    return next(row for row in rows if row.name == name)


def hers(rows, name):
    return named([row for row in rows if row.verb == "Sell"], name)


def press(client, voyage, row, **typed):
    return post(client, voyage, row.route, row=row.id, **{**row.hidden, **row.values, **typed})
