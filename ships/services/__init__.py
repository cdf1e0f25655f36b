"""Every write to a ship."""

from ships.services.building import create_ship, fit_out
from ships.services.deleting import delete_officer, delete_ship
from ships.services.harbour import (
    AtSea,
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
from ships.services.storing import store_sheet

__all__ = [
    "AtSea",
    "archive",
    "bring_back",
    "create_ship",
    "delete_officer",
    "delete_ship",
    "edit_ship",
    "fit_out",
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
    "store_sheet",
]
