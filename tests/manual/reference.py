"""`make docs`: write docs/commands.md from the help, and refresh the manual's outdated output."""

import contextlib
import tempfile
from datetime import date

import click

from ledger.cli.root import cli
from tests.manual.transcripts import PAGES, ROOT, STEP, agrees, enter_checkout, printed

REFERENCE = ROOT / "docs" / "commands.md"
OPENING = """\
# Commands

This page is generated from `--help` by `make docs`.

- Exit code 0: done. 1: refused, with the cause on standard error and nothing changed. 2: wrong
  usage. Notes and progress go to standard error.
- Every report takes `--format table|csv|json|markdown|html|xlsx` and `--output FILE`. JSON is one
  array of row objects, and CSV has the same keys. `rating` is the whole number shown; `exact`,
  `delta` and the ratings in a history are exact to the hundredth. A table leaves out its least
  important columns to fit the terminal; the other formats leave out none. A file that is not a
  report is replaced [only with consent](storage.md#files-that-the-ledger-writes).
- A command that changes earlier ratings shows who would move, and asks. A script needs `--yes`.
- Every command that writes takes `--dry-run`, `--yes` and `--reason`. `backup`, `export`, `restore`
  and `site` make no journal entry, so they ignore the reason. A dry run of `backup` or `export`
  opens the ledger and says whether the target exists, but does not try to write there.
- For completion, add `eval "$(_LEDGER_COMPLETE=bash_source ledger)"` to `~/.bashrc`, or the same
  with `zsh_source` to `~/.zshrc`. In fish: `_LEDGER_COMPLETE=fish_source ledger | source`.
"""


def every_command(command=cli, name="ledger", parent=None):
    context = click.Context(command, parent, name, terminal_width=88, **command.context_settings)
    yield context
    if isinstance(command, click.Group):
        for child in command.list_commands(context):
            yield from every_command(command.get_command(context, child), child, context)


def reference():
    pages = [
        f"## {context.command_path}\n\n```text\n{context.get_help()}\n```\n"
        for context in every_command()
        if context.parent is None or not isinstance(context.command, click.Group)
    ]
    return "\n".join([OPENING, *pages])


def refreshed(step):
    command, documented = step.groups()
    actual = printed(command)
    if agrees(documented, actual):
        return step[0]
    return f"$ ledger {command}\n{actual.replace(str(date.today()), '...')}"


if __name__ == "__main__":
    REFERENCE.write_text(reference(), encoding="utf-8")
    for page in PAGES:
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            enter_checkout()
            page.write_text(STEP.sub(refreshed, page.read_text(encoding="utf-8")), encoding="utf-8")
