from django import template

from common.bidi import direction
from common.words import counted, listed, score, signed
from hazards.engine.limits import QUALITY
from hazards.engine.pauses import Call
from hazards.engine.rules.stores import Provisions
from voyages.exports.reading_copy import label
from voyages.log import markup, rolls, sentences, words

register = template.Library()

_RULES_FOR = {
    # The GM asked for it, and no rule did.
    "called": "",
    "sighting": "places",
    "shore": "land",
    "meeting": "others",
    "encounter": "encounters",
} | dict.fromkeys(("seaworthiness", "fumble", "wind"), "seamanship")

register.filter("direction", direction)
register.filter("markdown", markup.render)
register.filter("printed_label", label)
register.filter("stopped", words.stopped)
register.filter("percent", words.percent)
register.filter("signed", signed)
register.filter("score", score)
register.filter("listed", listed)
register.filter("told", rolls.tell_roll)
register.filter("status", lambda status: words.STATUSES[status])
register.filter("result", lambda result: sentences.RESULTS[result])
register.filter("quarter", lambda point: words.QUARTERS[point])
register.filter("point", lambda point: words.POINTS[point])


@register.filter
def days_of(days: int, store: str) -> str:
    return f"{store} for {counted(days, 'day')}" if days else f"no {store}"


@register.filter
def left_aboard(stores: Provisions) -> str:
    """What there is comes before what there is not, so that "no" cannot be read as of both."""
    food, water = days_of(stores.food_days, "food"), days_of(stores.water_days, "water")
    if stores.food_days and stores.water_days:
        return f"{food} and {water}"
    return f"{food} but {water}" if stores.food_days else f"{water} but {food}"


@register.filter
def gauge(quality: int) -> int:
    """Where a quality score stands on a gauge 200 units wide."""
    return (quality + QUALITY) * 100 // QUALITY


@register.filter
def rule_anchor(call: Call) -> str:
    topic = call.id.partition(".")[0]
    return f"hazard-{call.hazard}" if call.hazard else _RULES_FOR.get(topic, topic)


@register.filter
def gauge_line(mutiny_line: int) -> int:
    """Half-way between the lowest quality that is safe and the one below it."""
    return max(0, (gauge(mutiny_line) + gauge(mutiny_line - 1)) // 2)


@register.filter
def gauge_label(line: int) -> int:
    """Under the line, but clear of the figures at either end."""
    return max(55, min(145, line))
