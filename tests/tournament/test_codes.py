from datetime import date

import pytest

from ledger.tournament.codes import Tiebreak, known_tiebreaks, parse_tiebreaks
from ledger.tournament.event import TiebreakEdition, edition_for
from tests.stories import refused


@pytest.mark.parametrize(
    ("spelling", "code", "settings"),
    [
        ("BH/C1", "BH", {"cut_low": 1}),
        ("bh-c2", "BH", {"cut_low": 2}),
        ("Bh-M1/p", "BH", {"cut_low": 1, "cut_high": 1, "forfeits_played": True}),
        ("KS-L-1", "KS", {"limit_half_points": -1}),
        ("KS/L+2", "KS", {"limit_half_points": 2}),
        ("KS/L40", "KS", {"limit_percent": 40}),
        ("RTNG/R/U1400", "RTNG", {"reverse": True, "unrated_as": 1400}),
        ("AOB/F/V2024", "AOB", {"fore": True, "edition": TiebreakEdition.OF_2024}),
        ("GE", "REP", {}),
    ],
)
def test_a_tiebreak_keeps_its_spelling(spelling, code, settings):
    assert parse_tiebreaks(spelling) == (Tiebreak(spelling, code, **settings),)


def test_points_may_head_a_loosely_written_list():
    assert list(map(str, parse_tiebreaks("PTS, de;BH  DE,"))) == ["de", "BH", "DE"]


@pytest.mark.parametrize(
    ("text", "code", "values"),
    [
        ("BH,XYZ", "ties.unknown_code", {"item": "XYZ"}),
        ("WIN/C1", "ties.bad_modifier", {"item": "WIN/C1", "modifier": "C1"}),
        ("SB/M1", "ties.bad_modifier", {"modifier": "M1"}),
        ("BH/C0", "ties.bad_modifier", {"modifier": "C0"}),
        ("BH/", "ties.bad_modifier", {"modifier": ""}),
        ("BH/V2019", "ties.bad_modifier", {"modifier": "V2019"}),
        ("BH/C1/M1", "ties.modifiers_clash", {"one": "C1", "other": "M1"}),
        ("EDE", "ties.for_teams", {"item": "EDE"}),
        ("BH:MP", "ties.bad_modifier", {"modifier": ":MP"}),
        ("DE,PTS", "ties.points_not_first", {}),
        ("AAA,BBB", "ties.unknown_code", {"item": "AAA"}),
        ("AAA,BBB", "ties.unknown_code", {"item": "BBB"}),
    ],
)
def test_faults_are_refused_by_name(text, code, values):
    with refused(code, **values):
        parse_tiebreaks(text)


def test_a_file_may_list_team_tiebreaks():
    tiebreaks, (note,) = known_tiebreaks("EDET/P,SB,BH:MP/C1/P,MPvGP")
    assert list(map(str, tiebreaks)) == ["SB"]
    assert note.values["items"] == ["EDET/P", "BH:MP/C1/P", "MPvGP"]


def test_a_list_for_teams_may_name_scores():
    found, (note,) = known_tiebreaks("PTS:GP,bh:mp-c1,SSSC/K4,ARO,BC:GP,SSSC/K0", teams=True)
    assert found == (
        Tiebreak("PTS:GP", "GPTS"),
        Tiebreak("bh:mp-c1", "BH", cut_low=1, score="MP"),
        Tiebreak("SSSC/K4", "SSSC", divisor=4),
    )
    assert note.values["items"] == ["ARO", "BC:GP", "SSSC/K0"]


def test_the_edition_changes_on_1_march_2026():
    starts = [date(2026, 2, 28), date(2026, 3, 1), None]
    assert [edition_for(start) for start in starts] == [2024, 2026, 2026]
