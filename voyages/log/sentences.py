"""One event in one plain sentence. A figure that is hidden from the reader is simply absent."""

from collections.abc import Callable
from typing import Any

from common.words import signed
from hazards.engine.records import Event
from voyages.log import words
from voyages.log.words import capital, count, gold, miles, part, stopped

Figures = dict[str, Any]

RESULTS = {
    "total_success": "total success",
    "success": "success",
    "stalemate": "stalemate",
    "failure": "failure",
    "total_failure": "total failure",
    "critical": "critical",
    "fumble": "fumble",
}
_OUTCOMES = {
    "quelled": "The mutiny was put down, and the hands went back to their work.",
    "deposed": "The mutiny ended with the captain deposed.",
    "seized": "The mutineers took the ship.",
    "bailed": "All hands bailed until she swam again.",
    "foundered": "The pumps could not save her, and she foundered.",
    "lost": "She was lost.",
    "afloat": "Somehow she stayed afloat.",
}
_ORDERS = {
    ("half_rations", True): "All hands were put on half rations.",
    ("half_rations", False): "Full rations were restored.",
    ("morale", True): "The evening rounds to raise morale were taken up again.",
    ("morale", False): "The evening rounds to raise morale were stopped.",
    ("repair", True): "Evening repairs were taken up again.",
    ("repair", False): "Evening repairs were stopped.",
    ("pay_wages", True): "Wages will be paid in port.",
    ("pay_wages", False): "Wages will be held back.",
}


def sentence(event: Event) -> str:
    return _SENTENCES[event.kind](event.figures)


def _departed(f: Figures) -> str:
    if f["in_port"]:
        return f"She lay at {f['origin']}, bound for {f['place']}, {miles(f['miles'])} away."
    return f"She set out from {f['origin']} for {f['place']}, {miles(f['miles'])} away."


def _hazard(f: Figures) -> str:
    opening = f["text"].rstrip(".") or f"The ship met a hazard ({f['name']})"
    return stopped(f"{opening}: {f['severity']}" if f.get("severity") else opening)


def _check(f: Figures) -> str:
    return stopped(f["text"] or f"{f['name']}: {RESULTS[f['result']]}")


def _wind(f: Figures) -> str:
    if f.get("strength") == 0:
        return "There was not a breath of wind."
    band = f"{f['band']} ({f['strength']})" if "band" in f else "Storm winds"
    return f"{band} from the {words.QUARTERS[f['blows_from']]}, {words.POINTS[f['point']]}."


def _seamanship(f: Figures) -> str:
    captain = f["officer"] or "Whoever took the helm"
    if f["result"] == "fumble":
        return f"{captain} misjudged the sea badly. She came to grief, and made no way."
    if f["hove_to"]:
        return f"{captain} {'could not ease' if f['result'] == 'failure' else 'eased'} her."
    return {
        "critical": f"{captain} got the very best out of her.",
        "success": f"{captain} handled her well.",
        "failure": f"{captain} could make only poor progress.",
    }[f["result"]]


def _sailed(f: Figures) -> str:
    if not f["miles"]:
        return "She made no way."
    run = f"{'rowed' if f['rowed'] else 'made'} {miles(f['miles'])}"
    pace = "Short-handed, she" if f["short_handed"] else "Slowed, she" if f["slowed"] else "She"
    if f["astray"]:
        return f"{pace} {run}, but astray, to the {words.QUARTERS[f['heading']]}."
    return f"{pace} {run}."


def _quality(f: Figures) -> str:
    cause = f" ({f['reason']})" if f["reason"] else ""
    score = signed(f["after"]) if f["after"] else "0"
    if f["after"] == f["before"]:
        return f"Crew quality stayed at {score}{cause}."
    return f"Crew quality {_went(f)} to {score}{cause}."


def _mood(f: Figures) -> str:
    if f["mood"] in ("mutinous", "murderous"):
        return f"The crew turned {f['mood']}."
    return f"That left the crew {f['mood']}."


def _navigation(f: Figures) -> str:
    luck = ", but luck held her to her course" if f.get("lucky") else ""
    return f"{f['officer'] or 'The ship'} {'kept' if f['passed'] else 'lost'} the reckoning{luck}."


def _hands(f: Figures) -> str:
    hands, were = count(abs(f["amount"]), "hand"), "was" if abs(f["amount"]) == 1 else "were"
    if f["amount"] > 0:
        return capital(f"{hands} came aboard, making {f['after']:,}.")
    fate = f"died of {f['reason']}" if f["reason"] else f"{were} lost"
    left = f"{f['after']:,}" if f["after"] else "none"
    return capital(f"{hands} {fate}, leaving {left}.")


def _stores(f: Figures) -> str:
    amount = f"{count(abs(f['amount']), 'ration')} of {f['store']}"
    if f["amount"] > 0:
        return f"She took on {amount}."
    return capital(f"{amount} spoiled.") if f["reason"] else f"She lost {amount}."


def _appointed(f: Figures) -> str:
    post = f["post"].lower()
    gone = f"{f['former']} left the ship’s company. " if f["former_left"] else ""
    if not f["officer"]:
        return f"{gone}The post of {post} fell vacant."
    instead = f" in place of {f['former']}" if f["former"] and not gone else ""
    return f"{gone}{f['officer']} became {post}{instead}."


