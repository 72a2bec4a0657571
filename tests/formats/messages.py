"""Looking into what a reader has to say."""

from tests.stories import values_of


def has(code, *messages, **values):
    """Whether these hold a message with this code and these values, at any depth."""
    return any(values.items() <= each.items() for each in values_of(code, *messages))


def faults(reading):
    """The code of each bad row."""
    return [problem.message.code for problem in reading.problems]


def noted(reading):
    """The code of each note, without the rows that it is about."""
    return [(n.values.get("note") or n.values.get("problem") or n).code for n in reading.notes]
