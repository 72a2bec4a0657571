import shutil
import threading
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright
from werkzeug.serving import make_server


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def phone(browser):
    """A page that may show no error, and load nothing from elsewhere."""
    page, faults = browser.new_page(viewport={"width": 360, "height": 740}), []
    inside = ("http://127.0.0.1:", "file:", "data:")
    page.set_default_timeout(15_000)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda sent: sent.url.startswith(inside) or faults.append(sent.url))
    yield page
    page.close()
    assert faults == []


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
