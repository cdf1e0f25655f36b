"""A sample campaign, which the real services play."""

from collections.abc import Mapping
from dataclasses import replace

from django.contrib.auth.models import User
from django.db import transaction

from aims.services import Terms, make_counter, move_counter, open_aim
from campaigns.services import create_campaign
from hazards.engine import commands as do
from hazards.engine.cargo import Lot
from hazards.engine.company import Consignment
from hazards.engine.crew import CrewState
from hazards.engine.lanes import beyond
from hazards.engine.others import OtherShip
from hazards.engine.pauses import Answer
from hazards.engine.presets import PRESETS
from hazards.engine.pursuit import Gambit
from hazards.engine.sheet import Room, Sheet
from hazards.engine.state import Options
from others.orders import Orders
from others.services import add_ship
from people.services import name_a_hand
from recaps.services import end_session, write_recap
from ships.services import fit_out
from shipslog.demo import sea
from shipslog.demo.sea import Passage
from voyages.gm_input import GmInput
from voyages.models import Voyage
from voyages.queries import pending_step
from voyages.services.answers import answer_call
from voyages.services.departure import set_out
from voyages.services.notes import write_notes
from voyages.services.prizes import NewShip, Prize, take_prize
from voyages.services.rewrites import rewrite_day
from voyages.services.settings import reseed
from voyages.services.steps import take_step

FAIR = do.Day(hazard="none")
OPTIONS = Options(
    climate="trades",
    prevailing="W",
    weather=True,
    route=True,
    ports=True,
    stores=True,
    cargo=True,
)
HANDS = [
    ("Wick", "Lookout", "Sees a sail an hour before anyone believes it."),
    ("Old Marrow", "Sailmaker", "Has been wrecked three times, and tells of four."),
]
MARIGOLD = OtherShip(
    id="marigold",
    name="Marigold",
    kind="Smuggler",
    flag="a white gull on black",
    pace=108,
    hands=16,
    purse=420,
    cargo=[Lot("Rum", 6), Lot("Tobacco", 12)],
    known=True,
)
HUNTER = OtherShip(
    id="retribution",
    name="Retribution",
    kind="The governor’s frigate",
    preset="warship",
    flag="a gold key on blue",
    pace=108,
    skill=5,
    hands=60,
    purse=900,
)
# In miles along her course, so that they meet on the second day that the GM plays.
HUNTERS_LEAD = 270
BOARDING = do.Incident(
    title="Boarded the smuggler Marigold",
    fight=True,
    gold=MARIGOLD.purse,
    casualties=[do.Fate("wick", "hurt", until=9)],
    loot=[do.Buy(goods="Rum", tons=6)],
    theirs=do.TheirHalf(damage={"hull": 15}, hands_lost=2, fate="struck"),
)
# By day: what the players read, and what only the GM does.
NOTES = {
    2: (
        "The stove’s lashings had been **cut**. Nobody will say who was last in the galley.",
        "It was the cook. He is paid to see that the bark comes late.",
    ),
    4: (
        "",
        "Marigold ran tobacco for the governor, and her papers prove it. He wants them back.",
    ),
}
WARNING = (
    "A fisherman hailed them at dusk. A frigate lies in the sound ahead, he said, and stops "
    "every sail to ask after Marigold."
)
RECAP = (
    "There is fever in {destination}, and Kittiwake left {origin} with the only bark for it.\n\n"
    "On the second day a fire broke out that nobody can explain. On the fourth she ran down the "
    "smuggler Marigold, at the cost of a wound to Wick. The smuggler’s master only laughed, and "
    "asked if they knew whose tobacco it was."
)


def make_demo(*, gm: User, keep_prize: bool = False) -> Voyage:
    """It makes one voyage. With `keep_prize`, the ship that she takes joins her on a second."""
    # Outside the transaction, which on SQLite holds up every other write.
    made = sea.made_sea()
    with transaction.atomic():
        passage = sea.chart(create_campaign(gm=gm, name=made.name), made)
        voyage = _take_the_job(passage)
        _play(voyage, FAIR)
        _play(voyage, do.Day(hazard=do.ChosenHazard("fire", 15)))
        _play(voyage, FAIR)
        _play(voyage, FAIR)
        _run_down_marigold(voyage)
        prize = _take_marigold(voyage) if keep_prize else None
        if not prize:
            _play(voyage, do.Speak(word="part"))
        _anger_the_governor(voyage, passage)
        _play(voyage, FAIR)
        for day, (public, secret) in NOTES.items():
            write_notes(voyage=voyage, day=day, texts={"public": ("", public), "gm": ("", secret)})
        rewrite_day(voyage=voyage, day=voyage.day, headline="A warning", story=WARNING)
        _publish_recap(passage)
        # The story so far is the same for everyone. What comes next must not be.
        for each in filter(None, (voyage, prize)):
            reseed(voyage=each)
    return voyage


