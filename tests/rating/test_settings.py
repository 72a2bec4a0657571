"""The rules file: what it can say, and what is refused."""

import tomllib
from pathlib import Path

import pytest

from ledger.core.messages import Message
from ledger.rating.settings import rules_from
from tests.end_to_end.paperwork import saved
from tests.stories import refused

EVERY_KEY = """
base = "elo"
start = 1200
expected = "fide-table"
cap = 350
white_advantage = 35
floor = 1000
update = "period"
round_to = 0.1
round_each = "game"
rounding = "toward-zero"
provisional_under = 10
score = "share"
k = [
    { k = 48, games_under = 10, age_up_to = 12 },
    { k = 32, rating_from = 1600, rating_under = 2000, slides_to = 16 },
    { k = 12, peak_from = 2200, peak_under = 2600 },
    { k = 24 },
]
"""


@pytest.mark.parametrize(
    ("text", "code", "values"),
    [
        ("kfactor = 32", "unknown_key", {"key": "kfactor"}),
        ('base = "glicko"', "bad_choice", {"key": "base"}),
        ("k = 0", "bad_number", {"key": "k", "value": "0"}),
        ('k = "32"', "bad_number", {"value": '"32"'}),
        ("k = nan", "bad_number", {"value": "NaN"}),
        ("k = true", "bad_number", {"value": "true"}),
        ("k = []", "step_count", {}),
        ("k = [40, 20]", "step_without_k", {}),
        ("k = [{ k = 40, games = 30 }, { k = 20 }]", "unknown_step_key", {"key": "games"}),
        ("k = [{ k = 40, games_under = 30 }]", "last_step", {}),
        ("k = [{ k = 40, slides_to = 20 }, { k = 20 }]", "slide_without_range", {}),
        ("k = [{ k = 9, rating_from = 9, rating_under = 8 }, { k = 8 }]", "empty_range", {}),
        ("start = -1", "bad_number", {"key": "start"}),
        ("start = false", "start_needed", {}),
        ("cap = 400.5", "bad_whole_number", {"key": "cap", "value": "400.5"}),
        ("floor = 1600", "floor_above_start", {"floor": 1600, "start": 1500}),
        ("round_to = 5", "bad_choice", {"key": "round_to"}),
        ("rounding = 2026-01-01", "bad_choice", {"key": "rounding"}),
        ('round_each = "period"', "needs_period_update", {}),
        ('base = "fide"\nupdate = "game"', "fixed_by_fide", {"key": "update"}),
        ("[rules]\nk = 32", "unknown_key", {"key": "rules"}),
    ],
)
def test_nonsense_is_refused_by_name(text, code, values):
    with refused(f"rules.{code}", **values):
        rules_from(tomllib.loads(text))


@pytest.mark.parametrize("text", ["kfactor = 32", "k: 32"])
def test_a_refusal_names_the_file(run, text):
    refusal = run("calc", 1500, 1500, "win", "--rules", saved("club.toml", text), exit_code=1)
    assert refusal.stderr.startswith("club.toml")


@pytest.mark.parametrize(
    ("text", "arguments", "delta"),
    [
        ("k = 32", "1500 1600 win", 20.48),  # 32 x 0.640065
        ('expected = "fide-table"', "1500 1700 win", 15.2),
        ('expected = "classic-table"', "1500 1700 win", 16.8),
        ("cap = 400", "1500 2500 win", 18.18),  # 20 x 10/11
        ("white_advantage = 100", "1500 1600 win --colour white", 10),
        ("white_advantage = 100", "1600 1500 win --colour black", 10),
        ("white_advantage = 100", "1500 1500 win", 10),
        ("floor = 1495", "1500 1500 loss", -5),
        ("floor = 1495", "1400 1400 loss", 0),
        ("round_to = 0.1", "1500 1600 win", 12.8),
        ("k = 25\nround_to = 1", "1500 1500 loss", -13),
        ('k = 25\nround_to = 1\nrounding = "half-up"', "1500 1500 loss", -12),
        ('round_to = 1\nrounding = "toward-zero"', "1500 1600 win", 12),
        ("k = [{ k = 50, games_under = 5 }, { k = 10 }]", "1500 1500 win --games 4", 25),
        ("k = [{ k = 50, games_under = 5 }, { k = 10 }]", "1500 1500 win --games 5", 5),
        ("k = [{ k = 16, rating_from = 2100 }, { k = 32 }]", "2100 2100 win", 8),
    ],
)
def test_each_setting(run, text, arguments, delta):
    (row,) = run.rows("calc", *arguments.split(), "--rules", saved("club.toml", text))
    assert row["delta"] == delta


def test_rules_are_kept_in_the_ledger_and_printed_as_they_were_given(run):
    run("init", "--rules", saved("club.toml", EVERY_KEY))
    Path("club.toml").unlink()
    assert run("rules", "show", "--format", "toml").stdout == EVERY_KEY.lstrip()
    words = run("rules", "show").stdout
    assert Message("rules.start", start=1200) in words
    assert EVERY_KEY.strip() in words
