"""The day's wind: chosen by the GM, or rolled from the climate."""

from functools import cache, lru_cache

from hazards.engine.commands import ChosenWind
from hazards.engine.events.sailing import WindFound
from hazards.engine.route import COMPASS, compass, degrees
from hazards.engine.state import Point, Weather, Wind
from hazards.engine.step import Step

# Frozen values are slow to make, and there are few different ones.
_wind, _weather = lru_cache(maxsize=4096)(Wind), cache(Weather)
_OFF_THE_BOW = {"head": 0, "half": 90, "quarter": 135, "before": 180}


def point_of_sail(course: float, blows_from: float) -> Point:
    # The tolerance keeps rounding from moving a course that is exactly on a boundary below it.
    angle = abs((blows_from - course + 180) % 360 - 180) + 1e-6
    if angle < 67.5:
        return "head"
    if angle < 112.5:
        return "half"
    return "quarter" if angle < 157.5 else "before"


def find_wind(step: Step, chosen: ChosenWind | None) -> None:
    course = step.state.route.course
    if chosen is None:
        strength, bearing = _roll(step)
    elif chosen.blows_from:
        strength, bearing = chosen.strength, degrees(chosen.blows_from)
    else:
        strength, bearing = chosen.strength, (round(course) + _OFF_THE_BOW[chosen.point]) % 360
    wind = _wind(
        strength, step.pack.wind.band(strength).name, bearing, point_of_sail(course, bearing)
    )
    if chosen is None:
        step.natural_wind = wind
    _set(step, _under_hazards(step, wind) if step.state.hazards else wind)


def after_ruling(step: Step) -> None:
    """A storm that the GM has ended, or given another DC, takes its wind with it."""
    if step.natural_wind and (wind := _under_hazards(step, step.natural_wind)) != step.state.wind:
        _set(step, wind)


def _roll(step: Step) -> tuple[int, int]:
    state, bands = step.state, step.pack.wind.bands
    climate = step.pack.climates[state.route.leg.climate or state.options.climate]
    weather = state.weather
    if weather is None or step.roll_die("wind.holds", 10) > climate.hold:
        share, band = step.roll_die("wind.band", 100), 0
        while (share := share - climate.shares[band]) > 0:
            band += 1
        quarter = step.roll_die("wind.from", 16)
        blows_from = COMPASS[quarter - 1] if quarter <= 8 else state.options.prevailing
        weather = state.weather = _weather(band, blows_from)
    span = bands[weather.band].strength
    strength = span.low - 1 + step.roll_die("wind.strength", span.high - span.low + 1)
    return strength, degrees(weather.blows_from)


def _under_hazards(step: Step, wind: Wind) -> Wind:
    if not step.state.hazards:
        return wind
    running = [(step.pack.hazards[each.kind], each.dc) for each in step.state.hazards]
    floor = max(hazard.severity_at(dc).wind_at_least for hazard, dc in running)
    caps = [hazard.wind_at_most for hazard, _ in running if hazard.wind_at_most is not None]
    strength = wind.strength
    if step.natural_wind:  # A wind that the GM chose stays as it is.
        strength = max(strength, floor) if floor else min([strength, *caps])
    return _wind(strength, step.pack.wind.band(strength).name, wind.bearing, wind.point, floor > 0)


def _set(step: Step, wind: Wind) -> None:
    step.state.wind = wind
    step.emit(
        WindFound(
            strength=wind.strength,
            band=wind.band,
            blows_from=compass(wind.bearing),
            point=wind.point,
            stormy=wind.stormy,
        )
    )
