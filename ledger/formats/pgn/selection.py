"""The games of a PGN file that are not for this rating."""

from collections.abc import Mapping

from ledger.core.messages import Message
from ledger.core.names import tidy
from ledger.core.questions import Question
from ledger.formats.notes import RowNotes
from ledger.formats.pgn.online import is_computer, is_computer_event
from ledger.formats.pgn.speeds import other_speeds, speed_of
from ledger.formats.pgn.tags import TagColumn
from ledger.formats.records import Reading, ReadOptions, place
from ledger.formats.remembered import FileAnswers
from ledger.formats.row_faults import rows_with
from ledger.formats.values.cells import excerpt

_ORDINARY_CHESS = {"", "?", "-", "standard", "normal", "chess", "from position"}
_RATE, _SKIP = "rate-variant", "skip-variant"


def unwanted_rows(
    tags: Mapping[str, TagColumn], options: ReadOptions, reading: Reading
) -> set[int]:
    """Those of other speeds, against a site's computer, or of a variant that is not rated."""
    rows: set[int] = set()
    if options.speed is not None:
        speeds = list(map(speed_of, tags["Site"], tags["Event"], tags["TimeControl"]))
        rows = other_speeds(reading.file_name, speeds, options.speed, reading.notes)
    notes, note = RowNotes(), Message("pgn.against_computer")
    for row in sorted(_against_computer(tags) - rows):
        notes.add(_place(reading, row), note)
        rows.add(row)
    reading.notes += notes.messages()
    for variant in sorted(filter(None, set(tags["Variant"]))):
        if variant.lower() not in _ORDINARY_CHESS:
            own = [row for row in rows_with(tags["Variant"], {variant}) if row not in rows]
            if own and not _is_rated(tidy(variant), own, options, reading):
                rows.update(own)
    return rows


def _against_computer(tags: Mapping[str, TagColumn]) -> set[int]:
    tests = {"Event": is_computer_event, "White": is_computer, "Black": is_computer}
    return {
        row
        for tag, test in tests.items()
        for row in rows_with(tags[tag], set(filter(test, set(tags[tag]))))
    }


def _is_rated(variant: str, rows: list[int], options: ReadOptions, reading: Reading) -> bool:
    """Whether the club rates this variant, whose games are in `rows`."""
    values = {"place": _place(reading, rows[0]), "count": len(rows), "variant": excerpt(variant)}
    question = Question(
        f"variant@{variant.lower()}",
        Message("pgn.variant", **values),
        {_RATE: Message("pgn.rate_variant"), _SKIP: Message("pgn.skip_variant")},
    )
    answer = FileAnswers(options, reading.to_remember).to(question, variant.lower())
    if answer == _SKIP:
        reading.notes.append(Message("pgn.variant_left_out", **values))
    return answer == _RATE


def _place(reading: Reading, row: int) -> str:
    return place(reading.file_name, reading.games.line[row])
