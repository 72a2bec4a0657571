"""The reader's language: its translations, plurals, numbers, dates and alphabet.

locales/es/games.toml maps each English template of locales/en/games.toml to its Spanish. Since the
English is the key, a translation lapses when that changes, and the English is shown instead.
Babel is loaded only for a language other than English.
"""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from babel import Locale

LANGUAGES = {"en": "English", "es": "Español", "de": "Deutsch", "fr": "Français"}
LOCALES = Path(__file__).parent.parent / "locales"
# Letters that stand by themselves in an alphabet, each after the plain letter.
_OWN_LETTERS = {"es": {"ñ": "n", "Ñ": "n"}}
_LAST_LETTER = "\u9fa5"  # any letter that sorts after z
_NAMED_PARTS = {"%b": "MMM", "%B": "MMMM", "%a": "EEE", "%A": "EEEE"}


@cache
def catalogue(area: str, code: str = "en") -> dict[str, Any]:
    import tomllib

    file = LOCALES / code / f"{area}.toml"
    return tomllib.loads(file.read_text(encoding="utf-8")) if file.exists() else {}


class Language:
    """English, in which everything is written, with ISO dates."""

    code = "en"

    def translated(self, area: str, english: str, count: int = 0) -> str | None:
        return None

    def label(self, english: str, area: str = "labels") -> str:
        """Words that stand in the code or in a template, looked up by their text."""
        return english

    def format(self, value: Any, spec: str = "") -> str:
        return format(value, spec)

    def figures(self, text: str) -> str:
        """Text whose only full stops between digits are decimal points."""
        return text

    def period(self, label: str) -> str:
        return label

    def typed_number(self, text: str) -> float:
        """Raises `ValueError`."""
        return float(text.replace("−", "-"))

    def alphabetical(self, name: str) -> str:
        """A key for sorting names as they are written: "Lind, Ada" belongs under L."""
        from ledger.core.names import name_key

        return name_key(name.replace(",", " "))


class _Translated(Language):
    def __init__(self, code: str) -> None:
        self.code = code
        self._dates: dict[date, str] = {}

    @cached_property
    def _locale(self) -> "Locale":
        from babel import Locale

        return Locale(self.code)

    @cached_property
    def _signs(self) -> dict[int, str]:
        symbols = self._locale.number_symbols["latn"]
        return {ord("."): symbols["decimal"], ord(","): symbols["group"]}

    def translated(self, area: str, english: str, count: int = 0) -> str | None:
        found = catalogue(area, self.code).get(english)
        if isinstance(found, dict):
            found = found.get(self._locale.plural_form(count), found["other"])
        return found or None

    def label(self, english: str, area: str = "labels") -> str:
        return self.translated(area, " ".join(english.split())) or english

    def format(self, value: Any, spec: str = "") -> str:
        if isinstance(value, date):
            return self._date(value, spec)
        text = format(value, spec)
        return text.translate(self._signs) if isinstance(value, int | float) else text

    def _date(self, day: date, spec: str) -> str:
        from babel.dates import format_date

        if spec:
            named = re.sub(
                "%[abAB]", lambda part: format_date(day, _NAMED_PARTS[part[0]], self._locale), spec
            )
            return format(day, named)
        if day not in self._dates:  # a long table has few days, and Babel is slow
            self._dates[day] = format_date(day, locale=self._locale)
        return self._dates[day]

    def figures(self, text: str) -> str:
        return re.sub(r"(?<=\d)\.(?=\d)", self._signs[ord(".")], text) if "." in text else text

    def period(self, label: str) -> str:
        """A month by its name. Weeks and quarters keep their labels."""
        from babel.dates import format_skeleton

        if not re.fullmatch(r"[1-9]\d{3}-(0[1-9]|1[0-2])", label):
            return label
        return format_skeleton("yMMMM", date.fromisoformat(f"{label}-01"), locale=self._locale)

    def typed_number(self, text: str) -> float:
        """Either sign may be the decimal one, but "1.500" is more likely thousands."""
        if self._signs[ord(",")] == "." and re.fullmatch(r"[-+−]?[1-9]\d{0,2}(\.\d{3})+", text):
            text = text.replace(".", "")
        return super().typed_number(text.replace(self._signs[ord(".")], "."))

    def alphabetical(self, name: str) -> str:
        for letter, plain in _OWN_LETTERS.get(self.code, {}).items():
            name = name.replace(letter, plain + _LAST_LETTER)
        return super().alphabetical(name)


ENGLISH = Language()
_choice: ContextVar[Callable[[], str | None]] = ContextVar("language", default=lambda: None)


@cache
def language_of(code: str | None) -> Language:
    return _Translated(code) if code in LANGUAGES and code != "en" else ENGLISH


def current() -> Language:
    return language_of(_choice.get()())


@contextmanager
def speaking(choice: str | Callable[[], str | None] | None) -> Iterator[None]:
    """A function is asked each time, as the club's language is known only once the ledger is open.

    With None, the language stays as it is.
    """
    token = _choice.set(
        choice if callable(choice) else (lambda: choice) if choice else _choice.get()
    )
    try:
        yield
    finally:
        _choice.reset(token)


def first_known(*wishes: str) -> str:
    """From names such as "es_AR.UTF-8" and "fr-CH", the best first."""
    codes = (re.split("[-_.@]", wish)[0].lower() for wish in wishes)
    return next((code for code in codes if code in LANGUAGES), "en")


def machine_language() -> str:
    names = ("LC_ALL", "LC_MESSAGES", "LANG")
    setting = next(filter(None, map(os.environ.get, names)), "")
    if not setting and sys.platform == "win32":
        import ctypes
        import locale

        setting = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    if setting.partition(".")[0] in ("C", "POSIX"):  # which, as in gettext, outranks $LANGUAGE
        return "en"
    return first_known(*os.environ.get("LANGUAGE", "").split(":"), setting)
