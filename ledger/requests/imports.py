"""Reading files of results and of players."""

from ledger.core.questions import AGAIN, NO_RATING
from ledger.requests.base import MayAsk, MayRepeat, NamesPeople
from ledger.requests.fields import (
    AFile,
    Choice,
    Day,
    Files,
    Flag,
    Source,
    Switch,
    Text,
    Texts,
    argument,
    labelled,
    option,
)


def date_order(*, rare: bool) -> Switch:
    switch: Switch = option(
        "Dates like 03/04",
        "How to read dates like 03/04/2026.",
        flag="--day-first/--month-first",
        choices={True: "Day first", False: "Month first"},
        rare=rare,
    )
    return switch


class ReadsFiles(NamesPeople, MayAsk, kw_only=True):
    creates_ledger, uses_pool = True, True

    established: Flag = option(
        "Established players", "Credit 30 games with each opening rating.", rare=True
    )
    columns: Text = option(
        "Columns", "Each role with its heading or number.", metavar="ROLE=COLUMN,...", rare=True
    )
    sheet: Text = option("Sheet", "Read only this sheet of a workbook.", metavar="NAME", rare=True)
    encoding: Text = option(
        "Encoding", "The text's encoding, such as cp1250.", metavar="NAME", rare=True
    )
    skip_bad_rows: Flag = option(
        "Leave out bad rows", "Import the rest, and list the bad rows.", rare=True
    )


class ImportGames(MayRepeat, ReadsFiles):
    """Add results from spreadsheets, TRF, PGN or crosstables.

    Import the same sheet whenever it has changed: new rows are added, edited ones corrected and
    deleted ones withdrawn. If any row is bad, nothing is written.
    """

    command, title, handler = "import", "Import results", "imports:import_games"
    examples = [
        "results.csv",
        "results.csv --source club --yes",
        'blitz.csv --date 2026-10-15 --event "October Blitz"',
    ]

    files: Files = option(
        "File", "A FILE of - is standard input.", is_argument=True, metavar="FILE..."
    )
    source: Source = option("Source", "The file is the whole of this source, new or known.")
    event: Text = option(
        "Event", "Make all the games one event of this name.", metavar="NAME", rare=True
    )
    date: Day = option("Date", "When the games of an undated file were played.", rare=True)
    day_first: Switch = date_order(rare=True)
    use_ratings: Switch = option(
        "Newcomers' ratings",
        "Open newcomers at the file's ratings. Default: yes, except from online sites.",
        flag="--use-ratings/--ignore-ratings",
        choices={True: "Use the file's ratings", False: "Ignore them"},
        rare=True,
    )
    guests: Flag = option(
        "New players are guests", "New players are rated, but not listed.", rare=True
    )
    members_only: Flag = option(
        "Members only", "Leave out games with anybody who is not a member.", rare=True
    )
    speed: Text = option("Speed", "From an online site, only games such as blitz.", rare=True)

    def _answers(self) -> list[str]:
        again = [AGAIN] if self.allow_repeats and len(self.files) == 1 else []
        return [*super()._answers(), *again, *([NO_RATING] if self.use_ratings is False else [])]


class ImportPlayers(ReadsFiles):
    """Add players and their ratings from a roster or a FIDE list.

    A roster has columns such as name, rating, games and born. From a FIDE list only the ledger's
    own players are taken, unless others are chosen.
    """

    command, title, handler = "player import", "Import a roster", "rosters:import_players"
    examples = ["list.csv --as-of 2026-08-31", 'old-list.csv --columns "rating=Club grade"']

    file: AFile = argument("File")
    as_of: Day = option(
        "The list's date",
        "Its ratings are those after that day's games. Default: the file's, or before all games.",
    )
    groups: Texts = option(
        "Add to a group", "Put them all into this group.", flag="--group", metavar="NAME", rare=True
    )
    fide_ids: Texts = option(
        "FIDE ID", "Take this player from a FIDE list.", flag="--fide-id", metavar="ID", rare=True
    )
    federations: Texts = option(
        "Federation",
        "Take all of these from a FIDE list.",
        flag="--federation",
        metavar="CODE",
        rare=True,
    )
    speed: Choice = option(
        "Speed",
        "Which rating of a FIDE list. Default: by the pool's name, else standard.",
        choices=labelled("standard", "rapid", "blitz"),
        rare=True,
    )
