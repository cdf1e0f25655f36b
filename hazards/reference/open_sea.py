"""Anchoring, a heading, the skipper's choice, places, land and other ships."""

from collections.abc import Iterator

from common.measures import distance
from common.words import counted, listed, score
from hazards.reference.parts import Entry, ReferenceContext, Rule, Section, ruling


def sections(reading: ReferenceContext) -> Iterator[Section]:
    yield Section("anchoring", "Anchoring", list(_anchoring(reading)))
    yield Section("heading", "A heading", list(_heading()))
    yield Section("skipper", "The skipper’s choice", list(_skipper(reading)))
    yield Section("places", "Places", list(_places(reading)))
    yield Section("land", "Land", list(_land(reading)))
    yield Section("others", "Other ships", list(_others(reading)))
    yield Section("jobs", "Standing jobs", list(_standing_jobs(reading)))


def _anchoring(reading: ReferenceContext) -> Iterator[Entry]:
    pack, rules = reading.pack, reading.pack.anchor
    yield ruling(
        "Anchoring takes no time, and the GM judges whether there is land at hand. A day at anchor "
        "costs what a day at sea does, and has one work. Nothing new befalls her there, and the "
        "weather passes."
        + (
            " The crew can still rise, the evening is as at sea, and other trouble waits for her "
            "to sail."
            if pack.hazard_rules
            else ""
        )
    )
    yield Rule(
        reading.whose("ruling", "anchor.rest_gain", "anchor.rest_up_to_quality"),
        f"Rest raises quality by {rules.rest_gain} if it is {score(rules.rest_up_to_quality)} or "
        "less.",
    )
    yield Rule(
        reading.whose("ruling", "anchor.mend", "anchor.caulk"),
        f"Repair gives {rules.mend} HP to every damaged component"
        + (f", and restores {rules.caulk} seaworthiness." if reading.wind else "."),
    )
    if not reading.plays("stores"):
        return
    for work, search, store in (("water", rules.water, "water"), ("forage", rules.forage, "food")):
        brings = f"{counted(search.days, 'day')} of {store} for everybody aboard"
        if search.post in pack.posts:
            text = (
                f"To find {store}, the {reading.post(search.post)} rolls {reading.check(search)} "
                f"against DC {search.dc}. That brings {brings}, or {search.days_on_failure} on a "
                "failure or with the post vacant."
            )
        else:
            text = (
                f"No post leads the search for {store}, so it brings "
                f"{counted(search.days_on_failure, 'day')} for everybody aboard."
            )
        yield Rule(reading.whose("ruling", f"anchor.{work}"), text)


def _heading() -> Iterator[Entry]:
    yield ruling(
        "With a heading in place of a destination she never arrives, and astray is counted from "
        "that heading. Steering, or giving her a destination, takes no time."
    )


def _skipper(reading: ReferenceContext) -> Iterator[Entry]:
    rules = reading.pack.skipper
    if reading.wind:
        yield ruling(
            "The wind is known at dawn, before the order"
            + (", though a hazard may still change it." if reading.pack.hazard_rules else ".")
        )
        yield Rule(
            reading.whose(
                "ruling", "skipper.reefed_strength_percent", "skipper.reefed_run_percent"
            ),
            f"Reefed, the wind counts as {rules.reefed_strength_percent}% of its strength, rounded "
            "down, for Seamanship, seaworthiness, damage and a fumble’s loss. Her knots are those "
            f"of the true wind. She does not row, and makes {rules.reefed_run_percent}% of her "
            "run.",
        )
        yield Rule(
            reading.whose("ruling", "skipper.capsizes_from"),
            f"A fumble capsizes her in a wind of {rules.capsizes_from} or more, and otherwise runs "
            "her aground. The harm is the same.",
        )
        yield ruling(
            "Standing orders can reef her from a given strength, and along a coast shelter her "
            "at anchor from another."
        )
    if reading.pace and reading.plays("weather"):
        yield ruling("Under pace, the weather is found and told, and changes nothing.")
    strained = f" or {rules.repair_under_seaworthiness_percent:g}% of her seaworthiness"
    yield Rule(
        reading.whose(
            "ruling",
            "skipper.repair_under_hull_percent",
            "skipper.repair_under_seaworthiness_percent",
        ),
        "Along a coast, a standing order can anchor her to repair, from under "
        f"{rules.repair_under_hull_percent}% of her hull{strained if reading.wind else ''} until "
        "she is whole.",
    )


