from datetime import date

import pytest

from ledger.core.errors import LedgerError
from ledger.tournament.codes import Tiebreak, known_tiebreaks, parse_tiebreaks
from ledger.tournament.event import Edition, edition_for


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
        ("AOB/F/V2024", "AOB", {"fore": True, "edition": Edition.OF_2024}),
        ("GE", "REP", {}),
    ],
)
def test_a_tiebreak_keeps_its_spelling(spelling, code, settings):
    assert parse_tiebreaks(spelling) == (Tiebreak(spelling, code, **settings),)


def test_points_may_head_a_loosely_written_list():
    assert list(map(str, parse_tiebreaks("PTS, de;BH  DE,"))) == ["de", "BH", "DE"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("BH,XYZ", '"XYZ": there is no such code'),
        ("WIN/C1", "WIN does not take /C1"),
        ("SB/M1", "SB does not take /M1"),
        ("BH/C0", "BH does not take /C0"),
        ("BH/", "BH does not take /;"),
        ("BH/V2019", "BH does not take /V2019"),
        ("BH/C1/M1", "/C1 and /M1 clash"),
        ("DE,PTS", "points always rank first"),
        ("AAA,BBB", '(?s)"AAA".*"BBB"'),
    ],
)
def test_faults_are_refused_by_name(text, message):
    with pytest.raises(LedgerError, match=message):
        parse_tiebreaks(text)


def test_a_file_may_list_team_tiebreaks():
    tiebreaks, (note,) = known_tiebreaks("EDET/P,SB,BH:MP/C1/P,MPvGP")
    assert list(map(str, tiebreaks)) == ["SB"]
    assert "EDET/P, BH:MP/C1/P, MPvGP" in note


def test_the_edition_changes_on_1_march_2026():
    starts = [date(2026, 2, 28), date(2026, 3, 1), None]
    assert [edition_for(start) for start in starts] == [2024, 2026, 2026]
