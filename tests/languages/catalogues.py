"""Keeping the translations whole.

    python -m tests.languages.catalogues lacking > lacking.toml   # then fill it in
    python -m tests.languages.catalogues add lacking.toml

`add` also drops the translations of English that has gone.
"""

import json
import re
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

from babel import Locale

from ledger.core.language import LANGUAGES, LOCALES, catalogue
from tests.languages.english import english

TRANSLATED = [code for code in LANGUAGES if code != "en"]
Translation = str | dict[str, str]  # a dictionary has a form for each of the language's plurals


def lacking(code: str) -> dict[str, list[str]]:
    areas = {
        area: [text for text in texts if not catalogue(area, code).get(text)]
        for area, texts in english().items()
    }
    return {area: texts for area, texts in areas.items() if texts}


def forms(translation: Translation) -> list[str]:
    return [translation] if isinstance(translation, str) else list(translation.values())


def placeholders(area: str, text: str) -> set[str]:
    """With a label's markup. A translation may name a period by its month."""
    if area in ("labels", "headings"):
        return set(re.findall(r"%(?:\(\w+\)\w|.?)|</?\w[^>]*>|\{\w+\}", text))
    return {
        f"{name}!{conversion or ''}:{'' if spec == 'period' else spec}"
        for _, name, spec, conversion in Formatter().parse(text)
        if name
    }


def faults(code: str, area: str, text: str, translation: Translation) -> Iterator[str]:
    """A singular may leave out what the English singular does, and a plural must have a count."""
    wanted, singular = placeholders(area, text), english()[area][text]
    least = wanted & placeholders(area, singular) if singular else wanted
    by_plural = translation if isinstance(translation, dict) else {"other": translation}
    if "other" not in by_plural or by_plural.keys() - Locale(code).plural_form.tags - {"other"}:
        yield f"{code}/{area}: {text!r} has the plurals {sorted(by_plural)}"
    if len(by_plural) > 1 and not singular and not any(p.startswith("count!") for p in wanted):
        yield f"{code}/{area}: {text!r} has no count to choose a plural by"
    for plural, form in by_plural.items():
        found = placeholders(area, form)
        if not (wanted if plural == "other" else least) <= found <= wanted:
            yield f"{code}/{area}: {form!r} differs from {text!r} in {sorted(found ^ wanted)}"


def _toml(value: Translation) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_toml(form)}" for key, form in value.items()) + " }"
    is_literal = '"' in value and "'" not in value and "\n" not in value
    return f"'{value}'" if is_literal else json.dumps(value, ensure_ascii=False)


def worksheet() -> str:
    lines = []
    for code in TRANSLATED:
        plurals = dict.fromkeys([*sorted(Locale(code).plural_form.tags), "other"], "")
        for area, texts in lacking(code).items():
            lines.append(f"[{code}.{area}]")
            lines += [f"{_toml(t)} = {_toml(plurals if english()[area][t] else '')}" for t in texts]
    return "\n".join(lines)


def add(filled: dict[str, dict[str, dict[str, Translation]]]) -> list[str]:
    """Writes every catalogue again in the order of the English. Returns what it refused."""
    refused = []
    for code in TRANSLATED:
        (LOCALES / code).mkdir(exist_ok=True)
        for area, texts in english().items():
            known = dict(catalogue(area, code))
            for text, given in filled.get(code, {}).get(area, {}).items():
                if isinstance(given, dict):
                    given = {plural: form for plural, form in given.items() if form}
                if text not in texts:
                    refused.append(f"{code}/{area}: there is no English {text!r}")
                elif given and (wrong := list(faults(code, area, text, given))):
                    refused += wrong
                elif given:
                    known[text] = given
            lines = [f"{_toml(text)} = {_toml(known[text])}\n" for text in texts if text in known]
            if lines:
                (LOCALES / code / f"{area}.toml").write_text("".join(lines), encoding="utf-8")
    return refused


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["lacking"]:
            sys.stdout.buffer.write(f"{worksheet()}\n".encode())
        case ["add", file]:
            sys.exit("\n".join(add(tomllib.loads(Path(file).read_text(encoding="utf-8")))) or 0)
        case _:
            sys.exit(__doc__)
