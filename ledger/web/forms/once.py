"""Acting once on a form, however often it is sent and whatever the server has forgotten.

A form bears a random token. The journal entry that it makes keeps a stamp: a hash of the token, and
a mark of each part that was saved. So a form that comes again can be told from one that has been
added to. The marks are keyed by the token, which only the browser has, and so give nothing away.
"""

import hashlib
import hmac
import secrets
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TypeVar

Key = TypeVar("Key")


def new_token() -> str:
    return secrets.token_urlsafe(16)


def _hashed(token: str, text: str, length: int) -> str:
    key, data = token.encode(errors="replace"), text.encode(errors="replace")
    return hmac.new(key, data, hashlib.sha256).hexdigest()[:length]


def _mark(token: str, part: object) -> str:
    return _hashed(token, repr(part), 8)  # 200 games still fit an index entry of PostgreSQL


def next_token(token: str) -> str:
    """For what is left of a form. It is always the same, so that a reload gains no second turn."""
    return _hashed(token, "next", 32)


def stamp_start(token: str) -> str:
    return _hashed(token, "form", 32)


def stamp(token: str, parts: Iterable[object]) -> str:
    return " ".join([stamp_start(token), *(_mark(token, part) for part in parts)])


def saved_parts(token: str, stored_stamp: str, parts: Mapping[Key, object]) -> set[Key]:
    """Those that the stamp covers. A part that is there twice needs two marks."""
    marks, saved = Counter(stored_stamp.split()[1:]), set()
    for key, part in parts.items():
        if marks[mark := _mark(token, part)]:
            marks[mark] -= 1
            saved.add(key)
    return saved
