import re

from campaigns.models import Campaign
from hazards.engine.pack import Pack
from hazards.engine.packs import BUILT_IN, built_in
from hazards.models import HouseRules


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
