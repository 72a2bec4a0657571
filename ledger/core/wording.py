"""Putting messages into words, for one interface and one language.

The code "games.missing" is the key `missing` of locales/en/games.toml. Its value is a template, or
a table of `one` and `other`, chosen by the value `count`; of `terminal` and `browser`; or of `done`
and `preview`.

    {name}  {rating:.2f}   a value, as `format` writes it
    {count:game}           a number with its noun, from nouns.toml
    {names}                a list: the first 20 and how many more; or {names:semicolons5}
    {entry:done}           a message in the past tense, even in a preview
    {--same-games}         an option, which a browser calls by its field's label
    {ledger game edit}     a command, which a browser calls by its page's title
    {day!s}                a date or a number that is to be typed, the same in every language
    {label:period}         a period, which other languages call by its month's name
"""

import re
from collections.abc import Mapping, Sequence
from copy import copy
from enum import StrEnum
from string import Formatter
from typing import Any

from ledger.core.language import ENGLISH, Language, catalogue, current
from ledger.core.messages import Mention, Message, Namesake, Term

_SEPARATORS = {"": ", ", "semicolons": "; ", "spaces": " ", "lines": "\n", "joined": ""}
_MOST_LISTED = 20


class Wording(Formatter):
    """Words messages for a terminal. Another interface overrides `option` and `command`."""

    interface = "terminal"

    def __init__(self, language: Language | None = None, *, preview: bool = False) -> None:
        """By default, in the language that is being spoken."""
        self._variants = ["preview" if preview else "done", self.interface]
        self.language = language or current()

    def __call__(self, text: str) -> str:
        """Anything but a message is somebody's own text, and stays as it is."""
        if isinstance(text, Namesake):
            return text.numbered
        return self.words(text.code, text.values) if isinstance(text, Message) else text

    def words(self, code: str, values: Mapping[str, Any]) -> str:
        return self.vformat(self.template(code, values.get("count", 0)), (), values)

    def template(self, code: str, count: int) -> str:
        area, _, key = code.partition(".")
        entry = catalogue(area)[key]
        for variant in self._variants:
            if isinstance(entry, dict) and variant in entry:
                entry = entry[variant]
        one, other = (entry, entry) if isinstance(entry, str) else (entry["one"], entry["other"])
        return self.language.translated(area, other, count) or (one if count == 1 else other)

    def option(self, flag: str) -> str:
        return flag

    def command(self, name: str) -> str:
        return f"`ledger {name}`"

    def get_field(self, field_name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        if field_name.startswith("--"):
            return self.option(field_name), field_name
        if field_name.startswith("ledger "):
            return self.command(field_name.removeprefix("ledger ")), field_name
        return kwargs[field_name], field_name

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, list):
            return self._listed(value, format_spec)
        if format_spec == "done":
            past = copy(self)
            past._variants = ["done", self.interface]
            return past(value)
        if format_spec == "period":
            return self.language.period(self.format_field(value, ""))
        if isinstance(value, Mention):
            return self(value.name) if value.name else f"#{value.id}"
        if isinstance(value, int) and len(format_spec) > 1 and format_spec.isidentifier():
            return self.words(f"nouns.{format_spec}", {"count": value})
        if isinstance(value, Term | StrEnum):
            return format(self.language.label(value, "terms"), format_spec)
        return self.language.format(self(value) if isinstance(value, str) else value, format_spec)

    def _listed(self, values: list[Any], spec: str) -> str:
        separator, limit = re.split(r"(?<!\d)(?=\d*$)", spec, maxsplit=1)
        most = len(values) if separator in ("joined", "spaces") else int(limit or _MOST_LISTED)
        words = [self.format_field(each, "") for each in values[:most]]
        if len(values) > most:
            words.append(self.words("nouns.more", {"count": len(values) - most}))
        return _SEPARATORS[separator].join(words)


TERMINAL = Wording(ENGLISH)


def said(text: str) -> str:
    """For a terminal, in the language that is being spoken."""
    return Wording()(text)


def labelled(text: str, area: str = "labels") -> str:
    """A message, or else a label that stands in the code, in the language that is being spoken."""
    language = current()
    if language is ENGLISH:
        return text
    return said(text) if isinstance(text, Message) else language.label(text, area)
