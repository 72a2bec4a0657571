"""What holds for the whole club."""

import codecs

from ledger.core.errors import LedgerError
from ledger.core.language import LANGUAGES
from ledger.core.messages import Message, Term
from ledger.formats.remembered import DATE_ORDER, ENCODING
from ledger.formats.values.people import checked_name
from ledger.intake.imports import remember
from ledger.journal.change import Change
from ledger.requests.club import EditSettings, Rename
from ledger.store.models import Answer, Club

_MOST = 10_000


def rename(change: Change, request: Rename) -> None:
    change.update(Club, [1], name=checked_name(request.name) or None)
    if change.edit_count:
        change.summary = Message("pools.club_renamed")


def edit_settings(change: Change, request: EditSettings) -> None:
    """An empty encoding goes back to the machine's."""
    encoding, day_first = request.encoding, request.day_first
    chosen = {}
    if encoding:
        try:
            chosen[ENCODING] = codecs.lookup(encoding).name
            "a".encode(encoding)  # refuses codecs such as "hex"
        except (LookupError, ValueError):
            raise LedgerError("pools.bad_encoding", encoding=encoding) from None
    elif encoding is not None:
        change.delete(Answer, change.ids(Answer, Answer.key == ENCODING))
    if day_first is not None:
        chosen[DATE_ORDER] = "day-first" if day_first else "month-first"
    remember(change, chosen)
    changed: list[str] = [Term(each) for each in chosen.values()]
    if language := request.language:
        change.update(Club, [1], language=None if language == "en" else language)
        changed.append(Term(LANGUAGES[language]))
    for name in ("min_games", "active_months"):
        if (number := getattr(request, name)) is not None:
            if not 0 <= number <= _MOST:
                raise LedgerError("pools.setting_range", most=_MOST)
            change.update(Club, [1], **{name: number})
            changed.append(Message(f"pools.setting_{name}", count=number))
    if change.edit_count:
        change.summary = Message(
            "pools.settings_changed", values=changed or [Message("reports.own_code_page")]
        )
