"""How places follow what `voyages` does, since it cannot call them."""

from typing import Any

from places import services
from places.models import Place
from voyages.models import Port, Voyage


def port_saved(instance: Port, raw: bool, **kwargs: Any) -> None:
    # A fixture or a backup brings its own places.
    if not raw:
        services.follow_port(port=instance)


def port_deleted(instance: Port, **kwargs: Any) -> None:
    if place := Place.objects.filter(port=instance).first():
        services.remove_place(place=place)


def departed(voyage: Voyage, **kwargs: Any) -> None:
    services.follow_departure(voyage=voyage)
