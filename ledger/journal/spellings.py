"""Giving a player another spelling."""

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.core.names import name_key, words_agree
from ledger.journal.change import Change
from ledger.store.models import Spelling


def add_spelling(change: Change, player: int, text: str, *, may_share: bool) -> int:
    known = change.rows(Spelling, Spelling.key == name_key(text))
    for spelling, owner, written in zip(
        known["id"], known["player_id"], known["text"], strict=True
    ):
        if owner == player and written == text:
            return int(spelling)
    alike = zip(known["player_id"], known["text"], strict=True)
    if others := {owner for owner, written in alike if words_agree(written, text)} - {player}:
        other = min(others)
        advice = Message("players.merge_them", duplicate=f'"#{player}"', kept=f'"#{other}"')
        if not may_share:
            raise LedgerError("players.name_taken", name=text, other=other, advice=advice)
        change.notes.append(Message("players.name_shared", name=text, other=other, advice=advice))
    return change.insert(Spelling, player_id=player, text=text, key=name_key(text), preferred=False)
