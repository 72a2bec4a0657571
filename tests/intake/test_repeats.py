"""Games that may be there twice: in one file, in two, or typed as well."""

import pytest

from ledger import LedgerError
from ledger.core.errors import BadRows
from tests.intake.nights import LATER, NEXT_NIGHT, NIGHT, RATINGS, ROUNDS, UNDATED, WEEKS
from tests.stories import asked, games, rated, sheet, topic

BOTH_WAYS = pytest.mark.parametrize("answer", ["same", "new"])


def pgn(*rows, event="?"):
    text = ""
    for row in rows:
        day, white, black, result, *round = row.split(",")
        tags = {"Event": event, "Date": day.replace("-", "."), "Round": "".join(round) or "?"}
        tags |= {"White": white, "Black": black, "Result": result}
        text += "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items()) + f"\n{result}\n\n"
    return "games.pgn", text.encode()


@BOTH_WAYS
@pytest.mark.parametrize("is_known", [True, False])
@pytest.mark.parametrize("order", [list, sorted])
def test_a_pasted_night_is_asked_about_once(ledger, answer, is_known, order):
    if is_known:
        ledger.import_games(sheet(*NIGHT))
    rows = order(NIGHT + NIGHT)
    assert len(asked(ledger.import_games, sheet(*rows)).rows) == 3
    for _ in range(2):
        ledger.import_games(
            sheet(*rows), same_games=answer == "same", allow_repeats=answer == "new"
        )
    ledger.import_games(sheet(*rows, *NEXT_NIGHT))
    assert sorted(rated(ledger)) == sorted(NIGHT * (1 + (answer == "new")) + NEXT_NIGHT)


def test_deleting_the_pasted_copy_withdraws_nothing(ledger):
    ledger.import_games(sheet(*NIGHT, *NIGHT), same_games=True)
    ledger.import_games(sheet(*NIGHT, *NEXT_NIGHT))
    assert rated(ledger) == NIGHT + NEXT_NIGHT


def test_a_night_pasted_into_an_undated_log(ledger):
    log = [row[11:] for row in NIGHT + NEXT_NIGHT]
    ledger.import_games(sheet(*log, header=UNDATED), date="2025-03-09")
    file = sheet(*log, *log[3:], "Ada,Cy,1-0", header=UNDATED)
    assert len(asked(ledger.import_games, file, date="2025-03-16").rows) == 3
    ledger.import_games(file, date="2025-03-16", same_games=True)
    assert len(rated(ledger)) == 7


def test_rematches_in_a_file_are_further_games(ledger):
    for rows in (NIGHT, [*NIGHT, *NIGHT[1:]], [*NIGHT, *NIGHT[1:], NIGHT[1]]):
        ledger.import_games(sheet(*rows))
        assert rated(ledger) == rows


@pytest.mark.parametrize(("time", "is_asked"), [("19:00", True), ("20:30", False)])
def test_but_not_at_the_same_time_of_day(ledger, time, is_asked):
    file = sheet(f"{NIGHT[0]},19:00", f"{NIGHT[0]},{time}", header="date,white,black,result,time")
    if is_asked:
        assert topic(asked(ledger.import_games, file)) == "twice"
    ledger.import_games(file, same_games=True)
    assert len(rated(ledger)) == (1 if is_asked else 2)


def test_a_file_written_from_both_sides_is_asked_about_once(ledger):
    def version(*rows):
        return sheet(*rows, header="date,player,opponent,result")

    rows = ["2025-03-02,Ada,Ben,W", "2025-03-02,Cy,Dee,D"]
    rows += ["2025-03-02,Ben,Ada,L", "2025-03-02,Dee,Cy,D"]
    assert topic(asked(ledger.import_games, version(*rows))) == "sides"
    ledger.import_games(version(*rows), same_games=True)
    ledger.import_games(version(*rows, "2025-03-09,Ada,Cy,W", "2025-03-09,Cy,Ada,L"))
    assert len(rated(ledger)) == 3
    with pytest.raises(BadRows):
        ledger.import_games(version("2025-03-02,Ada,Ben,L", *rows[1:]), source="results.csv")


