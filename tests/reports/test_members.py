"""Who is on which list."""

import json
from datetime import date

import pytest

from ledger import NeedsConsent
from ledger.store.members import months_before
from tests.stories import refused, sheet, values_of


@pytest.fixture
def club(ledger):
    games = ["2025-01-05,Ada,Ben,1-0", "2025-01-12,Ada,Ben,1-0", "2025-06-05,Cy,Ben,1-0"]
    ledger.import_games(sheet(*games), event="Cup")
    return ledger


def names(table):
    return sorted(row["player"] for row in table)


def test_a_newcomer_is_on_no_list_from_before_they_joined_or_played(club):
    club.add_player("Gil", rating=2100)
    assert "Gil" in names(club.standings(all=True))
    assert "Gil" not in names(club.period("2025-06")) + names(
        club.standings(as_of="2025-07-01", all=True)
    )
    club.add_game("Gil", "Cy", "1-0", date="2025-06-20")
    assert "Gil" in names(club.period("2025-06")) and "Gil" not in names(club.period("2025-05"))
    club.edit_player("Gil", joined="2025-07-01")
    assert "Gil" not in names(club.period("2025-06"))
    with refused("players.left_first"):
        club.edit_player("Gil", left="2025-01-01")


def test_guests_and_leavers_stay_in_the_past(club):
    club.edit_player("Ada", guest=True)
    club.anonymise("Cy", yes=True)
    assert names(club.standings()) == ["Ben"]
    assert names(club.standings(all=True)) == ["Ben", "Former player 3"]
    assert names(club.period("2025-06")) == ["Ada", "Ben", "Former player 3"]


def test_games_and_activity_are_settings_and_options(club):
    assert names(club.standings(min_games=2)) == ["Ada", "Ben"]
    assert names(club.standings(active_months=3, as_of="2025-06-30")) == ["Ben", "Cy"]
    club.edit_settings(min_games=2, active_months=3)
    assert names(club.standings()) == names(club.period("2025-06")) == ["Ben"]
    assert names(club.standings(min_games=0)) == ["Ben", "Cy"]
    assert len(club.standings(all=True)) == 3
    assert months_before(date(2024, 3, 31), 1) == date(2024, 2, 29)
    assert months_before(date(2024, 12, 15), 12) == date(2023, 12, 15)


def test_a_group_has_its_own_lists_and_tables(club):
    club.edit_player("Ada", groups=["Women"])
    club.edit_player("Cy", groups=["women"])
    for table in (
        club.standings(group="WOMEN"),
        club.event_standings("Cup", group="women"),
        club.series("Cup", group="women"),
    ):
        assert [(row["rank"], row["player"]) for row in table] == [(1, "Ada"), (2, "Cy")]
    club.edit_player("Cy", drop_groups=["women"])
    assert names(club.period("2025-06", group="women")) == ["Ada"]


def test_an_event_uses_the_list_in_force_or_the_one_it_names(club):
    club.publish("2025-01", applies_from="2025-09-01")
    for day, event in (("2025-08-01", "August"), ("2025-09-01", "September")):
        club.add_game("Ada", "Cy", "0-1", date=day, event=event)

    def rating(event):
        return next(row["rating"] for row in club.event_standings(event) if row["player"] == "Cy")

    assert (rating("August"), rating("September")) == (1518, None)
    club.edit_event("September", on_list="2025-06")
    assert rating("September") == 1518


def test_publishing_is_held_to_the_list_that_was_shown(club):
    preview = club.publish("2025-01", dry_run=True)
    assert [line.rating for line in preview.listing] == [1537.71, 1462.29]
    club.edit_game(2, result="0-1", yes=True)
    with pytest.raises(NeedsConsent):
        club.publish("2025-01", agreed=preview.fingerprint)
    club.publish("2025-01")
    club.edit_game(2, result="1-0", yes=True)
    assert [row["differs"] for row in club.periods()] == [True, False]
    if club.publish(f"{date.today():%Y-%m}", dry_run=True).details:  # unless it ends today
        with pytest.raises(NeedsConsent):
            club.publish(f"{date.today():%Y-%m}")


def test_the_established_stay_so_in_a_new_pool(club):
    club.edit_player("Ada", games=40, yes=True)
    club.add_pool("blitz", open_from="standard")
    games = {row["player"]: row["games"] for row in club.in_pool("blitz").players()}
    assert games == {"Ada": 30, "Ben": 0, "Cy": 0}


def test_namesakes_are_told_apart_everywhere(club, run):
    club.add_player("Ada", namesake=True, rating=1600)
    for table in (club.explain("#1"), club.history("#1"), club.season(), club.standings()):
        assert "Ada #1" in str(table)
    assert json.loads(run("standings", "--format", "json").stdout)[0]["player"] == "Ada"
    assert "Ada #4 into Ada" in club.merge("#4", "#1", yes=True).summary


@pytest.mark.parametrize("is_published", [True, False])
def test_every_mover_sees_the_correction_with_all_that_it_did(ledger, is_published):
    pairs = ["Ada,Ben", "Ben,Cy", "Cy,Dee", "Dee,Eli"]
    days = ["01-05", "01-20", "02-03", "02-10"]
    ledger.import_games(sheet(*(f"2025-{d},{p},1-0" for d, p in zip(days, pairs, strict=True))))
    if is_published:
        ledger.publish("2025-01")
    first_worth = ledger.explain("Dee")[0]["delta"]
    receipt = ledger.edit_game(1, result="0-1", yes=True)
    if is_published:
        ledger.publish("2025-01")
    assert len(receipt.moves) == 5
    for move in receipt.moves:
        statement = ledger.explain(move.player_id)
        assert [row["delta"] for row in statement if row["entry"] == receipt.entry] == [move.change]
        assert statement[-1]["rating_after"] == move.after
    assert ledger.explain("Dee")[0]["delta"] == first_worth


def test_a_statement_says_why_a_game_moved_nothing(club):
    rows = ["Ada,BYE,1-0", "Ada,Ben,+/-", "Ada,?,1-0"]
    club.import_games(sheet(*(f"2025-06-1{n},{row}" for n, row in enumerate(rows)), name="b.csv"))
    statement = club.explain("Ada")
    assert [(row["kind"], row["delta"]) for row in statement] == [
        ("bye", 0),
        ("forfeit", 0),
        ("unrated", 0),
    ]
    assert values_of("statements.forfeit_won", statement[1]["detail"]) == [{"opponent": "Ben"}]
