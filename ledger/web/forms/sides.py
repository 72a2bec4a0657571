"""A side, or an order of finishing, has a box for each name. The ledger takes it as one text."""

from collections.abc import Mapping, Sequence

MOST_PLACES = 30
_FEWEST_PLACES = 4


def side_text(typed: Mapping[str, str], name: str) -> str:
    """Such as "Ann + Bob"."""
    boxes = (typed.get(box, "").strip() for box in (name, f"{name}-partner"))
    return " + ".join(filter(None, boxes))


def side_boxes(name: str, players: Sequence[str]) -> dict[str, str]:
    return {name: "".join(players[:1]), f"{name}-partner": " + ".join(players[1:])}


def _placed(typed: Mapping[str, str], name: str) -> dict[int, str]:
    boxes = {at: typed.get(f"{name}-{at}", "").strip() for at in range(MOST_PLACES)}
    return {at: side for at, side in boxes.items() if side}


def order_text(typed: Mapping[str, str], name: str) -> str:
    """Such as "Wen > Una = Vik"."""
    words = []
    for at, side in _placed(typed, name).items():
        words += ["=" if typed.get(f"{name}-{at}-tied") else ">", side]
    return " ".join(words[1:])


def order_boxes(name: str, sides: Sequence[Sequence[str]], places: Sequence[int]) -> dict[str, str]:
    ranked = sorted(zip(places, sides, strict=True), key=lambda each: each[0])
    boxes = {f"{name}-{at}": " + ".join(side) for at, (_, side) in enumerate(ranked)}
    ties = [at for at in range(1, len(ranked)) if ranked[at][0] == ranked[at - 1][0]]
    return boxes | {f"{name}-{at}-tied": "on" for at in ties}


def places_shown(typed: Mapping[str, str], name: str) -> int:
    """Enough boxes to leave one empty."""
    return min(max(_FEWEST_PLACES, max(_placed(typed, name), default=0) + 2), MOST_PLACES)
