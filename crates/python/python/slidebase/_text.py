"""Arguments, checked and turned into text, which the library reads like any other spelling."""

import json
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from itertools import islice
from numbers import Integral, Real
from typing import Any, Literal, NamedTuple, TypeAlias

Board: TypeAlias = str | Iterable[Any]
Size: TypeAlias = str | int | tuple[int, int]
Metric: TypeAlias = Literal["single", "multi", "mtm"]
Written: TypeAlias = tuple[str, int | None]
"""A board's text and, where it was a list of numbers, how many they were."""

_MOST_CELLS = 256


@dataclass
class Counters:
    """What a question cost. Pass one as `counters`, and it is filled however the question ends."""

    estimate: int | None = None
    """The first lower bound."""
    nodes: int = 0
    """The nodes that the search generated."""
    seconds: float = 0.0


class Setting(NamedTuple):
    """The arguments that all questions share."""

    goal: str
    size: str | None
    metric: str
    order: str
    timeout: float | None
    threads: int | None
    counters: Counters | None
    table: object = None
    """An `_engine.TableFile` to ask, in place of the directory's tables."""


def wrong_type(name: str, expected: str, value: object) -> ValueError:
    return ValueError(f"{name}: expected {expected}, not {type(value).__name__}")


def whole(name: str, value: object, least: int, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise wrong_type(name, "a whole number", value)
    if not least <= int(value) <= most:
        raise ValueError(f"{name}: expected {least} to {most}, not {value}")
    return int(value)


def flag(name: str, value: object) -> bool:
    if _plain(value) not in (True, False):
        raise wrong_type(name, "True or False", value)
    return bool(value)


def word(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise wrong_type(name, "text", value)
    return value.encode(errors="replace").decode()


def _plain(value: Any) -> Any:
    """NumPy's and PyTorch's values as Python's own."""
    return value.tolist() if hasattr(value, "tolist") else value


def is_list(value: object) -> bool:
    """A set or a dictionary has no order that could be a board's."""
    return isinstance(value, Iterable) and not isinstance(value, str | Mapping | Set)


def listed(name: str, board: object) -> list[Any]:
    """A board that is not text, as a flat or a nested list."""
    if not is_list(_plain(board)):
        raise wrong_type(name, "text, or a list of tiles or rows", board)
    items = map(_plain, islice(_plain(board), _MOST_CELLS + 1))
    return [listed(name, item) if is_list(item) else item for item in items]


def written(name: str, board: object) -> Written:
    if isinstance(board, str):
        return word(name, board), None
    items = listed(name, board)
    if len({len(item) if is_list(item) else None for item in items}) > 1:
        raise ValueError(f"{name}: its rows differ in length")
    cells = [cell for item in items for cell in (item if is_list(item) else [item])]
    for cell in cells:
        if isinstance(cell, bool) or not isinstance(cell, int | float | str | None):
            raise wrong_type(name, "tiles", cell)
    has_text = any(isinstance(cell, str) for cell in cells)
    return json.dumps(items), None if has_text else len(cells)


def text(name: str, value: object) -> str:
    """Text as it is, and anything else as JSON."""

    def as_list(item: Any) -> Any:
        if hasattr(item, "tolist") or is_list(item):
            return item.tolist() if hasattr(item, "tolist") else list(item)
        raise wrong_type(name, "text, numbers or lists of them", item)

    return word(name, value) if isinstance(value, str) else json.dumps(value, default=as_list)


def setting(
    goal: Board | None,
    size: Size | None,
    metric: Metric = "single",
    order: str = "udlr",
    timeout: float | None = None,
    threads: int | None = None,
    counters: Counters | None = None,
) -> Setting:
    if timeout is not None:
        if isinstance(timeout, bool) or not isinstance(timeout, Real):
            raise wrong_type("timeout", "a number of seconds", timeout)
        if not timeout > 0:
            raise ValueError(f"timeout: expected a number of seconds above 0, not {timeout}")
    if counters is not None and not isinstance(counters, Counters):
        raise wrong_type("counters", "a Counters", counters)
    return Setting(
        goal="blank-last" if goal is None else written("goal", goal)[0],
        size=None if size is None else text("size", size).strip("[]"),
        metric=word("metric", metric),
        order=word("order", order),
        timeout=timeout,
        threads=None if threads is None else whole("threads", threads, 1, 2**31),
        counters=counters,
    )
