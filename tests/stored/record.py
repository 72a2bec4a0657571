"""Keep a ledger of the current stored format, with its reports: python -m tests.stored.record

Run it once for each new migration. Files of a released format are never written again.
"""

import json
import sqlite3
import tempfile
from contextlib import chdir, closing
from pathlib import Path

from ledger import Ledger
from ledger.output.formats import as_file
from ledger.store.database import HEAD_REVISION
from tests.stories import sheet

FOLDER = Path(__file__).parent.absolute()
EXAMPLES = FOLDER.parents[1] / "examples"
NIGHTS = sheet(
    "03/04/2026,Ada Lind,Ben Okoro,1-0",
    "03/04/2026,Jon Smith,Mei Tan,1/2-1/2",
    "10/04/2026,John Smith,Ada Lind,0-1",
    "10/04/2026,Ben Okoro,Una Leaver,1-0",
    "10/04/2026,Mei Tan,?,1-0",
    "08/05/2026,Una Leaver,Mei Tan,+/-",
    "08/05/2026,Ada Lind,Ben Okoro,0-1",
    ",Ada Lind,Mei Tan,",
)


def tell_the_story(club):
    """Puts at least one row in every table."""
    Path("club.toml").write_text('base = "elo"\nk = 24\nupdate = "period"\nround_to = 1\n')
    club.init(name="Riverside Chess Club")
    club.add_player("Ada Lind", rating=1880, games=210, born=1984, fide_id="99000001")
    club.edit_player("Ada Lind", groups=["women"])
    club.import_games(NIGHTS, day_first=True)
    club.publish("2026-04")
    club.edit_game(1, result="1/2", reason="Scoresheet checked", yes=True)
    club.merge("Jon Smith", "John Smith", yes=True)
    club.adjust("Mei Tan", 5, date="2026-05-01")
    club.void_game(7, yes=True)
    club.undo(yes=True)
    club.anonymise("Una Leaver", yes=True)
    club.set_rules("club.toml", start="2026-05-01", yes=True)
    club.add_pool("rapid", rules="fide")
    club.in_pool("rapid").import_games(EXAMPLES / "weekend-swiss.trf")
    club.add_pool("doubles")
    pairs = "Ada Lind + Ben Okoro", "Mei Tan + John Smith"
    club.in_pool("doubles").add_game(*pairs, "11-9 7-11 11-4", date="2026-05-15")
    club.add_officer("Mei Tan")
    club.void_game(3, yes=True)
    club.propose("Ada Lind", "Ben Okoro", "1/2")


def reports(club):
    rapid = club.in_pool("rapid")
    tables = {
        "players": club.players(),
        "standings": club.standings(all=True),
        "games": club.games(),
        "history": club.history("Mei Tan"),
        "explain": club.explain("Ben Okoro"),
        "published": club.period("2026-04", published=True),
        "log": club.log(),
        "rapid standings": rapid.standings(),
        "event": rapid.event_standings("Weekend"),
    }
    if len(club.pools()) > 2:
        tables["doubles"] = club.in_pool("doubles").history("Ben Okoro")
    return {name: json.loads(as_file(table, "json")) for name, table in tables.items()}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        tell_the_story(club := Ledger("club.db"))
        with closing(sqlite3.connect("club.db")) as connection:
            dump = "\n".join(connection.iterdump())
        (FOLDER / f"{HEAD_REVISION}.sql").write_text(f"{dump}\n", encoding="utf-8")
        lines = [
            f"{json.dumps(name)}: [\n" + ",\n".join(map(json.dumps, rows)) + "\n]"
            for name, rows in reports(club).items()
        ]
        (FOLDER / f"{HEAD_REVISION}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
