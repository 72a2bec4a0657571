"""Long lists of IDs, written as runs."""

from collections.abc import Iterable, Sequence


def id_runs(ids: Sequence[int]) -> list[list[int]]:
    """[[1, 3], [7, 7]] for 1, 2, 3, 7."""
    if isinstance(ids, range):
        return [[ids[0], ids[-1]]]
    runs: list[list[int]] = []
    for number in ids:
        if runs and runs[-1][1] + 1 == number:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    return runs


def run_ids(runs: Iterable[Sequence[int]]) -> list[int]:
    return [number for first, last in runs for number in range(first, last + 1)]
