"""A whole sea from a seed: its land, its ports and what is hidden in it."""

import tomllib
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from importlib.resources import files
from itertools import combinations, count
from random import Random

import shapely
from shapely import LineString, MultiPolygon

from common.names import name_key
from hazards.engine.land.shape import Land
from hazards.engine.route import Spot
from seas.made.relief import RELIEFS
from seas.made.shores import HEIGHT, WIDTH, Shores, islet
from seas.sea import Sea, Site

_WORDS = tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))
STYLES: dict[str, str] = {key: style["label"] for key, style in _WORDS["styles"].items()}
LEAST_PORTS, MOST_PORTS = 8, 12
# Of islands, of dangers and of sights.
HIDDEN = 3


@dataclass(frozen=True)
class SeaKind:
    label: str
    # What such a sea is called.
    title: str
    style: str
    waters: str


KINDS = {
    "archipelago": SeaKind("Archipelago", "The {} Isles", "english", "tropical"),
    "coast": SeaKind("Coast", "The {} Coast", "english", "temperate"),
    "inland": SeaKind("Inland sea", "The {} Sea", "greek", "temperate"),
    "fjords": SeaKind("Northern fjords", "The {} Fjords", "norse", "northern"),
}


@dataclass(frozen=True)
class Recipe:
    """Only `kind` and `seed` shape the land, so a sea that pleases can be renamed or rescaled."""

    kind: str
    seed: str
    miles: float
    style: str = ""

    def rng(self, purpose: str) -> Random:
        return Random(f"{self.kind}/{self.seed}/{purpose}")

    @property
    def words(self) -> dict[str, list[str]]:
        return dict(_WORDS["styles"][self.style or KINDS[self.kind].style])

    @property
    def title(self) -> str:
        return KINDS[self.kind].title.format(self.rng("title").choice(self.words["seas"]))


@dataclass(frozen=True)
class _Plan:
    land: Land
    # The first two have an island between them.
    ports: list[Spot]
    islands: list[Spot]
    dangers: list[Spot]
    sights: list[Spot]


def make_sea(recipe: Recipe, taken: Collection[str] = ()) -> Sea:
    """No place gets a name that is `taken`, since markets and logs go by names."""
    plan = next(filter(None, (_plan(recipe.kind, recipe.rng(f"land {n}")) for n in count())))
    used = set(map(name_key, taken))
    sites = [*_ports(recipe, plan.ports, used), *_hidden(recipe, plan, used)]
    size, waters = (WIDTH, HEIGHT, recipe.miles / WIDTH), KINDS[recipe.kind].waters
    return Sea(recipe.title, *size, plan.land, sites, shown="explored", waters=waters)


def _plan(kind: str, rng: Random) -> _Plan | None:
    """None if the noise fell badly, as it does now and then."""
    shores = Shores(RELIEFS[kind](rng), rng)
    ports = shores.ports(MOST_PORTS)
    if len(ports) < LEAST_PORTS or not (first := shores.round_an_island(ports)):
        return None
    # A course that bent round a hidden island would give it away.
    centres = shores.open_water(HIDDEN, 110, map(LineString, combinations(ports, 2)))
    dangers, sights = shores.open_water(HIDDEN, 25), shores.headlands(HIDDEN)
    if min(map(len, (centres, dangers, sights))) < HIDDEN - 1:
        return None
    islets = [islet(centre, rng) for centre in centres]
    landings = [min(it.buffer(2, 1).exterior.coords) for it in islets]
    return _Plan(
        Land.of(MultiPolygon([*shapely.get_parts(shores.land), *islets])),
        [shores.alongside(it) for it in dict.fromkeys([*first, *ports])],
        [(round(x, 1), round(y, 1)) for x, y in landings],
        dangers,
        [shores.alongside(it) for it in sights],
    )


def _ports(recipe: Recipe, spots: list[Spot], used: set[str]) -> Iterator[Site]:
    rng, names = recipe.rng("ports"), recipe.rng("port names")
    local = _WORDS["goods"][KINDS[recipe.kind].waters]
    every = sorted({goods for each in _WORDS["goods"].values() for goods in each})
    notes, secrets = (rng.sample(_WORDS["ports"][it], len(spots)) for it in ("notes", "secrets"))
    heads, tails = (_dealt(recipe.words[it], names) for it in ("heads", "tails"))
    for spot, note, secret in zip(spots, notes, secrets, strict=True):
        name = _unused(map(str.__add__, heads, tails), used)
        plentiful = rng.sample(local, 2)
        scarce = rng.sample([goods for goods in every if goods not in plentiful], 2)
        yield Site(name, spot, note=note, secret=secret, plentiful=plentiful, scarce=scarce)


def _hidden(recipe: Recipe, plan: _Plan, used: set[str]) -> Iterator[Site]:
    rng, stems = recipe.rng("hidden"), _dealt(recipe.words["stems"], recipe.rng("hidden names"))
    for kind, table, spots in (
        ("anchorage", "islands", plan.islands),
        ("danger", "dangers", plan.dangers),
        ("sight", "sights", plan.sights),
    ):
        told = rng.sample(_WORDS["hidden"][table], len(spots))
        for spot, (noun, secret) in zip(spots, told, strict=True):
            name = _unused((f"{stem} {noun}" for stem in stems), used)
            yield Site(name, spot, kind, "hidden", secret=secret)


def _dealt(words: list[str], rng: Random) -> Iterator[str]:
    """Without end, and each once before any comes again."""
    while True:
        yield from rng.sample(words, len(words))


def _unused(names: Iterator[str], used: set[str]) -> str:
    """A campaign with very many places may have every name, so at last they are numbered."""
    tried = (name if n < 50 else f"{name} {n - 48}" for n, name in enumerate(names))
    name = next(each for each in tried if name_key(each) not in used)
    used.add(name_key(name))
    return name
