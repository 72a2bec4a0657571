"""Is this game already in the ledger?"""

import pytest

from ledger import NeedsConsent
from ledger.errors import BadRows, MissingDates
from ledger.questions import Unanswered as PossibleRematches
from tests.stories import games, ratings, said, sheet

WEEK = [
    "2025-01-05,Ada,Ben,1-0",
    "2025-01-05,Cy,Dee,0-1",
    "2025-01-12,Ben,Cy,1/2-1/2",
    "2025-01-12,Dee,Ada,1-0",
    "2025-01-19,Ada,Cy,0-1",
]
LATER = ["2025-02-02,Ben,Dee,1-0", "2025-02-02,Cy,Ada,1-0", "2025-02-09,Ada,Ben,0-1"]
ROUNDS = "date,white,black,result,event,round"
RATED = "date,white,black,result,WhiteElo,BlackElo"
UNDATED = "white,black,result"


@pytest.fixture
def club(ledger):
    ledger.import_games(sheet(*WEEK))
    return ledger


def edited(at, row):
    return [*WEEK[:at], row, *WEEK[at + 1 :]]


def test_a_file_again_under_any_name_in_any_order_adds_nothing(club):
    for rows in (WEEK, WEEK[::-1], WEEK[1:3]):
        receipt = club.import_games(sheet(*rows, name="results (1).csv"))
        assert (receipt.entry, receipt.counts["skipped"]) == (None, len(rows))
        assert "--allow-repeats" in said(receipt)
    assert games(club) == WEEK


DAY = ["2025-03-02,Ada,Ben,1-0", "2025-03-02,Cy,Dee,0-1", "2025-03-02,Eli,Fay,1/2-1/2"]
NEXT_DAY = ["2025-03-09,Ben,Cy,1-0", "2025-03-09,Dee,Eli,1-0", "2025-03-09,Fay,Ada,0-1"]


@pytest.mark.parametrize(
    ("rows", "lines"),
    [
        (DAY + DAY + NEXT_DAY, [5, 6, 7]),
        (sorted(DAY + DAY + NEXT_DAY), [3, 5, 7]),
        (DAY + DAY + NEXT_DAY + DAY + NEXT_DAY, [5, 6, 7, 11, 12, 13, 14, 15, 16]),
    ],
    ids=["pasted", "pasted and sorted", "three copies joined"],
)
def test_a_stored_day_pasted_again_is_not_doubled(ledger, rows, lines):
    ledger.import_games(sheet(*DAY))
    with pytest.raises(BadRows, match="pasted twice") as refusal:
        ledger.import_games(sheet(*rows))
    assert [each.place for each in refusal.value.problems] == [f"results.csv:{n}" for n in lines]
    assert games(ledger) == DAY
    ledger.import_games(sheet(*rows), skip_bad_rows=True)
    assert games(ledger) == DAY + NEXT_DAY


@pytest.mark.parametrize("known", [0, 2])
def test_a_day_of_two_game_matches_is_kept_and_remarked_on_once(ledger, known):
    rows = DAY + DAY
    if known:
        ledger.import_games(sheet(*rows[:known]))
    assert "2025-03-02 is repeated, first at results.csv:5" in said(
        ledger.import_games(sheet(*rows))
    )
    assert "pasted" not in said(ledger.import_games(sheet(*rows, *NEXT_DAY)))
    assert games(ledger) == rows + NEXT_DAY


@pytest.mark.parametrize(
    ("first", "further"), [(DAY, DAY[1:]), (DAY[:2], DAY[:2])], ids=["some", "too few"]
)
def test_a_few_rematches_in_a_grown_file_are_further_games(ledger, first, further):
    ledger.import_games(sheet(*first))
    assert "pasted" not in said(ledger.import_games(sheet(*first, *further)))
    assert games(ledger) == first + further


def test_a_grown_file_adds_its_new_rows_and_the_old_one_then_misses_nothing(club):
    assert club.import_games(sheet(*WEEK, *LATER)).counts["added"] == 3
    assert club.import_games(sheet(*WEEK)).counts["gone"] == 0
    assert games(club) == WEEK + LATER


