"""A crew roster: a name and a post for each person, and any bonuses."""

import re

from hazards.engine import limits
from hazards.engine.crew import SECRET_NOTE_LENGTH
from ships.duties import Duties
from ships.readers.headers import Layout, find_layout
from ships.readers.reading import BadFile, Person, Reading
from ships.readers.spellings import POSTS, SKILLS, posts_in, spellings, squash, without_asides
from ships.readers.tables import Grid, GridRow
from ships.readers.values import name_of, quoted, tidy

NOBODY = {"", "vacant", "none", "nobody", "open", "empty", "unfilled", "tbd", "tba"}
NO_FIGURE = {"", "-", "–", "—", "n/a", "na", "none"}
NOT_A_PLAYER = {"", "no", "n", "false", "0", "npc", "gm", "dm", "na", "none"}
# A cell with one of these words is no player's, whatever else it says: "Sam's NPC", "no, the GM".
NPC_WORDS = {"npc", "gm", "dm", "no", "not", "non", "nobody"}
TICKS = set("✓✔✅☑☒🗸🗹√👍")


def read(tables: list[Grid], duties: Duties) -> Reading:
    known = spellings(duties.posts, POSTS)
    layout = find_layout(tables, known, spellings(duties.skills, SKILLS))
    reading = Reading(f"Crew roster, {layout.table.source}")
    people: dict[str, Person] = {}
    for row in layout.body:
        person = _person(layout, row, known, reading.notes)
        if person is None:
            continue
        first = people.setdefault(person.name.casefold(), person)
        if first is not person:
            _join(first, person)
            reading.notes.append(f"Rows {first.row} and {row.number} are one person, {first.name}.")
        if len(people) > limits.OFFICERS:
            raise BadFile(f"A roster may name at most {limits.OFFICERS} people.")
    reading.people = list(people.values())
    if not people:
        raise BadFile("The roster has a header, but nobody under it.")
    _refuse_shared_posts(reading.people, duties)
    if layout.header is None:
        reading.notes.append("With no header, the columns were taken as name, post and bonus.")
    if unused := layout.unused():
        reading.notes.append(f"Columns left out: {', '.join(map(quoted, unused))}.")
    return reading


def _person(layout: Layout, row: GridRow, known: dict[str, str], notes: list[str]) -> Person | None:
    if layout.header and any(row.cells[len(layout.header.cells) :]):
        raise BadFile(
            f"Row {row.number} has more cells than the header. "
            "Put quotation marks round a cell that has a comma or semicolon in it."
        )
    name = tidy(layout.cell(row, "name") or layout.cell(row, "first_name"))
    name = f"{name} {tidy(layout.cell(row, 'last_name'))}".strip()
    post = layout.cell(row, "post")
    if _is_remark(name, post, row):
        notes.append(f"Row {row.number} was left out, as it names nobody.")
        return None
    if squash(name) in NOBODY:
        if not name and not posts_in(post, known):
            raise BadFile(f"Row {row.number} has the post {quoted(post)} but no name.")
        notes.append(f"Row {row.number} was left out, as nobody holds the post {quoted(post)}.")
        return None
    person = Person(
        name=name_of(name, f"Row {row.number}"),
        row=row.number,
        written_post=tidy(post.replace("\n", ", "))[: limits.NAME_LENGTH],
        posts=posts_in(post, known),
        bonus=_whole(layout.cell(row, "bonus"), row, "bonus", -limits.BONUS, limits.BONUS),
        seamanship=_whole(layout.cell(row, "seamanship"), row, "Seamanship", 0, limits.SEAMANSHIP),
    )
    title = layout.cell(row, "title") or ("" if person.posts else person.written_post)
    person.title = "" if squash(title) in NOBODY else tidy(title)[: limits.NAME_LENGTH].strip()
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
    if len(note := tidy(cell)) > most:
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


def _is_remark(name: str, post: str, row: GridRow) -> bool:
    """A sum or a comment under the table."""
    if re.match(r"(grand |sub)?totals?\b", name, re.IGNORECASE) and not re.search(r"[^\W\d]", post):
        return True
    alone = sum(map(bool, row.cells)) == 1
    return not post and (not name or (alone and bool(re.search(r"^#|: ", name))))


def _whole(cell: str, row: GridRow, what: str, least: int, most: int) -> int | None:
    if cell.casefold() in NO_FIGURE:
        return None
    # Spreadsheets take +3 for a formula, so people and programs write '+3 or =+3.
    found = re.fullmatch(r"['=]?([+−–-]?) ?([0-9]{1,9})(?:[.,]0{1,2})? ?%?", cell)
    if not found:
        raise BadFile(f"Row {row.number}: the {what} {quoted(cell)} is not one whole number.")
    number = int(found[2]) * (1 if found[1] in ("", "+") else -1)
    if not least <= number <= most:
        raise BadFile(f"Row {row.number}: the {what} {number} must be from {least} to {most}.")
    return number


def _join(first: Person, again: Person) -> None:
    """Somebody with two posts often has two rows."""
    pairs = [(first.bonus, again.bonus), (first.seamanship, again.seamanship)]
    pairs += [(first.skills.get(skill), bonus) for skill, bonus in again.skills.items()]
    if any(None not in pair and pair[0] != pair[1] for pair in pairs):
        raise BadFile(
            f"Rows {first.row} and {again.row} both name {first.name}, with different bonuses. "
            "Make them agree, or tell the two apart by name."
        )
    first.posts = list(dict.fromkeys(first.posts + again.posts))
    first.written_post = ", ".join(filter(None, [first.written_post, again.written_post]))
    first.bonus = again.bonus if first.bonus is None else first.bonus
    first.seamanship = again.seamanship if first.seamanship is None else first.seamanship
    first.is_player = first.is_player or again.is_player
    first.skills |= again.skills
    first.title, first.note = first.title or again.title, first.note or again.note
    first.secret_note = first.secret_note or again.secret_note
    first.loyalty = again.loyalty if first.loyalty is None else first.loyalty


def _refuse_shared_posts(people: list[Person], duties: Duties) -> None:
    holders: dict[str, Person] = {}
    for person in people:
        for post in person.posts:
            if (first := holders.setdefault(post, person)) is not person:
                raise BadFile(
                    f"Row {first.row} ({first.name}) and row {person.row} ({person.name}) both "
                    f"hold the post of {duties.posts[post].lower()}. Only one person can."
                )
