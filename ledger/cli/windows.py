"""What a shell does elsewhere, but leaves to the program on Windows.

Click would do it to every argument, and so turn the result * or the opponent ? into file names.
"""

import glob
import os
import sys
from typing import Any

import click

IS_WINDOWS = sys.platform == "win32"


def with_home(argument: str) -> str:
    if IS_WINDOWS and argument.startswith(("~/", "~\\")):
        return os.path.expanduser(argument)  # noqa: PTH111 (a Path would rewrite its slashes)
    return argument


def expand_patterns(_: click.Context, parameter: click.Parameter, value: Any) -> Any:
    """The callback of an argument that names files to read."""
    if parameter.nargs != 1:
        return tuple(file for given in value for file in _matches(given))
    first, *more = _matches(value)
    if more:
        raise click.BadParameter(f"{value} fits several files; name one")
    return first


def _matches(given: Any) -> list[Any]:
    if not (IS_WINDOWS and isinstance(given, str)) or os.path.lexists(given):
        return [given]
    return sorted(glob.glob(given, recursive=True)) or [given]  # noqa: PTH207 (it may be absolute)