def test_allow_repeats_adds_a_known_file_again(club):
    club.import_games(sheet(*WEEKS), allow_repeats=True)
    assert sorted(games(club)) == sorted(WEEKS * 2)


@BOTH_WAYS
def test_one_result_under_another_name_may_be_a_rematch(ledger, answer):
    ledger.import_games(sheet(NIGHT[0], name="1.csv"))
    assert ledger.import_games(sheet(NIGHT[0], name="1.csv")).entry is None
    assert asked(ledger.import_games, sheet(NIGHT[0], name="2.csv"))
    ledger.import_games(sheet(NIGHT[0], name="2.csv"), answers=[answer])
    assert len(rated(ledger)) == 1 + (answer == "new")


@BOTH_WAYS
@pytest.mark.parametrize(
    "second",
    [
        ["2025-03-02,Ada,Ben,0-1", "2025-03-02,Cy,Dee,1-0", "2025-03-02,Eli,Fay,1-0"],
        ["2025-03-03,Ben,Ada,0-1", "2025-03-03,Dee,Cy,1-0", "2025-03-03,Fay,Eli,1/2-1/2"],
        [row.replace("03-02", "04-02") for row in NIGHT],
    ],
    ids=["other results", "the other captain's card", "another date"],
)
def test_a_file_that_is_like_a_source_is_asked_about(ledger, second, answer):
    ledger.import_games(sheet(*NIGHT, name="1.csv"))
    question = asked(ledger.import_games, sheet(*second, name="2.csv"))
    assert (topic(question), len(question.rows)) == ("like", 3)
    ledger.import_games(sheet(*second, name="2.csv"), answers=[answer], yes=True)
    assert rated(ledger) == (second if answer == "same" else NIGHT + second)


def test_a_heavily_edited_file_can_replace_its_source(ledger):
    ledger.import_games(sheet(*NIGHT))
    rows = [NIGHT[0], "2025-03-02,Fay,Cy,1-0"]
    assert "replace" in asked(ledger.import_games, sheet(*rows)).choices
    ledger.import_games(sheet(*rows), answers=["replace"], yes=True)
    assert rated(ledger) == rows


def test_one_file_can_need_both_answers(ledger):
    ledger.add_games([("Ada", "Ben", "1-0"), ("Cy", "Dee", "0-1")], date="2025-03-02", new=True)
    file = sheet(*NIGHT, *NEXT_NIGHT)
    assert len(asked(ledger.import_games, file).rows) == 2
    assert asked(ledger.import_games, file, answers=["each"]).key == "stored@results.csv:2"
    ledger.import_games(file, same_games=True, answers=["stored@results.csv:3=new"])
    assert sorted(rated(ledger)) == sorted([*NIGHT, NIGHT[1], *NEXT_NIGHT])


@pytest.mark.parametrize(("answer", "results"), [("same", ["0-1"]), ("keep", ["1-0"])])
def test_another_sources_result_is_not_overwritten_unasked(club, answer, results):
    file = pgn("2025-01-05,Ada,Ben,0-1", *LATER)
    assert topic(asked(club.import_games, file)) == "stored"
    club.import_games(file, answers=[answer], yes=True)
    assert [row["result"] for row in club.games(end="2025-01-05", player="Ada")] == results


def test_two_sources_hold_the_same_games_until_neither_does(club):
    assert club.import_games(pgn(*WEEKS)).counts["added"] == 0
    club.import_games(sheet(*WEEKS[:4]))
    assert rated(club) == WEEKS
    with pytest.raises(LedgerError, match="entry 3"):
        club.undo(1, yes=True)
    club.import_games(pgn(*WEEKS[:4]), yes=True)
    assert rated(club) == WEEKS[:4]


def test_two_files_of_one_event_match_by_round_where_their_dates_differ(ledger):
    rows = ["Ada,Ben,1-0", "Cy,Dee,0-1", "Dee,Ada,1-0", "Ben,Cy,1/2-1/2"]
    ledger.import_games(
        pgn(*(f"2025-03-0{1 + n // 2},{r},{1 + n // 2}" for n, r in enumerate(rows)), event="Cup")
    )
    file = sheet(*(f"2025-03-01,{r},Cup,{1 + n // 2}" for n, r in enumerate(rows)), header=ROUNDS)
    assert ledger.import_games(file).counts["added"] == 0


