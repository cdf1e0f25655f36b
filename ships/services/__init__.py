"""Every write to a ship."""

from ships.services.building import create_ship, fit_out
from ships.services.following import follow
from ships.services.harbour import (
    AtSea,
    Refused,
    Stale,
    archive,
    bring_back,
    edit_ship,
    recover,
    remove_component,
    repair,
    save_component,
)
from ships.services.importing import import_roster, import_ships
from ships.services.officers import (
    officer_link,
    put_ashore,
    replace_officer_link,
    save_officer,
    set_bonuses,
)

__all__ = [
    "AtSea",
    "Refused",
    "Stale",
    "archive",
    "bring_back",
    "create_ship",
    "edit_ship",
    "fit_out",
    "follow",
    "import_roster",
    "import_ships",
    "officer_link",
    "put_ashore",
    "recover",
    "remove_component",
    "repair",
    "replace_officer_link",
    "save_component",
    "save_officer",
    "set_bonuses",
]
