"""Members report, and the organiser accepts."""

from datetime import datetime, timedelta
from pathlib import Path

import pytest

from ledger import Ledger
from ledger.actions import proposing
from ledger.core.receipt import NeedsConsent
from tests.stories import asked, ratings, refused, sheet, told

NIGHT = "2026-03-05"


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    class Clock(datetime):
        time = datetime(2026, 3, 5, 20)

        @classmethod
        def now(cls, tz=None):
            return cls.time

    monkeypatch.setattr(proposing, "datetime", Clock)
    return Clock


@pytest.fixture
def club(ledger):
    """Game 1 is paired: Ada v Ben. Everybody has 1500, and K is 32."""
    Path("k.toml").write_text('base = "elo"\nk = 32\n')
    ledger.init(rules="k.toml")
    people = ("Ada Lind", "Ben Okoro", "Cy Dunn", "Di Moss")
    ledger.import_players(sheet(*(f"{name},1500" for name in people), header="name,rating"))
    ledger.add_game("Ada Lind", "Ben Okoro", "*", date=NIGHT, event="Cup", round="1")
    yield ledger
    assert ledger.verify() == []


def paired(club, result, phone="a", **options):
    return club.propose("#1", "#2", result, game=1, phone=phone, **options).summary.code


def new(club, result, phone="a", **options):
    return club.propose("Cy Dunn", "Di Moss", result, phone=phone, **options).summary.code


def waiting(club):
    return [(r["proposal"], r["result"], r["reports"], r["standing"]) for r in club.proposals()]


def results(club):
    return [row["result"] for row in club.games()]


def test_nothing_is_rated_or_journalled_until_it_is_accepted(club):
    entries = len(club.log())
    paired(club, "1-0")
    new(club, "0-1")
    assert (results(club), len(club.log())) == (["*"], entries)
    club.accept_all_proposals()
    assert ratings(club) == {"Ada Lind": 1516, "Ben Okoro": 1484, "Cy Dunn": 1484, "Di Moss": 1516}
    assert [(str(row["date"]), row["event"]) for row in club.games()] == [
        (NIGHT, "Cup"),
        (NIGHT, None),
    ]
    assert waiting(club) == []


def test_two_that_agree_make_one_game_whichever_side_comes_first(club, clock):
    new(club, "1-0")
    clock.time += timedelta(hours=5)  # past midnight
    other = "Di Moss", "Cy Dunn", "0-1"
    same, _ = asked(club.propose, *other, phone="b").choices
    club.propose(*other, phone="b", answers=[same])
    assert waiting(club) == [(1, "1-0", 2, "ready")]
    club.accept_proposals(2)
    assert club.accept_proposals(1).entry is None
    assert results(club) == ["*", "1-0"]


def test_a_rematch_that_both_report_is_one_further_game(club):
    new(club, "1-0")
    *_, another = asked(new, club, "1-0").choices
    new(club, "1-0", "a", answers=[another])
    new(club, "1-0", "b", answers=[another])
    club.accept_proposals(2)
    assert waiting(club) == [(1, "1-0", 1, "ready")]
    club.accept_all_proposals()
    assert results(club) == ["*", "1-0", "1-0"]


def test_two_that_disagree_wait_for_a_choice(club):
    paired(club, "1-0", "a")
    new(club, "1/2")
    paired(club, "0-1", "b")
    assert [row["first_proposal"] for row in club.proposals()] == [1, 1, 2]
    assert told(club.accept_all_proposals(), "proposals.left") == [{"count": 1}]
    assert waiting(club) == [(1, "1-0", 1, "disputed"), (3, "0-1", 1, "disputed")]
    with refused("proposals.one_of"):
        club.accept_proposals(1, 3)
    club.accept_proposals(3)
    assert (results(club), waiting(club)) == (["0-1", "1/2-1/2"], [])
    with refused("proposals.was_rejected"):
        club.accept_proposals(1)


def test_only_what_the_organiser_was_shown_is_accepted(club):
    paired(club, "1-0", "a")
    paired(club, "0-1", "b")
    new(club, "1-0")
    with refused("proposals.disputed_since"):
        club.accept_proposals(1, seen=1)
    assert club.accept_all_proposals(seen=1).entry is None