def test_the_same_file_name_may_hold_new_games(club):
    assert club.import_games(sheet(*LATER)).counts["gone"] == 0
    assert games(club) == WEEK + LATER


def test_identical_rows_are_counted(ledger):
    for count in (2, 2, 3, 1):
        ledger.import_games(sheet(*[WEEK[0]] * count))
    assert games(ledger) == [WEEK[0]] * 3


def test_rows_are_counted_when_they_are_written_another_way_too(club):
    rows = [f"{row},19:00" for row in WEEK] + [f"{WEEK[0]},20:00"]
    club.import_games(sheet(*rows, header="date,white,black,result,time"))
    assert sorted(games(club)) == sorted([*WEEK, WEEK[0]])


def test_allow_repeats_adds_the_rows_again(club):
    club.import_games(sheet(*WEEK), allow_repeats=True)
    assert sorted(games(club)) == sorted(WEEK * 2)


def test_a_changed_result_is_offered_and_the_old_copy_does_not_bring_it_back(club):
    copy = edited(0, "2025-01-05,Ada,Ben,0-1")
    with pytest.raises(NeedsConsent) as need:
        club.import_games(sheet(*copy, *LATER))
    assert "results.csv:2 corrects game 1" in said(need.value.preview)
    assert games(club) == WEEK
    club.import_games(sheet(*copy, *LATER), yes=True)
    assert "out of date for 1 game" in said(club.import_games(sheet(*WEEK), yes=True))
    assert games(club) == copy + LATER


@pytest.mark.parametrize(
    ("at", "row"),
    [
        (2, "2025-01-11,Ben,Cy,1/2-1/2"),
        (2, "2025-01-12,Ben,Eli,1/2-1/2"),
        (0, "2025-01-05,Ben,Ada,0-1"),
        (4, "2025-01-20,Ada,Cy,0-1"),
        (0, "2025-01-05,Ada,Ben,+/-"),
    ],
)
def test_any_one_cell_can_be_corrected_in_a_copy(club, at, row):
    assert club.import_games(sheet(*edited(at, row)), yes=True).counts["corrected"] == 1
    club.import_games(sheet(*WEEK), yes=True)
    assert games(club) == edited(at, row)


def test_a_date_corrected_in_a_copy_that_is_sorted_by_date_does_not_double_the_game(club):
    copy = [*WEEK[:2], *WEEK[3:], "2025-01-26,Ben,Cy,1/2-1/2"]
    assert club.import_games(sheet(*copy), yes=True).counts["corrected"] == 1
    assert games(club) == copy


NIGHT = ["2025-01-05,Ada,Ben,1-0", "2025-01-05,Cy,Ada,0-1", "2025-01-05,Ada,Dee,1/2-1/2"]


@pytest.mark.parametrize(("wrong", "right"), [("01-05", "01-06"), ("Ada", "Eli")])
@pytest.mark.parametrize(("above", "below"), [([], []), ([], LATER), (LATER, [])])
def test_a_file_corrected_in_every_row_is_not_doubled(ledger, wrong, right, above, below):
    ledger.import_games(sheet(*NIGHT))
    night = [row.replace(wrong, right) for row in NIGHT]
    copy = sheet(*above, *night, *below)
    if wrong == "Ada":
        with pytest.raises(PossibleRematches, match="looks like game 3"):
            ledger.import_games(copy, yes=True)
    else:
        assert "only corrected the dates" in said(ledger.import_games(copy, dry_run=True))
    assert ledger.import_games(copy, same_games=True, yes=True).counts["corrected"] == 3
    for again in (sheet(*NIGHT), copy):
        ledger.import_games(again, yes=True)
    assert games(ledger) == night + above + below


def test_a_night_that_really_repeats_another_is_new_games(ledger):
    ledger.import_games(sheet(*NIGHT))
    again = [row.replace("01-05", "01-12") for row in NIGHT]
    assert "entry 1 again" in said(ledger.import_games(sheet(*again)))
    assert not ledger.import_games(sheet(*again, *LATER)).notes
    assert games(ledger) == NIGHT + again + LATER


