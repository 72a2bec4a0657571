"""One declaration gives an action its options, its form and its typed method."""

import subprocess
import sys

import pytest

from ledger import Ledger
from ledger.cli.actions import command_for
from ledger.core.wording import Wording
from ledger.requests.fields import Flag, option
from ledger.requests.games import VoidGames
from ledger.web.forms.actions import Action
from tests.stories import refused


class VoidQuietly(VoidGames):
    """Void games."""

    quietly: Flag = option("Tell nobody", "Say nothing of it.")


def test_a_new_field_reaches_every_interface():
    assert ["--quietly"] in [each.opts for each in command_for(VoidQuietly).params]
    assert "Tell nobody" in [each.label for each in Action(VoidQuietly).inputs]
    assert VoidQuietly([1], quietly=True).quietly and not VoidQuietly([1]).quietly


def test_a_mistyped_keyword_is_refused_as_by_any_method(ledger):
    with pytest.raises(TypeError, match="reslut"):
        ledger.edit_game(1, reslut="1-0")


def test_a_type_checker_knows_each_methods_keywords(tmp_path):
    mypy = pytest.importorskip("mypy.api")
    calls = [
        'edit_game(1, result="1-0", date="2026-01-01", yes=True)',
        'import_games("a.csv", guests=True)',
        'edit_game(1, reslut="1-0")',
        'import_games("a.csv", guests="yes")',
        'adjust("Ada", "ten", date="2026-01-01")',
    ]
    program = "from ledger import Ledger\n" + "".join(f"Ledger().{call}\n" for call in calls)
    report = mypy.run(["-c", program, "--follow-imports=silent"])[0].splitlines()
    assert {int(line.split(":")[1]) - 2 for line in report if ": error:" in line} == {2, 3, 4}


@pytest.mark.parametrize("command", [[], ["import"], ["player", "edit"], ["rules", "set"]])
def test_help_loads_no_database_library(command):
    arguments = [sys.executable, "-X", "importtime", "-m", "ledger", *command, "--help"]
    shown = subprocess.run(arguments, capture_output=True, text=True, check=True)
    assert "Usage:" in shown.stdout and "sqlalchemy" not in shown.stderr


def test_the_journal_says_who_acted(monkeypatch):
    monkeypatch.setenv("LEDGER_ACTOR", "Treasurer")
    Ledger().add_player("Ada Lind")
    Ledger(actor="Captain").add_player("Ben Okoro")
    assert [row["actor"] for row in Ledger().log()] == ["Treasurer", "Captain"]


def test_a_mistyped_pool_stops_any_action(ledger):
    ledger.add_game("Ada", "Ben", "1-0", new=True)
    with refused("lookup.no_pool"):
        ledger.in_pool("typo").void_game(1, yes=True)


def test_a_preview_quotes_what_was_done_in_the_past_tense(ledger):
    done = ledger.add_game("Ada", "Ben", "1-0", new=True).summary
    assert done in Wording(preview=True)(ledger.undo(dry_run=True).summary)
