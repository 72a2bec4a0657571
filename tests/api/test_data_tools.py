"""The Python interface beside numpy and pandas, and output for programs."""

import inspect
import json
from collections import namedtuple
from contextlib import suppress
from datetime import date, time
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from ledger import Ledger, LedgerError, calc
from ledger.output import table
from ledger.output.formats import as_file
from ledger.reports import games as game_reports
from tests.stories import games, ratings, refused, sheet

ROWS = ["2026-01-05,Ada,Ben,1-0", "2026-01-12,Ben,Cy,1/2-1/2", "2026-02-02,Cy,Ada,0-1"]
KEYS = "date", "white", "black", "result"
RECORDS = [dict(zip(KEYS, row.split(","), strict=True)) for row in ROWS]


@pytest.fixture
def club(ledger):
    ledger.import_games(sheet(*ROWS))
    return ledger


def dated_frame():
    return pd.DataFrame(RECORDS).assign(date=lambda frame: pd.to_datetime(frame["date"]))


@pytest.mark.parametrize(
    "rows",
    [
        lambda: RECORDS,
        lambda: (namedtuple("Game", KEYS)(**record) for record in RECORDS),
        lambda: pd.DataFrame(RECORDS),
        lambda: dated_frame().set_index("date"),
        lambda: dated_frame().assign(result=[1, 0.5, 0], round=[np.nan] * 3),
        lambda: dated_frame().assign(round=pd.NA).to_dict("records"),
    ],
)
def test_rows_and_frames_import_like_a_sheet(ledger, rows):
    ledger.import_games(rows())
    assert games(ledger) == ROWS
    assert ledger.import_games(rows()).counts["added"] == 0


def test_a_roster_from_a_frame_with_gaps(ledger):
    ledger.import_players(pd.DataFrame({"name": ["Ada", "Ben"], "rating": [1880, None]}))
    assert [(row["player"], row["exact"]) for row in ledger.players()] == [
        ("Ada", 1880),
        ("Ben", 1500),
    ]


def test_one_ledgers_games_go_into_another(club):
    other = Ledger("other.db")
    other.import_games(club.games())
    assert ratings(other) == ratings(club)


def test_values_from_a_frame_are_taken(club):
    frame = pd.DataFrame(club.standings())
    assert club.history(frame.player_id.iloc[0]).rows == club.history("Ada").rows
    assert club.history(np.float64(1), end=np.datetime64("2026-01-31"))[-1]["delta"] == 20
    assert len(club.standings(limit=np.int64(2), all=np.True_, as_of=pd.NaT)) == 2
    assert calc(np.int64(1500), np.float32(1600), np.str_("win"))[0]["delta"] == 12.8
    club.add_game("Ada", np.int64(2), 0.5, date=pd.Timestamp("2026-03-02 19:30"), round=np.int64(3))
    club.add_games(np.array([["Ben", "Cy", "0-1"]]), date=date(2026, 3, 9))
    assert games(club)[-2:] == ["2026-03-02,Ada,Ben,1/2-1/2", "2026-03-09,Ben,Cy,0-1"]


@pytest.mark.parametrize("odd", [object(), [[1]], float("inf"), b"x", {"a": []}, 10**30, -1.5])
def test_nothing_but_a_refusal_comes_of_an_odd_value(club, odd):
    """Every parameter of every method in turn. A number may be taken for text."""
    usual = {"player": "Ada", "white": "Ada", "black": "Ben", "period": "2026-01", "game": 1}
    expecting = suppress if odd in (10**30, -1.5) else pytest.raises
    several = club.import_games, club.void_game, club.accept_proposals, club.reject_proposals
    for name, method in inspect.getmembers(club, inspect.ismethod):
        if name[0] == "_" or name in ("run", "words", "in_pool", "acting_as") or method in several:
            continue
        parameters = inspect.signature(method).parameters
        named = {n: each for n, each in parameters.items() if "VAR" not in each.kind.name}
        given = {n: usual.get(n, "1") for n, each in named.items() if each.default is each.empty}
        given |= {"dry_run": True} if "dry_run" in named else {}
        for parameter in named:
            with expecting(LedgerError):
                method(**given | {parameter: odd})
    for method in (*several, club.series):
        with pytest.raises(LedgerError):
            method(odd)


def test_a_count_below_zero_is_refused(club):
    with refused("core.cannot_take", name="limit"):
        club.standings(limit=-1)


def test_every_snapshot_is_a_row(club, run):
    keys = "period", "player", "exact", "games", "period_games"
    assert [
        [row[key] for key in keys] for row in run.rows("period", "table", "--to", "2026-01")
    ] == [
        ["2026-01", "Ada", 1520, 1, 1],
        ["2026-01", "Ben", 1481.15, 2, 2],
        ["2026-01", "Cy", 1498.85, 1, 1],
    ]
    assert [row["player"] for row in club.period_table(start="2026-02")] == ["Ada", "Cy"]


def test_the_site_is_written(club):
    assert club.site(Path("public")).summary.code == "site.written"
    assert "Ada" in Path("public/index.html").read_text(encoding="utf-8")


def test_a_receipt_as_json(club, run):
    edit = "game", "edit", 3, "--result", "1-0", "--format", "json"
    preview = json.loads(run(*edit, exit_code=1).stdout)
    done = json.loads(run("--lang", "es", *edit, "--yes").stdout)
    assert (preview["preview"], preview["entry"], done["preview"], done["entry"]) == (
        True,
        None,
        False,
        2,
    )
    assert done["summary"].startswith("Changed game 3") and done["moves"] == preview["moves"]
    assert {move["player"]: move["change"] for move in done["moves"]} == {"Ada": -40, "Cy": 40}


def test_a_time_orders_the_games_of_a_day(club, run):
    club.add_game("Ada", "Ben", "0-1", date="2026-03-02", time=time(20, 15))
    run("game", "add", "Ben", "Cy", "1-0", "--date", "2026-03-02", "--time", "7:30 pm", "--yes")
    assert [(row["game_id"], row["time"]) for row in club.games()][-2:] == [
        (5, "19:30:00"),
        (4, "20:15:00"),
    ]
    club.edit_game(5, time="21:00", yes=True)
    assert [row["game_id"] for row in club.games()][-2:] == [4, 5]


@pytest.mark.parametrize("format", ["csv", "json"])
def test_a_long_list_is_written_in_parts_with_the_same_result(club, monkeypatch, format):
    club.add_game("Ada", "Ben", "*", date="2026-03-02")
    whole = club.games()
    expected = as_file(whole, format)
    monkeypatch.setattr(game_reports, "BATCH_ROWS", 1)
    monkeypatch.setattr(table, "_ROWS_IN_PART", 3)
    packed = club.games()
    assert not isinstance(packed.rows, list)
    assert (list(packed), packed[-1], packed.rows[1:3]) == (whole.rows, whole[3], whole.rows[1:3])
    assert as_file(packed, format) == expected
