from datetime import date

import pytest

from ledger.core.outcome import Outcome
from ledger.rating.model import Game
from ledger.rating.order import order_games, round_keys
from tests.stories import ratings, sheet


def order(ledger):
    """As listed and as rated, which must be the same."""
    listed = [row["black"] for row in ledger.games()]
    assert [row["opponent"] for row in ledger.history("Ada")] == listed
    return "".join(listed)


@pytest.mark.parametrize(
    "labels",
    [["2", "3.9", "3.10", "10"], ["5", "R16", "QF", "SF", "F"], ["R9", "R15", "R16", "R17"]],
)
def test_rounds_go_in_playing_order(labels):
    assert sorted(labels[1:] + labels[:1], key=round_keys(labels).get) == labels


def test_date_then_time_with_none_first_then_entry(ledger):
    rows = [
        "2025-01-06,,Ada,E,1-0",
        "2025-01-05,20:00,Ada,D,1-0",
        "2025-01-05,,Ada,A,1-0",
        "2025-01-05,09:00,Ada,C,1-0",
        "2025-01-05,,Ada,B,1-0",
    ]
    ledger.import_games(sheet(*rows, header="date,time,white,black,result"))
    assert order(ledger) == "ABCDE"


def test_a_game_with_no_time_goes_before_one_at_midnight(ledger):
    rows = "2025-01-05,00:00,Ada,B,1-0", "2025-01-05,,Ada,A,1-0", "2025-01-05,09:00,Ada,C,1-0"
    ledger.import_games(sheet(*rows, header="date,time,white,black,result"))
    assert order(ledger) == "ABC"


def test_one_days_rounds_are_rated_in_playing_order_not_as_text(ledger):
    rows = [f"2025-01-05,1-0,Cup,Ada,{row}" for row in ("D,F", "B,10", "C,SF", "A,9")]
    ledger.import_games(sheet(*rows, header="date,result,event,white,black,round"))
    assert order(ledger) == "ABCD"


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (["Upper Round 2", "Lower Round 1", "Upper Round 3"], "ABC"),
        (["2", "Play-off", "1"], "ABC"),
        (["Pool B", "Pool A", "Pool B"], "ABC"),
        (["Final", "Week 10", "Week 9"], "CBA"),
        (["3rd round", "R2", "1"], "CBA"),
    ],
)
def test_rounds_keep_the_files_order_unless_all_are_understood(ledger, labels, expected):
    rows = [f"2025-01-05,1-0,Cup,Ada,{name},{at}" for name, at in zip("ABC", labels, strict=True)]
    ledger.import_games(sheet(*rows, header="date,result,event,white,black,round"))
    assert order(ledger) == expected


def test_games_that_were_stored_in_the_order_of_their_labels_keep_it():
    games = [
        Game(
            number,
            date(2025, 1, 5 + number // 3),
            1,
            2,
            Outcome.DRAWN,
            round=label,
            by_round=number < 3,
        )
        for number, label in enumerate(["Pool B", "Pool A"] * 2, 1)
    ]
    assert [game.id for game in order_games(games)] == [2, 1, 3, 4]


def test_an_events_rounds_go_together_where_its_first_game_stands(ledger):
    rows = ["A,Ladder,", "C,Cup,2", "D,League,1", "E,Ladder,", "B,Cup,1", "F,Cup,"]
    header = "date,result,white,black,event,round"
    ledger.import_games(sheet(*(f"2025-01-05,1-0,Ada,{row}" for row in rows), header=header))
    assert order(ledger) == "ABCDEF"
    ledger.edit_game(1, result="0-1", yes=True)
    assert order(ledger) == "ABCDEF"


def test_a_late_game_is_rated_at_its_date_and_the_rest_follow(ledger):
    ledger.add_game("Ada", "B", "1-0", date="2025-03-05", new=True)
    ledger.add_game("Ada", "A", "1-0", date="1953.??.??", new=True)
    assert order(ledger) == "AB"
    assert str(ledger.games()[0]["date"]) == "1953-01-01"
    # 1520 beats 1500: 40 x (1 - 0.528751)
    assert ratings(ledger) == {"Ada": 1538.85, "B": 1481.15, "A": 1480}
