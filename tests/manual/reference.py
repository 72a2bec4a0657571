"""`make docs`: write docs/commands.md from the help, and refresh the manual's outdated output."""

import contextlib
import inspect
import re
import tempfile
from datetime import date

import click

from ledger.cli.root import cli
from tests.manual.transcripts import PAGES, ROOT, STEP, agrees, enter_checkout, printed

REFERENCE = ROOT / "docs" / "commands.md"
OPENING = """\
# Commands

Add `--help` to any command for more, with an example. `make docs` generates this page.

- Exit code 0: done. 1: refused, with the cause on standard error and nothing changed. 2: wrong
  usage.
- `--pool NAME` chooses a pool; the default is the first.
- Every report takes `--format table|csv|json|markdown|html|xlsx` and `--output FILE`; rating lists
  also `--format chat`. JSON is an array of rows, and CSV has the same keys, even those that a
  table leaves out. `rating` is the whole number shown, and `exact` has the hundredths.
- Lists, event standings and series take `--under RATING`, `--list PERIOD`, `--born-since YEAR` and
  `--group NAME`: see [prize categories](tie-breaks.md#prize-categories).
- Every command that writes takes `--dry-run`, `--yes` and `--reason`. One that changes earlier
  ratings shows who would move (`--all-moves` for the smallest too), and asks; a script needs
  `--yes`. `--format json` prints its receipt or preview, and asks nothing. `backup`, `export`,
  `restore` and `site` make no journal entry, and their dry run does not try to write.
- `--answer`, `--same-games`, `--allow-repeats` and `--player NAME=PLAYER` answer
  [questions](corrections.md#questions).
- For completion, add `eval "$(_LEDGER_COMPLETE=bash_source ledger)"` to `~/.bashrc`, or the same
  with `zsh_source` to `~/.zshrc`. In fish: `_LEDGER_COMPLETE=fish_source ledger | source`.
"""
# OPENING describes these once.
COMMON = {
    *("pool", "format", "output", "dry_run", "yes", "reason", "all_moves", "under", "born_since"),
    *("answers", "same_games", "allow_repeats"),
}
# Fewer options than this are quicker to read again than to look up under another command.
FEWEST_REFERRED = 3


def every_command(command=cli, name="ledger", parent=None):
    context = click.Context(command, parent, name, terminal_width=88, **command.context_settings)
    yield context
    if isinstance(command, click.Group):
        for child in command.list_commands(context):
            yield from every_command(command.get_command(context, child), child, context)


def is_common(option, command):
    is_category = "under" in [each.name for each in command.params]
    return (
        option.name in COMMON
        or (option.name in ("on_list", "group") and is_category)
        or option.metavar == "NAME=PLAYER"
    )


def own_options(context):
    """The flags and the help of each option that OPENING does not describe."""
    return [
        record
        for each in context.command.params
        if isinstance(each, click.Option) and not is_common(each, context.command)
        if (record := each.get_help_record(context))
    ]


def summary(command):
    """The first paragraph of its help, and any that explains an argument such as RESULT."""
    first, *others = inspect.cleandoc(command.help.partition("\b")[0]).split("\n\n")
    kept = [first, *(each for each in others if re.search(r"\b[A-Z]{4,} (is|of|or)\b", each))]
    return " ".join(" ".join(kept).split())


def described(context, earlier):
    """Its usage, its summary, and its options, each explained only once."""
    command, options = context.command, own_options(context)
    arguments = [each for each in command.collect_usage_pieces(context) if each != "[OPTIONS]"]
    lines = [f"## {' '.join([context.command_path, *arguments])}", ""]
    lines += [summary(command), ""]
    shared = {
        other.command_path: [each for each in own_options(other) if each in options]
        for other in earlier
    }
    model, repeated = max(shared.items(), key=lambda item: len(item[1]), default=("", []))
    repeated = repeated if len(repeated) >= FEWEST_REFERRED else []
    lines += [f"- `{flags}`: {text}" for flags, text in options if (flags, text) not in repeated]
    if repeated:
        lines.append(f"- As for `{model}`: {', '.join(f'`{flags}`' for flags, _ in repeated)}.")
    return "\n".join(lines).rstrip() + "\n"


def reference():
    contexts = [
        context
        for context in every_command()
        if context.parent is None or not isinstance(context.command, click.Group)
    ]
    pages = [described(context, contexts[:place]) for place, context in enumerate(contexts)]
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
