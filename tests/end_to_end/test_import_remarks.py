"""What an import says besides its summary."""

from tests.stories import said, sheet


def test_a_roster_whose_ratings_were_not_found_says_so(ledger):
    old = sheet("Ada Lind,1712", "Ben Okoro,1480", header="Member,Our figure")
    assert "--columns rating=NAME" in said(ledger.import_players(old))
    assert not ledger.import_players(old, columns="rating=Our figure").notes
