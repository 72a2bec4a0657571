"""Names that show their file to have been read in the wrong code page."""

import re

from ledger.core.errors import Problem
from ledger.core.messages import Message
from ledger.formats.records import Person, Reading, Roster, place
from ledger.formats.values.cells import excerpt

# One code page's letter is another's symbol (Ł, £) or Cyrillic letter (Ł, Ј).
_GARBLED = re.compile(
    r"[\x80-\x9f¡-©¬-¯±-³µ¶¸¹¼-¿×÷ƒˆˇ˘˙˛˜˝‚†‡•‰‹›€™]|[A-Za-z][\u0400-\u04ff]|[\u0400-\u04ff][A-Za-z]"
)


def refuse_garbled_games(reading: Reading, encoding: str) -> None:
    """Turn every game with such a name into a bad row."""
    games = reading.games
    events = [event for event in dict.fromkeys(games.event) if event]
    entrants = [each.person for event in events for each in event.entrants]
    partners = [person for own in games.particulars if own for side in own.sides for person in side]
    people = dict.fromkeys([*entrants, *games.white, *games.black, *partners])
    garbled = [person for person in people if person and _GARBLED.search(person.name)]
    wanted = set(garbled)
    faults = [
        (row, person)
        for row in range(len(games) if wanted else 0)
        for person in games.players(row)
        if person in wanted
    ]
    places = [(place(reading.file_name, games.line[row]), person) for row, person in faults]
    playing = {person for _, person in faults}
    places += [(reading.file_name, each) for each in garbled if each not in playing]
    messages = {person: _garbled(person, encoding) for person in garbled}
    reading.problems += [Problem(where, messages[each]) for where, each in dict.fromkeys(places)]
    games.drop({row for row, _ in faults})
    for event in events:
        event.entrants = [each for each in event.entrants if each.person not in wanted]


def refuse_garbled_players(roster: Roster, encoding: str) -> None:
    """Turn every entry with such a name into a bad row."""
    roster.problems += [
        Problem(place(roster.file_name, entry.line), _garbled(entry.person, encoding))
        for entry in roster.entries
        if _GARBLED.search(entry.person.name)
    ]
    roster.entries = [each for each in roster.entries if not _GARBLED.search(each.person.name)]


def _garbled(person: Person, encoding: str) -> Message:
    others = [Message(f"files.cp{page}") for page in (1250, 1252, 1251) if f"cp{page}" != encoding]
    return Message(
        "files.garbled_name", name=excerpt(person.name), encoding=encoding, others=others
    )