def test_a_report_sent_twice_is_one(club):
    assert [paired(club, "1-0"), paired(club, "1-0")] == [
        "proposals.taken",
        "proposals.had_already",
    ]
    new(club, "1-0", token="form")
    assert waiting(club) == [(1, "1-0", 1, "ready"), (2, "1-0", 1, "ready")]
    club.accept_all_proposals()
    assert new(club, "1-0", token="form") == "proposals.had_already"
    assert paired(club, "1-0", "b") == "proposals.recorded_already"
    assert waiting(club) == []


def test_a_recorded_result_is_overwritten_only_with_consent(club):
    paired(club, "1-0", "a")
    club.edit_game(1, result="1-0", yes=True)
    assert waiting(club) == [(1, "1-0", 1, "recorded")]
    paired(club, "0-1", "b")
    assert club.accept_all_proposals(yes=True).entry is None
    with pytest.raises(NeedsConsent):
        club.accept_proposals(2)
    assert results(club) == ["1-0"]
    club.accept_proposals(2, yes=True)
    assert (results(club), ratings(club)["Ben Okoro"]) == (["0-1"], 1516)


@pytest.mark.parametrize(("answer", "games"), [("same", 2), ("new", 3)])
def test_a_game_that_was_typed_meanwhile_is_a_question(club, answer, games):
    new(club, "1-0")
    club.add_game("Di Moss", "Cy Dunn", "0-1", date=NIGHT)
    assert club.accept_all_proposals(yes=True).entry is None
    assert list(asked(club.accept_proposals, 1).choices) == ["same", "new"]
    club.accept_proposals(1, answers=[answer])
    assert (len(club.games()), waiting(club)) == (games, [])


@pytest.mark.parametrize(("choice", "after"), [(0, ["0-1"]), (1, ["*", "1-0"])])
def test_a_paired_game_is_filled_only_if_the_member_means_it(club, choice, after):
    report = "Ben Okoro", "Ada Lind", "1-0"
    club.propose(*report, answers=[list(asked(club.propose, *report).choices)[choice]])
    club.accept_all_proposals()
    assert results(club) == after


def test_scores_and_doubles(club):
    sides = "Ada Lind + Cy Dunn", "Ben Okoro + Di Moss"
    club.propose(*sides, "11-9 7-11 11-4", phone="a")
    other = "Di Moss + Ben Okoro", "Cy Dunn + Ada Lind", "9-11 11-7 4-11"
    club.propose(*other, phone="b", answers=["report-1"])
    club.propose("#2", "#1", "3-1", game=1, phone="b")
    club.accept_all_proposals()
    assert [(row["sides"], row["points"]) for row in club.games()] == [
        ([["Ada Lind"], ["Ben Okoro"]], [1, 3]),
        ([["Ada Lind", "Cy Dunn"], ["Ben Okoro", "Di Moss"]], [2, 1]),
    ]


def test_each_game_goes_to_its_own_pool(club):
    club.add_pool("blitz")
    new(club, "1-0")
    new(club.in_pool("blitz"), "0-1")
    club.accept_all_proposals()
    assert (results(club), results(club.in_pool("blitz"))) == (["*", "1-0"], ["0-1"])


def test_an_undo_puts_reports_back_to_wait(club):
    paired(club, "1-0")
    new(club, "0-1")
    before = waiting(club)
    for settle in (club.accept_all_proposals, lambda: club.reject_proposals(1, 2)):
        settle()
        assert waiting(club) == []
        club.undo(yes=True)
        assert (waiting(club), results(club)) == (before, ["*"])


@pytest.mark.parametrize(
    "change",
    [
        lambda club: club.undo(yes=True),
        lambda club: club.void_game(1, yes=True),
        lambda club: club.edit_game(1, black="Cy Dunn", yes=True),
    ],
)
def test_a_report_of_a_pairing_that_has_changed_can_only_be_rejected(club, change):
    paired(club, "1-0")
    change(club)
    assert club.accept_all_proposals(yes=True).entry is None
    with refused("proposals.gone"):
        club.accept_proposals(1)
    with refused("proposals.no_such_game"):
        paired(club, "0-1")
    club.reject_proposals(1)
    assert waiting(club) == []


