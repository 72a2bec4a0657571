"""Small turns of phrase that messages share."""

import re
from collections.abc import Mapping, Sequence

_MENTION = re.compile(r"\{#(\d{1,9})\}")


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def some_of(items: Sequence[str], limit: int = 20, separator: str = ", ") -> str:
    more = f"{separator}and {len(items) - limit:,} more" if len(items) > limit else ""
    return separator.join(items[:limit]) + more


def list_difference(differing: int, lacking: int) -> str:
    """How a published list departs from what is now known; empty if it does not."""
    parts = [f"differs for {counted(differing, 'player')}"] if differing else []
    parts += [f"lacks {counted(lacking, 'player')}"] if lacking else []
    return " and ".join(parts)


def mention(player: int | None) -> str:
    """Stands for a player in stored text, which so survives a change or removal of the name."""
    return "?" if player is None else f"{{#{player}}}"


def mentioned(text: str) -> set[int]:
    return set(map(int, _MENTION.findall(text)))


def with_names(text: str, names: Mapping[int, str]) -> str:
    return _MENTION.sub(lambda found: names.get(int(found[1]), f"#{found[1]}"), text)
