"""Finds each game's tags in PGN text, passing over moves and comments as fast as Python can."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from operator import itemgetter
from typing import Any, NamedTuple

from ledger.core.errors import LedgerError
from ledger.core.messages import Message
from ledger.formats.grid.rows import CHUNK_ROWS
from ledger.formats.records import place

TAGS = (
    *("White", "Black", "Result", "WhiteFideId", "BlackFideId", "WhiteElo", "BlackElo"),
    *("Event", "EventDate", "BroadcastName", "StudyName", "Site", "Round"),
    *("Date", "UTCDate", "UTCTime", "EndDate", "EndTime", "TimeControl", "Termination", "Variant"),
    *("WhiteTeam", "BlackTeam", "Board"),
)
_TAG_BY_LOWER = {tag.lower(): tag for tag in TAGS}
_TERMINATION = TAGS.index("Termination")
_ESSENTIAL = {"White", "Black", "Result"}
_GAME_OPENERS = {"Event", "Site", "Date", "Round", "White", "Black"}
_LONGEST_PLAIN_BLOCK = 4000

# Every quantifier is possessive and stops at the end of a line or comment, so time stays linear.
_TAG_START = rf'\[[ \t]*+(?:[A-Za-z]\w*+[ \t]*+"|(?<=\n\[)(?:{"|".join(TAGS)})\b)'
_MOVES = re.compile(
    rf'(?:[^{{;%\[]++|\{{[^{{}}"]*+\}}|;[^\n]*+|(?<![^\n])%[^\n]*+|%|(?!{_TAG_START})\[)*+'
)
_AT_TAG = re.compile(_TAG_START)
_TAG = re.compile(r'\[[ \t]*+(\w++)[ \t]*+"((?:[^"\\\n]++|\\.)*+)"[ \t]*+\]')
# Real files leave quotes and backslashes unescaped.
_LOOSE_TAG = re.compile(r'\[[ \t]*+(\w++)[ \t]*+"((?:[^"\n]++|"(?![ \t]*+\]))*+)"[ \t]*+\]')
_BROKEN_TAG = re.compile(r"\[[ \t]*+(\w++)[^\n]*+")
_BETWEEN_TAGS = re.compile(r"(?:\s++|;[^\n]*+|(?<=\n)%[^\n]*+)*+")
_PLAIN_LAYOUT = re.compile(r'\[\w++ "\](?:[ ]*+\n\[\w++ "\])*+[ ]*+')
_LINE_OF_A_TAG = re.compile(r'\n(?=\[\w++ ")')
_COMMENT = re.compile(r"\{[^}]*+\}?|;[^\n]*+")
_CLOSING_TOKEN = re.compile(r"1-0|0-1|1/2-1/2|½-½|\*|(?:0-0|[+-][-/:][+-]|-1/2|1/2-0)\s*+\Z")
_MOVE = re.compile(r"[a-h][1-8]|O-O")
_ESCAPED = re.compile(r'\\(["\\])')

_TagValues = tuple[str | None, ...]  # in the order of TAGS, as one `itemgetter` call makes it
TagColumn = Sequence[str | None]  # one tag of every game; None where it is absent
_Picker = Callable[[Sequence[str | None]], _TagValues]


class _Tag(NamedTuple):
    start: int
    name: str
    value: str | None  # None: the tag is malformed
    newlines_before: int


@dataclass(slots=True)
class GameTags:
    """A file's games, by column, and the lines of those that have something amiss."""

    lines: list[int] = field(default_factory=list)
    tags: dict[str, list[str | None]] = field(default_factory=lambda: {tag: [] for tag in TAGS})
    last_words: list[str] = field(default_factory=list)  # of the moves
    broken_tags: list[tuple[int, Message]] = field(default_factory=list)  # their games are left out
    unclosed_comments: list[int] = field(default_factory=list)
    never_started: set[int] = field(default_factory=set)  # abandoned before both had moved