def test_another_events_round_with_the_same_results_is_not_corrected_unasked(ledger):
    ledger.import_games(sheet(*(f"{row},Cup,1" for row in NIGHT), header=ROUNDS))
    again = [f"{row.replace('01-05', '01-12')},Shield,1" for row in NIGHT]
    ledger.import_games(sheet(*again, header=ROUNDS), yes=True)
    assert games(ledger) == NIGHT + [row.replace("01-05", "01-12") for row in NIGHT]


def test_a_file_with_half_of_its_rows_corrected_is_not_doubled(ledger):
    ledger.import_games(sheet(*WEEK[:2]))
    copy = ["2025-01-04,Ada,Ben,1-0", *WEEK[1:]]
    ledger.import_games(sheet(*copy), same_games=True, yes=True)
    assert games(ledger) == copy


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (NIGHT[:2], [row.replace("01-05", "01-12") for row in NIGHT[:2]]),
        (
            [f"2025-01-05,Ada,{name},1-0" for name in ("Ben", "Cy", "Dee")],
            [f"2025-01-05,Ada,{name},1-0" for name in ("Eli", "Flo", "Gil")],
        ),
    ],
)
def test_files_that_are_alike_by_chance_are_new_games(ledger, first, second):
    for rows in (first, second):
        ledger.import_games(sheet(*rows))
    assert games(ledger) == first + second


def test_a_return_game_where_a_deleted_row_stood_is_a_new_game(club):
    back = "2025-01-26,Cy,Ada,1-0"
    assert club.import_games(sheet(*edited(4, back)), yes=True).counts["gone"] == 1
    assert games(club) == [*WEEK, back]


def test_a_name_respelled_in_most_rows_of_a_resorted_copy_is_not_doubled(ledger):
    ledger.import_games(sheet(*NIGHT, WEEK[2]))
    night = [row.replace("Ada", "Eli") for row in NIGHT]
    ledger.import_games(sheet(*sorted([*night, WEEK[2]])[::-1]), same_games=True, yes=True)
    assert games(ledger) == [*night, WEEK[2]]


def test_a_game_can_move_from_the_last_night_of_a_sorted_copy_to_the_first(ledger):
    ledger.import_games(sheet(*WEEK[:4]))
    copy = ["2025-01-05,Dee,Ada,1-0", *WEEK[:3]]
    ledger.import_games(sheet(*copy), yes=True)
    assert sorted(games(ledger)) == sorted(copy)


def test_a_redated_night_may_have_a_fixture_filled_in_too(ledger):
    ledger.import_games(sheet(*NIGHT, "2025-01-05,Ben,Dee,*"))
    copy = [*(row.replace("01-05", "01-06") for row in NIGHT), LATER[0]]
    ledger.import_games(sheet(*copy), same_games=True, yes=True)
    assert games(ledger) == copy


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("earlier_first", [True, False])
def test_overlapping_files_keep_the_rematches_at_their_far_ends(ledger, earlier_first, step):
    rows = ["2024-12-15,Eli,Flo,1-0", *WEEK, "2025-02-16,Eli,Flo,1-0"]
    for part in (rows[:-1], rows[1:]) if earlier_first else (rows[1:], rows[:-1]):
        ledger.import_games(sheet(*part[::step]), yes=True)
    assert sorted(games(ledger)) == rows


def test_a_row_deleted_weeks_ago_is_not_corrected_by_its_rematch(club):
    rows, rematch = [*WEEK[:2], *WEEK[3:], *LATER], "2025-02-16,Ben,Cy,1/2-1/2"
    for copy in (rows, [*rows, rematch]):
        club.import_games(sheet(*copy), yes=True)
    assert games(club) == [*WEEK, *LATER, rematch]


@pytest.mark.parametrize("row", ["2025-01-06,Ada,Ben,1-0", "2025-01-05,Eli,Ben,1-0"])
def test_the_first_game_can_be_corrected_in_a_copy_that_is_sorted_anew(club, row):
    assert club.import_games(sheet(*sorted(edited(0, row))), yes=True).counts["corrected"] == 1
    assert sorted(games(club)) == sorted(edited(0, row))


