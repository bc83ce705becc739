"""The types of the arguments that all questions share."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

Board: TypeAlias = str | Iterable[Any]
Size: TypeAlias = str | int | tuple[int, int]
Metric: TypeAlias = Literal["single", "multi", "mtm"]
Notation: TypeAlias = Literal["blank", "tile", "numbers"]
Depth: TypeAlias = int | tuple[int, int]
Split: TypeAlias = Literal["train", "validation", "test"]


@dataclass
class Counters:
    """What a question cost. Pass one as `counters`, and it is filled however the question ends."""

    estimate: int | None = None
    """The first lower bound."""
    nodes: int = 0
    """The nodes that the search generated."""
    seconds: float = 0.0
