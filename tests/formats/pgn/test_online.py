"""Exports from lichess and chess.com."""

import pytest

from tests.stories import games, ratings, refused, said, sheet, told

LICHESS = {"Event": "Harbour Arena", "Site": "https://lichess.org/a1b2c3d4"}
CHESS_COM = {"Event": "Live Chess", "Site": "Chess.com"}
USUAL = {"Date": "2026.03.14", "White": "ada", "Black": "ben", "Result": "1-0"}
RATED = {"WhiteElo": 2450, "BlackElo": 2100}
FROM_THE_START = {"ada": 1520, "ben": 1480}  # K 40, between equals


def game(site, moves="1. e4 e5", **tags):
    tags = site | USUAL | RATED | tags
    lines = "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items())
    return f"{lines}\n{moves} {tags['Result']}\n\n"


def export(*texts):
    return "export.pgn", "".join(texts).encode()


SWISS = (
    "swiss.trf",
    "\n".join(
        [
            "012 Harbour Swiss",
            "022 https://lichess.org/swiss/a1b2c3d4",
            "042 Mar 14, 2026",
            f"001    1      {'ada':34}2450{'1.0':>32}{'2 w 1':>15}",
            f"001    2      {'ben':34}2100{'0.0':>32}{'1 b 0':>15}\n",
        ]
    ).encode(),
)


@pytest.mark.parametrize(
    "file",
    [
        export(game(LICHESS, WhiteFideId=99000001)),
        export(game(CHESS_COM, BlackFideId=99000002)),
        export(game(LICHESS, StudyName="Our games")),
        SWISS,
    ],
    ids=["lichess", "chess.com", "study", "swiss"],
)
def test_a_sites_ratings_open_nobody_unless_asked_to(ledger, file):
    assert "--use-ratings" in said(ledger.import_games(file))
    assert ratings(ledger) == FROM_THE_START
    ledger.undo(yes=True)
    ledger.import_games(file, use_ratings=True)
    assert ledger.history("ada")[0]["rating_before"] == 2450


@pytest.mark.parametrize(
    ("text", "result"),
    [
        (game(LICHESS, "1. e4 { [%clk 0:03:00] e5 was due }", Termination="Abandoned"), "+/-"),
        (game(LICHESS, "", Termination="Abandoned", Result="0-1"), "-/+"),
        (game(CHESS_COM, "1. e4", Termination="ada won - game abandoned"), "+/-"),
        (game(CHESS_COM, "1. e4 e5", Termination="ada won - game abandoned"), "1-0"),
        (game(LICHESS, Termination="Time forfeit"), "1-0"),
        (game({"Site": "Harbour Hall"}, "", Termination="abandoned"), "1-0"),
    ],
)
def test_an_online_game_abandoned_before_both_have_moved_is_a_forfeit(ledger, text, result):
    ledger.import_games(export(text))
    assert games(ledger) == [f"2026-03-14,ada,ben,{result}"]


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        (game(LICHESS, Event="Casual Blitz game", Black="lichess AI level 3"), 1),
        (game(CHESS_COM, Event="Play vs Bot", White="Robo"), 1),
        (game(LICHESS, "", Termination="Abandoned", Result="*", Black="cy"), 0),
    ],
)
def test_aborted_games_and_those_against_the_computer_are_left_out(ledger, text, notes):
    receipt = ledger.import_games(export(text, game(LICHESS)))
    assert len(told(receipt, "pgn.against_computer")) == notes
    assert (len(ledger.players()), ratings(ledger)) == (2, FROM_THE_START)


def test_end_times_order_the_day(ledger):
    ledger.import_games(
        export(
            game(CHESS_COM, Black="di", EndTime="0:05:00 PDT", EndDate="2026.03.15"),
            game(CHESS_COM, Black="cy", EndTime="12:00:00 GMT+0000"),
            game(CHESS_COM, Black="ben", EndTime="9:00:00 PDT", EndDate="2026.03.14"),
        )
    )
    assert [row["opponent"] for row in ledger.history("ada")] == ["ben", "cy", "di"]


MIXED = export(
    game(LICHESS, Black="a", TimeControl="120+1"),  # 160 seconds for 40 moves
    game(LICHESS, Black="b", TimeControl="120+2"),  # 200
    game(LICHESS, Black="c", TimeControl="480+0"),
    game(CHESS_COM, Black="d", TimeControl="480"),
    game(CHESS_COM, Black="e", TimeControl="1800"),
    game(LICHESS, Black="f", TimeControl="1800+0"),
    game(CHESS_COM, Black="g", TimeControl="1/86400"),
    game(LICHESS, Black="h", TimeControl="-"),
    game(LICHESS, Black="i", Event="Rated Blitz game"),
    game({"Site": "Harbour Hall"}, Black="j", TimeControl="600"),
    game({"Site": "Harbour Hall"}, Black="k", TimeControl="40/5400+30:1800+30"),
    game(LICHESS, Black="l"),
)


@pytest.mark.parametrize(
    ("speed", "opponents"),
    [("bullet", "a"), ("Blitz", "bdij"), ("rapid", "ce"), ("classical", "fk"), ("daily", "gh")],
)
def test_one_speed_is_chosen_by_each_sites_own_limits(ledger, speed, opponents):
    (left_out,) = told(ledger.import_games(MIXED, speed=speed), "pgn.no_speed_left_out")
    assert left_out["count"] == 1
    assert "".join(row["black"] for row in ledger.games()) == opponents


@pytest.mark.parametrize(
    ("file", "speed", "code"),
    [
        (MIXED, "fast", "pgn.unknown_speed"),
        (MIXED, "ultrabullet", "pgn.none_of_speed"),
        (export(game(LICHESS)), "blitz", "pgn.no_speeds"),
        (sheet("2026-03-14,Ada,Ben,1-0"), "blitz", "pgn.no_speeds"),
        (SWISS, "blitz", "pgn.no_speeds"),
    ],
    ids=["unknown", "absent", "no clocks", "table", "trf"],
)
def test_a_speed_that_cannot_be_chosen(ledger, file, speed, code):
    with refused(code):
        ledger.import_games(file, speed=speed)
