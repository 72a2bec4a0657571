"""Clubs to pair, and their rounds read back."""

from ledger.actions.running import Context
from ledger.core.outcome import Outcome
from ledger.journal.amendments import amend
from ledger.requests.games import EditGame
from tests.stories import sheet

DAY = "2026-03-05"


def enrol(ledger, ratings):
    """Players P1, P2 and so on, whose numbers are also their IDs."""
    names = [f"P{number}" for number in range(1, len(ratings) + 1)]
    rows = (f"{name},{rating},50" for name, rating in zip(names, ratings, strict=True))
    ledger.import_players(sheet(*rows, header="name,rating,games"), yes=True)
    return names


def boards(ledger, event, round):
    """As "P1-P2", "P1 + P2-P3 + P4" or "P5 bye"."""
    return [
        f"{game['white']}-{game['black']}" if game["black"] else f"{game['white']} {game['result']}"
        for game in ledger.games(event=event)
        if game["round"] == str(round)
    ]


def finish(ledger, result=lambda: "1-0"):
    """Give every unplayed game a result, in one entry, as that is quick."""
    pending = [game["game_id"] for game in ledger.games() if game["status"] == "pending"]
    results = {game: {"outcome": Outcome(result())} for game in pending}
    context = Context(ledger.database, None, None, lambda *_: None)
    context.perform(EditGame(0, yes=True), lambda change: amend(change, results))
