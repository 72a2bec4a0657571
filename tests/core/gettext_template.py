"""The English catalogues as a gettext template: `python -m tests.core.gettext_template FILE`."""

import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from ledger.core.wording import LOCALES, catalogue


def english(entry=None, context=""):
    """Each message's context, and its template or its singular and plural."""
    if entry is None:
        entry = {path.stem: catalogue(path.stem) for path in sorted(LOCALES.glob("en/*.toml"))}
    if isinstance(entry, str):
        yield context, entry
    elif entry.keys() == {"one", "other"}:
        yield context, (entry["one"], entry["other"])
    else:
        for key, inner in entry.items():
            yield from english(inner, f"{context}.{key}".lstrip("."))


def template(locale=None):
    messages = Catalog(locale, project="elo-ledger", fuzzy=False)
    for context, text in english():
        messages.add(text, context=context)
    return messages


if __name__ == "__main__":
    with Path(sys.argv[1]).open("wb") as file:
        write_po(file, template(), width=0)
