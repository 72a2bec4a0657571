"""Messages are codes with values, and only the catalogues have words."""

import ast
import copy
import re
from datetime import date
from pathlib import Path
from string import Formatter

import pytest

import ledger
from ledger.core.language import LOCALES, catalogue
from ledger.core.messages import Mention, Message

SOURCE = Path(ledger.__file__).parent
AREAS = sorted(path.stem for path in LOCALES.glob("en/*.toml"))
CODE = re.compile(rf"(?:{'|'.join(AREAS)})\.[a-z][a-z0-9_]*")
FILE_NAME = re.compile(r".*\.(html|js|csv|json|toml|zip|db|xml|txt|py|id)")
# The interfaces' own labels and help are theirs to word.
WORDLESS = ("core", "formats", "store", "derived", "rating", "tournament", "reports", "output")
WORDLESS += ("journal", "intake", "actions", "api")
SENTENCE = re.compile(r"(?:\b(?:[A-Z]?[a-z']+|X)[,:;.]? ){3}")
ENTRIES = {f"{area}.{key}": entry for area in AREAS for key, entry in catalogue(area).items()}


def templates(entry):
    return [entry] if isinstance(entry, str) else [t for e in entry.values() for t in templates(e)]


def fields(code):
    parsed = (part for text in templates(ENTRIES[code]) for part in Formatter().parse(text))
    return [(name, spec) for _, name, spec, _ in parsed if name]


def texts(node):
    """Every string but docstrings and patterns, with X for whatever is filled in."""
    if isinstance(node, ast.JoinedStr):
        yield "".join(part.value if is_text(part) else "X" for part in node.values)
    elif is_text(node):
        yield node.value
    elif not (isinstance(node, ast.Expr) and is_text(node.value)):
        for child in ast.iter_child_nodes(node):
            yield from texts(child)


def is_text(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


@pytest.fixture(scope="module")
def trees():
    paths = SOURCE.rglob("*.py")
    return {p.relative_to(SOURCE).as_posix(): ast.parse(p.read_text("utf-8")) for p in paths}


def test_the_code_and_the_catalogues_have_the_same_codes(trees):
    used = {text for tree in trees.values() for text in texts(tree) if CODE.fullmatch(text)}
    used |= {f"nouns.{spec}" for code in ENTRIES for _, spec in fields(code)} & ENTRIES.keys()
    # A code such as f"outcomes.{status}" stands for all that begin so.
    built = {
        t[:-1]
        for tree in trees.values()
        for t in texts(tree)
        if CODE.fullmatch(t[:-1] + "x") and t.endswith("X")
    }
    assert sorted(code for code in used - ENTRIES.keys() if not FILE_NAME.fullmatch(code)) == []
    unused = (
        code for code in ENTRIES.keys() - used if not code.startswith(("nouns.", "terms.", *built))
    )
    assert sorted(unused) == []


def test_every_message_is_given_the_values_that_its_words_need(trees):
    lacking = []
    for path, tree in trees.items():
        for call in ast.walk(tree):
            is_call = isinstance(call, ast.Call) and len(call.args) == 1
            code = is_call and getattr(call.args[0], "value", None)
            if isinstance(code, str) and code in ENTRIES:
                given = {keyword.arg for keyword in call.keywords}
                needed = {name for name, _ in fields(code) if name.isidentifier()}
                lacking += [(path, code, name) for name in needed - given if None not in given]
    assert lacking == []


def test_no_sentence_is_written_below_the_interfaces(trees):
    sentences = [
        (path, text)
        for path, tree in trees.items()
        for text in texts(tree)
        if path.startswith(WORDLESS) and SENTENCE.search(text) and "|" not in text
        if text.replace("X", "").strip()
        and not re.match(r"[A-Z]{4,} |### |\d{3} |(X\W+)+X?\W*$", text)
    ]
    assert sentences == []


def test_a_message_is_stored_without_names_and_comes_back_the_same():
    inner = Message("nouns.game", count=1)
    message = Message("core.joined", parts=[Mention(7, "Ada"), " ", date(2026, 1, 5), " ", inner])
    assert message == copy.deepcopy(message) == "Ada 2026-01-05 1 game"
    assert "Ada" not in message.to_json()
    assert Message.from_json(message.to_json()).naming({7: "Eve"}) == "Eve 2026-01-05 1 game"


def test_somebodys_own_text_is_never_taken_for_ours():
    text = "Spring Cup --round 2 {#1} {count}"
    assert Message("core.joined", parts=[text]) == text
