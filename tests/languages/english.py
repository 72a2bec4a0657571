"""All the English that readers see, by the file of a catalogue that translates it."""

import ast
import re
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from ledger.core.language import LANGUAGES, LOCALES, catalogue
from ledger.requests.base import Request
from ledger.web import render

SOURCE = LOCALES.parent
# The calls whose literals are labels: their catalogue, and the arguments by position and by name.
_CALLS: dict[str, tuple[str, set[int | str]]] = {
    "Column": ("headings", {1, "heading"}),
    "number": ("headings", {1}),
    "_replace": ("headings", {"heading"}),
    "Input": ("labels", {1, 3, "label", "hint", "choices"}),
    "replace": ("labels", {"label", "hint", "choices"}),
    "Page": ("labels", {1, "title"}),
    "Action": ("labels", {"button"}),
    "_notice": ("labels", {0}),
    "labelled": ("labels", {0}),
}
# Likewise, the names that are given labels, or dictionaries of them.
_NAMES = {"title": "labels", "ONWARD": "labels", "_PAGES": "labels", "_FILTERS": "labels"}


@cache
def english() -> dict[str, dict[str, str | None]]:
    """For each area, each text, with its singular if it is a plural."""
    areas = {
        path.stem: dict(_templates(catalogue(path.stem)))
        for path in sorted(LOCALES.glob("en/*.toml"))
    }
    areas |= {"headings": {}, "labels": {}}
    for area, text in (*_in_code(), *_in_requests()):
        areas[area][" ".join(text.split())] = None
    for text, singular in _in_pages():
        areas["labels"][" ".join(text.split())] = singular
    return {
        area: {text: one for text, one in texts.items() if _has_words(text, area)}
        for area, texts in areas.items()
    }


def _has_words(text: str, area: str) -> bool:
    """A template of fields and spaces alone, such as "{parts:joined}", needs no translating."""
    if area in ("headings", "labels"):
        return any(map(str.isalpha, text)) and text not in LANGUAGES.values()
    return any(piece.rpartition("}")[2].strip() for piece in text.split("{"))


def _templates(entry: Any) -> Iterator[tuple[str, str | None]]:
    if isinstance(entry, str):
        yield entry, None
    elif entry.keys() == {"one", "other"}:
        yield entry["other"], entry["one"]
    else:
        for inner in entry.values():
            yield from _templates(inner)


def _in_code() -> Iterator[tuple[str, str]]:
    for path in sorted(SOURCE.rglob("*.py")):
        if path.parent.name != "requests" and "formats" not in path.parent.parts[-2:]:
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                for area, value in _label_places(node, path):
                    yield from ((area, text) for text in _literals(value))


def _label_places(node: ast.AST, path: Path) -> Iterator[tuple[str, ast.expr]]:
    if isinstance(node, ast.Call):
        name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
        given = [*enumerate(node.args), *((each.arg, each.value) for each in node.keywords)]
        area, wanted = _CALLS.get(name, ("labels", {"title"} if _is_web(path) else set()))
        yield from ((area, value) for key, value in given if key in wanted)
    elif isinstance(node, ast.Assign):
        name = getattr(node.targets[0], "id", "")
        if name in _NAMES and (name != "title" or _is_web(path)):
            yield _NAMES[name], node.value


def _is_web(path: Path) -> bool:
    return path.is_relative_to(SOURCE / "web")


def _literals(node: ast.expr) -> Iterator[str]:
    match node:
        case ast.Constant(value=str(text)):
            yield text
        case ast.IfExp(body=one, orelse=other) | ast.BinOp(left=one, right=other):
            yield from (*_literals(one), *_literals(other))
        case ast.Dict(values=parts) | ast.BoolOp(values=parts):
            for part in parts:
                yield from _literals(part)


def _in_requests() -> Iterator[tuple[str, str]]:
    """What a form shows of each request that the browser offers."""
    web = " ".join(path.read_text(encoding="utf-8") for path in (SOURCE / "web").rglob("*.py"))
    modules = (
        import_module(f"ledger.requests.{p.stem}") for p in sorted(SOURCE.glob("requests/*.py"))
    )
    for name, request in (member for module in modules for member in vars(module).items()):
        is_request = isinstance(request, type) and issubclass(request, Request)
        if not (is_request and hasattr(request, "title") and re.search(rf"\b{name}\b", web)):
            continue
        texts = [request.title, request.__doc__ or ""]
        for field in request.fields.values():
            texts += [field.label, field.help, *field.choices.values()] if field.in_form else []
        yield from (("labels", text) for text in texts)


def _in_pages() -> Iterator[tuple[str, str | None]]:
    templates = render.templates()
    for name in templates.list_templates():
        source = templates.loader.get_source(templates, name)[0]
        for _, function, texts in templates.extract_translations(source):
            texts = (texts,) if isinstance(texts, str | None) else texts
            if texts[0]:
                yield (texts[1], texts[0]) if function == "ngettext" else (texts[0], None)
