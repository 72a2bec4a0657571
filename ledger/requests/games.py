"""Typing, correcting and voiding games, and editing events."""

from typing import Any

from ledger.requests.base import MayRepeat, NamesPeople, Request
from ledger.requests.fields import (
    AnEvent,
    AWhole,
    Choice,
    Day,
    Event,
    Flag,
    Player,
    Results,
    Switch,
    Text,
    Whole,
    Wholes,
    argument,
    labelled,
    option,
)

SYSTEMS = labelled("swiss", "round-robin", "free")


def colours_option() -> Any:
    return option(
        "Colours",
        "Default: as in the latest games.",
        flag="--colours/--no-colours",
        choices={True: "White and Black", False: "None, as in table tennis"},
    )


class TypedGames(NamesPeople, MayRepeat, kw_only=True):
    command, handler, creates_ledger, uses_pool = "game add", "games:add_games", True, True

    date: Day = option("Date", "When it was played. Default: today.")
    event: Text = option("Event", "The event that it belongs to.", metavar="NAME")
    round: Text = option("Round", "Its round.", metavar="R")
    team1: Text = option("Team 1", "The first side's team.", metavar="NAME")
    team2: Text = option("Team 2", "The second side's team.", metavar="NAME")
    colours: Switch = colours_option()
    new: Flag = option(
        "Add unknown names as new players", "Add a player whom the ledger does not know."
    )


class AddGame(TypedGames):
    """Add one game. A side may be "Ann + Bob".

    RESULT is 1-0, 0-1, 1/2, +/-, -/+, * for not yet played, or a score: 3-1, "11-9 7-11 11-4".
    """

    examples = [
        '"Ada Lind" "Ben Okoro" 1-0 --date 2026-10-15',
        '"Ann + Bob" "Cy + Di" 10-6',
        '--places "Wen > Una = Vik > Xia"',
    ]

    white: Player = option("White", is_argument=True, metavar="[WHITE]")
    black: Player = option("Black", is_argument=True, metavar="[BLACK]")
    result: Text = option("Result", is_argument=True)
    time: Text = option("Time", "Such as 19:30. It orders the games of a day.", metavar="TIME")
    board: Whole = option("Board", "Its board in a team match.")
    places: Text = option(
        "Places", "The order of finishing, of any number of sides.", metavar="ORDER"
    )


class AddGames(TypedGames):
    """Type a few letters of each name. For a bye, write BYE as the second."""

    title = "Enter results"

    games: Results = argument("Games")
    boards: Wholes = option("", "Each game's, in a team match. Default: from 1.", in_form=False)
    scores: Flag = option("Scores", "Read 1-1 and 0-0 as scores, even in a pool that has none yet.")


class EditGame(Request):
    """Correct a game. Every later rating is worked out again."""

    command, title, handler = "game edit", "Correct a game", "games:edit_game"
    examples = ['41 --result 0-1 --reason "Scoresheet checked"']

    game: AWhole = argument("Game's number", metavar="ID")
    result: Text = option(
        "Result", "1-0, 0-1, 1/2, +/-, -/+ or a score. It brings a void game back.", metavar="R"
    )
    date: Day = option("Date", "The right date.")
    time: Text = option("Time", "The right time; empty for none.", metavar="TIME", rare=True)
    white: Player = option("White", "Who really had White.")
    black: Player = option("Black", "Who really had Black, or BYE.")
    places: Text = option(
        "Places", "Of several sides: Wen > Una = Vik.", metavar="ORDER", rare=True
    )
    round: Text = option("Round", "The right round; empty for none.", metavar="R")
    event: Event = option("Event", "The right event; empty for none.")
    team1: Text = option("Team 1", "The first side's team.", metavar="NAME", rare=True)
    team2: Text = option("Team 2", "The second side's team.", metavar="NAME", rare=True)
    board: Whole = option("Board", "Its board in a team match.", rare=True)


class VoidGames(Request):
    """Stop a game from counting. It stays on record."""

    command, title, handler = "game void", "Void a game", "games:void_games"
    examples = ['41 --reason "Entered twice"']

    games: Wholes = argument("Game's number", metavar="ID...")


class EditEvent(Request):
    """Store an event's name, dates, system, scoring or tie-breaks."""

    command, title, handler = "event edit", "Edit event", "events:edit_event"
    examples = ['"Autumn Open" --tiebreaks DE,SB --scoring 3,1,0']

    event: AnEvent = argument("Event", "Its name, or its number as in #3.")
    name: Text = option("Name", "Its new name.")
    start: Day = option("First day", "Its first day.")
    end: Day = option("Last day", "Its last day.")
    system: Choice = option("System", "Default: the file's, or inferred.", choices=SYSTEMS)
    tiebreaks: Text = option("Tie-breaks", "In order, such as BH/C1,BH,SB.", metavar="CODES")
    on_list: Text = option(
        "Rating list",
        "The period whose list it uses; empty for none.",
        flag="--list",
        metavar="PERIOD",
        rare=True,
    )
    rounds: Whole = option("Rounds", "The number of rounds planned.", rare=True)
    edition: Whole = option(
        "Edition",
        "Of FIDE's tie-break rules: 2024 or 2026. Default: by start date.",
        metavar="YEAR",
        rare=True,
    )
    scoring: Text = option(
        "Scoring", "The points for a win, a draw and a loss: 3,1,0.", metavar="POINTS", rare=True
    )
    bye: Text = option(
        "Points for a bye", "The points for a pairing bye.", metavar="POINTS", rare=True
    )
    match_scoring: Text = option(
        "Match points",
        "A team's for a win, a draw and a loss. Default: 2,1,0.",
        metavar="POINTS",
        rare=True,
    )
    team_tiebreaks: Text = option(
        "Team tie-breaks", "In order, such as MPvGP,EDE.", metavar="CODES", rare=True
    )
    rating_limit: Whole = option(
        "Rating limit", "The highest rating allowed; 0 for none.", metavar="R", rare=True
    )


class MergeEvents(Request):
    """Join two events that are one. The duplicate's games go to the event that is kept."""

    command, title, handler = "event merge", "Merge events", "events:merge_events"
    examples = ['"Club Champ" "Club Championship"']

    duplicate: AnEvent = argument("Duplicate", "Its name, or its number as in #3.")
    kept: AnEvent = argument("Event to keep")
