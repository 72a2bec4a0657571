import pytest

from tests.stories import sheet


@pytest.mark.parametrize(
    ("column", "openings"), [("WhiteElo", [1800, 1500]), ("black rating", [1500, 1800])]
)
def test_a_rating_column_for_one_side_only_is_used(ledger, column, openings):
    ledger.import_games(
        sheet("2026-01-05,Ada,Ben,1-0,1800", header=f"date,white,black,result,{column}")
    )
    assert [ledger.history(name)[0]["rating_before"] for name in ("Ada", "Ben")] == openings


def test_a_bye_is_not_one_of_an_events_games(ledger):
    receipt = ledger.import_games(
        sheet("2026-01-05,Ada,Ben,1-0", "2026-01-05,Cy,BYE,1-0"), event="Cup"
    )
    assert "Events: Cup (#1, 1 game)." in receipt.details
    assert ledger.events()[0]["games"] == 1
