"""From bytes to text, and one sentence for a file that holds none."""

import codecs
import locale
import re
from typing import NamedTuple

from ledger.core.errors import LedgerError
from ledger.formats.limits import MEGABYTE

_UNICODE = ("utf-8", "utf-16", "utf-16-le", "utf-16-be")
_CYRILLIC, _WESTERN = "cp1251", "cp1252"
_CYRILLIC_WORD = re.compile(rb"[\xc0-\xff]{3}")
_REMEDY = "save the results as a spreadsheet or as CSV"
_OTHER_FILES = (
    (rb"%PDF-", "a PDF"),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(?:hei|avif)", "a picture"),
    (rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|BZh\d1AY|\x28\xb5\x2f\xfd", "a compressed archive"),
    (rb"SQLite format 3\x00", "a database"),
    (rb"\{\\rtf", "a word-processor document"),
)
_OTHER_TEXTS = (
    (r"<(?:!doctype|html|head|body|table|meta)\b", "a web page"),
    (r"<\?xml", "an XML file"),
    (r'(?:\[\s*)?\{\s*"[^"\n]*"\s*:', "a JSON file"),
)


class Decoded(NamedTuple):
    text: str  # with plain line ends
    code_page: str | None  # what it was read as; None for Unicode


def decode(
    file_name: str, data: bytes, encoding: str | None, club_encoding: str | None = None
) -> Decoded:
    """The file in `encoding`, or else in Unicode, Cyrillic or the club's code page."""
    for signature, kind in _OTHER_FILES:
        if re.match(signature, data[:16], re.DOTALL):
            raise LedgerError(f"{file_name} is {kind}, which cannot be imported; {_REMEDY}")
    name = encoding or _detected_encoding(data, club_encoding)
    if name is None:
        raise LedgerError(f"{file_name} is neither text nor a workbook; {_REMEDY}")
    try:
        text = data.decode(name).removeprefix("\ufeff")
    except LookupError:
        raise LedgerError(
            f'encoding "{name}" is not known; give --encoding a name such as utf-8 or cp1252'
        ) from None
    except ValueError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise LedgerError(
            f"{file_name}:{line}: the file is damaged or cut off here, or is not in {name}; "
            "save it again as UTF-8, or name its encoding with --encoding"
        ) from None
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not text or text.isspace():
        raise LedgerError(f"{file_name} is empty; check that it is the right file")
    for opening, kind in _OTHER_TEXTS:
        if re.match(opening, text[:500].lstrip(), re.IGNORECASE):
            raise LedgerError(f"{file_name} is {kind}, which cannot be imported; {_REMEDY}")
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
