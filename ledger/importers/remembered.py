"""Keys under which the ledger keeps an organiser's answers. They are hashes, so hold no name."""

from collections.abc import Iterable
from hashlib import blake2b

DATE_ORDERS = {True: "day-first", False: "month-first"}  # by `ReadOptions.day_first`


def remembered_key(kind: str, texts: Iterable[str]) -> str:
    content = "\x1f".join(texts).encode(errors="replace")
    return f"{kind}:{blake2b(content, digest_size=10).hexdigest()}"
