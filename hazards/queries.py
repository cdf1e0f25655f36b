import re
from dataclasses import dataclass

from campaigns.models import Campaign
from hazards.engine.packs import BUILT_IN, built_in
from hazards.engine.packs.schema import Pack
from hazards.models import HouseRules


@dataclass(frozen=True)
class HazardLine:
    kind: str
    name: str
    # How many faces it has on the die that picks a hazard.
    faces: int
    rollers: list[str]
    changed: bool


def rule_choices(campaign: Campaign) -> list[tuple[str, str]]:
    """The packs that a voyage of this campaign can be played by."""
    return [
        *((name, built_in(name).name) for name in BUILT_IN),
        *((rules.choice, rules.name) for rules in campaign.house_rules.defer("toml")),
    ]


def chosen_pack(campaign: Campaign, value: str) -> Pack:
    """The pack behind one of `rule_choices`. Raises HouseRules.DoesNotExist for anything else."""
    if value in BUILT_IN:
        return built_in(value)
    if match := re.fullmatch(r"house-([0-9]{1,18})", value):
        return campaign.house_rules.get(pk=match[1]).pack
    raise HouseRules.DoesNotExist(value)


def hazard_lines(pack: Pack) -> list[HazardLine]:
    lines = []
    for kind, hazard in pack.hazards.items():
        spans = [row.roll for row in pack.kinds.rows if row.hazard == kind]
        rollers = list(dict.fromkeys(pack.posts[duty.post].name for duty in hazard.duties))
        tables = (hazard, hazard.severity, hazard.causes, hazard.muster)
        lines.append(
            HazardLine(
                kind,
                hazard.name,
                faces=sum(span.high - span.low + 1 for span in spans),
                rollers=[*rollers, "the crew"] if hazard.crew_rolls else rollers,
                changed=any(table and table.source == "house" for table in tables),
            )
        )
    return lines
