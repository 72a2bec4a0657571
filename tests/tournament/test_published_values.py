import csv
from fractions import Fraction
from pathlib import Path

import pytest

from ledger.core.outcome import Outcome, System
from ledger.formats.records import ReadOptions
from ledger.formats.trf.reader import read_trf
from ledger.tournament.codes import parse_tiebreaks
from ledger.tournament.event import Entrant, Event, Pairing, TiebreakEdition
from ledger.tournament.ranking import rank_event
from tests.tournament import held
from tests.tournament.events import figures, from_chart, ranks, values

ANSWERS = Path(__file__).parents[3] / "shared" / "samples" / "answers"
TABLES = [
    ("SWISS", "SWISS_2024", [TiebreakEdition.OF_2024]),
    ("SWISS", "SWISS_2026", [TiebreakEdition.OF_2026]),
    ("SWISS", "SWISS_BOTH", TiebreakEdition),
    ("ROUND_ROBIN", "ROUND_ROBIN_BOTH", TiebreakEdition),
]


@pytest.mark.parametrize(
    ("chart", "edition", "code", "expected"),
    [
        pytest.param(getattr(held, chart), edition, code, column, id=f"{chart} {edition} {code}")
        for chart, table, editions in TABLES
        for edition in editions
        for code, column in figures(getattr(held, table)).items()
    ],
)
def test_helds_exercises(chart, edition, code, expected):
    assert values(from_chart(chart), code, edition=edition) == expected


@pytest.mark.parametrize(
    ("edition", "middle"), [(TiebreakEdition.OF_2024, [11, 8]), (TiebreakEdition.OF_2026, [8, 11])]
)
def test_the_editions_order_helds_swiss_differently(edition, middle):
    order = [row.player for row in rank_event(from_chart(held.SWISS), edition=edition).rows]
    assert order == [2, 3, 4, 1, 16, 6, *middle, 5, 15, 12, 14, 7, 13, 9, 10]


def test_direct_encounter_in_helds_round_robin():
    assert ranks(from_chart(held.ROUND_ROBIN), "DE") == {1: 1, 2: 2, 3: 2, 6: 4, 5: 5, 4: 6}


def swiss_around_one_player(rounds: list) -> Event:
    """Player 0 has these outcomes, against opponents who end with these scores."""
    entrants, pairings = [], []
    for number, (outcome, score) in enumerate(rounds, 1):
        pairings.append(Pairing(0, None if score is None else number, outcome, round=str(number)))
        if score is not None:
            # Losses to nobody fill the other rounds, and a bonus makes up the score.
            entrants.append(Entrant(number, bonus=Fraction(score) - Fraction(outcome.black, 2)))
            pairings += [
                Pairing(number, None, Outcome.UNRATED_BLACK_WINS, round=str(other))
                for other in range(1, len(rounds) + 1)
                if other != number
            ]
    return Event(entrants, pairings, system=System.SWISS)


@pytest.mark.parametrize(
    ("edition", "buchholz"), [(TiebreakEdition.OF_2024, 57), (TiebreakEdition.OF_2026, 55)]
)
def test_the_example_in_the_arbiters_manual(edition, buchholz):
    won, drawn, lost = Outcome.WHITE_WINS, Outcome.DRAWN, Outcome.BLACK_WINS
    outcomes = [won, won, lost, Outcome.ZERO_BYE, won, drawn, won, drawn, won, won]
    scores = [5, 5, 6.5, None, 4.5, 6, 5, 6.5, 5.5, 6]
    event = swiss_around_one_player(list(zip(outcomes, scores, strict=True)))
    found = [values(event, code, edition=edition)[0] for code in ("BH", "BH/C1", "SB")]
    assert found == [buchholz, 50, 37.25]


def test_sonneborn_berger_cuts_the_unplayed_round_that_contributes_least():
    outcomes = [Outcome.PAIRING_BYE, *[Outcome.WHITE_WINS] * 3, Outcome.DRAWN]
    outcomes += [Outcome.BLACK_BY_FORFEIT, Outcome.HALF_BYE]
    event = swiss_around_one_player(list(zip(outcomes, [None, 3.5, 3, 4, 2, 4, None], strict=True)))
    assert values(event, "SB")[0] == 16.75
    assert values(event, "SB/C1")[0] == 15.75


@pytest.mark.parametrize("name", ["club_cup_rules2024", "club_open_rules2026"])
def test_values_that_a_club_published(name):
    if not ANSWERS.is_dir():
        pytest.skip("the sample files are not here")
    with (ANSWERS / f"{name}.csv").open() as file:
        published = {int(line.pop("start_no")): line for line in csv.DictReader(file)}
    codes = list(published[1])[1:]

    table = rank_event(read_event(ANSWERS / f"{name}.trf"), parse_tiebreaks(",".join(codes)))

    assert len(table.rows) == len(published)
    for row in table.rows:
        # The club prints one decimal, rounded half up.
        tenths = [int(10 * value + Fraction(1, 2)) for value in (row.points, *row.values)]
        assert tenths == [10 * Fraction(text) for text in published[row.start_no].values()]


def read_event(path: Path) -> Event:
    games = read_trf(path.name, path.read_text(), ReadOptions()).games
    record = games.event[0]
    number = {entrant.person: entrant.start_no for entrant in record.entrants}
    white, black = map(number.get, games.white), map(number.get, games.black)
    return Event(
        [Entrant(each.start_no, each.start_no, each.rating) for each in record.entrants],
        list(map(Pairing, white, black, games.outcome, games.coloured, games.round)),
        start=record.start,
    )
