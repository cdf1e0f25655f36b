"""Small files in other tools' layouts."""

import io
import json

import openpyxl

from ships.readers import as_json, read_file

ROSTER = "Name,Post,Bonus\nMara Quill,Captain,5\nSøren Pike,Bosun,-1\nWick,Gunner,2\n"
PEOPLE = [("Mara Quill", ["captain"], 5), ("Søren Pike", ["bosun"], -1), ("Wick", [], 2)]
STORY = "<p><b>Speed:</b> 2&nbsp;mph</p><p><b>Crew:</b> 20</p><p><b>Passengers:</b> 12</p>"


def read(content):
    if not isinstance(content, bytes | str):
        content = json.dumps(content)
    return as_json(read_file("file", content.encode() if isinstance(content, str) else content))


def foundry(*items, story="", attributes=None, **system):
    usual = {"hp": {"value": 300, "max": 300, "dt": 15}, "ac": {"flat": 14}, "movement": {}}
    return {
        "name": "Heron",
        "type": "vehicle",
        "system": {
            "attributes": usual | (attributes or {}),
            "details": {"biography": {"value": story}},
            **system,
        },
        "items": list(items),
        "_stats": {"systemId": "dnd5e"},
    }


def fitting(name, whole=None, **system):
    usual = {
        "type": {"value": "vehicle"},
        "armor": {"value": 12},
        "hp": {"value": whole, "max": whole},
    }
    return {"name": name, "type": "equipment", "system": usual | system}


def rigged_foundry():
    return foundry(
        fitting("Helm", 40),
        fitting(
            "Sails",
            hp={"value": 45, "max": 100, "conditions": "-5 ft. per 25 damage"},
            speed={"value": 45},
        ),
        {"name": "Ballista", "type": "weapon", "system": {"weaponType": "siege", "quantity": 2}},
        {"name": "Cutlass", "type": "weapon", "system": {"type": {"value": "martialM"}}},
        attributes={"movement": {"swim": 5, "units": "mi"}, "capacity": {"cargo": 80}},
        cargo={"crew": [{"name": "Mate", "quantity": 1}, {"name": "Sailors", "quantity": 24}]},
    )


def fivetools(**changes):
    def drive(name, speed, loss):
        return {
            "name": name,
            "ac": 12,
            "hp": 90,
            "hpNote": f"-{loss} ft. speed per 30 damage taken",
            "speed": [{"mode": "water", "entries": [speed]}],
        }

    return {
        "name": "Dromond",
        "vehicleType": "SHIP",
        "capCrew": 70,
        "capCargo": 120,
        "pace": 4,
        "hull": {"ac": 16, "hp": 450, "dt": 18},
        "control": [{"name": "Steering oar", "ac": 16, "hp": 45}],
        "movement": [
            drive("Oars", "30 ft. (requires at least 35 crew)", 5),
            drive("Sails", "35 ft.; 15 ft. upwind", 10),
        ],
        "weapon": [{"name": "Mangonels", "count": 2}],
    } | changes


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()
