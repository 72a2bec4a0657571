"""The terminal sessions in the manual: ```console blocks, with ... for whatever is left out."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

from click.testing import CliRunner

from ledger.cli.root import cli

ROOT = Path(__file__).parents[2]
STEP = re.compile(r"^\$ ledger (.*)\n((?:(?!\$ |```).*\n)*)", re.MULTILINE)
PAGES = [
    page
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
    if STEP.search(page.read_text(encoding="utf-8"))
]


def enter_checkout():
    shutil.copytree(ROOT / "examples", "examples")


def printed(command):
    environment = {"COLUMNS": "80", "LEDGER_DB": None}
    result = CliRunner().invoke(cli, shlex.split(command), env=environment, catch_exceptions=False)
    return result.output


def agrees(documented, actual):
    return doctest.OutputChecker().check_output(documented, actual, doctest.ELLIPSIS)