class TagScanner:
    def __init__(self, file_name: str, text: str) -> None:
        self._file_name, self._text = file_name, text
        self._pickers: dict[str, _Picker] = {}
        self._next_brace = -1
        self._found = GameTags()

    def scan(self) -> GameTags:
        """Every game's tags. Equal values share one string, which halves memory and time."""
        found, games = self._found, self._games()
        shared: Callable[[Any, Any], Any] = {}.setdefault
        while chunk := list(islice(games, CHUNK_ROWS)):
            lines, values, words = zip(*chunk, strict=True)
            found.lines.extend(lines)
            found.last_words.extend(map(shared, words, words))
            for column, cells in zip(found.tags.values(), zip(*values, strict=True), strict=True):
                column.extend(map(shared, cells, cells) if any(cells) else cells)
        return found

    def _games(self) -> Iterator[tuple[int, _TagValues, str]]:
        text, size = self._text, len(self._text)
        line, counted = 1, 0
        moves = earlier_moves = (0, 0)
        start = self._skip_moves(0, line)
        while start < size:
            line += text.count("\n", counted, start)
            counted = start
            values, end = self._plain_block(start)
            if values is None:
                games, end = self._any_tags(start, line)
                for game_line, tags in games[:-1]:
                    if tags:
                        self._note_if_never_started(game_line, tags, end, end)
                        yield game_line, tags, ""
                game_line, values = games[-1]
            else:
                game_line = line
            start = self._skip_moves(end, game_line)
            earlier_moves, moves = moves, (end, start)
            if values is not None:
                words = text[start - 16 if start - 16 > end else end : start].rsplit(None, 1)
                if words and words[-1][-1] == "}":
                    words = _COMMENT.sub(" ", text[end:start]).split()
                self._note_if_never_started(game_line, values, end, start)
                yield game_line, values, words[-1] if words else ""
        self._check_ending(text[slice(*earlier_moves)], text[slice(*moves)])

    def _note_if_never_started(self, line: int, values: _TagValues, start: int, end: int) -> None:
        """The game's moves lie between `start` and `end`."""
        if "abandoned" in (values[_TERMINATION] or "").lower():
            moves = _MOVE.findall(_COMMENT.sub(" ", self._text[start:end]))
            if len(moves) < 2:
                self._found.never_started.add(line)

    def _plain_block(self, start: int) -> tuple[_TagValues | None, int]:
        """The usual case: a tag to a line, then a blank line. Each layout is parsed once."""
        end = self._text.find("\n\n", start, start + _LONGEST_PLAIN_BLOCK)
        block = self._text[start:end] if end > 0 else "\\"
        if "\\" in block:
            return None, start
        parts: list[Any] = block.split('"')
        layout = '"'.join(parts[::2])
        picker = self._pickers.get(layout)
        if picker is None:
            picker = _picker(layout)
            if picker is None:
                return None, start
            self._pickers[layout] = picker
        parts.append(None)  # for each tag that is absent
        return picker(parts), end

    def _any_tags(self, start: int, line: int) -> tuple[list[tuple[int, _TagValues | None]], int]:
        """Every game in a run of tags, however they are laid out, and where the run ends."""
        text, tags, position, newlines = self._text, [], start, 0
        end = start
        while _AT_TAG.match(text, position):
            found = _TAG.match(text, position) or _LOOSE_TAG.match(text, position)
            value = _ESCAPED.sub(r"\1", found[2]) if found else None
            found = found or _BROKEN_TAG.match(text, position)
            assert found is not None  # whatever starts like a tag is at least a broken one
            end = found.end()
            if value is None and end == len(text):
                raise LedgerError("pgn.cut_in_tag", place=self._last_place())
            name = _TAG_BY_LOWER.get(found[1].lower(), "")
            tags.append(_Tag(position, name, value, newlines))
            position = _end_of(_BETWEEN_TAGS, text, end)
            newlines = text.count("\n", end, position)
        games: list[tuple[int, _TagValues | None]] = []
        for game in _split_into_games(tags):
            line += text.count("\n", start, game[0].start)
            start = game[0].start
            if broken := next((tag for tag in game if tag.name and tag.value is None), None):
                tag_line = line + text.count("\n", start, broken.start)
                self._found.broken_tags.append(
                    (tag_line, Message("pgn.malformed_tag", tag=broken.name))
                )
                games.append((line, None))
            else:
                values = {tag.name: tag.value for tag in game}
                games.append((line, tuple(values.get(name) for name in TAGS)))
        return games, end

    def _skip_moves(self, position: int, line: int) -> int:
        """Where the next game's tags begin, or the end of the text."""
        text = self._text
        bracket = text.find("[", position)
        if bracket >= 0 and _AT_TAG.match(text, bracket):
            moves = text[position:bracket]
            if "{" not in moves and ";" not in moves and "%" not in moves:
                return bracket
        while True:
            position = _end_of(_MOVES, text, position)
            if not text.startswith("{", position):
                return position
            # This comment holds a "{" or a quotation mark, or never ends: it may hold games.
            if self._next_brace < position:
                self._next_brace = text.find("}", position) % (len(text) + 1)
            tag = _LINE_OF_A_TAG.search(text, position, self._next_brace)
            if tag and self._swallowed_a_game(position, tag.end()):
                self._found.unclosed_comments.append(line)
                return tag.end()
            if self._next_brace == len(text):
                return len(text)
            position = self._next_brace + 1

    def _swallowed_a_game(self, opening: int, tags: int) -> bool:
        """A comment that is properly closed may quote a game, but not just after a result."""
        text, closing = self._text, self._next_brace
        if text.find('[White "', tags, closing) < 0:
            return False
        is_closed = closing < len(text) and text.find("{", opening + 1, closing) < 0
        return not is_closed or bool(_CLOSING_TOKEN.search(text[opening:tags].split()[-1]))

    def _check_ending(self, earlier_moves: str, last_moves: str) -> None:
        earlier, last = _COMMENT.sub(" ", earlier_moves), _COMMENT.sub(" ", last_moves)
        if last.rstrip().rpartition("\n")[2].startswith("["):
            raise LedgerError("pgn.cut_in_tag", place=self._last_place())
        if _CLOSING_TOKEN.search(last):
            return
        stops_in_a_line = bool(last_moves.rpartition("\n")[2].strip())
        if _CLOSING_TOKEN.search(earlier) or stops_in_a_line:
            raise LedgerError("pgn.cut_in_moves", place=self._last_place())

    def _last_place(self) -> str:
        return place(self._file_name, self._text.count("\n", 0, len(self._text) - 1) + 1)