def _places(reading: ReferenceContext) -> Iterator[Entry]:
    yield Rule(
        reading.whose("ruling", "places.range"),
        f"A place is sighted from {distance(reading.pack.places.range, 1)} off, unless the "
        "GM gives it another range.",
    )
    yield ruling(
        "When her run brings her in sight of a place that is not yet discovered, the day stops. "
        "She may put in, which ends the run at the place, or sail past, which finishes it. Either "
        "way the GM says whether the place is now known. One that stays unknown stops her again "
        "only after she has been out of its range."
    )
    yield ruling("Putting in leaves her in harbour where there is one, and otherwise at anchor.")


def _land(reading: ReferenceContext) -> Iterator[Entry]:
    rules = reading.pack.shore
    yield Rule(
        reading.whose("ruling", "shore.stand_off"),
        "Where the chart has land, no run crosses a shore. One that would ends "
        f"{distance(rules.stand_off, 1)} short of it, or does not begin if she is nearer than "
        "that. A harbour on the shore, or a little inland, can always be reached and left, and a "
        "ship that new land covers can sail clear.",
    )
    if reading.plays("route"):
        yield ruling("A leg that the GM marks as inland, a river or a portage, ignores land.")
    if reading.pack.hazard_rules:
        yield Rule(
            reading.whose("ruling", "shore.damage"),
            "If a hazard has sent her astray that day, she strikes: the hull takes "
            f"{rules.damage}, with its threshold. In company, each ship rolls her own.",
        )
    yield ruling(
        "If she has gone astray and land now lies in her way, she first goes back to where she "
        "left her course."
    )
    reckoning = ", and needs no navigation roll in clear weather" * reading.plays("navigation")
    yield Rule(
        reading.whose("ruling", "shore.sight"),
        f"Land is in sight within {distance(rules.sight, 1)}. There she counts as along a "
        f"coast{reckoning}. She anchors elsewhere only if the GM insists.",
    )
    yield ruling(
        "The first sight of land that the players’ map still covers stops the day. She may stand "
        "on, which finishes the run, or end it there."
    )


def _others(reading: ReferenceContext) -> Iterator[Entry]:
    rules = reading.pack.others
    yield ruling(
        "Other ships roll no dice as they go, and move on every day that she spends, at sea or "
        "not. Each sails her course evenly at her pace and stays at its end, or on patrol goes to "
        "and fro along it."
    )
    yield Rule(
        reading.whose("ruling", "others.scent"),
        f"A hunter has the scent if the ship is within {distance(rules.scent, 1)} at dawn and not "
        "in harbour, and no land lies between the hunter and where the day’s run would end. She "
        "steers for that point all day. Having once left her course, she lies still on a day "
        "without the scent.",
    )
    yield Rule(
        reading.whose("ruling", "others.sight", "others.fog_sight"),
        f"The day stops when another ship first comes within {distance(rules.sight, 1)}, or "
        f"{distance(rules.fog_sight, 1)} in fog. One that was met yesterday, or is so near at "
        "dawn, is not met again, and nor is any on a day in harbour.",
    )
    yield ruling(
        "The GM says whether the players know who she is. To stand on finishes the run. To hail, "
        "chase or flee ends it there, with the hunters’ runs, and no more are met that day."
    )


def _standing_jobs(reading: ReferenceContext) -> Iterator[Entry]:
    rules = reading.pack.standing_jobs
    yield ruling(
        "A fit player’s character may have one standing job at sea, from the next day that is "
        "begun. It stops the day only if the table has asked to roll."
    )
    yield Rule(
        reading.whose("ruling", "standing_jobs.lookout_percent"),
        f"Lookout: places, land and ships are sighted at {rules.lookout_percent}% of their range.",
    )
    pack = reading.pack
    if reading.plays("stores"):
        fishing = (f"standing_jobs.{name}" for name in ("fish_skill", "fish_dc", "catch"))
        yield Rule(
            reading.whose("ruling", *fishing),
            f"Fish: {pack.skill_name(rules.fish_skill)} against DC {rules.fish_dc} brings "
            f"{rules.catch} rations{', on a day with no hazard' * pack.hazard_rules}.",
        )
    made = {
        "navigation": reading.plays("navigation"),
        "Seamanship": reading.wind,
        "morale": pack.hazard_rules,
        "repair": pack.hazard_rules,
    }
    if rolls := [name for name, is_made in made.items() if is_made]:
        yield ruling(f"Help another’s post: it has advantage on its rolls for {listed(rolls)}.")
