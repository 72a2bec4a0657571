"""Is this the same person?"""

import pytest

from ledger import LedgerError
from ledger.core.errors import AmbiguousName, BadRows, NearNames
from tests.stories import asked, games, ratings, said, sheet, topic


def names(ledger):
    return [row["player"] for row in ledger.players()]


def against_ben(*people, month=1):
    return sheet(*(f'2025-0{month}-1{n},"{name}",Ben,1-0' for n, name in enumerate(people)))


def test_spellings_are_one_player_shown_as_first_seen_and_looser_matches_are_reported(ledger):
    plain, loose = ["JOSÉ O'NEIL", "josé  o'neil", "O'Neil, José"], ["Jose O'Neil", "José ONeil"]
    receipt = ledger.import_games(against_ben("José O'Neil", *plain, *loose))
    assert names(ledger) == ["Ben", "José O'Neil"]
    assert all(f'"{name}" is José O\'Neil' in said(receipt) for name in loose)
    assert "JOSÉ" not in said(receipt)


def test_spellings_that_meet_are_two_players_from_then_on(ledger):
    ledger.import_games(sheet("2025-01-05,René Roy,Rene Roy,1-0"))
    ledger.import_games(against_ben("Rene Roy", month=2))
    assert {row["player"]: row["games"] for row in ledger.players()} == {
        "Ben": 1,
        "René Roy": 1,
        "Rene Roy": 2,
    }


def test_different_ids_make_namesakes_and_an_id_settles_which(ledger):
    def pgn(day, fide_id):
        tags = {"Date": day, "White": "Ada Lind", "Black": "Ben", "Result": "1-0"}
        lines = [f'[{tag} "{text}"]' for tag, text in (tags | {"WhiteFideId": fide_id}).items()]
        return "game.pgn", "\n".join([*lines, "", "1-0", ""]).encode()

    for day, fide_id in (("2025.01.05", 111), ("2025.01.12", 222), ("2025.01.19", 222)):
        ledger.import_games(pgn(day, fide_id))
    assert {row["fide_id"]: row["games"] for row in ledger.players()} == {
        "111": 1,
        "222": 2,
        None: 3,
    }


def test_a_wrong_match_can_be_split_by_spelling_and_stays_split(ledger):
    file = against_ben("René Roy", "Rene Roy", "René Roy")
    ledger.import_games(file)
    ledger.split("René Roy", spelling="Rene Roy", yes=True)
    assert ledger.import_games(file).entry is None
    ledger.import_games(against_ben("Rene Roy", month=2))
    assert [row["white"] for row in ledger.games()] == ["René Roy", "Rene Roy"] * 2


def test_games_move_one_by_one_to_a_namesake_and_the_old_file_leaves_them_there(ledger):
    file = against_ben("Ada Lind", "Ada Lind", "Ada Lind")
    ledger.import_games(file)
    ledger.split("Ada Lind", games=[2], yes=True)
    assert ledger.import_games(file).entry is None
    assert [row["white_id"] for row in ledger.games()] == [1, 3, 1]


def test_a_name_that_fits_two_is_refused_until_answered_and_the_answer_is_kept(ledger):
    ledger.add_player("Ada Lind")
    with pytest.raises(LedgerError, match="--namesake"):
        ledger.add_player("ada lind")
    ledger.add_player("Ada Lind", namesake=True)
    with pytest.raises(AmbiguousName, match=r"#1.*#2"):
        ledger.import_games(against_ben("Ada Lind"))
    ledger.import_games(against_ben("Ada Lind"), players={"Ada Lind": "#2"})
    ledger.import_games(against_ben("Ada Lind", "Ada Lind #1", month=2))
    assert [row["white_id"] for row in ledger.games()] == [2, 2, 1]


@pytest.mark.parametrize("name", ["Jon Smith", "Smith John"])
def test_a_close_name_is_added_with_the_command_that_merges_it(ledger, name):
    ledger.import_games(against_ben("John Smith"))
    receipt = ledger.import_games(against_ben(name, month=2))
    assert f'ledger player merge "{name}" "John Smith"' in said(receipt)
    assert name in names(ledger)


@pytest.mark.parametrize(("answer", "players"), [("John Smith", 2), ("new", 3)])
def test_a_close_name_is_asked_about_once(ledger, answer, players):
    ledger.import_games(against_ben("John Smith"))
    file = against_ben("Jon Smith", month=2)
    with pytest.raises(NearNames):
        ledger.import_games(file, interactive=True)
    ledger.import_games(file, interactive=True, players={"Jon Smith": answer})
    ledger.import_games(against_ben("Jon Smith", month=3), interactive=True)
    assert len(names(ledger)) == players


def test_rosters_and_typed_players_are_asked_about_too(ledger):
    ledger.add_player("John Smith")
    with pytest.raises(NearNames):
        ledger.import_players(
            sheet("Jon Smith,1600", header="name,rating"), interactive=True, answers=["before"]
        )
    with pytest.raises(NearNames):
        ledger.add_player("Jon Smith", interactive=True)
    ledger.add_player("Jon Smith", rating=1600, players={"Jon Smith": "John Smith"})
    assert ratings(ledger) == {"John Smith": 1600}
    assert ledger.player("Jon Smith")[0]["player"] == "John Smith"


def test_close_names_who_have_met_are_not_remarked_on_and_cannot_be_merged(ledger):
    assert "merge" not in said(ledger.import_games(sheet("2025-01-05,Jon Smith,John Smith,1-0")))
    with pytest.raises(LedgerError, match="have met"):
        ledger.merge("Jon Smith", "John Smith", yes=True)