@pytest.mark.parametrize(
    ("header", "one", "other"),
    [(ROUNDS, "Cup,1", "Cup,2"), ("date,white,black,result,time", "19:00", "20:30")],
)
def test_different_rounds_or_times_are_different_games(ledger, header, one, other):
    for cells in (one, other):
        ledger.import_games(sheet(f"{WEEKS[0]},{cells}", header=header))
    assert games(ledger) == [WEEKS[0]] * 2


def test_next_weeks_rounds_are_other_games(ledger):
    for day, result in (("05", "1-0"), ("12", "0-1")):
        rows = [f"2025-01-{day},{pair},{result},Ladder,1" for pair in ("Ada,Ben", "Cy,Dee")]
        ledger.import_games(sheet(*rows, header=ROUNDS))
    assert len(rated(ledger)) == 4


def test_a_fixture_is_filled_on_its_day_and_not_by_an_earlier_game(ledger):
    fixtures = sheet("2025-03-02,Ada,Ben,", "2025-03-02,Cy,Dee,", name="fixtures.csv")
    for file in (fixtures, sheet(*WEEKS), sheet(*NIGHT, name="march.csv"), fixtures):
        ledger.import_games(file)
    assert games(ledger) == WEEKS + NIGHT
    ledger.import_games(sheet(*NIGHT[1:], name="march.csv"), yes=True)
    assert games(ledger) == [*WEEKS, "2025-03-02,Ada,Ben,*", *NIGHT[1:]]


@BOTH_WAYS
def test_a_later_game_may_be_the_fixture(ledger, answer):
    ledger.import_games(sheet("2025-01-26,Ben,Dee,*"))
    game = "Dee", "Ben", "1-0"
    assert topic(asked(ledger.add_game, *game, date="2025-02-02")) == "fixture"
    ledger.add_game(*game, date="2025-02-02", answers=[answer])
    assert games(ledger)[answer == "new" :] == ["2025-02-02,Dee,Ben,1-0"]


def test_its_event_and_round_settle_that(ledger):
    ledger.import_games(sheet("2025-01-26,Ben,Dee,*,Cup,2", header=ROUNDS))
    ledger.add_game("Ben", "Dee", "1-0", date="2025-02-02", event="Cup", round="2")
    assert games(ledger) == [LATER[0]]


@BOTH_WAYS
def test_a_game_typed_again_is_asked_about(club, answer):
    game = "Ada", "Ben", "1-0"
    assert topic(asked(club.add_game, *game, date="2025-01-05")) == "stored"
    assert topic(asked(club.add_games, [game, game], date="2025-02-02")) == "twice"
    club.add_game(*game, date="2025-01-05", answers=[answer])
    club.add_games([game, game], date="2025-02-02", answers=[answer])
    assert len(games(club)) == (6 if answer == "same" else 8)


def test_another_result_or_a_voided_game_can_be_typed_freely(club):
    club.void_game(1, yes=True)
    club.add_games([("Ada", "Ben", "1-0"), ("Cy", "Dee", "1-0")], date="2025-01-05")
    assert len(rated(club)) == 6


@BOTH_WAYS
def test_a_merge_that_leaves_a_game_twice_is_asked_about(ledger, answer):
    ledger.import_games(sheet("2025-03-02,Tom Reed,Sam Hill,1-0", name="home.csv"))
    ledger.import_games(sheet("2025-03-02,Sam Hill,T Reed,0-1", name="away.csv"))
    assert topic(asked(ledger.merge, "T Reed", "Tom Reed")) == "twice"
    ledger.merge("T Reed", "Tom Reed", answers=[answer], yes=True)
    assert len(rated(ledger)) == 1 + (answer == "new")


