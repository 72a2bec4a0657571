import threading
from pathlib import Path

import pytest
from werkzeug.serving import make_server


@pytest.fixture
def built(run):
    """Writes the site, and gives its address."""

    def build():
        run("site", "site")
        return Path("site").absolute().as_uri()

    return build


@pytest.fixture
def served(app, phone):
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    yield f"http://127.0.0.1:{server.port}"
    phone.goto("about:blank")  # so that nothing is still being fetched
    server.shutdown()
    server.server_close()
