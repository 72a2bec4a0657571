import io
import re
from html import unescape

import pytest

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

    def confirm(self, preview):
        return self.send(preview, agreed=re.search(r'"agreed" value="(\w+)"', preview.text)[1])


@pytest.fixture
def organiser(app):
    return Organiser(app)
