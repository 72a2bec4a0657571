"""Expected figures here are worked by hand from the regulations."""

from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from ledger.core.outcome import Outcome, Scoring, System
from ledger.tournament.codes import MODIFIERS, parse_tiebreaks
from ledger.tournament.crosstable import crosstable
from ledger.tournament.event import Entrant, Event, Pairing, TiebreakEdition
from ledger.tournament.explanation import explain
from ledger.tournament.ranking import rank_event
from tests.stories import refused, values_of
from tests.tournament import held
from tests.tournament.events import from_chart, from_games, pairings, ranks, values

FOOTBALL = Scoring(win=Fraction(3), draw=Fraction(1), pairing_bye=Fraction(3))


def swiss(games: str, **details) -> Event:
    return from_games(games, system=System.SWISS, **details)


def points(table) -> dict:
    return {row.player: row.points for row in table.rows}


def test_a_row_keeps_forfeits_apart_from_games():
    row = next(row for row in rank_event(from_chart(held.SWISS)).rows if row.player == 11)
    assert (row.wins, row.draws, row.losses, row.forfeit_wins) == (1, 1, 2, 1)
    assert (row.points, row.games, row.performance) == (2.5, 4, 1776)


def test_default_lists():
    for chart, expected in [(held.SWISS, "BH/C1 BH SB DE"), (held.ROUND_ROBIN, "DE WIN SB KS")]:
        assert list(map(str, rank_event(from_chart(chart)).tiebreaks)) == expected.split()


@pytest.mark.parametrize(
    ("own", "adjusted"), [("11ZZZ", 3.5), ("11ZZ0", 2), ("11-ZZ", 3), ("111Z-", 3.5)]
)
def test_closing_byes_count_as_draws_for_opponents(own, adjusted):
    games = [f"1:Z@{n}" if r == "Z" else f"1-{n + 1}:{r}@{n}" for n, r in enumerate(own, 1)]
    assert values(swiss(" ".join(games) + " 8-9:=@5"), "BH")[2] == adjusted


def test_a_missing_round_is_a_zero_point_bye():
    event = from_chart(held.SWISS)
    games = [each for each in event.pairings if each.outcome is not Outcome.ZERO_BYE]
    assert rank_event(replace(event, pairings=games[::-1])).rows == rank_event(event).rows


def test_three_points_for_a_win():
    event = swiss("1-2:1@1 3:U@1 1-3:=@2 2:H@2", scoring=FOOTBALL)
    assert points(rank_event(event)) == {1: 4, 3: 4, 2: 1}
    assert values(event, "STD") == {1: 1.5, 3: 1.5, 2: 0.5}
    # Player 3: a dummy capped at two draws, times 3; then a draw with a player on 4.
    assert values(event, "SB")[3] == 2 * 3 + 4 * 1
    assert values(event, "SB/V2024")[3] == 4 * 3 + 4 * 1


def test_a_pairing_bye_worth_a_draw_is_no_win():
    event = swiss("1-2:1@1 3:U@1", scoring=Scoring(pairing_bye=Fraction(1, 2)))
    assert (values(event, "WIN")[3], values(event, "REP")[3]) == (0, 1)


def test_a_game_that_both_lose_is_level_in_standard_points():
    assert values(swiss("1-2:x@1"), "STD") == {1: 0.5, 2: 0.5}


def test_a_penalty_counts_in_points_and_for_opponents():
    event = Event([Entrant(1, bonus=Fraction(-1, 3))], pairings("1-2:1@1"), system=System.SWISS)
    assert points(rank_event(event))[1] == values(event, "BH")[2] == Fraction(2, 3)


def test_a_leader_out_of_reach_wins_the_direct_encounter():
    event = swiss("1-2:1@1 3:F@1 1-3:1@2 2:F@2 2:F@3 3:F@3 4-1:1@3")
    assert ranks(event, "DE") == {1: 1, 2: 2, 3: 2, 4: 4}


def test_direct_encounter_decides_nothing_while_a_missing_game_could():
    assert ranks(swiss("1-2:1@1 3:F@1 2-4:1@2"), "DE") == {1: 1, 2: 1, 3: 1, 4: 4}


def test_three_games_between_two_players_count_as_their_mean():
    assert ranks(from_games("1-2:1 2-1:0 1-2:0 2-3:1"), "DE") == {1: 1, 2: 2, 3: 3}


def test_an_undefined_value_comes_last_in_either_direction():
    event = Event([Entrant(1), Entrant(2, 1), Entrant(3, 2)], [])
    assert ranks(event, "TPN") == {2: 1, 3: 2, 1: 3}
    assert ranks(event, "TPN/R") == {3: 1, 2: 2, 1: 3}


