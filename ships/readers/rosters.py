"""A crew roster: a name and a post for each person, and any bonuses."""

import re
from dataclasses import replace
from unicodedata import normalize

from common.markdown import unmarked
from common.names import name_key
from hazards.engine import limits
from hazards.engine.crew import SECRET_NOTE_LENGTH
from ships.duties import Duties
from ships.readers import roster_rows
from ships.readers.characters.listing import bonuses
from ships.readers.headers import Layout, find_layout
from ships.readers.reading import BadFile, ListedPerson, Reading
from ships.readers.roster_rows import NOT_APPLICABLE, is_nobody
from ships.readers.spellings import POSTS, SKILLS, posts_in, spellings, squash, without_asides
from ships.readers.tables import Grid, GridRow
from ships.readers.values import name_of, quoted, tidy

NOT_A_PLAYER = {"", "no", "n", "false", "0", "npc", "gm", "dm", "na", "none"}
# A cell with one of these words is no player's, whatever else it says: "Sam's NPC", "no, the GM".
NPC_WORDS = {"npc", "gm", "dm", "no", "not", "non", "nobody"}
TICKS = set("✓✔✅☑☒🗸🗹√👍")


def read(tables: list[Grid], duties: Duties) -> Reading:
    known = spellings(duties.posts, POSTS)
    layout = find_layout(tables, known, spellings(duties.skills, SKILLS))
    reading = Reading(f"Crew roster, {layout.table.source}")
    people: dict[str, ListedPerson] = {}
    for row in layout.body:
        name = _name(layout, row)
        if not _is_a_person(layout, row, name, known, reading):
            continue
        person = _person(layout, row, name, reading.notes)
        first = people.setdefault(name_key(person.name), person)
        if first is not person:
            _join(first, person)
            reading.notes.append(f"Rows {first.row} and {row.number} are one person, {first.name}.")
        if len(people) > limits.OFFICERS:
            raise BadFile(f"A roster may name at most {limits.OFFICERS} people.")
    reading.people = given_posts(list(people.values()), duties)
    if not people and reading.hands is None:
        raise BadFile("The roster has a header, but nobody under it.")
    if layout.header is None:
        reading.notes.append("With no header, the columns were taken as name, post and bonus.")
    if unused := layout.unused():
        reading.notes.append(f"Columns left out: {', '.join(map(quoted, unused))}.")
    return reading


def given_posts(people: list[ListedPerson], duties: Duties) -> list[ListedPerson]:
    """With the posts that these rules make of what is written. Any other is a title."""
    known = spellings(duties.posts, POSTS)
    given = []
    for person in people:
        posts = posts_in(person.written_post, known)
        lines = [] if squash(person.written_post) in known else person.written_post.split("\n")
        others = [line for line in lines if not is_nobody(line) and not posts_in(line, known)]
        title = (person.written_title or ", ".join(others))[: limits.NAME_LENGTH].strip()
        skills = bonuses(person.character, duties) if person.character else person.skills
        given.append(replace(person, posts=posts, title=title, skills=skills))
    _refuse_shared_posts(given, duties)
    return given


def added_to(note: str, more: str) -> str:
    """The note, followed by any lines that it lacks."""
    if not note or note.split() == more.split():
        return more or note
    had = {tidy(line) for line in note.splitlines()} - {""}
    added = "\n".join(line for line in more.splitlines() if line not in had).strip()
    return f"{note}\n{added}" if added else note


def _name(layout: Layout, row: GridRow) -> str:
    first = layout.cell(row, "name") or layout.cell(row, "first_name")
    return tidy(unmarked(f"{first} {_text(layout.cell(row, 'last_name'))}"))


def _text(cell: str) -> str:
    return "" if NOT_APPLICABLE.fullmatch(cell) else cell


def _is_a_person(
    layout: Layout, row: GridRow, name: str, known: dict[str, str], reading: Reading
) -> bool:
    """If not, the reading gets a note that says what the row is, and any hands that it counts."""
    if layout.header and any(row.cells[len(layout.header.cells) :]):
        raise BadFile(
            f"Row {row.number} has more cells than the header. "
            "Put quotation marks round a cell that has a comma or semicolon in it."
        )
    post, alone = layout.cell(row, "post"), sum(map(bool, row.cells)) == 1
    is_officer = bool(posts_in(post, known))
    if not is_officer and (hands := roster_rows.hands_counted(name, post)) is not None:
        reading.hands = (reading.hands or 0) + hands
        if reading.hands > limits.HANDS:
            raise BadFile(f"Row {row.number}: a ship has at most {limits.HANDS:,} hands.")
        note = f"was read as a number of hands, {hands:,}"
    elif alone and not is_officer and roster_rows.heads_a_section(name or post):
        note = f"was left out, as {quoted(name or post)} only heads a section"
    elif roster_rows.is_remark(name, post, alone=alone):
        note = "was left out, as it names nobody"
    elif is_nobody(name):
        note = "was left out, as " + (
            f"nobody holds the post {quoted(post)}" if post else "it names nobody"
        )
    else:
        return True
    reading.notes.append(f"Row {row.number} {note}.")
    return False


