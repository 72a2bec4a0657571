"""From bytes to text, and one sentence for a file that holds none."""

import codecs
import re

from ledger.errors import LedgerError

_ENCODINGS = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1250", "cp1251")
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


def decode(file_name: str, data: bytes, encoding: str | None) -> tuple[str, list[str]]:
    """The file's text with plain line ends, and a note of its encoding where that was a guess."""
    for signature, kind in _OTHER_FILES:
        if re.match(signature, data[:16], re.DOTALL):
            raise LedgerError(f"{file_name} is {kind}, which cannot be imported; {_REMEDY}")
    name = encoding or _detected_encoding(data)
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
    if encoding or text.isascii() or codecs.lookup(name).name.startswith("utf-8"):
        return text, []
    return text, [f"{file_name}: read as {name}; if accents look wrong, use --encoding"]


def _detected_encoding(data: bytes) -> str | None:
    import chardet

    return chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) or 1)["encoding"]
