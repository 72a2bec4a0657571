"""What an import says besides its summary."""

from tests.stories import said, sheet


def test_a_roster_whose_ratings_were_not_found_says_so(ledger):
    old = sheet("Ada Lind,1712", "Ben Okoro,1480", header="Member,Our figure")
    assert "--columns rating=NAME" in said(ledger.import_players(old))
    assert not ledger.import_players(old, columns="rating=Our figure").notes


def test_a_growing_file_is_remarked_on_only_where_it_is_new(ledger):
    rows = ["2025-01-05,Ada,Guest,1-0", "2025-01-05,Ben,Cy,1-0", "Total,,,"]
    assert len(ledger.import_games(sheet(*rows, name="may/club.csv")).notes) == 2
    rows.append("2025-01-12,Ada,Cy,1-0")
    assert ledger.import_games(sheet(*rows, name="june/club.csv")).notes == []
    rows.append("2025-01-19,Ben,Guest,1-0")
    (note,) = ledger.import_games(sheet(*rows, name="club.csv")).notes
    assert "club.csv:6" in note

    again = ledger.import_games(sheet(*rows, name="club.csv"))
    assert again.entry is None
    assert ["passed over" in note for note in again.notes] == [True]


def test_a_note_is_not_used_up_by_a_preview_or_by_another_file(ledger):
    week = sheet("2025-01-05,Ada,Guest,1-0")
    ledger.init()
    assert ledger.import_games(week, dry_run=True).notes == ledger.import_games(week).notes != []
    assert ledger.import_games(sheet("2025-01-12,Ben,Guest,1-0")).notes