def test_a_merge_rates_as_one_player_and_remembers_the_spelling(ledger):
    ledger.import_games(against_ben("John Smith", "Jon Smith"))
    ledger.merge("Jon Smith", "John Smith", yes=True)
    # 1520 beats 1480: 40 x (1 - 0.557312)
    assert ratings(ledger) == {"John Smith": 1537.71, "Ben": 1462.29}
    ledger.import_games(against_ben("Jon Smith", month=2))
    assert names(ledger) == ["Ben", "John Smith"]


def test_a_merged_players_reported_rating_reaches_back_to_earlier_months(ledger):
    rows = "2025-01-05,John Smith,Ben,1/2-1/2,,", "2025-03-05,Jon Smith,Cy,1/2-1/2,1900,"
    ledger.import_games(sheet(*rows, header="date,white,black,result,WhiteElo,BlackElo"))
    ledger.merge("Jon Smith", "John Smith", yes=True)
    assert (ledger.history("John Smith")[0]["rating_before"], ledger.verify()) == (1900, [])


def test_a_game_given_to_a_merged_player_stays_theirs_when_they_are_parted(ledger):
    ledger.import_games(against_ben("Jon Smith", "John Smith", "Cy"))
    ledger.merge("Jon Smith", "John Smith", yes=True)
    ledger.edit_game(3, white="John Smith", yes=True)
    ledger.split("John Smith", spelling="Jon Smith", yes=True)
    assert [row["white"] for row in ledger.games()] == ["Jon Smith", "John Smith", "John Smith"]


def test_byes_nobody_and_undrawn_rows_refuse_no_file(ledger):
    rows = ["Ada,BYE,1-0", "spielfrei,Ben,0-1", "Ada,?,1-0", "N.N.,Ben,0-1", "Ada,Guest,0-1"]
    receipt = ledger.import_games(sheet(*(f"2025-01-05,{row}" for row in [*rows, "Ada,,"])))
    assert [row["status"] for row in ledger.games()] == ["bye"] * 2 + ["unrated"] * 3
    assert (names(ledger), ratings(ledger)) == (["Ada", "Ben"], {})
    assert "unnamed opponent" in said(receipt)
    assert "results.csv:7" in said(receipt)


def test_a_game_against_nobody_is_rated_once_they_have_a_name(ledger):
    file = sheet("2025-01-05,Ada,?,1-0")
    ledger.import_games(file)
    ledger.add_player("Ben")
    ledger.edit_game(1, black="Ben", yes=True)
    ledger.import_games(file)
    assert games(ledger) == ["2025-01-05,Ada,Ben,1-0"]
    assert ratings(ledger) == {"Ada": 1520, "Ben": 1480}


def test_word_boundaries_tell_people_apart(ledger):
    ledger.import_games(against_ben("Li Nan", "Lin An", "De Vries", "DeVries"))
    assert names(ledger) == ["Ben", "De Vries", "Li Nan", "Lin An"]
    assert ledger.player("lin an")[0]["games"] == 1
    ledger.split("De Vries", spelling="DeVries", yes=True)
    assert len(names(ledger)) == 5


def test_a_name_against_itself_turned_round_is_a_bad_row(ledger):
    with pytest.raises(BadRows):
        ledger.import_games(sheet('2025-01-05,"Green, Paul",Paul Green,1-0'))


@pytest.mark.parametrize(("answer", "players"), [("newcomer", 3), ("former", 2)])
def test_a_leavers_name_in_a_new_row_is_asked_about_once(ledger, answer, players):
    ledger.import_games(against_ben("Una Pell"))
    ledger.anonymise("Una Pell", yes=True)
    assert ledger.import_games(against_ben("Una Pell")).entry is None
    assert topic(asked(ledger.import_games, against_ben("Una Pell", month=2))) == "leaver"
    ledger.import_games(against_ben("Una Pell", month=2), answers=[answer])
    ledger.import_games(against_ben("Una Pell", month=3))
    assert len(names(ledger)) == players
    assert ledger.player("#1")[0]["games"] == (1 if answer == "newcomer" else 3)


@pytest.mark.parametrize(("name", "needs"), [("Iñaki Muñoz", None), ("Hélène Lefèvre", "cp1252")])
def test_a_garbled_name_is_put_right_by_importing_again(ledger, name, needs):
    file_name, text = against_ben(name, name)
    file = file_name, text.decode().encode("cp1252")
    ledger.import_games((file_name, file[1].decode("cp1250").encode()))
    if needs:
        with pytest.raises(LedgerError, match="cp1250"):
            ledger.import_games(file)
    ledger.import_games(file, encoding=needs)
    assert (names(ledger), len(ledger.games())) == (["Ben", name], 2)


def test_the_clubs_settings_hold_for_every_file(ledger):
    ledger.edit_settings(encoding="windows-1250", day_first=False)
    ledger.import_games(
        ("a.csv", "date,white,black,result\n03/04/2026,Łukasz,Ben,1-0\n".encode("cp1250"))
    )
    assert games(ledger) == ["2026-03-04,Łukasz,Ben,1-0"]
    assert (
        ledger.settings()[0].items() >= {"encoding": "cp1250", "date_order": "month-first"}.items()
    )
    with pytest.raises(LedgerError):
        ledger.edit_settings(encoding="hex")
