"""The XML inside a workbook, read as a stream so that memory does not follow its length."""

from collections.abc import Iterator
from typing import IO
from xml.parsers import expat

_BLOCK_BYTES = 1 << 16

Element = tuple[str, dict[str, str], str]


def elements(part: IO[bytes]) -> Iterator[Element]:
    """Each opening tag's name without its prefix, its attributes, and the text up to the next."""
    found: list[Element] = []
    pieces: list[str] = []
    last_name, last_attributes = "", dict[str, str]()

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal last_name, last_attributes
        found.append((last_name, last_attributes, "".join(pieces)))
        pieces.clear()
        last_name, last_attributes = name.rpartition(":")[2] if ":" in name else name, attributes

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.CharacterDataHandler = start, pieces.append
    with part:
        while block := part.read(_BLOCK_BYTES):
            parser.Parse(block)
            yield from found
            found.clear()
    parser.Parse(b"", True)
    yield from found
    yield last_name, last_attributes, "".join(pieces)
