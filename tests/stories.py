"""Small files of results, written in a line or two."""

from contextlib import contextmanager

import pytest

from ledger import LedgerError
from ledger.core.messages import Message
from ledger.core.questions import Unanswered


def sheet(*rows, header="date,white,black,result", name="results.csv"):
    """A file for `Ledger.import_games`."""
    return name, "\n".join([header, *rows, ""]).encode()


def ratings(ledger, **options):
    return {row["player"]: row["exact"] for row in ledger.standings(all=True, **options)}


def games(ledger):
    """The ledger's games, written as `sheet` takes them."""
    return ["{date},{white},{black},{result}".format(**row) for row in ledger.games()]


def said(receipt):
    return "\n".join([receipt.summary, *receipt.details, *receipt.lists, *receipt.notes])


def rated(ledger):
    """Likewise, only those that count."""
    played = (row for row in ledger.games() if row["status"] == "played")
    return ["{date},{white},{black},{result}".format(**row) for row in played]


def asked(action, *arguments, **options):
    """The question that an action raises, even with consent given."""
    with pytest.raises(Unanswered) as raised:
        action(*arguments, yes=True, **options)
    return raised.value.question


def topic(question):
    return question.key.partition("@")[0]


def values_of(code, *messages):
    """The values of each message with this code, at any depth in these."""
    parts = (part for each in messages if isinstance(each, Message) for part in each.parts())
    return [part.values for part in parts if isinstance(part, Message) and part.code == code]


def told(receipt, code):
    return values_of(code, receipt.summary, *receipt.details, *receipt.lists, *receipt.notes)


@contextmanager
def refused(code, kind=LedgerError, **values):
    """Expects a refusal that has a message with this code, and these among its values."""
    with pytest.raises(kind) as raised:
        yield raised
    found = values_of(code, raised.value.message)
    assert any(values.items() <= each.items() for each in found), str(raised.value)
