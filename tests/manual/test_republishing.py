"""The manual's recipe for a schedule, against a sheet that is served on loopback."""

import os
import shutil
import subprocess
import sys
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from threading import Thread

import pytest

from ledger import Ledger
from tests.manual.transcripts import ROOT
from tests.stories import rated, sheet

pytestmark = pytest.mark.skipif(
    not (shutil.which("curl") and shutil.which("sh")), reason="needs curl"
)
ROWS = ["2026-01-05,Ada,Ben,1-0", "2026-01-12,Ben,Cy,0-1"]


@pytest.fixture
def republish():
    Path("club").mkdir()
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "no_proxy": "127.0.0.1",
    }
    with HTTPServer(("127.0.0.1", 0), SimpleHTTPRequestHandler) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/shared.csv"
        command = ["sh", ROOT / "examples" / "republish.sh", "club", address]
        yield lambda: subprocess.run(command, env=environment, capture_output=True).returncode
        server.shutdown()


def test_the_site_follows_the_sheet_and_stands_when_that_fails(republish):
    shared, front_page = Path("shared.csv"), Path("club/public/index.html")
    shared.write_bytes(sheet(*ROWS)[1])
    assert republish() == 0 and "Cy" in front_page.read_text(encoding="utf-8")
    edited = [ROWS[0], "2026-01-12,Ben,Dot,0-1"]
    shared.write_bytes(sheet(*edited)[1])
    assert republish() == 0 and "Dot" in (published := front_page.read_text(encoding="utf-8"))
    shared.write_bytes(sheet(ROWS[0], "2026-01-12,Ben,Dot,who knows")[1])
    assert republish() == 1
    shared.unlink()
    assert republish() != 0
    assert rated(Ledger("club/ledger.db")) == edited
    assert front_page.read_text(encoding="utf-8") == published
