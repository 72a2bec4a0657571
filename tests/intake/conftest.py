import pytest

from tests.intake.nights import WEEKS
from tests.stories import sheet


@pytest.fixture
def club(ledger):
    ledger.import_games(sheet(*WEEKS))
    return ledger
