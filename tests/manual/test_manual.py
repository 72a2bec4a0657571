import doctest
import os
import re
import shlex
import subprocess
import sys
from csv import DictReader

import pytest

from ledger import Ledger
from ledger.cli.root import cli
from tests.manual.reference import REFERENCE, every_command, reference
from tests.manual.transcripts import PAGES, ROOT, STEP, agrees, enter_checkout, printed

COMMANDS = {context.command_path: context for context in every_command()}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_manual_shows_what_the_commands_print(page):
    enter_checkout()
    steps = STEP.findall(page.read_text(encoding="utf-8"))
    assert steps
    for command, documented in steps:
        actual = printed(command)
        assert agrees(documented, actual), f"$ ledger {command}\n{actual}"


def test_the_python_examples_run():
    failed, tried = doctest.testfile(
        str(ROOT / "docs" / "python.md"), module_relative=False, encoding="utf-8"
    )
    assert (failed, tried > 0) == (0, True)


def test_the_command_reference_is_up_to_date():
    assert REFERENCE.read_text(encoding="utf-8").split() == reference().split(), "run `make docs`"


@pytest.mark.parametrize("path", COMMANDS)
def test_every_command_has_an_example_that_parses(path):
    examples = re.findall(
        r"^ +ledger (.*)", COMMANDS[path].command.help.partition("Example:")[2], re.M
    )
    assert examples
    for example in examples:
        command, arguments = cli, shlex.split(example)
        while hasattr(command, "get_command"):
            arguments = arguments[2:] if arguments[0] == "--db" else arguments
            command = command.get_command(None, arguments.pop(0))
        command.make_context(path, arguments)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    for page in [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]:
        for link in re.findall(r"\]\((?!https?:)([^)]+)", page.read_text(encoding="utf-8")):
            file, _, anchor = link.partition("#")
            target = page.parent / file if file else page
            assert target.exists(), f"{page.name}: {link}"
            assert not anchor or anchor in anchors(target), f"{page.name}: {link}"


def test_the_readme_links_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    pages = [f"docs/{page.name}" for page in (ROOT / "docs").glob("*.md")]
    assert [page for page in pages if f"]({page})" not in readme] == []


def test_the_shell_completes_commands():
    asking = {
        "_LEDGER_COMPLETE": "bash_complete",
        "COMP_WORDS": "ledger player me",
        "COMP_CWORD": "2",
    }
    done = subprocess.run(
        [sys.executable, "-m", "ledger"], env=os.environ | asking, capture_output=True, text=True
    )
    assert done.stdout.split() == ["plain,merge"]


def test_the_year_ends_on_the_ratings_that_a_plain_replay_gives():
    enter_checkout()
    for command, _ in STEP.findall((ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")):
        printed(command)
    with (ROOT / "examples" / "members.csv").open(encoding="utf-8") as file:
        members = {row["name"]: [int(row["rating"]), int(row["games"])] for row in DictReader(file)}
    members["Former player 14"] = members.pop("Nils Åberg")
    club = Ledger("riverside.db")
    for game in club.games():
        if game["status"] == "played":
            white, black = (
                members.setdefault(game[side], [1500, 0]) for side in ("white", "black")
            )
            surprise = {"1-0": 1, "0-1": 0, "1/2-1/2": 0.5}[game["result"]]
            surprise -= 1 / (1 + 10 ** ((black[0] - white[0]) / 400))
            for player, gain in ((white, surprise), (black, -surprise)):
                player[:] = (
                    player[0] + round((40 if player[1] < 30 else 20) * gain, 2),
                    player[1] + 1,
                )
    expected = {name: round(rating, 2) for name, (rating, _) in members.items()}
    assert {row["player"]: row["exact"] for row in club.players()} == expected
