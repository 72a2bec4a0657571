"""The pages' JavaScript is the one second copy of the arithmetic."""

import os
import random
from datetime import date
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ledger.rating.settings import as_toml, rules_from
from ledger.reports.calc import calc
from ledger.web.pages.calculators import settings
from ledger.web.render import STATIC
from tests.stories import sheet

RULE_SETS = int(os.environ.get("LEDGER_CALCULATOR_RULES", 60))
CLUBS = int(os.environ.get("LEDGER_CALCULATOR_CLUBS", 4))
RESULTS = {"win": 1, "draw": 0.5, "loss": 0}
STEPS = [
    {"k": 40, "games_under": 5},
    {"k": 36, "age_up_to": 18},
    {"k": 12.5, "peak_from": 2200},
    {"k": 32, "rating_from": 1400, "rating_under": 1900, "slides_to": 16},
    {"k": 24, "rating_under": 1450},
]
FORECAST = """([rules, games]) => games.map(([own, other, k, score, colour]) => forecast(
    rules, stranger(rules, own, k), stranger(rules, other),
    Array.isArray(score) ? shareOfPoints(...score) : score, colour))"""


def seeded_rules(chance, **fixed):
    choices = {
        "k": [20, 33.33, [*chance.sample(STEPS, 3), {"k": 18}]],
        "expected": ["curve", "classic-table", "fide-table"],
        "cap": [False, 200, 400],
        "white_advantage": [0, 32.5, -20],
        "floor": [False, 1000, 1450],
        "rounding": ["half-away", "half-up", "toward-zero"],
    }
    base = fixed.get("base") or chance.choice(["elo", "classic", "fide"])
    if base != "fide":
        choices |= {"update": ["game", "period"], "round_to": [0.01, 0.1, 1]}
        choices["score"] = ["result", "share"]
    chosen = {
        key: chance.choice(values) for key, values in choices.items() if chance.random() < 0.7
    }
    if chosen.get("update") == "period":
        chosen["round_each"] = chance.choice(["game", "period"])
    return rules_from(chosen | fixed | {"base": base})


def test_the_arithmetic_agrees_with_calc_on_seeded_rules(phone):
    phone.add_script_tag(path=STATIC / "arithmetic.js")
    for seed in range(RULE_SETS):
        chance = random.Random(seed)
        rules, games, expected = seeded_rules(chance), [], []
        for _ in range(12):
            centre = chance.choice([1450, 1450, 1900, 2650])
            own, other = (
                (centre + chance.randint(-spread, spread)) * 100 + chance.choice([0, 0, 37, 50])
                for spread in (chance.choice([10, 400]), 900)
            )
            k, colour = chance.choice([None, None, 1000, 2750]), chance.choice([0, 1, -1])
            points = [chance.randint(0, 11), chance.randint(1, 11)]
            result = chance.choice([*RESULTS, "points"] if rules.score == "share" else [*RESULTS])
            result = "draw" if result == "points" and sum(points) < 2 else result
            games.append([own, other, k, RESULTS.get(result, points), colour])
            text = result if result in RESULTS else "{}-{}".format(*points)
            side = [None, "white", "black"][colour]
            row = calc(rules, own / 100, other / 100, text, k=k and k / 100, colour=side)[0]
            chances = pytest.approx(row["expected"], abs=1e-6)
            expected.append(
                {"expected": chances, "delta": round(row["delta"] * 100), "rating": row["rating"]}
            )
        assert phone.evaluate(FORECAST, [settings(rules, date.today()), games]) == expected, seed


def answer(page, prefix=""):
    """By result, the change and the new rating."""
    figures = page.evaluate(
        "Object.fromEntries([...document.querySelectorAll('output')].map(o => [o.id, o.value]))"
    )
    return {name: (figures[prefix + name], figures[f"{prefix}{name}-rating"]) for name in RESULTS}


def test_the_calculator_gives_the_new_rating_and_refuses_a_wild_k(phone, ledger, built):
    Path("club.toml").write_text('update = "period"\nfloor = 1450\nscore = "share"')
    ledger.init(rules="club.toml")
    phone.goto(f"{built()}/rules.html")
    assert answer(phone)["win"] == ("+12.80", "1513")
    phone.fill("#scored", "3")
    phone.fill("#conceded", "1")
    expect(phone.locator("#share")).to_have_text("+7.80")  # 20 x (0.75 - 0.3599)
    phone.fill("#own", "1423")
    phone.fill("#other", "1261")
    assert answer(phone)["loss"] == ("-14.35", "1423")  # 20 x 0.7176, and held by the floor
    phone.fill("#k", "5000")
    expect(phone.locator("#fault")).to_contain_text("from 0.01 to 400")
    expect(phone.locator("#answer")).to_be_hidden()


@pytest.mark.parametrize("seed", range(CLUBS))
def test_tonights_game_is_as_predicted(phone, ledger, served, seed):
    chance = random.Random(seed)
    by_period = {"base": "elo", "update": "period", "round_each": "period", "round_to": 1}
    kinds = [
        {"base": "fide"},
        by_period,
        {"base": "elo", "update": "game", "round_each": "game"},
        {},
    ]
    Path("club.toml").write_text(as_toml(seeded_rules(chance, **kinds[seed % 4])))
    ledger.init(rules="club.toml")
    names = ["Ada", "Ben", "Cyril", "Dora"]
    people = [f"{n},{chance.randint(1440, 1800)},{chance.choice([5, 29, 60])}" for n in names]
    ledger.import_players(sheet(*people, header="name,rating,games"))
    ledger.edit_player("Ada", born=2013, yes=True)
    # Enough games in the month for FIDE's limit on K times games to bite.
    days = ["2026-01-20", *(f"2026-02-{day:02}" for day in range(1, 13))]
    games = [
        f"{day},Ada,{name},{chance.choice(['1-0', '0-1', '1/2-1/2'])}"
        for day in days
        for name in chance.sample(names[1:], 2)
    ]
    ledger.import_games(sheet(*games), yes=True)
    ledger.adjust("Ben", 7, date="2026-01-25", yes=True)
    if chance.random() < 0.4:  # either of these opens the period afresh
        listed = sheet("Ada,1611", "Dora,1655", header="name,rating")
        ledger.import_players(listed, as_of="2026-02-06", yes=True)
    if chance.random() < 0.4 and "fide" not in ledger.rules_toml():
        Path("later.toml").write_text(as_toml(seeded_rules(chance, **by_period)))
        ledger.set_rules("later.toml", start="2026-02-08", yes=True)
    ids = {row["player"]: row["player_id"] for row in ledger.players()}
    phone.goto(f"{served}/tonight.html?own={ids['Ada']}")
    offered = phone.locator("#other option").evaluate_all("all => all.map(each => each.value)")
    for other in (name for name in names[1:] if str(ids[name]) in offered):
        phone.select_option("#other", str(ids[other]))
        rows = ledger.predict("Ada", other).rows
        for prefix, own in (("", rows[::2]), ("their-", rows[1::2])):
            shown = [(float(delta), rating) for delta, rating in answer(phone, prefix).values()]
            assert shown == [(row["delta"], str(row["rating"] or "unrated")) for row in own]
    assert len(offered) > 2
