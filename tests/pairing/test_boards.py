import pytest

from tests.pairing.nights import DAY, boards, enrol, finish
from tests.stories import refused, told


def test_each_result_is_worth_what_the_formula_gives(ledger, run):
    ledger.pair_event("Night", enrol(ledger, [1800, 1600]), date=DAY)
    # K is 20, and 200 points more give an expected score of 0.7597.
    rows = run.rows("event", "round", "Night")
    assert [[r[key] for key in ("colour", "rating", "win", "draw", "loss")] for r in rows] == [
        ["white", 1600, 15.19, 5.19, -4.81],
        ["black", 1800, 4.81, -5.19, -15.19],
    ]
    finish(ledger)
    assert [(r["win"], r["change"]) for r in ledger.event_round("Night")] == [
        (None, 15.19),
        (None, -15.19),
    ]


@pytest.mark.parametrize(("rules", "doubles"), [("elo", False), ("elo", True), ("fide", False)])
def test_the_stakes_are_those_of_a_prediction(ledger, rules, doubles):
    ledger.init(rules=rules)
    names = enrol(ledger, [2010, 1930, 1800, 1777, 1650, 1600, 1540, 1500, 1480])
    ledger.pair_event("Night", names, date=DAY, doubles=doubles)
    finish(ledger)
    ledger.pair_event("Night", date=DAY)
    rows = {row["player"]: row for row in ledger.event_round("Night") if row["board"]}
    assert len(rows) == 8
    for game in (each for each in ledger.games() if each["status"] == "pending"):
        for line in ledger.predict(game["white"], game["black"], date=DAY):
            row = rows[line["player"]]
            keys = ["win", "draw", "loss"][:: 1 if row["side"] == 1 else -1]
            assert row[keys[["1-0", "1/2-1/2", "0-1"].index(line["result"])]] == line["delta"]


def test_swapping_changes_boards_colours_the_bye_or_who_plays(ledger):
    enrol(ledger, range(2000, 1400, -100))
    ledger.pair_event("Night", [1, 2, 3, 4, 5], date=DAY)
    assert boards(ledger, "Night", 1) == ["P2-P1", "P4-P3", "P5 bye"]
    for one, other in ((1, 3), (1, 4), (5, 2), (6, 2)):
        ledger.swap_players("Night", one, other)
    assert boards(ledger, "Night", 1) == ["P5-P3", "P1-P4", "P6 bye"]
    ledger.undo(yes=True)
    assert boards(ledger, "Night", 1)[-1] == "P2 bye"
    finish(ledger)
    with refused("pairing.has_result", board=1):
        ledger.swap_players("Night", 5, 2)


def test_a_swap_that_makes_a_rematch_says_so(ledger):
    ledger.pair_event("Cup", enrol(ledger, [1500] * 4), system="round-robin", date=DAY)
    assert not told(ledger.swap_players("Cup", 1, 4), "pairing.rematch")
    assert told(ledger.swap_players("Cup", 1, 2), "pairing.rematch")


def test_a_void_game_leaves_the_other_boards_their_numbers(ledger):
    ledger.pair_event("Night", enrol(ledger, [1500] * 4), date=DAY)
    ledger.void_game(1, yes=True)
    assert [row["board"] for row in ledger.event_round("Night", round=1)] == [2, 2]
    with refused("pairing.no_such_round"):
        ledger.event_round("Night", round=2)


def test_a_pair_does_not_become_a_player(ledger):
    enrol(ledger, [1500] * 4)
    with refused("pairing.no_fixed_pairs"):
        ledger.pair_event("Night", ["P1 + P2", "P3 + P4"], new=True, date=DAY)
