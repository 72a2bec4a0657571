"""Team events written as captains' cards."""

from datetime import date

from ledger.tournament.event import Event, Pairing
from tests.tournament.events import pairings


def card(teams: str, games: str, day: int | None = None, round: str | None = None) -> list[Pairing]:
    """`card("A-B", "1-3:1 2-4:=")`: the boards from the top, with the home player first."""
    played_on = day and date(2026, 10, day)
    shared = {"coloured": False, "round": round, "day": played_on, "teams": tuple(teams.split("-"))}
    return [game._replace(board=n, **shared) for n, game in enumerate(pairings(games), 1)]


def league(*cards: list[Pairing], **details) -> Event:
    return Event([], [game for games in cards for game in games], **details)


# The shared case league_cards.csv.
THREE_CLUBS = league(
    card("Birchby-Cowlip", "1-3:1 2-4:=", 6),
    card("Cowlip-Ashford Mill", "3-5:1 4-?:+", 13),
    card("Ashford Mill-Birchby", "5-1:1 6-2:0", 20),
)