def _unrest(f: Figures) -> str:
    captain = f["officer"] or "nobody"
    if f.get("passed"):
        return (
            f"There was muttering forward, but {captain} kept order."
            if f["officer"]
            else ("There was muttering forward, but it came to nothing.")
        )
    return "There was muttering forward" + (", and it spread." if "passed" in f else ".")


def _option(f: Figures) -> str:
    value = f["value"]
    shown = {True: "on", False: "off"}[value] if isinstance(value, bool) else value or "default"
    plain = f"The rules were changed: {f['option']} is now {shown}.".replace("_", " ")
    return _ORDERS.get((f["option"], value), plain)


def _wages(f: Figures) -> str:
    owed = f", and {gold(f['owed'])} is still owed" if f["owed"] else ""
    return f"The hands were paid {gold(f['amount'])}{owed}."


def _went(f: Figures) -> str:
    return "rose" if f["after"] > f["before"] else "fell"


def _either(passed: str, failed: str) -> Callable[[Figures], str]:
    return lambda f: (passed if f["passed"] else failed).replace("{}", f.get("officer") or "")


_SENTENCES: dict[str, Callable[[Figures], str]] = {
    "appointed": _appointed,
    "armour": lambda f: f"Her armour {_went(f)} to {f['after']}.",
    "arrived": lambda f: f"She arrived at {f['place']}.",
    "boost": lambda f: f"Crew quality is up to {signed(f['after'])} for {count(f['days'], 'day')}.",
    "boost_lapsed": lambda f: f"High spirits wore off, leaving quality at {signed(f['after'])}.",
    "called_off": lambda f: stopped(f"The voyage was called off. {f['text']}".strip()),
    "check": _check,
    "damage": lambda f: capital(
        f"{part(f['name'])} took {f['amount']} {f['type']} damage, "
        f"from {f['before']} HP to {f['after']}."
    ),
    "departed": _departed,
    "goes_on": lambda f: f"After {count(f['rounds'], 'round')} it was left for the morning.",
    "hands": _hands,
    "hazard": _hazard,
    "hove_to": lambda f: "She lay hove to, and made no way.",
    "incident": lambda f: stopped(f["title"]),
    "left_port": lambda f: f"She put out from {f['place']}.",
    "made_port": lambda f: f"She made port at {f['place']}.",
    "mood": _mood,
    "morale": _either("{} put some heart into the crew.", "{} could not cheer the crew."),
    "moved": lambda f: f"She {'gained' if f['miles'] >= 0 else 'lost'} {miles(abs(f['miles']))}.",
    "mutiny": lambda f: "The crew rose in mutiny.",
    "mutiny_ended": lambda f: _OUTCOMES[f["outcome"]],
    "navigation": _navigation,
    "officer_amended": lambda f: f"The ship’s books were corrected for {f['officer']}.",
    "option": _option,
    "port_day": lambda f: (
        f"She lay at {f['place']}"
        + (", and the hands had shore leave." if f["shore_leave"] else ".")
    ),
    "purse": lambda f: f"The purse {_went(f)} by {gold(abs(f['amount']))} to {gold(f['after'])}.",
    "quality": _quality,
    "ran_out": lambda f: f"The {f['store']} will not stretch to another day.",
    "refit": lambda f: (
        f"The yard took her in for {count(f['days'], 'day')}, at {gold(f['price'])}."
    ),
    "repair": lambda f: capital(
        f"{part(f['name'])} regained {f['amount']} HP, from {f['before']} to {f['after']}."
    ),
    "repairs": _either("{} spent the evening on repairs.", "{} got nowhere with the repairs."),
    "rerouted": lambda f: f"A new course was laid for {f['place']}, {miles(f['miles'])} away.",
    "rules_adopted": lambda f: f"From here she sails under the rules “{f['name']}”.",
    "ruling": lambda f: stopped(
        f"The {f['name'].lower()} was brought to an end. {f['text']}".strip()
    ),
    "sailed": _sailed,
    "seamanship": _seamanship,
    "seaworthiness": lambda f: f"Her seaworthiness {_went(f)} to {f['after']}.",
    "stores": _stores,
    "strained": _either("She laboured, but held.", "She laboured, and her seams began to work."),
    "swamped": lambda f: "She was swamped.",
    "swamping_ended": lambda f: _OUTCOMES[f["outcome"]],
    "traded": lambda f: f"The purser spent {gold(f['price'])} at {f['place']}.",
    "unrest": _unrest,
    "wages": _wages,
    "waypoint": lambda f: f"She passed {f['place']}.",
    "went_without": lambda f: (
        f"There had been no {f['store']} for {count(f['days'], 'day')}."
        if f["days"] > 1
        else f"There was no {f['store']} to go round."
    ),
    "wind": _wind,
    "withstood": lambda f: capital(
        f"{part(f['name'])} withstood {f['amount']} {f['type']} damage, "
        f"being under the threshold of {f['threshold']}."
    ),
    "wreck_ended": lambda f: _OUTCOMES[f["outcome"]],
    "wrecked": lambda f: "Her hull gave way.",
}
