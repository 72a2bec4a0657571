"""The browser rewords the command line's messages by their text, so the two must stay in step."""

import ast
import re
from pathlib import Path

import ledger
from ledger.web.wording import COMMANDS, OPTIONS, PHRASES, for_a_browser

SOURCE = Path(ledger.__file__).parent
# No page shows what these say, except about the command that starts the server.
ELSEWHERE = re.compile(
    r"cli/|web/|book/handover|output/formats|receipt|questions|store/(database|engines)"
)
NEVER_SHOWN = re.compile(r"verify --repair$|Name the rules to compare")
TERMINAL_TALK = re.compile(r"(?<![\w-])--[a-z]|`[a-z]|: ledger [a-z]+ ")


def texts(node):
    """Every string but the docstrings, with X for whatever is filled in."""
    if isinstance(node, ast.JoinedStr):
        yield "".join(part.value if is_text(part) else "X" for part in node.values)
    elif is_text(node):
        yield node.value
    elif not (isinstance(node, ast.Expr) and is_text(node.value)):
        for child in ast.iter_child_nodes(node):
            yield from texts(child)


def is_text(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


MESSAGES = [
    text
    for path in SOURCE.rglob("*.py")
    if not ELSEWHERE.match(path.relative_to(SOURCE).as_posix())
    for text in texts(ast.parse(path.read_text(encoding="utf-8")))
    if not NEVER_SHOWN.match(text)
]


def test_no_message_names_a_command_or_an_option_in_a_browser():
    assert [text for text in map(for_a_browser, MESSAGES) if TERMINAL_TALK.search(text)] == []


def test_every_rewording_has_its_message():
    sought = [*PHRASES, *(f"`ledger {name}" for name in COMMANDS), *(f"--{o}" for o in OPTIONS)]
    assert [each for each in sought if not any(each in text for text in MESSAGES)] == []


def test_every_label_is_on_some_page():
    files = [*SOURCE.glob("web/*.py"), *SOURCE.glob("web/templates/*")]
    pages = "".join(path.read_text(encoding="utf-8") for path in files if path.stem != "wording")
    labels = [*COMMANDS.values(), *OPTIONS.values()]
    assert [label for label in labels if f'"{label}"' not in pages] == []


def test_a_name_keeps_its_backtick():
    assert for_a_browser("1 new player: Sean O`Brien.") == "1 new player: Sean O`Brien."
