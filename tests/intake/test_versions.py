"""A source's next version: what is added, corrected and withdrawn."""

import pytest

from ledger import NeedsConsent
from ledger.core.errors import BadRows, MissingDates
from tests.intake.nights import LATER, NEXT_NIGHT, NIGHT, RATINGS, ROUNDS, UNDATED, WEEKS, edited
from tests.stories import asked, games, rated, ratings, sheet, topic


def test_a_file_again_under_any_name_in_any_order_adds_nothing(club):
    for rows in (WEEKS, WEEKS[::-1], WEEKS[2:4]):
        receipt = club.import_games(sheet(*rows, name="results (1).csv"))
        assert (receipt.entry, receipt.counts["skipped"]) == (None, len(rows))
    assert games(club) == WEEKS


def test_a_grown_file_adds_its_new_rows_and_the_old_copy_then_changes_nothing(club):
    assert club.import_games(sheet(*WEEKS, *LATER, name="february.csv")).counts["added"] == 3
    assert club.import_games(sheet(*WEEKS)).entry is None
    assert games(club) == WEEKS + LATER
    assert [(row["source"], row["games"]) for row in club.sources()] == [("results.csv", 8)]


def test_a_name_that_is_used_again_for_other_days_is_a_new_source(club):
    club.import_games(sheet(*LATER))
    assert games(club) == WEEKS + LATER
    assert [row["source"] for row in club.sources()] == ["results.csv", "results.csv (2)"]


@pytest.mark.parametrize(
    ("at", "row"),
    [
        (0, "2025-01-05,Ada,Ben,0-1"),
        (2, "2025-01-11,Ben,Cy,1/2-1/2"),
        (2, "2025-01-12,Ben,Eli,1/2-1/2"),
        (0, "2025-01-05,Ben,Ada,0-1"),
        (4, "2025-01-20,Ada,Cy,0-1"),
        (0, "2025-01-05,Ada,Ben,+/-"),
        (1, "2025-01-06,Cy,Dee,1-0"),
        (4, "2025-01-19,Ada,Cy,*"),
    ],
)
def test_an_edited_row_corrects_its_game_with_consent(club, at, row):
    with pytest.raises(NeedsConsent):
        club.import_games(sheet(*edited(at, row)))
    assert club.import_games(sheet(*edited(at, row)), yes=True).counts["corrected"] == 1
    assert games(club) == edited(at, row)
    assert [row["game_id"] for row in club.games()] == [1, 2, 3, 4, 5]


def test_a_result_that_is_changed_back_follows_the_sheet(club):
    club.import_games(sheet(*edited(0, "2025-01-05,Ada,Ben,0-1"), LATER[0]), yes=True)
    club.import_games(sheet(*WEEKS, *LATER), yes=True)
    assert games(club) == WEEKS + LATER


@pytest.mark.parametrize(("answer", "result"), [("skip", "0-1"), ("revert", "1-0")])
def test_an_old_copy_that_would_reverse_an_edit_is_asked_about(club, answer, result):
    club.import_games(sheet(*edited(0, "2025-01-05,Ada,Ben,0-1")), yes=True)
    assert topic(asked(club.import_games, sheet(*WEEKS))) == "old"
    club.import_games(sheet(*WEEKS), answers=[answer], yes=True)
    assert club.games()[0]["result"] == result


def test_a_deleted_row_is_withdrawn_with_consent_and_can_come_back(club):
    with pytest.raises(NeedsConsent):
        club.import_games(sheet(*WEEKS[1:]))
    assert club.import_games(sheet(*WEEKS[1:]), yes=True).counts["withdrawn"] == 1
    assert rated(club) == WEEKS[1:]
    club.import_games(sheet(*WEEKS, LATER[0]))
    assert games(club) == rated(club) == [*WEEKS, LATER[0]]


def test_rows_marked_void_are_withdrawn_even_if_they_are_the_whole_first_day(club):
    rows = [f"{row},{'void' if at < 2 else ''}" for at, row in enumerate(WEEKS)]
    club.import_games(sheet(*rows, header="date,white,black,result,status"), yes=True)
    assert rated(club) == WEEKS[2:]


def test_a_sheet_of_the_last_weeks_keeps_what_has_scrolled_off(club):
    for rows in (WEEKS[2:] + LATER, LATER + NIGHT, NIGHT + NEXT_NIGHT):
        club.import_games(sheet(*rows))
    everything = WEEKS + LATER + NIGHT + NEXT_NIGHT
    assert rated(club) == everything
    club.import_games(sheet(*everything[:-1], name="whole.csv"), yes=True)
    assert (rated(club), len(club.sources())) == (everything[:-1], 1)


