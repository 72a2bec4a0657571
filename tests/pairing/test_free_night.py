from collections import Counter
from datetime import date, timedelta
from random import Random

import pytest

from ledger.pairing.free import doubles_round, free_round
from ledger.pairing.recent import PastBoard, recent_past
from tests.pairing.nights import DAY, boards, enrol, finish
from tests.stories import refused, sheet


def season(pair, ratings, nights, rounds):
    """Each night's boards."""
    past, first = [], date(2026, 1, 1)
    for day in (first + timedelta(weeks=week) for week in range(nights)):
        for _ in range(rounds):
            past += [PastBoard(board, day) for board in pair(ratings, recent_past(past, day))]
        yield [each.board for each in past if each.day == day]


@pytest.mark.parametrize("count", [7, 12, 25])
def test_over_a_season_nobody_meets_twice_in_a_night_and_colours_and_byes_even_out(count):
    random = Random(count)
    ratings = {player: random.randint(1100, 2100) for player in range(count)}
    whites, byes = Counter(), Counter(dict.fromkeys(ratings, 0))
    for night in season(free_round, ratings, nights=10, rounds=3):
        games = [board.players for board in night if board.black]
        assert len(set(map(frozenset, games))) == len(games) == 3 * (count // 2)
        whites.update(white for white, _ in games)
        whites.subtract(black for _, black in games)
        byes.update(board.white[0] for board in night if not board.black)
        assert max(map(abs, whites.values())) <= 2
        assert max(byes.values()) - min(byes.values()) <= 1


def test_in_doubles_partners_change_and_all_sit_out_in_turn():
    ratings = {player: 1300 + 50 * player for player in range(10)}
    (night,) = season(doubles_round, ratings, nights=1, rounds=5)
    sides = [frozenset(side) for board in night if board.black for side in board]
    assert len(set(sides)) == len(sides) == 20
    assert sorted(board.white[0] for board in night if not board.black) == list(ratings)


def test_close_ratings_meet_unless_they_just_have(ledger):
    names = enrol(ledger, [2000, 1500, 1990, 1510])
    ledger.pair_event("Night", names, date=DAY)
    assert boards(ledger, "Night", 1) == ["P3-P1", "P2-P4"]
    finish(ledger, lambda: "1/2-1/2")
    ledger.pair_event("Next week", names, date="2026-03-12")
    assert boards(ledger, "Next week", 1) == ["P1-P2", "P4-P3"]


def test_whoever_has_finished_can_be_paired_again(ledger):
    ledger.pair_event("Night", enrol(ledger, range(2000, 1400, -100)), date=DAY)
    ledger.edit_game(1, result="1-0", yes=True)
    ledger.add_game("P4", "P3", "0-1", date=DAY)
    with refused("pairing.unplayed", count=1):
        ledger.pair_event("Night", date=DAY)
    ledger.pair_event("Night", [1, 2, 3, 4], date=DAY)
    assert len(boards(ledger, "Night", 2)) == 2


def test_a_club_that_plays_doubles_gets_even_sides(ledger):
    names = enrol(ledger, [1800, 1600, 1400, 1200])
    ledger.add_game("P1 + P2", "P3 + P4", "10-6", date="2026-03-01")
    ledger.pair_event("Night", names, date=DAY)
    (game,) = ledger.games(event="Night")
    assert sorted(game["sides"]) == [["P1", "P4"], ["P2", "P3"]]
    ledger.swap_players("Night", "P4", "P3")
    ledger.edit_game(game["game_id"], result="10-8", yes=True)
    assert sorted(ledger.games(event="Night")[0]["sides"]) == [["P1", "P3"], ["P2", "P4"]]
    assert [row["games"] for row in ledger.standings(all=True)] == [52] * 4
    assert ledger.verify() == []


def test_a_preview_and_an_undo_leave_nothing(ledger, run):
    names = enrol(ledger, [1800, 1700, 1600])
    arguments = "event", "pair", "Night", *names, "Newcomer", "--date", DAY
    assert "--new" in run(*arguments, exit_code=1).stderr
    preview = run(*arguments, "--new", "--dry-run").stdout
    assert "Board 1: P2 v P1" in preview and not ledger.events()
    assert run(*arguments, "--new").stdout.splitlines()[1:] == preview.splitlines()[1:5]
    run("undo", "--yes")
    assert (len(ledger.events()), len(ledger.games()), len(ledger.players())) == (0, 0, 3)
    assert ledger.verify() == []


def test_an_event_is_paired_in_its_own_pool(ledger):
    names = enrol(ledger, [1800, 1700])
    ledger.add_pool("blitz")
    blitz = ledger.in_pool("blitz")
    blitz.pair_event("Night", names, date=DAY)
    finish(blitz)
    ledger.pair_event("Night", date=DAY)
    assert (len(blitz.games()), len(ledger.games())) == (2, 0)


def test_a_sheet_of_the_nights_results_fills_the_boards(ledger):
    ledger.pair_event("Night", enrol(ledger, [1800, 1700]), date=DAY)
    ledger.import_games(sheet(f"{DAY},P2,P1,0-1"))
    assert [(game["event"], game["result"]) for game in ledger.games()] == [("Night", "0-1")]


@pytest.mark.parametrize(
    ("code", "event", "options"),
    [
        ("pairing.who_is_here", "Night", {}),
        ("events.needs_name", " ", {"players": [1, 2]}),
        ("pairing.too_few", "Night", {"players": [1, 2], "absent": [2]}),
        ("pairing.named_twice", "Night", {"players": ["P1", 1]}),
        ("pairing.absent_with_bye", "Night", {"players": [1, 2, 3], "absent": [1], "byes": [1]}),
        ("pairing.too_few_for_doubles", "Night", {"players": [1, 2, 3], "doubles": True}),
        ("pairing.only_singles", "Night", {"players": [1, 2], "doubles": True, "rounds": 3}),
        ("pairing.most_players", "Night", {"players": range(501)}),
        ("events.most_rounds", "Night", {"players": [1, 2], "rounds": -1}),
    ],
)
def test_a_refusal_leaves_no_event(ledger, code, event, options):
    enrol(ledger, [1800, 1700, 1600])
    with refused(code):
        ledger.pair_event(event, **options)
    assert not ledger.events()
