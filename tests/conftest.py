import gc
import json
import os

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from ledger import Ledger
from ledger.cli.root import cli
from tests.databases import fresh_database

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# English, whatever the developer's machine speaks, for fixtures of any scope and for subprocesses.
os.environ.pop("LEDGER_LANG", None)
os.environ["LANGUAGE"] = "en"


def pytest_collection_finish():
    """Thousands of collected tests would be scanned for garbage over and over."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("LEDGER_DB", raising=False)
    monkeypatch.setenv("COLUMNS", "80")


@pytest.fixture
def db():
    """Where a ledger can be created, on the engine under test."""
    with fresh_database() as target:
        yield target


@pytest.fixture
def ledger(db):
    return Ledger(db)


class Command:
    """The command line, in process and with no terminal."""

    def __init__(self, db):
        self.db = db

    def __call__(self, *arguments, exit_code=0, input=None):
        arguments = ["--db", str(self.db), *map(str, arguments)]
        result = CliRunner().invoke(cli, arguments, input=input, catch_exceptions=False)
        assert result.exit_code == exit_code, result.output
        return result

    def rows(self, *arguments):
        return json.loads(self(*arguments, "--format", "json").stdout)


@pytest.fixture
def run(db):
    return Command(db)