@pytest.mark.parametrize(("answer", "left"), [("withdraw", 7), ("stay", 11)])
def test_many_missing_rows_are_asked_about(ledger, answer, left):
    rows = WEEKS + NIGHT + NEXT_NIGHT
    ledger.import_games(sheet(*rows))
    filtered = sheet(*(row for row in rows if "Cy" not in row or row == rows[1]))
    assert len(asked(ledger.import_games, filtered).rows) == 4
    ledger.import_games(filtered, answers=[answer], yes=True)
    assert len(rated(ledger)) == left


def test_a_row_that_has_become_unreadable_is_not_taken_for_deleted(club):
    spoilt = sheet(*edited(2, "2025-01-12,Ben,Cy,2-7x"), LATER[0])
    assert topic(asked(club.import_games, spoilt, skip_bad_rows=True)) == "missing"
    club.import_games(spoilt, skip_bad_rows=True, answers=["stay"])
    club.import_games(sheet(*WEEKS, *LATER))
    assert rated(club) == WEEKS + LATER


def test_every_bad_row_is_reported_and_nothing_is_written(club):
    bad = ["2025-02-02,Ada,Ben,2-7x", "2025-02-30,Ada,Ben,1-0", "2025-02-02,Ada,ADA,1-0"]
    with pytest.raises(BadRows) as refusal:
        club.import_games(sheet(*LATER, *bad))
    assert [each.place for each in refusal.value.problems] == [
        f"results.csv:{n}" for n in (5, 6, 7)
    ]
    assert (games(club), len(club.log())) == (WEEKS, 1)


def test_a_named_source_follows_its_sheet_exactly(ledger):
    for rows in (WEEKS, WEEKS + LATER, WEEKS, LATER[2:], NIGHT, WEEKS[1:]):
        ledger.import_games(sheet(*rows, name="stdin"), source="club", yes=True)
        assert rated(ledger) == rows
    assert (ledger.source("Club")[0]["games"], ledger.verify()) == (4, [])


def test_a_new_name_takes_over_the_source_that_the_file_continues(club):
    club.import_games(sheet(*WEEKS), source="club")
    club.import_games(sheet(*WEEKS[1:]), source="club", yes=True)
    assert [(row["source"], row["games"]) for row in club.sources()] == [("club", 4)]


def test_weekly_files_joined_into_one_become_one_source(ledger):
    for rows in (NIGHT, NEXT_NIGHT, WEEKS + NIGHT + NEXT_NIGHT, WEEKS + NIGHT[1:] + NEXT_NIGHT):
        ledger.import_games(sheet(*rows), yes=True)
    assert (rated(ledger), len(ledger.sources())) == (WEEKS + NIGHT[1:] + NEXT_NIGHT, 1)


def test_what_was_done_in_the_ledger_stands(club):
    club.edit_game(1, result="0-1", yes=True)
    club.edit_game(2, date="2025-01-06", yes=True)
    club.void_game(3, yes=True)
    club.add_player("Cyrus Varga")
    club.merge("Cy", "Cyrus Varga", yes=True)
    before = games(club)
    assert club.import_games(sheet(*WEEKS)).entry is None
    club.import_games(sheet(*WEEKS, LATER[0]))
    assert games(club) == [*before, LATER[0]]


def test_a_sheet_that_catches_up_with_a_correction_can_change_it_again(club):
    club.edit_game(1, result="0-1", yes=True)
    assert not club.import_games(sheet(*edited(0, "2025-01-05,Ada,Ben,0-1"))).moves
    club.import_games(sheet(*WEEKS, LATER[0]), yes=True)
    assert games(club) == [*WEEKS, LATER[0]]


@pytest.mark.parametrize(
    ("answer", "game"),
    [
        ("file", "2025-01-04,Ada,Ben,1-0"),
        ("ledger", "2025-01-05,Ada,Ben,0-1"),
        ("both", "2025-01-04,Ada,Ben,0-1"),
    ],
)
def test_a_row_changed_on_both_sides_is_asked_about_once(club, answer, game):
    club.edit_game(1, result="0-1", yes=True)
    file = sheet(*edited(0, "2025-01-04,Ada,Ben,1-0"))
    assert topic(asked(club.import_games, file)) == "changed"
    club.import_games(file, answers=[answer], yes=True)
    assert (club.import_games(file).entry, games(club)) == (None, edited(0, game))


@pytest.mark.parametrize(("answer", "count"), [("file", 4), ("ledger", 5)])
def test_so_is_a_deleted_row_whose_game_was_corrected(club, answer, count):
    club.edit_game(3, result="0-1", yes=True)
    file = sheet(*WEEKS[:2], *WEEKS[3:])
    assert topic(asked(club.import_games, file)) == "deleted"
    club.import_games(file, answers=[answer], yes=True)
    assert len(rated(club)) == count


@pytest.mark.parametrize("fixture", ["2025-01-26,Ben,Dee,*", "2025-02-02,Ben,Dee,", ",Ben,Dee,*"])
def test_a_fixture_that_gains_a_result_is_the_same_game(ledger, fixture):
    ledger.import_games(sheet(*WEEKS, fixture))
    assert ledger.import_games(sheet(*WEEKS, LATER[0])).counts["completed"] == 1
    assert games(ledger) == [*WEEKS, LATER[0]]