def test_a_corrected_copy_is_given_no_advice_that_would_double_its_other_rows(club):
    further = "2025-01-05,Ada,Ben,0-1"
    preview = club.import_games(sheet(*edited(0, further)), dry_run=True)
    assert [note for note in preview.notes if "--allow-repeats" in note] == []
    assert "old row as well" in said(preview)
    club.import_games(sheet(further, *WEEK))
    assert sorted(games(club)) == sorted([*WEEK, further])


def test_a_file_of_the_last_few_weeks_keeps_its_rematches(club):
    club.import_games(sheet(*WEEK[1:], "2025-01-26,Ada,Ben,1-0"), yes=True)
    assert games(club) == [*WEEK, "2025-01-26,Ada,Ben,1-0"]


def test_a_name_corrected_throughout_a_copy_takes_its_games_and_its_rating(ledger):
    rows, header = [WEEK[0], f"{WEEK[1]},,1900", *WEEK[2:]], RATED
    ledger.import_games(sheet(*rows, header=header))
    before = ratings(ledger)
    assert before["Dee"] > 1900
    ledger.import_games(sheet(*(row.replace("Dee", "Di") for row in rows), header=header), yes=True)
    assert ratings(ledger) == {name.replace("Dee", "Di"): exact for name, exact in before.items()}


def test_a_file_that_overlaps_only_the_latest_rows_corrects_no_older_game(club):
    club.import_games(sheet(*WEEK, LATER[0]))
    rows = [LATER[0], "2025-02-09,Dee,Ada,1-0"]
    club.import_games(sheet(*rows), yes=True)
    assert games(club) == WEEK + rows


@pytest.mark.parametrize("row", ["2025-01-05,Ada,Ben,0-1", "2025-01-05,Ada,Eli,1-0"])
def test_of_several_like_games_the_one_in_the_changed_rows_place_is_corrected(ledger, row):
    rest = [WEEK[1], "2025-01-05,Ada,Ben,0-1", WEEK[0], *WEEK[2:]]
    ledger.import_games(sheet(WEEK[0], *rest))
    assert ledger.import_games(sheet(row, *rest), yes=True).counts["corrected"] == 1
    ledger.import_games(sheet(WEEK[0], *rest), yes=True)
    assert ledger.import_games(sheet(row, *rest), yes=True).entry is None
    assert games(ledger) == [row, *rest]


def test_a_game_written_where_a_voided_one_stood_is_not_lost(club):
    club.void_game(5, yes=True)
    club.import_games(sheet(*edited(4, "2025-01-26,Ada,Cy,0-1")))
    assert [row["status"] for row in club.games()][4:] == ["void", "played"]


def test_a_result_rubbed_out_in_a_copy_is_remarked_on_and_kept(club):
    receipt = club.import_games(sheet(*edited(4, "2025-01-19,Ada,Cy,")))
    assert "1 game (5)" in said(receipt)
    assert games(club) == WEEK


def test_the_tail_of_a_match_is_not_taken_for_its_start_with_other_dates(ledger):
    rows = [f"2025-01-0{day},Ada,Ben,1-0" for day in range(1, 6)]
    for part in (rows[:2], rows[:3], rows[2:3], rows[2:4], rows[2:]):
        ledger.import_games(sheet(*part))
    assert games(ledger) == rows


def test_last_weeks_only_new_row_can_be_corrected(club):
    club.import_games(sheet(*WEEK, LATER[0]))
    copy = [*WEEK, "2025-02-02,Ben,Eli,1-0", LATER[2]]
    club.import_games(sheet(*copy), yes=True)
    assert games(club) == copy


def test_a_late_game_slipped_into_a_sorted_copy_only_adds(club):
    copy = [*WEEK[:4], "2025-01-15,Ada,Cy,0-1", WEEK[4]]
    assert club.import_games(sheet(*copy)).counts["corrected"] == 0
    assert games(club) == copy


def test_rows_that_have_gone_are_reported_and_kept(club):
    before = ratings(club)
    receipt = club.import_games(sheet(*WEEK[:2], *WEEK[3:]), yes=True)
    assert "game 3: Ben v Cy" in said(receipt)
    assert (games(club), ratings(club)) == (WEEK, before)


