"""The table of routes: who may use each, and how to fill in those that take a form."""

import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

from django.urls import get_resolver

from tests.routes import apps

ANYONE = {"GM", "co-GM", "other GM", "player", "stranger"}
NOBODY = set()
ANY_GM = {"GM", "co-GM", "other GM"}
ITS_GMS = {"GM", "co-GM"}
ITS_PLAYERS = {"shared link", "officer's link"}
AN_OFFICERS_PLAYER = {"officer's link"}
A_GMS_KEY = {"GM's key"}
ITS_KEYS = {"GM's key", "players' key"}
ANY_KEY = {*ITS_KEYS, "another campaign's key"}


@dataclass(frozen=True)
class Entry:
    names: list[str]
    who: set[str]
    steps: tuple[dict, ...] = ()
    on: str | None = None
    given: Callable | None = None
    writes: bool = True
    shown_once: bool = False


def pages(names, who):
    """Routes that take no form."""
    return Entry(names.split(), who, writes=False)


def form(name, who, *steps, on=None, given=None, writes=True, shown_once=False):
    """A route that takes a form. It may have several entries, one for each of its forms.

    The walk opens the route named `on`, or else this one, and finds the form that goes here.
    Each step is a dict of what to type or press; a file is `(name, bytes)`. Each is sent from the
    page that the last one gave, and the final one twice. `given(world)` first changes the `World`.
    A form that only draws a preview says `writes=False`, and one whose reply holds a secret that
    is not kept says `shown_once=True`.
    """
    return Entry([name], who, steps or ({},), on or name, given, writes, shown_once)


def entries():
    """Each app's entries, by the name of its file."""
    names = [module.name for module in pkgutil.iter_modules(apps.__path__)]
    return {name: import_module(f"{apps.__name__}.{name}").ROUTES for name in names}


def patterns(within=None, arguments=(), prefix=""):
    """Each route's name, with the names of its arguments."""
    for pattern in get_resolver().url_patterns if within is None else within:
        names = (*arguments, *pattern.pattern.converters)
        if hasattr(pattern, "url_patterns"):
            inner = f"{pattern.namespace}:" if pattern.namespace else prefix
            yield from patterns(pattern.url_patterns, names, inner)
        else:
            yield prefix + pattern.name, names
