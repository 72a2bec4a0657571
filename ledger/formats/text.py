"""From bytes to text, refusing a file that holds none."""

import codecs
import locale
import re
from typing import NamedTuple

from ledger.core.errors import LedgerError
from ledger.formats.limits import MEGABYTE
from ledger.formats.records import place

_UNICODE = ("utf-8", "utf-16", "utf-16-le", "utf-16-be")
_CYRILLIC, _WESTERN = "cp1251", "cp1252"
_CYRILLIC_WORD = re.compile(rb"[\xc0-\xff]{3}")
# How other kinds of file begin, by the code of their refusal.
_OTHER_FILES = {
    "files.is_pdf": rb"%PDF-",
    "files.is_picture": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(?:hei|avif)",
    "files.is_archive": rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|BZh\d1AY|\x28\xb5\x2f\xfd",
    "files.is_database": rb"SQLite format 3\x00",
    "files.is_document": rb"\{\\rtf",
}
_OTHER_TEXTS = {
    "files.is_web_page": r"<(?:!doctype|html|head|body|table|meta)\b",
    "files.is_xml": r"<\?xml",
}


class Decoded(NamedTuple):
    text: str  # with plain line ends
    code_page: str | None  # what it was read as; None for Unicode


def decode(
    file_name: str, data: bytes, encoding: str | None, club_encoding: str | None = None
) -> Decoded:
    """The file in `encoding`, or else in Unicode, Cyrillic or the club's code page."""
    for code, signature in _OTHER_FILES.items():
        if re.match(signature, data[:16], re.DOTALL):
            raise LedgerError(code, file=file_name)
    name = encoding or _detected_encoding(data, club_encoding)
    if name is None:
        raise LedgerError("files.not_text", file=file_name)
    try:
        text = data.decode(name).removeprefix("\ufeff")
    except LookupError:
        raise LedgerError("files.unknown_encoding", encoding=name) from None
    except ValueError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise LedgerError(
            "files.wrong_encoding", place=place(file_name, line), encoding=name
        ) from None
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not text or text.isspace():
        raise LedgerError("files.empty", file=file_name)
    for code, opening in _OTHER_TEXTS.items():
        if re.match(opening, text[:500].lstrip(), re.IGNORECASE):
            raise LedgerError(code, file=file_name)
    name = codecs.lookup(name).name
    return Decoded(text, None if name.startswith(("utf", "ascii")) else name)


def _detected_encoding(data: bytes, club_encoding: str | None) -> str | None:
    """Names alone cannot tell one Latin code page from another, so only one is offered."""
    import chardet
    from chardet.registry import lookup_encoding

    # On Windows the locale's encoding is the code page that Excel writes.
    pages = [lookup_encoding(name) for name in (club_encoding or "", locale.getencoding())]
    page = next(
        (name for name in pages if name and not name.startswith(("utf", "ascii"))), _WESTERN
    )
    offered = [*_UNICODE, page]
    # Offered always, Cyrillic is chosen for one Western file in thirty.
    if _CYRILLIC_WORD.search(data, 0, MEGABYTE):
        offered.append(_CYRILLIC)
    return chardet.detect(
        data, include_encodings=offered, no_match_encoding=page, max_bytes=len(data) or 1
    )["encoding"]