def test_an_old_file_undoes_no_correction_void_or_merge(club):
    club.edit_game(1, result="0-1", yes=True)
    club.edit_game(2, date="2025-03-01", yes=True)
    club.void_game(3, yes=True)
    club.add_player("Eli")
    club.edit_game(4, white="Eli", yes=True)
    club.add_player("Cyrus Varga")
    club.merge("Cy", "Cyrus Varga", yes=True)
    before = club.games().rows
    assert club.import_games(sheet(*WEEK), yes=True).entry is None
    assert club.games().rows == before


def test_a_copy_that_catches_up_with_a_correction_changes_nothing(club):
    club.edit_game(1, result="0-1", yes=True)
    assert club.import_games(sheet(*edited(0, "2025-01-05,Ada,Ben,0-1"))).entry is None


def test_a_game_corrected_to_look_like_its_rematch_does_not_take_the_rematchs_row(ledger):
    lost, drawn = "2025-01-05,Ada,Ben,0-1", "2025-01-05,Ada,Ben,1/2-1/2"
    for result in ("1-0", "0-1"):  # typed, so that no file's order tells them apart
        ledger.add_game("Ada", "Ben", result, date="2025-01-05", new=True)
    ledger.edit_game(1, result="0-1", yes=True)
    ledger.import_games(sheet(drawn, lost), yes=True)
    assert games(ledger) == [drawn, lost]


def test_a_corrected_game_leaves_its_old_row_to_its_twin(ledger):
    won, lost = "2025-01-05,Ada,Ben,1-0", "2025-01-05,Ada,Ben,0-1"
    for _ in range(2):  # typed, so that no file's order tells them apart
        ledger.add_game("Ada", "Ben", "1-0", date="2025-01-05", new=True)
    ledger.edit_game(1, result="0-1", yes=True)
    ledger.import_games(sheet(lost, won), yes=True)
    assert games(ledger) == [lost, won]


def test_an_old_result_does_not_come_back_in_a_row_written_another_way(club):
    club.edit_game(1, result="0-1", yes=True)
    rows = [f"{row},19:00" for row in WEEK]
    club.import_games(sheet(*rows, header="date,white,black,result,time"), yes=True)
    assert games(club) == edited(0, "2025-01-05,Ada,Ben,0-1")


def test_event_round_and_players_match_whatever_the_date(ledger):
    rows = ["2025-01-05,Ada,Ben,1-0,Cup,1", "2025-01-05,Cy,Dee,0-1,Cup,1"]
    ledger.import_games(sheet(*rows, header=ROUNDS))
    moved = [row.replace("01-05", "01-06") for row in rows]
    ledger.import_games(sheet(*moved, header=ROUNDS), yes=True)
    assert games(ledger) == ["2025-01-06,Ada,Ben,1-0", "2025-01-06,Cy,Dee,0-1"]


def test_day_and_players_match_across_shapes_of_file(club):
    other = sheet("2025-01-05,Dee,Cy", "2025-01-05,Ada,Ben", header="date,winner,loser")
    assert club.import_games(other).counts["skipped"] == 2
    assert games(club) == WEEK


@pytest.mark.parametrize(
    ("header", "one", "other"),
    [(ROUNDS, "Cup,1", "Cup,2"), ("date,white,black,result,time", "19:00", "20:30")],
)
def test_different_rounds_or_times_are_different_games(ledger, header, one, other):
    for cells in (one, other):
        ledger.import_games(sheet(f"{WEEK[0]},{cells}", header=header))
    assert games(ledger) == [WEEK[0]] * 2


@pytest.mark.parametrize("fixture", ["2025-01-26,Ben,Dee,*", "2025-02-02,Ben,Dee,", ",Ben,Dee,*"])
def test_a_pending_game_that_gains_a_result_or_a_date_is_the_same_game(ledger, fixture):
    ledger.import_games(sheet(*WEEK, fixture))
    assert ledger.import_games(sheet(*WEEK, LATER[0])).counts["completed"] == 1
    ledger.import_games(sheet(*WEEK, fixture), yes=True)
    assert games(ledger) == [*WEEK, LATER[0]]


def test_a_typed_result_fills_in_its_fixture(ledger):
    ledger.import_games(sheet("2025-01-26,Ben,Dee,*"))
    ledger.add_game("Dee", "Ben", "1-0", date="2025-02-02")
    assert games(ledger) == ["2025-02-02,Dee,Ben,1-0"]