def test_reports_follow_a_merge_and_its_undo(club):
    new(club, "1-0")
    club.merge("Cy Dunn", "Ada Lind", yes=True)
    assert club.proposals()[0]["sides"] == [["Ada Lind"], ["Di Moss"]]
    club.undo(yes=True)
    club.merge("Cy Dunn", "Di Moss", yes=True)
    assert club.proposals()[0]["standing"] == "gone"
    club.undo(yes=True)
    club.merge("Di Moss", "Ben Okoro", yes=True)
    club.accept_all_proposals()
    assert ratings(club) == {"Ada Lind": 1500, "Ben Okoro": 1484, "Cy Dunn": 1516}


def test_a_leaver_is_named_in_no_report(club):
    new(club, "1-0")
    club.reject_proposals(1)
    new(club, "0-1")
    club.add_officer("Cy Dunn")
    assert told(club.anonymise("Cy Dunn", yes=True), "officers.still_officer")
    assert club.proposals()[0]["sides"] == [["Former player 3"], ["Di Moss"]]
    club.accept_all_proposals()
    club.backup("copy.db")
    assert b"Dunn" not in Path("copy.db").read_bytes() + str(club.officers()).encode()


def test_waiting_reports_go_with_an_export(club):
    paired(club, "1-0")
    club.export("handover")
    (other := Ledger("other.db")).restore("handover")
    new(other, "0-1")
    assert waiting(other) == [(1, "1-0", 1, "ready"), (2, "0-1", 1, "ready")]


@pytest.mark.parametrize(
    ("report", "code"),
    [
        (("Cy Dunn", "Cy Dunn", "1-0"), "named_twice"),
        (("Cy Dunn", "BYE", "1-0"), "not_a_member"),
        (("Cy Dunn", "#4", "1-0"), "not_a_member"),
        (("Cy Dunn", "", "1-0"), "two_sides"),
        (("Cy Dunn", "Di Moss", "*"), "no_result"),
        (("Cy Dunn", "Di Moss", "11-9 " * 13), "long_result"),
        (("Cy Dunn", " + ".join(["Di Moss"] * 7), "1-0"), "large_side"),
    ],
)
def test_a_bad_report_is_refused(club, report, code):
    with refused(f"proposals.{code}"):
        club.propose(*report, phone="a")
    assert waiting(club) == []


def test_reports_are_limited_in_rate_and_number(club, clock, monkeypatch):
    monkeypatch.setattr(proposing, "MOST_A_MINUTE", 11)
    monkeypatch.setattr(proposing, "MOST_WAITING", 12)
    for points in range(10):
        paired(club, f"11-{points}")
    with refused("proposals.too_fast"):
        paired(club, "1-0")
    paired(club, "1-0", "b")
    with refused("proposals.too_fast"):
        paired(club, "1-0", "c")
    clock.time += timedelta(seconds=61)
    paired(club, "1-0", "c")
    with refused("proposals.too_many"):
        paired(club, "1-0", "d")


def test_on_the_command_line(club, run):
    run("proposal", "add", "Cy Dunn", "Di Moss", "1-0", "--dry-run")
    run("proposal", "add", "Ada Lind", "Ben Okoro", "-/+", "--game", 1)
    run("proposal", "add", "Cy Dunn", "Di Moss", "1-0")
    assert (
        "--answer report-1"
        in run("proposal", "add", "Cy Dunn", "Di Moss", "0-1", exit_code=1).stderr
    )
    run("proposal", "add", "Cy Dunn", "Di Moss", "0-1", "--answer", "report-1")
    assert [row["proposal"] for row in run.rows("proposal", "list")] == [1, 2, 3]
    assert "disagree" in run("proposal", "list").stdout
    run("proposal", "reject", 2)
    run("proposal", "accept", 1)
    run("proposal", "accept-all")
    run("proposal", "accept", 99, exit_code=1)
    assert results(club) == ["-/+", "0-1"]


def test_a_round_robins_game_is_dated_by_its_report(club):
    club.pair_event("Box", ["Cy Dunn", "Di Moss"], system="round-robin", date="2026-01-08")
    club.propose("#3", "#4", "1-0", game=2, phone="a")
    club.accept_all_proposals()
    assert [str(row["date"]) for row in club.games(event="Box")] == [NIGHT]