def test_an_unrated_player_removes_rating_tiebreaks_unless_there_is_a_stand_in():
    event = from_chart("1 1600 2w1 3b=\n2 0 1b0 U\n3 1500 U 1w=")
    table = rank_event(event, parse_tiebreaks("ARO,WIN,tpr"))
    assert list(map(str, table.tiebreaks)) == ["WIN"]
    assert values_of("ties.left_out_unrated", *table.notes) == [
        {"names": ["ARO", "tpr"], "count": 1}
    ]
    assert table.rows[0].performance == 1500
    assert values(event, "ARO", unrated_as=1401)[1] == 1451
    assert values(event, "ARO/U1000", unrated_as=1401)[1] == 1250


def test_buchholz_is_forbidden_in_round_robins_from_2026():
    event = from_chart(held.ROUND_ROBIN)
    assert rank_event(event, parse_tiebreaks("BH")).notes[0].code == "ties.left_out_buchholz"
    assert values(event, "BH", edition=TiebreakEdition.OF_2024)[1] == 15 - 3.5


def test_the_free_round_of_a_round_robin_is_outside_the_tiebreaks():
    event = from_games("1-2:1@1 3:U@1 2-3:=@2 1:U@2 3-1:0@3 2:U@3")
    assert points(rank_event(event)) == {1: 3, 2: 1.5, 3: 1.5}
    assert values(event, "SB") == {1: 1, 2: 0.25, 3: 0.25}
    assert rank_event(event).notes[0].code == "ties.round_robin_byes"


def test_standings_after_a_round_follow_labels_and_not_dates():
    table = rank_event(swiss("1-2:1@1 1-3:1@2 2-4:=@2 3-4:1@1"), after_round=1)
    assert points(table) == {1: 1, 3: 1, 2: 0, 4: 0}
    assert (table.rounds, table.counted) == (1, [0, 3])
    with refused("ties.no_round", round=0):
        rank_event(swiss(""), after_round=0)


def test_a_round_that_is_only_paired_counts_for_fore_buchholz_alone():
    event = swiss("1-2:1@1 3:U@1 1-3:*@2 2:U@2")
    assert points(rank_event(event)) == {1: 1, 3: 1, 2: 0}
    assert values(event, "BH")[1] == 0
    assert values(event, "FB")[1] == 1 + 1.5
    assert values(replace(event, planned_rounds=3), "FB")[1] == 0


def test_a_postponed_game_counts_its_opponent_and_no_points():
    event = swiss("1-2:1@1 3-4:=@1 1-3:*@2 2-4:1@2")
    assert (values(event, "BH")[1], values(event, "SB")[1]) == (1.5, 1)
    assert values_of("ties.pending", *rank_event(event).notes) == [{"count": 1}]


def test_a_second_game_in_a_round_gives_nobody_else_a_bye():
    event = swiss("1-2:1@1 3-4:1@1 1-5:1@1")
    assert values(event, "BH") == {1: 0, 2: 2, 3: 0, 4: 1, 5: 2}
    assert values_of("ties.twice_in_round", *rank_event(event).notes) == [{"rounds": ["1"]}]


def test_progressive_scores_run_on_between_a_players_games():
    event = from_games("1-2:1 2-3:1 2-3:1 2-3:= 2-1:0", system=System.FREE)
    assert values(event, "PS")[1] == 1 + 1 + 1 + 1 + 2
    assert values(event, "PS/C2")[1] == 1 + 1 + 2


def test_a_prize_category_is_ranked_from_one():
    table = rank_event(from_chart(held.ROUND_ROBIN), parse_tiebreaks("DE"))
    assert [(row.rank, row.player) for row in table.among([4, 3, 2])] == [(1, 2), (1, 3), (3, 4)]


@pytest.mark.parametrize("system", [None, *System])
@pytest.mark.parametrize("seed", range(15))
def test_no_point_is_lost_however_untidy_the_event(system, seed):
    random = Random(seed)
    labels = random.choice([[None], ["1", "2", "5.1"], [None, "2", "QF", "Week 3"]])
    games = [Pairing(1, 2, Outcome.DRAWN, round=labels[-1]), Pairing(1, 2, Outcome.DRAWN)]
    for _ in range(random.randint(0, 25)):
        outcome = random.choice(list(Outcome))
        white, black = random.sample([1, 2, 3, 4, 5, 6, None], 2)
        if outcome.status == "bye":
            white, black = white or black, None
        games.append(Pairing(white, black, outcome, random.random() < 0.8, random.choice(labels)))
    games += [Pairing(1, 2, Outcome.DRAWN, round=label) for label in labels]
    every_tiebreak = parse_tiebreaks(",".join(MODIFIERS) + ",BH/M2,SB/C2,ARO/M2,AOB/F")

    table = rank_event(Event([Entrant(9)], games, system=system), every_tiebreak, unrated_as=1400)

    counted = [games[at] for at in table.counted]
    assert all(game.outcome.status in ("bye", "pending") for game in games if game not in counted)
    for row in table.rows:
        halves = [game.outcome.white for game in counted if game.white == row.player]
        halves += [game.outcome.black for game in counted if game.black == row.player]
        assert 2 * row.points == sum(halves)
        assert tuple(each.value for each in explain(table, row.player).workings) == row.values
    assert len(crosstable(table).lines) == len(table.rows)