def _end_of(pattern: re.Pattern[str], text: str, position: int) -> int:
    found = pattern.match(text, position)
    return found.end() if found else position


def _picker(layout: str) -> _Picker | None:
    """What takes the wanted values from a block split at its quotes, if it is one whole game."""
    if not _PLAIN_LAYOUT.fullmatch(layout):
        return None
    names = [_TAG_BY_LOWER.get(name.lower()) for name in re.findall(r"\w+", layout)]
    if any(names.count(name) != 1 for name in _ESSENTIAL):
        return None
    indexes = {name: 2 * index + 1 for index, name in enumerate(names)}
    return itemgetter(*(indexes.get(tag, -1) for tag in TAGS))


def _split_into_games(tags: list[_Tag]) -> list[list[_Tag]]:
    """Games with no moves run together: a new one starts at a wider gap or a repeated tag."""
    if all(sum(tag.name == side for tag in tags) < 2 for side in ("White", "Black")):
        return [tags]
    usual_gap = max(1, min(tag.newlines_before for tag in tags[1:]))
    games: list[list[_Tag]] = [[]]
    seen: set[str] = set()
    for tag in tags:
        repeats = tag.name in _GAME_OPENERS and tag.name in seen
        if (repeats or tag.newlines_before > usual_gap) and seen & {"White", "Black"}:
            games.append([])
            seen = set()
        games[-1].append(tag)
        seen.add(tag.name)
    return games