def _person(layout: Layout, row: GridRow, name: str, notes: list[str]) -> ListedPerson:
    title = layout.cell(row, "title")
    person = ListedPerson(
        name=name_of(name, f"Row {row.number}"),
        row=row.number,
        written_post=layout.cell(row, "post")[: limits.TEXT_LENGTH],
        written_title="" if is_nobody(title) else tidy(title)[: limits.NAME_LENGTH],
        bonus=_whole(layout.cell(row, "bonus"), row, "bonus", -limits.BONUS, limits.BONUS),
        seamanship=_whole(layout.cell(row, "seamanship"), row, "Seamanship", 0, limits.SEAMANSHIP),
    )
    person.note = _note(layout.cell(row, "note"), row, limits.TEXT_LENGTH, notes)
    person.secret_note = _note(layout.cell(row, "secret_note"), row, SECRET_NOTE_LENGTH, notes)
    try:
        loyalty = layout.cell(row, "loyalty")
        person.loyalty = _whole(loyalty, row, "loyalty", -limits.LOYALTY, limits.LOYALTY)
    except BadFile as fault:
        # Other games keep loyalty in words, or on scales of their own.
        notes.append(f"{fault} It was left out.")
    if "is_player" in layout.columns:
        person.is_player = _names_a_player(layout.cell(row, "is_player"))
    for skill in sorted(layout.skills):
        what = f"bonus for {skill.replace('_', ' ')}"
        bonus = _whole(layout.skill(row, skill), row, what, -limits.BONUS, limits.BONUS)
        if bonus is not None:
            person.skills[skill] = bonus
    return person


def _note(cell: str, row: GridRow, most: int, notes: list[str]) -> str:
    if len(note := _text(cell)) > most:
        notes.append(f"Row {row.number}: a note was cut to its first {most:,} characters.")
    return note[:most].strip()


def _names_a_player(cell: str) -> bool:
    """A tick, a yes or a player's name. An aside in brackets counts only if it stands alone."""
    text = without_asides(cell).strip() or cell
    if TICKS.intersection(text):
        return True
    return squash(text) not in NOT_A_PLAYER and NPC_WORDS.isdisjoint(
        re.findall(r"\w+", text.casefold())
    )


def _whole(cell: str, row: GridRow, what: str, least: int, most: int) -> int | None:
    if not _text(cell) or cell.casefold() in ("na", "none"):
        return None
    # Spreadsheets take +3 for a formula, so people and programs write '+3 or =+3.
    found = re.fullmatch(
        r"['=]?([+−–-]?) ?([0-9]{1,9})(?:[.,]0{1,2})? ?%?", normalize("NFKC", cell)
    )
    if not found:
        raise BadFile(f"Row {row.number}: the {what} {quoted(cell)} is not one whole number.")
    number = int(found[2]) * (1 if found[1] in ("", "+") else -1)
    if not least <= number <= most:
        raise BadFile(f"Row {row.number}: the {what} {number} must be from {least} to {most}.")
    return number


def _join(first: ListedPerson, again: ListedPerson) -> None:
    """Somebody with two posts often has two rows."""
    pairs = [(first.bonus, again.bonus), (first.seamanship, again.seamanship)]
    pairs += [(first.skills.get(skill), bonus) for skill, bonus in again.skills.items()]
    if any(None not in pair and pair[0] != pair[1] for pair in pairs):
        raise BadFile(
            f"Rows {first.row} and {again.row} both name {first.name}, with different bonuses. "
            "Make them agree, or tell the two apart by name."
        )
    first.written_post = f"{first.written_post}\n{again.written_post}".strip()
    first.bonus = again.bonus if first.bonus is None else first.bonus
    first.seamanship = again.seamanship if first.seamanship is None else first.seamanship
    first.is_player = first.is_player or again.is_player
    first.skills |= again.skills
    first.written_title = first.written_title or again.written_title
    first.note = added_to(first.note, again.note)
    first.secret_note = added_to(first.secret_note, again.secret_note)
    if len(first.note) > limits.TEXT_LENGTH or len(first.secret_note) > SECRET_NOTE_LENGTH:
        raise BadFile(f"Rows {first.row} and {again.row} give {first.name} too long a note.")
    first.loyalty = again.loyalty if first.loyalty is None else first.loyalty


def _refuse_shared_posts(people: list[ListedPerson], duties: Duties) -> None:
    holders: dict[str, ListedPerson] = {}
    for person in people:
        for post in person.posts:
            if (first := holders.setdefault(post, person)) is not person:
                rows = f"Row {first.row} ({first.name}) and row {person.row} ({person.name})"
                raise BadFile(
                    f"{f'{first.name} and {person.name}' if person.character else rows} both "
                    f"hold the post of {duties.posts[post].lower()}. Only one person can."
                )
