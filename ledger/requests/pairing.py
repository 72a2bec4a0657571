"""Pairing a round, changing it by hand, and taking its results."""

from ledger.requests.base import Request
from ledger.requests.fields import (
    AChoice,
    AnEvent,
    APlayer,
    AText,
    AWhole,
    Choice,
    Day,
    Flag,
    Players,
    Switch,
    Text,
    Whole,
    argument,
    labelled,
    option,
)
from ledger.requests.games import SYSTEMS, colours_option


class PairEvent(Request):
    """Pair the next round, or every round of a round robin. A new event is made.

    Name everybody who is here. With no players, the event's entrants are paired. To add late
    entries to all the entrants of a Swiss, name only them.
    """

    command, title, handler = "event pair", "Pair a round", "pairing.rounds:pair_event"
    only_adds, uses_pool = True, True
    examples = [
        '"Club night" "Ada Lind" "Ben Okoro" "Cy Park"',
        '"Autumn Open" --absent "Ben Okoro" --bye "Cy Park"',
    ]

    event: AnEvent = argument("Event", "Its name, or its number as in #3.")
    players: Players = option("Who is here", is_argument=True, metavar="[PLAYER]...")
    system: Choice = option(
        "System",
        "Default: the event's. A new one is free, or a Swiss if it has a number of rounds.",
        choices=SYSTEMS,
    )
    rounds: Whole = option("Rounds", "The number of rounds planned.")
    absent: Players = option("Absent", "An entrant who misses this round.")
    byes: Players = option("Half-point bye", "Who has asked for a half-point bye.", flag="--bye")
    date: Day = option("Date", "When it is played. Default: today.")
    doubles: Switch = option(
        "Sides",
        "For a free night. Default: as in the latest games.",
        flag="--doubles/--singles",
        choices={True: "Doubles", False: "Singles"},
    )
    colours: Switch = colours_option()
    top_colour: AChoice = option(
        "Top seed's colour",
        "In the first round of a Swiss, as drawn by lot.",
        choices=labelled("white", "black"),
        default="white",
        rare=True,
    )
    new: Flag = option(
        "Add unknown names as new players", "Add a player whom the ledger does not know."
    )


class SwapPlayers(Request):
    """Let two players take each other's place in a round.

    Two opponents change colours. Somebody who is not in the round replaces the other.
    """

    command, title, handler = "event swap", "Swap two players", "pairing.boards:swap_players"
    only_adds = True
    examples = ['"Club night" "Ada Lind" "Ben Okoro"']

    event: AnEvent = argument("Event", "Its name, or its number as in #3.")
    one: APlayer = argument("Player", metavar="PLAYER")
    other: APlayer = argument("Other player", metavar="OTHER")
    round: Text = option("Round", "Default: the one being played.", metavar="R")


class RecordResult(Request):
    """Give a board its result, unless it has changed since it was seen."""

    command, handler = "game edit", "pairing.boards:record_result"

    game: AWhole = argument("Game's number")
    result: AText = argument("Result")
    seen: AText = argument("The board as it was seen")
    date: Day = option("Date")
