"""The figures are the shared case's, or are worked separately."""

from fractions import Fraction
from random import Random

import pytest

from ledger.core.outcome import Outcome, Scoring, Status, System
from ledger.tournament.codes import TEAM_MODIFIERS, parse_tiebreaks
from ledger.tournament.event import Pairing
from ledger.tournament.teams.crosstable import team_crosstable
from ledger.tournament.teams.details import Team, TeamDetails, UnplayedMatch
from ledger.tournament.teams.ranking import rank_teams
from tests.stories import refused
from tests.tournament.events import from_games
from tests.tournament.teams.leagues import THREE_CLUBS, card, league


def ranked(event, codes=None, **options):
    return rank_teams(event, codes and parse_tiebreaks(codes, teams=True), **options)


def lines(table):
    return [(r.rank, r.team, r.matches, r.match_points, r.board_points) for r in table.rows]


def notes(table):
    return [note.code for note in table.notes]


def test_a_league_of_three_clubs():
    table = ranked(THREE_CLUBS)
    assert lines(table) == [
        (1, "Birchby", 2, 3, 2.5),
        (2, "Cowlip", 2, 2, 2.5),
        (3, "Ashford Mill", 2, 1, 1),
    ]
    assert (table.format.system, table.notes) == (System.ROUND_ROBIN, [])
    assert list(map(str, table.tiebreaks)) == ["MPvGP", "EDE", "EMMSB"]
    assert [row.values[2] for row in table.rows] == [5, 2, 3]
    assert team_crosstable(table).lines[1].cells == ["½-1½", "*", "2-0"]


def test_board_points_may_rank_first():
    table = ranked(THREE_CLUBS, "GPTS,WIN")
    assert [(row.rank, row.board_points) for row in table.rows] == [(1, 2.5), (1, 2.5), (3, 1)]


def test_an_events_own_scoring_and_penalties():
    details = TeamDetails(
        [Team("BIRCHBY", match_bonus=Fraction(-2), board_bonus=Fraction(-1)), Team("Dunn")],
        scoring=Scoring(Fraction(3), Fraction(1)),
    )
    table = ranked(THREE_CLUBS, details=details)
    assert lines(table) == [
        (1, "Cowlip", 2, 3, 2.5),
        (2, "BIRCHBY", 2, 2, 1.5),
        (3, "Ashford Mill", 2, 1, 1),
        (4, "Dunn", 0, 0, 0),
    ]
    assert notes(table) == ["team_ties.bonuses"]


def test_an_unfinished_match_brings_nothing_yet():
    table = ranked(league(card("A-B", "1-3:1 2-4:=", 1), card("B-A", "3-1:1 4-2:*", 8)))
    assert lines(table) == [(1, "A", 1, 2, 1.5), (2, "B", 1, 0, 0.5)]
    assert notes(table) == ["team_ties.unfinished"]
    assert team_crosstable(table).lines[0].cells == ["*", "1½-½ ?"]


def test_a_swiss_wall_chart_and_its_earlier_rounds():
    event = league(
        card("A-B", "1-3:1 2-4:=", round="1"),
        card("A-C", "1-5:- 2-6:-", round="2"),
        card("B-C", "3-5:1 4-6:*", round="3"),
        system=System.SWISS,
    )
    details = TeamDetails(unplayed=[UnplayedMatch("C", None, Outcome.PAIRING_BYE, "1")])
    table = ranked(event, details=details)
    assert {line.row.team: line.cells for line in team_crosstable(table).lines} == {
        "C": ["-1", "2:2-0f", "3:?"],
        "A": ["3:1½-½", "1:0-2f", ""],
        "B": ["2:½-1½", "-0", "1:?"],
    }
    assert notes(table) == ["ties.unfinished", "team_ties.not_begun"]
    earlier = ranked(event, details=details, after_round=1)
    assert (lines(earlier)[0], len(earlier.matches)) == ((1, "A", 1, 2, 1.5), 2)


def test_sets_part_teams_that_are_level_on_rubbers():
    first, second = card("A-B", "1-3:1 2-4:0")
    table = ranked(league([first._replace(points=(3, 2)), second._replace(points=(0, 3))]))
    assert [(row.rank, row.team, row.points_for) for row in table.rows] == [
        (1, "B", 5),
        (2, "A", 3),
    ]


@pytest.mark.parametrize(
    ("code", "winner"),
    [("BC", "B"), ("TBR", "A"), ("BBE", "B"), ("EDEBT", "B"), ("EDET", "A"), ("EDEB", "B")],
)
def test_the_boards_decide_a_drawn_match(code, winner):
    # A has boards 1 and 5 and B has 2 and 3, so the board counts are 8 and 7.
    table = ranked(league(card("A-B", "1-11:1 2-12:0 3-13:0 4-14:= 5-15:1")), code)
    assert [(row.rank, row.team == winner) for row in table.rows] == [(1, True), (2, False)]


def test_board_count_does_not_reward_scoring_less():
    table = ranked(league(card("A-B", "1-3:1 2-4:1"), card("C-D", "5-7:1 6-8:=")), "BC")
    assert [row.rank for row in table.rows] == [1, 1, 3, 3]


def test_tiebreaks_on_boards_need_their_numbers():
    table = ranked(league([game._replace(board=None) for game in card("A-B", "1-2:1")]), "TBR,EDE")
    assert (len(table.tiebreaks), notes(table)) == (1, ["team_ties.left_out_boards"])


def test_games_outside_any_match_are_noted():
    event = league(card("A-B", "1-2:1"), card("A-a", "1-3:1"), from_games("1-2:1 3:Z").pairings)
    (note,) = ranked(event).notes
    assert (note.code, note.values) == ("team_ties.games_outside", {"count": 2})


def test_an_event_without_teams_is_refused():
    with refused("team_ties.no_teams"):
        ranked(from_games("1-2:1"))


@pytest.mark.parametrize("system", [None, *System])
@pytest.mark.parametrize("seed", range(8))
def test_no_board_point_is_lost_however_untidy_the_event(system, seed):
    random = Random(seed)
    labels = random.choice([[None], ["1", "2", "5.1"], [None, "2", "QF"]])
    games = [
        Pairing(
            1,
            2,
            random.choice([each for each in Outcome if each.status is not Status.PENDING]),
            round=random.choice(labels),
            teams=tuple(random.sample("ABCD", 2)),
            board=random.choice([1, 2, 4] if seed % 4 else [1, None]),
            points=random.choice([(), (2, 0.5)]),
        )
        for _ in range(random.randint(1, 30))
    ]
    table = ranked(league(games, system=system), ",".join(["DE", *TEAM_MODIFIERS]))
    for row in table.rows:
        halves = [game.outcome.white for game in games if game.teams[0] == row.team]
        halves += [game.outcome.black for game in games if game.teams[1] == row.team]
        assert 2 * row.board_points == sum(halves)
    assert len(team_crosstable(table).lines) == len(table.rows)
