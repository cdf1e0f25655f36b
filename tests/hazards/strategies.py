"""Seeded strategies for voyages, and for whatever a GM might order on one."""

from dataclasses import fields

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from hazards.engine import commands as do
from hazards.engine.crew import Person
from hazards.engine.dice import Dice, SeededDice
from hazards.engine.others import OtherShip
from hazards.engine.packs import BUILT_IN, built_in
from hazards.engine.presets import PRESETS
from hazards.engine.route import Route, TypedLeg, plot
from hazards.engine.ship import Hold
from hazards.engine.state import Options
from tests.hazards.table import Table


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


STANDARD = built_in("standard")
posts = st.sampled_from(list(STANDARD.posts))
options = st.builds(
    Options,
    sailing=st.sampled_from(["wind", "pace"]),
    climate=st.sampled_from(list(STANDARD.climates)),
    wind_damage=st.sampled_from(["lost_roll", "any_failure", "never"]),
    tie=st.sampled_from([None, "success", "failure"]),
    **dict.fromkeys(["reef_from", "shelter_from"], st.none() | st.integers(0, 40)),
    **{field.name: st.booleans() for field in fields(Options) if field.type is bool},
)
legs = st.lists(
    st.builds(TypedLeg, st.just("A mark"), st.integers(1, 900), st.integers(0, 360), st.booleans()),
    min_size=1,
    max_size=4,
).map(plot)
officers = st.builds(Person, st.sampled_from(["cook", "bess", "tom"]), st.just("Somebody"))
hazards = st.builds(
    do.ChosenHazard,
    st.sampled_from(list(STANDARD.hazards)),
    st.none() | st.integers(1, 40),
    st.none() | st.integers(1, 3),
)
changes = st.one_of(
    st.builds(do.Appoint, post=posts, officer=st.none() | officers, former_leaves=st.booleans()),
    st.builds(do.AmendOfficer, officer=officers),
    st.builds(
        do.SetState,
        person=posts,
        state=st.sampled_from(["fit", "hurt", "in_irons", "away", "dead"]),
        until=st.none() | st.integers(1, 9),
    ),
    st.builds(do.NameTheLost, people=st.lists(posts, min_size=1, max_size=2)),
    st.builds(
        do.Incident,
        title=st.just("Something"),
        damage=st.sampled_from([None, Dice(3, 10), Dice(0, 0, 600)]),
        repair=st.sampled_from([0, 10]),
        **dict.fromkeys(["quality", "seaworthiness"], st.integers(-20, 20)),
        **dict.fromkeys(["hands", "miles", "food", "gold"], st.sampled_from([0, 0, -300, 700])),
    ),
)
days = st.builds(
    do.Day,
    hazard=st.none() | hazards,
    volunteers=st.none() | st.lists(posts, max_size=4),
)
commands = st.one_of(
    days,
    days.map(lambda day: day),  # Twice, so that most steps are days.
    st.builds(do.Day, wind=st.builds(do.ChosenWind, st.integers(0, 70))),
    st.builds(do.Day, heave_to=st.just(True)),
    st.builds(do.Day, reef=st.booleans(), stop=st.none() | st.builds(do.Stop, st.integers(0, 400))),
    st.builds(do.Anchor, place=st.sampled_from([None, "Gull Rock"])),
    st.builds(do.AnchorDay, work=st.sampled_from(["rest", "repair", "water", "forage"])),
    st.builds(do.Steer, heading=st.integers(0, 360)),
    st.sampled_from(
        [do.PortDay(), do.Refit(), do.Refit(days=2, price=0), do.Trade(hands=3, food=90)]
    ),
    st.sampled_from(
        [do.BuyComponent(name="Sweeps", price=0), do.SellComponent(component="sails", price=0)]
    ),
    st.sampled_from(
        [
            do.Buy(goods="Rum", tons=70, price=12.34),
            do.Sell(goods="rum", tons=0.5, price=99),
            do.ShareOut(amount=50, shares={"captain": 2}),
        ]
    ),
    st.sampled_from(
        [
            do.GiveChase(aim="catch", ship=OtherShip(id="gull", name="Gull", pace=48)),
            do.ChaseRound(),
            do.ChaseRound(gambit="shoals"),
            do.EndChase(outcome="alongside"),
            do.Speak(word="part"),
        ]
    ),
    st.builds(do.SetOptions, options=options) | st.builds(do.Reroute, legs=legs),
    changes,
)


@st.composite
def tables(draw):
    table = Table(
        draw(st.sampled_from(BUILT_IN)),
        draw(st.sampled_from(list(PRESETS))),
        quality=draw(st.integers(-10, 10)),
        vacant=draw(st.lists(posts, max_size=3)),
    )
    table.dice = SeededDice(str(draw(st.integers())))
    table.state.options, table.state.route = draw(options), Route("Home", draw(legs))
    table.state.hold = Hold(*(draw(st.integers(0, 900)) for _ in range(4)))
    return table.order(do.Depart())


def sailing_on(state, command):
    """The command, unless she is waiting for the GM's word and it would only be refused."""
    words = {
        "mutiny": do.EndMutiny(outcome="quelled"),
        "swamped": do.EndSwamping(outcome="bailed"),
        "wrecked": do.EndWreck(outcome="afloat"),
    }
    return words.get(state.status, command) if isinstance(command, do.Day) else command