def test_a_column_may_come_and_go(club):
    timed = sheet(*(f"{row},19:00" for row in WEEKS), header="date,white,black,result,time")
    club.import_games(timed)
    club.import_games(sheet(*WEEKS, LATER[0]))
    assert (games(club), len(club.sources())) == ([*WEEKS, LATER[0]], 1)


def test_a_name_or_a_rating_corrected_in_the_sheet_reaches_the_opening_rating(ledger):
    def version(name, rating):
        rows = [WEEKS[0], f"{WEEKS[1]},,{rating}", *WEEKS[2:]]
        return sheet(*(row.replace("Dee", name) for row in rows), header=RATINGS)

    ledger.import_games(version("Dee", 2900))
    ledger.import_games(version("Di", 2900), yes=True)
    assert ledger.history("Di")[0]["rating_before"] == 2900
    ledger.import_games(version("Di", 1900), yes=True)
    assert (ledger.history("Di")[0]["rating_before"], "Dee" in ratings(ledger)) == (1900, False)


def test_a_row_moves_to_the_event_that_it_now_names_and_a_renamed_event_stays(ledger):
    def version(*events):
        return sheet(*(f"{row},{e}," for row, e in zip(WEEKS, events, strict=True)), header=ROUNDS)

    for events in (["Cup"] * 5, ["Club Cup"] * 5, ["Club Cup"] * 4 + ["Shield"]):
        ledger.import_games(version(*events), yes=True)
    assert [row["event_id"] for row in ledger.games()] == [1, 1, 1, 1, 2]


def test_a_version_can_be_undone_and_imported_again(club):
    file = sheet(*edited(0, "2025-01-05,Ada,Ben,0-1")[:4], *LATER)
    club.import_games(file, yes=True)
    after = rated(club)
    club.undo(yes=True)
    assert (games(club), club.import_games(sheet(*WEEKS)).entry) == (WEEKS, None)
    club.import_games(file, yes=True)
    assert rated(club) == after


LOG = [row[11:] for row in WEEKS + LATER + NIGHT]


def test_an_undated_log_grows_week_by_week_and_its_rows_keep_their_dates(ledger):
    with pytest.raises(MissingDates):
        ledger.import_games(sheet(*LOG[:5], header=UNDATED))
    ledger.import_games(sheet(*LOG[:5], header=UNDATED), date="2025-01-05")
    ledger.import_games(sheet(*LOG[:8], header=UNDATED), date="2025-01-12")
    rows = [LOG[0], "Cy,Dee,1-0", *LOG[2:]]
    ledger.import_games(sheet(*rows, header=UNDATED), date="2025-01-19", yes=True)
    assert ledger.import_games(sheet(*rows, header=UNDATED)).entry is None
    days = ["05"] * 5 + ["12"] * 3 + ["19"] * 3
    assert games(ledger) == [f"2025-01-{day},{row}" for day, row in zip(days, rows, strict=True)]


@pytest.mark.parametrize(("answer", "count"), [("same", 4), ("new", 6)])
def test_a_short_beginning_could_be_chance(ledger, answer, count):
    ledger.import_games(sheet(*LOG[:2], header=UNDATED), date="2025-01-05")
    file = sheet(*LOG[:4], header=UNDATED)
    assert topic(asked(ledger.import_games, file, date="2025-01-12")) == "like"
    ledger.import_games(file, date="2025-01-12", answers=[answer])
    assert len(games(ledger)) == count


def test_any_other_undated_file_with_a_new_date_is_new_games(ledger):
    ledger.import_games(sheet(*LOG[:5], header=UNDATED), date="2025-01-05")
    ledger.import_games(sheet(*LOG[5:], header=UNDATED), date="2025-01-12")
    assert len(games(ledger)) == 11


def test_members_only_leaves_out_strangers_but_withdraws_nobody(club):
    club.edit_player("Dee", guest=True)
    receipt = club.import_games(sheet(*WEEKS, *NIGHT), members_only=True)
    assert (games(club), receipt.counts["new_players"]) == ([*WEEKS, NIGHT[0]], 0)
    club.import_games(
        sheet(*edited(0, "2025-01-05,Ada,Eli,1-0")),
        members_only=True,
        yes=True,
        answers=["withdraw"],
    )
    assert rated(club) == WEEKS[1:]


def test_a_new_name_makes_an_earlier_version_whole_too(club):
    club.import_games(sheet(*WEEKS, *LATER))
    club.import_games(sheet(*WEEKS), source="club", yes=True)
    assert rated(club) == WEEKS


def test_but_asks_about_days_that_may_have_scrolled(club):
    assert topic(asked(club.import_games, sheet(*WEEKS[2:]), source="club")) == "missing"
