import io
import re
import shutil
from html import unescape
from html.parser import HTMLParser

import pytest
from playwright.sync_api import sync_playwright

from ledger.web.app import create_app
from tests.stories import sheet


def upload(*rows, **options):
    name, data = sheet(*rows, **options)
    return io.BytesIO(data), name


@pytest.fixture
def club(ledger):
    """Players 1 to 5: a junior, an adult, an awkward name, a guest and a leaver."""
    ledger.init(name="Elm <i>Club</i>", rules="fide")
    people = ["Ada Lind,1700,60,2013", "Ben Okoro,1800,60,1961", "<script>x,1600,60,"]
    people += ["Gus Visser,1650,60,", "Lea Vernon,1750,60,"]
    ledger.import_players(sheet(*people, header="name,rating,games,born"))
    games = ["Ada Lind,Ben Okoro,1-0", "<script>x,Gus Visser,0-1", "Lea Vernon,Ada Lind,0-1"]
    ledger.import_games(sheet(*(f"2026-01-08,{game}" for game in games)), event="Cup <b>")
    ledger.publish("2026-01")
    late = sheet("2026-01-20,Ben Okoro,Ada Lind,1-0", name="hushed.csv")
    ledger.import_games(late, reason="hushed quarrel", yes=True)
    ledger.import_players(
        sheet("Ben Okoro,1900", header="name,rating", name="hushed.csv"), yes=True
    )
    ledger.edit_player("Gus Visser", guest=True)
    ledger.anonymise("Lea Vernon", yes=True)
    return ledger


@pytest.fixture
def app(ledger):
    app = create_app(ledger, "secret")
    app.testing = True
    return app


@pytest.fixture
def reader(app):
    return app.test_client()


class _Boxes(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self._open = {}, None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name, kind = given.get("name"), given.get("type")
        if tag in ("select", "textarea"):
            self._open, self.values[name] = (tag, name), ""
        elif tag == "option" and "selected" in given:
            self.values[self._open[1]] = given["value"]
        elif tag == "input" and kind in ("checkbox", "radio"):
            self.values |= {name: given.get("value", "on")} if "checked" in given else {}
        elif tag == "input" and kind != "file":
            self.values[name] = given.get("value", "")

    def handle_data(self, data):
        if self._open and self._open[0] == "textarea":
            self.values[self._open[1]], self._open = data, None

    def handle_endtag(self, tag):
        self._open = None if tag in ("select", "textarea") else self._open


def boxes(page):
    """What a browser would send for the page's form as it stands."""
    parser = _Boxes()
    parser.feed(page.text.partition("<main")[2])
    return parser.values


def words(page):
    return " ".join(unescape(re.sub("<.*?>", " ", page.text, flags=re.DOTALL)).split())


class Organiser:
    def __init__(self, app):
        self.client = app.test_client()
        self.client.get("/?token=secret")

    def get(self, address):
        return self.client.get(address, follow_redirects=True)

    def send(self, page, **typed):
        """Submit the page's form with its hidden fields."""
        hidden = re.findall(r'type="hidden" name="(.*?)" value="(.*?)"', page.text, re.DOTALL)
        data = {unescape(name): unescape(value) for name, value in hidden} | typed
        return self.client.post(page.request.path, data=data, follow_redirects=True)

    def submit(self, page, to=None, **typed):
        """Submit all that the page's form holds."""
        return self.client.post(
            to or page.request.path, data=boxes(page) | typed, follow_redirects=True
        )

    def confirm(self, preview):
        return self.send(preview, agreed=re.search(r'"agreed" value="(\w+)"', preview.text)[1])


@pytest.fixture
def organiser(app):
    return Organiser(app)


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