@pytest.mark.parametrize(("answer", "count"), [("same_games", 8), ("allow_repeats", 9)])
def test_a_few_matches_in_a_new_file_are_asked_about_once(club, answer, count):
    file = sheet(WEEK[4], *LATER)
    with pytest.raises(PossibleRematches, match=r"(?s)results.csv:2.*--same-games.*--allow-rep"):
        club.import_games(file)
    club.import_games(file, **{answer: True})
    assert club.import_games(file).entry is None
    assert len(club.games()) == count


def test_an_undated_file_needs_a_date_and_grows_week_by_week(ledger):
    rows = ["Ada,Ben,1-0", "Cy,Dee,0-1", "Ada,Ben,1-0", "Ben,Cy,1-0"]
    with pytest.raises(MissingDates, match="--date"):
        ledger.import_games(sheet(*rows[:2], header=UNDATED))
    for size, day in ((2, "2025-01-05"), (3, "2025-01-12"), (4, "2025-01-19"), (4, "2025-01-26")):
        ledger.import_games(sheet(*rows[:size], header=UNDATED), date=day)
    assert ledger.import_games(sheet(*rows, header=UNDATED)).entry is None
    days = ["2025-01-05", "2025-01-05", "2025-01-12", "2025-01-19"]
    assert games(ledger) == [f"{day},{row}" for day, row in zip(days, rows, strict=True)]


def test_an_undated_file_continues_after_a_correction_and_a_void(ledger):
    rows = ["Ada,Ben,1-0", "Cy,Dee,0-1", "Ben,Cy,1-0"]
    ledger.import_games(sheet(*rows[:2], header=UNDATED), date="2025-01-05")
    ledger.edit_game(1, result="0-1", yes=True)
    ledger.void_game(2, yes=True)
    receipt = ledger.import_games(sheet(*rows, header=UNDATED), date="2025-01-12")
    assert (receipt.counts["added"], receipt.counts["corrected"]) == (1, 0)


def test_any_other_undated_file_is_new_games(ledger):
    ledger.import_games(sheet("Ada,Ben,1-0", "Cy,Dee,0-1", header=UNDATED), date="2025-01-05")
    ledger.import_games(sheet("Cy,Dee,0-1", "Ada,Ben,1-0", header=UNDATED), date="2025-01-12")
    assert len(ledger.games()) == 4


def test_games_in_another_pool_are_added_with_a_remark(club):
    club.add_pool("blitz")
    receipt = club.in_pool("blitz").import_games(sheet(*WEEK))
    assert receipt.counts["added"] == 5
    assert '5 games of results.csv are also in the pool "standard"' in said(receipt)


def test_two_copies_in_one_import_count_once(ledger):
    ledger.import_games(sheet(*WEEK), sheet(*WEEK, *LATER, name="later.csv"))
    assert games(ledger) == WEEK + LATER


def test_every_bad_row_is_reported_and_nothing_is_written(club):
    bad = ["2025-02-02,Ada,Ben,2-7x", "2025-02-30,Ada,Ben,1-0", "2025-02-02,Ada,ADA,1-0"]
    with pytest.raises(BadRows) as refusal:
        club.import_games(sheet(*LATER, *bad, "2025-02-02,Ada,,1/2-0"))
    assert [each.place for each in refusal.value.problems] == [
        f"results.csv:{line}" for line in (5, 6, 7, 8)
    ]
    assert (games(club), len(club.log())) == (WEEK, 1)


def test_a_name_continues_an_event_until_a_long_gap_or_its_rounds_start_again(ledger):
    for row in (
        "2024-12-15,Ada,Ben,1-0,Cup,1",
        "2025-01-12,Ada,Cy,1-0,Cup,2",
        "2025-02-09,Ada,Dee,1-0,Cup,1",
        "2025-05-10,Ada,Eli,1-0,Cup,2",
    ):
        receipt = ledger.import_games(sheet(row, header=ROUNDS))
    assert [row["event_id"] for row in ledger.games()] == [1, 1, 2, 3]
    assert "Cup (#3, 1 game)" in said(receipt)
