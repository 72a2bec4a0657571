"""Names that show their file to have been read in the wrong code page."""

import re

from ledger.core.errors import Problem
from ledger.formats.records import Person, Reading, Roster, place
from ledger.formats.row_faults import rows_with
from ledger.formats.values.cells import quoted

# One code page's letter is another's symbol (Ł, £) or Cyrillic letter (Ł, Ј).
_GARBLED = re.compile(
    r"[\x80-\x9f¡-©¬-¯±-³µ¶¸¹¼-¿×÷ƒˆˇ˘˙˛˜˝‚†‡•‰‹›€™]|[A-Za-z][\u0400-\u04ff]|[\u0400-\u04ff][A-Za-z]"
)


def refuse_garbled_games(reading: Reading, encoding: str) -> None:
    """Turn every game with such a name into a bad row."""
    games = reading.games
    events = [event for event in dict.fromkeys(games.event) if event]
    entrants = [each.person for event in events for each in event.entrants]
    people = dict.fromkeys([*entrants, *games.white, *games.black])
    garbled = [person for person in people if person and _GARBLED.search(person.name)]
    wanted = set(garbled)
    rows = {*rows_with(games.white, wanted), *rows_with(games.black, wanted)}
    faults = dict.fromkeys(
        (place(reading.file_name, games.line[row]), person)
        for row in sorted(rows)
        for person in (games.white[row], games.black[row])
        if person and person in wanted
    )
    playing = {person for _, person in faults}
    faults |= dict.fromkeys((reading.file_name, each) for each in garbled if each not in playing)
    reading.problems += [_problem(where, person, encoding) for where, person in faults]
    games.drop(rows)
    for event in events:
        event.entrants = [each for each in event.entrants if each.person not in wanted]


def refuse_garbled_players(roster: Roster, encoding: str) -> None:
    """Turn every entry with such a name into a bad row."""
    roster.problems += [
        _problem(place(roster.file_name, entry.line), entry.person, encoding)
        for entry in roster.entries
        if _GARBLED.search(entry.person.name)
    ]
    roster.entries = [each for each in roster.entries if not _GARBLED.search(each.person.name)]


def _problem(where: str, person: Person, encoding: str) -> Problem:
    others = {"cp1250": "Central European", "cp1252": "Western", "cp1251": "Cyrillic"}
    choices = " or ".join(f"{name} ({area})" for name, area in others.items() if name != encoding)
    return Problem(
        where,
        f"name {quoted(person.name)} is garbled when the file is read as {encoding}; "
        f"give --encoding the right one, such as {choices}, or save the file as UTF-8",
    )
