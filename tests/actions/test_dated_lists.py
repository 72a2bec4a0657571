"""A list with a date sets ratings after that day's games."""

import pytest

from ledger import NeedsConsent
from tests.stories import asked, ratings, sheet, told, topic

SEASON = ["2025-01-05,Ada,Ben,1-0", "2025-02-05,Ben,Cy,1-0", "2025-03-05,Cy,Ada,1/2-1/2"]
LIST = ["Ada,1720,2", "Ben,1610,2", "Cy,1490,2"]
LISTED = {"Ada": 1720, "Ben": 1610, "Cy": 1490}


def roster(*rows, header="name,rating,games"):
    return sheet(*rows, header=header, name="list.csv")


@pytest.mark.parametrize("rules", ["elo", "classic", "fide"])
@pytest.mark.parametrize("is_list_first", [True, False])
def test_all_of_history_still_arrives_at_the_list(ledger, rules, is_list_first):
    ledger.init(rules=rules)
    steps = [
        lambda: ledger.import_players(roster(*LIST), as_of="2025-03-05", yes=True),
        lambda: ledger.import_games(sheet(*SEASON)),
    ]
    for step in steps if is_list_first else steps[::-1]:
        step()
    assert ratings(ledger) == ratings(ledger, as_of="2025-03-05") == LISTED
    assert [row["games"] for row in ledger.standings(all=True)] == [2, 2, 2]
    assert ledger.history("Ada")[-1]["kind"] == "rating list"
    assert ledger.verify() == []


@pytest.mark.parametrize("update", ["game", "period"])
def test_later_games_are_rated_from_the_list_with_its_count(ledger, tmp_path, update):
    (rules := tmp_path / "rules.toml").write_text(f'update = "{update}"')
    ledger.init(rules=rules)
    ledger.import_games(sheet("2025-01-05,Ada,Ben,0-1", "2025-01-20,Ada,Ben,1-0"))
    file = roster("Ada,1500,50", "Ben,1600,50")
    with pytest.raises(NeedsConsent):
        ledger.import_players(file, as_of="2025-01-10")
    ledger.import_players(file, as_of="2025-01-10", yes=True)
    assert ratings(ledger) == {"Ada": 1512.80, "Ben": 1587.20}
    assert [row["delta"] for row in ledger.history("Ada")] == [-20, 20, 12.80]
    assert ledger.period("2025-01")[0]["period_games"] == 2
    assert ledger.import_players(file, as_of="2025-01-10").entry is None


def test_a_lower_count_keeps_the_history_in_order(ledger):
    ledger.import_games(sheet(*(f"2025-01-0{day},Ada,Ben,1/2-1/2" for day in (1, 2, 3, 5))))
    ledger.import_players(roster("Ada,1500,1"), as_of="2025-01-03", yes=True)
    assert [row["games_before"] for row in ledger.history("Ada")] == [0, 1, 2, 3, 1]


@pytest.mark.parametrize(
    "file",
    [
        roster("name,rating", "Ada,1720", header="Club ratings on 31 March 2025,"),
        roster("Ada,1720", "As of 31.03.2025,", header="name,rating"),
        roster("Ada,1720,2025-03-31", header="name,rating,Date"),
    ],
)
def test_a_title_or_a_column_gives_the_date(ledger, file):
    assert str(told(ledger.import_players(file), "players.roster_as_of")[0]["day"]) == "2025-03-31"
    ledger.undo(yes=True)
    assert told(ledger.import_players(file, answers=["before"]), "players.roster_opening")


def test_a_date_that_reads_two_ways_is_asked_about(ledger):
    question = asked(ledger.import_players, roster("Ada,1720,03/04/2025", header="name,elo,date"))
    assert list(question.choices) == ["2025-04-03", "2025-03-04", "before"]


@pytest.mark.parametrize("is_list_first", [True, False])
def test_counts_that_match_the_games_are_a_question(ledger, is_list_first):
    steps = [(ledger.import_players, roster(*LIST)), (ledger.import_games, sheet(*SEASON))]
    (first, file), (second, other) = steps if is_list_first else steps[::-1]
    first(file)
    assert topic(asked(second, other)) == "list-date"
    second(other, answers=["after"], yes=True)
    assert ratings(ledger) == LISTED
    ledger.undo(yes=True)
    second(other, answers=["before"], yes=True)
    assert ledger.history("Ada")[0]["rating_before"] == 1720


def test_later_changes_of_rules_stay_until_they_are_removed(ledger, tmp_path):
    ledger.import_games(sheet("2025-12-20,Ada,Ben,1-0"))
    for k, day in ((20, "2025-12-10"), (32, "2025-11-01"), (10, "2999-01-01")):
        (rules := tmp_path / "rules.toml").write_text(f"k = {k}")
        receipt = ledger.set_rules(rules, start=day, yes=True)
    assert told(receipt, "rules.changed") == [{"key": "K", "old": "20", "new": "10"}]
    assert ratings(ledger)["Ada"] == 1510 and "k = 20" in ledger.rules_toml()
    ledger.remove_rules("2025-12-10", yes=True)
    assert ratings(ledger)["Ada"] == 1516
    assert [row["rules"] for row in ledger.compare_rules("classic")] == ["classic", "current rules"]
