"""Published lists, and the statement that leads from one to now."""

import pytest

from ledger import LedgerError
from tests.stories import ratings, refused, said, sheet, values_of

# Ada 1520, Ben 1480; then Ben's draw moves him by 40 x (0.5 - 0.471249) = 1.15, and Cy by -1.15.
JANUARY = ["2025-01-05,Ada,Ben,1-0", "2025-01-12,Ben,Cy,1/2-1/2", "2025-01-19,Dee,Eli,1/2-1/2"]


@pytest.fixture
def club(ledger):
    ledger.import_games(sheet(*JANUARY))
    ledger.publish("2025-01")
    return ledger


def moves(ledger, player, **options):
    return [(row["kind"], row["delta"]) for row in ledger.explain(player, **options)]


def test_a_correction_leaves_the_list_and_publishing_again_makes_a_revision(club):
    published = club.period("2025-01", published=True).rows
    assert club.publish("2025-01").entry is None
    receipt = club.edit_game(1, result="0-1", yes=True)
    assert receipt.lists == ["The published list 2025-01 now differs for 3 players."]
    assert club.period("2025-01", published=True).rows == published
    top = club.period("2025-01", limit=1)
    assert (top[0]["player"], top[0]["exact"], top[0]["published"]) == ("Ben", 1518.85, 1481.15)
    assert values_of("store.list_differs", *top.footer) == [{"differing": 3}]
    text = said(club.publish("2025-01"))
    assert "revision 2" in text and "Cy 1498.85 to 1501.15" in text and "Dee" not in text
    assert club.period("2025-01", revision=1).rows == published
    assert moves(club, "Cy") == [("knock-on", 2.3)]


def test_a_late_game_between_newcomers_shows_as_lacking_and_a_new_member_does_not(club):
    assert club.add_player("Gil", rating=1800).lists == []
    receipt = club.add_game("Hal", "Ivy", "1-0", date="2025-01-20", new=True)
    assert receipt.lists == ["The published list 2025-01 now lacks 2 players."]
    assert moves(club, "Hal") == [("game", 20)]
    assert club.add_game("Hal", "Ada", "1-0", date="2025-02-20").lists == []
    club.undo(yes=True)
    assert club.undo(yes=True).lists == ["The published list 2025-01 is right again."]


def test_a_list_that_cannot_be_there_is_refused(club):
    with refused("reports.unpublished"):
        club.period("2025-02", published=True)
    for period in ("2024-12", "2999-01"):
        with pytest.raises(LedgerError, match="no list"):
            club.publish(period)


def test_the_statement_has_games_corrections_knock_on_and_adjustments(club):
    club.edit_game(1, result="0-1", yes=True)
    club.adjust("Cy", -1.15, date="2025-01-31")
    club.add_game("Cy", "Dee", "1-0", date="2025-02-02")
    club.adjust("Cy", 5, date="2025-02-02")
    assert moves(club, "Ada") == [("correction", -40)]
    assert moves(club, "Cy") == [
        ("knock-on", 2.3),
        ("adjustment", -1.15),
        ("game", 20),
        ("adjustment", 5),
    ]
    assert club.explain("Cy")[-1]["rating_after"] == ratings(club)["Cy"] == 1525
    assert moves(club, "Eli") == []


def test_knock_on_is_knock_on_though_the_same_file_brings_the_players_new_games(club):
    copy = ["2025-01-05,Ada,Ben,0-1", *JANUARY[1:], "2025-02-02,Cy,Dee,1-0"]
    club.import_games(sheet(*copy), yes=True)
    knock_on, game = club.explain("Cy")
    assert (knock_on["kind"], knock_on["delta"], game["kind"]) == ("knock-on", 2.3, "game")
    for row in (knock_on, club.explain("Ada")[0]):
        assert "game 1 (Ada v Ben, 2025-01-05) corrected" in row["detail"]


def test_a_correction_that_was_undone_is_left_out(club):
    club.edit_game(1, result="0-1", yes=True)
    club.undo(yes=True)
    assert moves(club, "Ada") == []


def test_new_rules_are_a_correction_for_everybody(club):
    club.set_rules("classic", yes=True)
    assert moves(club, "Ada") == [("correction", -5)]


def test_somebody_who_has_never_played_has_a_statement(club):
    club.add_player("Gil", rating=1800, joined="2025-01-01")
    club.publish("2025-01")
    club.edit_player("Gil", rating=1750)
    assert moves(club, "Gil") == [("correction", -50)]


def test_with_no_list_it_starts_from_the_last_periods_end(ledger):
    ledger.import_games(sheet(*JANUARY, "2025-02-02,Dee,Eli,1-0"))
    assert moves(ledger, "Dee") == [("game", 20)]
    assert moves(ledger, "Dee", since="2024-12") == [("game", 0), ("game", 20)]


def test_a_category_of_a_list_is_ranked_from_1(club):
    for published in (False, True):
        table = club.period("2025-01", published=published, under=1510)
        assert [(row["rank"], row["player"]) for row in table] == [
            *[(1, "Dee"), (1, "Eli"), (3, "Cy"), (4, "Ben")]
        ]


def test_a_category_follows_a_listed_player_through_a_merge(club):
    club.import_games(sheet("2025-02-02,Benjamin,Dee,1-0"), event="Cup")
    club.merge("Ben", "Benjamin", yes=True)
    table = club.event_standings("Cup", under=1490, on_list="2025-01")
    assert [row["player"] for row in table] == ["Benjamin"]


def test_a_guest_is_on_no_list_whether_or_not_it_was_published(ledger):
    ledger.add_player("Ada", guest=True)
    ledger.import_games(sheet(JANUARY[0]), event="Cup")
    for _ in range(2):
        table = ledger.event_standings("Cup", under=1600, on_list="2025-01")
        assert [row["player"] for row in table] == ["Ben"]
        assert values_of("reports.left_out_unlisted", *table.notes) == [{"count": 1}]
        ledger.publish("2025-01")