def _take_the_job(passage: Passage) -> Voyage:
    voyage = set_out(
        ship=fit_out(campaign=passage.map.campaign, name="Kittiwake", preset="sailing-ship"),
        origin=passage.origin.name,
        start=passage.start,
        legs=[passage.leg()],
        options=OPTIONS,
        loaded={"purse": 900, "food": 1100, "water": 900},
        seed="demo",
    )
    for name, title, note in HANDS:
        name_a_hand(voyage=voyage, revision=voyage.revision, name=name, title=title, note=note)
    _play(voyage, do.Buy(goods="Fever bark", tons=8, price=400))
    job = Terms(
        title=f"Fever bark for {passage.destination}",
        place=passage.destination,
        goods="Fever bark",
        tons=8,
        days_allowed=10,
        reward=2000,
    )
    open_aim(voyage=voyage, revision=None, terms=job)
    return voyage


def _run_down_marigold(voyage: Voyage) -> None:
    x, y = voyage.spot
    _play(voyage, do.Meet(ship=replace(MARIGOLD, at=(x + 3, y + 4)), response="chase"))
    rounds: list[tuple[Gambit | None, int, int]] = [
        (None, 9, 15),
        ("crowd_sail", 16, 7),
        (None, 13, 11),
        ("ruse", 12, 12),
    ]
    for number, (gambit, ours, theirs) in enumerate(rounds, 1):
        dice = {"gambit": 15, "us": ours, "them": theirs}
        typed = {f"chase.{number}.{key}": die for key, die in dice.items()}
        _play(voyage, do.ChaseRound(gambit=gambit), typed)
    _play(voyage, BOARDING)


def _take_marigold(captor: Voyage) -> Voyage:
    struck = captor.last_step.state.stopped_for
    assert struck
    hull = PRESETS[struck.preset]
    sheet = Sheet(hull.ship(struck.name), CrewState(0))
    prize = Prize(
        ship=NewShip(sheet, struck.preset, Room(hull.passengers, hull.cargo_tons)),
        damage=struck.damage,
        hands=struck.hands,
        lots=struck.cargo,
        days_of_stores=20,
    )
    return take_prize(
        voyage=captor, revision=captor.revision, prize=prize, crew=Consignment(hands=4)
    )


def _anger_the_governor(voyage: Voyage, passage: Passage) -> None:
    wrath = make_counter(voyage=voyage, name="The governor’s wrath", top=6, with_prizes=True)
    move_counter(voyage=voyage, revision=None, counter=wrath, by=3)
    ahead = voyage.last_step.state.route.way
    lair = passage.start.pixels(*beyond(HUNTERS_LEAD, ahead)[0])
    add_ship(
        map=passage.map,
        ship=HUNTER,
        orders=Orders(day=voyage.clock_day, task="hunt", at=lair),
        note="Her captain will take Marigold’s papers and ask no questions.",
    )


def _play(voyage: Voyage, command: do.Command, dice: Mapping[str, int] = {}) -> None:
    """The table types `dice`, by their keys. The app rolls the rest, and she stands on."""
    take_step(voyage=voyage, revision=None, command=command)
    while pending := pending_step(voyage):
        rows = (row.key for row in pending.call.rows)
        given = GmInput(answers={it: Answer(dice[it]) for it in rows if it in dice}, settles=True)
        answer_call(
            voyage=voyage, revision=voyage.revision, call_id=pending.call.id, gm_input=given
        )


def _publish_recap(passage: Passage) -> None:
    chapter = end_session(campaign=passage.map.campaign)
    write_recap(
        chapter=chapter,
        title="A prize too dear",
        recap=RECAP.format(origin=passage.origin, destination=passage.destination),
        played_on=chapter.played_on,
        published=True,
    )
