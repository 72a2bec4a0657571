"""Match cards that are typed in, and pools that have no colours."""

import pytest

from ledger import LedgerError
from tests.stories import values_of

MATCH = {"event": "League", "team1": "Riverside", "team2": "Hilltop", "date": "2026-10-06"}
FOUR = ["Ann", "Bob", "Cy", "Di"]


def table(ledger):
    rows = ledger.event_standings("League", teams=True)
    return [(row["team"], row["match_points"], row["board_points"]) for row in rows]


def seats(ledger):
    return [(row["team1"], row["team2"], row["board"]) for row in ledger.games()]


def test_a_typed_card_makes_a_match_and_its_default_is_not_rated(ledger):
    card = [("Ada", "Uri", "1-0"), ("Ben", "Vera", "1/2"), ("Default", "Walt", "0-1")]
    ledger.add_games([*card, ("BYE", "Xena", "bye")], new=True, **MATCH)
    assert table(ledger) == [("Hilltop", 2, 2.5), ("Riverside", 0, 1.5)]
    assert [row["board"] for row in ledger.games()] == [1, 2, 3, 4]
    assert not any(row["coloured"] for row in ledger.games())
    assert {row["player"] for row in ledger.standings()} == {"Ada", "Uri", "Ben", "Vera"}


def test_a_stored_game_is_given_its_teams_and_taken_out_again(ledger):
    ledger.add_game("Ada", "Uri", "1-0", new=True, board=1, **MATCH)
    ledger.add_game("Vera", "Ben", "0-1", new=True, event="League", date="2026-10-06")
    slip = ledger.edit_game(2, team1="Hiltop", team2="Riverside", board=2, yes=True)
    assert values_of("typing.new_teams", *slip.notes)[0]["teams"] == ["Hiltop"]
    assert not ledger.edit_game(2, team1="Hilltop", yes=True).notes
    assert table(ledger) == [("Riverside", 2, 2), ("Hilltop", 0, 0)]
    ledger.edit_game(2, team1="", team2="", yes=True)
    assert seats(ledger) == [("Riverside", "Hilltop", 1), (None, None, None)]


@pytest.mark.parametrize(
    "options, code",
    [
        ({"team2": None}, "typing.two_teams"),
        ({"team2": "riverside"}, "typing.two_teams"),
        ({"team1": None, "team2": None, "board": 1}, "typing.two_teams"),
        ({"event": None}, "typing.match_needs_event"),
        ({"board": -1}, "typing.bad_board"),
    ],
)
def test_half_a_match_is_refused(ledger, options, code):
    with pytest.raises(LedgerError) as refusal:
        ledger.add_game("Ada", "Uri", "1-0", new=True, **MATCH | options)
    assert refusal.value.message.code == code


def test_one_game_without_a_score_gives_a_first_night_no_colours(ledger):
    ledger.add_games([("Ann", "Bob", "3-1"), ("Cy", "Di", "1-0")], new=True, date="2026-10-06")
    ledger.pair_event("Night", FOUR, date="2026-10-13", yes=True)
    assert [row["coloured"] for row in ledger.games()] == [False] * 4


def test_scores_outvote_a_game_that_was_typed_with_colours(ledger):
    ledger.add_game("Ann", "Bob", "1-0", new=True, date="2026-10-05")
    ledger.add_games([("Ann", "Bob", "3-1"), ("Cy", "Di", "3-0")], new=True, date="2026-10-06")
    ledger.add_game("Ann", "Cy", "1-0", date="2026-10-07")
    assert [row["coloured"] for row in ledger.games()] == [True, False, False, False]


def test_a_first_round_without_colours_sets_the_habit(ledger):
    ledger.init()
    ledger.pair_event("Night", ["Ann", "Bob"], new=True, colours=False, date="2026-10-06", yes=True)
    ledger.pair_event("Night", ["Cy", "Di"], new=True, date="2026-10-06", yes=True)
    ledger.edit_game(1, result="1-0", yes=True)
    ledger.add_game("Ann", "Cy", "1-0", date="2026-10-07")
    assert [row["coloured"] for row in ledger.games()] == [False] * 3