def test_a_void_game_between_them_does_not_block_a_merge(club):
    club.void_game(1, yes=True)
    club.merge("Ben", "Ada", yes=True)
    assert (len(club.players()), club.verify()) == (3, [])
    club.undo(yes=True)
    assert games(club) == WEEKS


def test_a_file_of_another_pool_is_asked_about_unless_the_pool_is_named(ledger):
    ledger.init()
    ledger.add_pool("blitz")
    ledger.in_pool("blitz").import_games(sheet(*WEEKS))
    assert topic(asked(ledger.import_games, sheet(*WEEKS, *LATER))) == "pool"
    assert ledger.in_pool("standard").import_games(sheet(*WEEKS)).counts["added"] == 5


def test_two_copies_in_one_import_count_once(ledger):
    ledger.import_games(sheet(*WEEKS), sheet(*WEEKS, *LATER, name="later.csv"))
    assert games(ledger) == WEEKS + LATER


def test_the_answer_for_one_file_does_not_double_another_or_itself(ledger):
    first, second = sheet(*NIGHT, name="1.csv"), sheet(*NEXT_NIGHT * 2, name="2.csv")
    ledger.import_games(first)
    ledger.import_games(first, second, allow_repeats=True)
    ledger.import_games(second, allow_repeats=True)
    assert len(rated(ledger)) == 9


@pytest.mark.parametrize(("fixture", "result"), [("2100,1900", ","), (",", "2100,1900")])
def test_a_filled_fixture_has_its_opening_ratings(ledger, fixture, result):
    if fixture == ",":
        ledger.add_game("Ada", "Ben", "*", date="2025-03-02", new=True)
    else:
        ledger.import_games(sheet(f"2025-03-02,Ada,Ben,,{fixture}", header=RATINGS, name="1.csv"))
    ledger.import_games(sheet(f"{NIGHT[0]},{result}", header=RATINGS))
    assert ledger.history("Ada")[0]["rating_before"] == 2100


def test_a_joined_file_does_not_take_back_a_weeks_correction(ledger):
    for rows in (NIGHT, NEXT_NIGHT, NIGHT + NEXT_NIGHT, ["2025-03-02,Ada,Ben,0-1", *NIGHT[1:]]):
        ledger.import_games(sheet(*rows), yes=True)
    assert topic(asked(ledger.import_games, sheet(*NIGHT, *NEXT_NIGHT, *LATER))) == "stored"


@pytest.mark.parametrize("is_merged", [True, False])
def test_a_name_put_right_leaves_one_game_that_both_sources_hold(ledger, is_merged):
    ledger.import_games(sheet("2025-03-02,Tom Reed,Sam Hill,1-0", WEEKS[0]), source="a")
    ledger.import_games(sheet("2025-03-02,T Reed,Sam Hill,1-0", *LATER), source="b")
    if is_merged:
        ledger.merge("T Reed", "Tom Reed", same_games=True, yes=True)
    else:
        ledger.import_games(sheet("2025-03-02,Tom Reed,Sam Hill,1-0", *LATER), source="b", yes=True)
    ledger.import_games(sheet(WEEKS[0]), source="a", yes=True)
    assert rated(ledger) == [WEEKS[0], *LATER, "2025-03-02,Tom Reed,Sam Hill,1-0"]


def test_a_sheet_may_turn_out_to_be_written_from_both_sides(ledger):
    rows = [f"2025-03-0{n},{row}" for n in (1, 2) for row in ("Ada,Ben,W", "Ben,Ada,L")]
    header = "date,team,opponent,result"
    ledger.import_games(sheet(*rows[:2], header=header), source="c")
    ledger.import_games(sheet(*rows, header=header), source="c", same_games=True, yes=True)
    assert len(rated(ledger)) == 2


def test_fixtures_that_have_all_moved_are_asked_about(ledger):
    ledger.import_games(sheet("2025-03-05,Ada,Ben,", "2025-03-05,Cy,Dee,"))
    ledger.import_games(sheet("2025-03-12,Ada,Ben,", "2025-03-12,Cy,Dee,"), same_games=True)
    assert games(ledger) == ["2025-03-12,Ada,Ben,*", "2025-03-12,Cy,Dee,*"]
