"""The Makefile, in a copy, on Pythons and systems that are simulated."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.manual.transcripts import ROOT

pytestmark = pytest.mark.skipif(os.name != "posix" or not shutil.which("make"), reason="needs make")
OLD = f"""exec "{sys.executable}" -c "import sys; sys.version_info = (3, 9, 2); $2" """


def make(*arguments):
    shutil.copy(ROOT / "Makefile", ".")
    Path("pyproject.toml").touch()
    environment = {"PATH": os.environ["PATH"]}
    return subprocess.run(["make", *arguments], env=environment, capture_output=True, text=True)


def program(name, script):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(f"#!/bin/sh\n{script}\n")
    Path(name).chmod(0o755)
    return f"./{name}"


def test_an_old_python_is_named_before_anything_is_made():
    done = make("demo", f"PYTHON={program('python', OLD)}")
    assert done.returncode and "needs Python 3.11 or later, not 3.9" in done.stderr
    assert not Path(".venv").exists()


def test_an_environment_of_an_old_python_is_named():
    program(".venv/bin/python", OLD)
    program(".venv/bin/pip", "touch installed")
    assert "Delete .venv" in make("demo").stderr and not Path("installed").exists()


def test_a_half_made_environment_is_removed_unless_it_was_there_before():
    python = program("python", '[ "$1" = -c ] || { mkdir -p .venv/bin; exit 1; }')
    assert make("demo", f"PYTHON={python}").returncode and not Path(".venv").exists()
    Path(".venv").mkdir()
    assert make("demo", f"PYTHON={python}").returncode and Path(".venv").exists()


def test_windows_keeps_its_programs_in_scripts():
    commands = make("--dry-run", "demo", "test", "OS=Windows_NT").stdout
    assert ".venv/Scripts/ledger" in commands and "/bin" not in commands
    assert "--editable '.'" in commands and "--editable '.[dev]'" in commands
