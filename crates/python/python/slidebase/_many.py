"""Random boards, audits and tables."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Iterable
from itertools import permutations
from pathlib import Path
from typing import Any, NamedTuple, get_args

from . import _engine
from ._engine import Batch, flag, setting, whole
from ._types import Board, Depth, Metric, Size, Split


class Audit(NamedTuple):
    """What `query audit` reports. A clean result is a proof only where it is `complete`."""

    boards: int
    complete: bool
    admissible: bool
    overestimates: int
    counterexample: tuple[int, ...] | None
    consistent: bool
    inconsistent_pair: tuple[tuple[int, ...], ...] | None
    mean_estimate: float
    mean_distance: float


class Drawing(NamedTuple):
    """Which boards to draw."""

    count: int  # type: ignore[assignment]
    seed: int
    depths: tuple[int, ...] | None
    walk: int | None = None
    split: Split | None = None
    per_depth: bool = False
    unsolvable: bool = False
    distinct: bool = False
    up_to: bool = False
    blamed: str = "count or depth"
    """The arguments to name where there are no such boards."""


def drawing_of(
    count: int, seed: int | None, depth: Depth | None, walk: int | None, split: Split | None
) -> Drawing:
    """Checks the arguments that every way of drawing has."""
    if depth is not None and walk is not None:
        raise ValueError("walk: give either a walk or a depth")
    if split not in (None, *get_args(Split)):
        raise ValueError(f"split: expected train, validation or test, not {split!r}")
    ends = depth if isinstance(depth, tuple) and len(depth) == 2 else (depth, depth)
    return Drawing(
        count=whole("count", count, 0, 2**64 - 1),
        seed=secrets.randbits(64) if seed is None else whole("seed", seed, 0, 2**64 - 1),
        depths=None if depth is None else tuple(whole("depth", end, 0, 2**31) for end in ends),
        walk=None if walk is None else whole("walk", walk, 0, 2**31),
        split=split,
        blamed="count or depth" if walk is None else "count or walk",
    )


def random_boards(
    count: int = 1,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    metric: Metric = "single",
    depth: Depth | None = None,
    walk: int | None = None,
    split: Split | None = None,
    per_depth: bool = False,
    distinct: bool = False,
    up_to: bool = False,
    unsolvable: bool = False,
    seed: int | None = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> list[list[int]]:
    """The boards that `query random` gives, each as its tiles. With no size or goal they are 3x3.

    `depth` is a distance from the goal, or a range as (first, last). `per_depth` draws `count`
    boards at each depth. `distinct` allows no repeats. If there are then too few boards, `up_to`
    returns all that there are.

    `walk` makes that many random moves from the goal instead, on any size. `split` is "train",
    "validation" or "test". These are fixed parts of all boards, and no board is in two of them.
    """
    drawing = drawing_of(count, seed, depth, walk, split)._replace(
        per_depth=flag("per_depth", per_depth),
        unsolvable=flag("unsolvable", unsolvable),
        distinct=flag("distinct", distinct),
        up_to=flag("up_to", up_to),
    )
    if unsolvable and (drawing.depths or per_depth):
        raise ValueError("depth: it cannot be used with unsolvable=True, nor can per_depth")
    if walk is not None and (unsolvable or per_depth):
        raise ValueError("walk: it cannot be used with unsolvable or per_depth")
    if up_to and not distinct:
        raise ValueError(
            "up_to: it needs distinct=True, since boards that may repeat never run out"
        )
    chosen = setting(goal, size, metric, timeout=timeout, threads=threads)
    return _engine.random_boards(chosen, drawing)


def audit(
    heuristic: Callable[[tuple[int, ...]], float],
    *,
    goal: Board | None = None,
    size: Size | None = None,
    metric: Metric = "single",
    boards: Iterable[Iterable[int]] | None = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> Audit:
    """Finds where a heuristic overestimates, or changes by more than 1 in one move.

    The heuristic is called with each solvable board's tiles. Up to 10 cells, every board is tried
    by default. For larger sizes, pass `boards`, such as those from `random_boards`.
    """
    if not callable(heuristic):
        raise ValueError(f"heuristic: expected a function, not {type(heuristic).__name__}")
    chosen = setting(goal, size, metric, timeout=timeout, threads=threads)
    numbers, shape = _engine.goal_numbers(chosen)
    if boards is None and len(numbers) > 10:
        raise ValueError(f"boards: pass a list; {len(numbers)} cells have too many to try all")
    if boards is None:
        listed = list(dict.fromkeys(permutations(sorted(numbers))))
    else:
        listed = _flat_boards(boards)
    batch = Batch.of_items(listed, shape, chosen)
    pairs = zip(listed, batch.solvable(), strict=True)
    estimates = [_estimate(heuristic(board)) if is_solvable else 0 for board, is_solvable in pairs]
    found = _engine.audit(batch, estimates, chosen)
    example = found.pop("counterexample")
    pair = found.pop("inconsistent_pair")
    return Audit(
        admissible=example is None,
        counterexample=None if example is None else tuple(example),
        consistent=pair is None,
        inconsistent_pair=None if pair is None else tuple(map(tuple, pair)),
        **found,
    )


def _flat_boards(boards: Any) -> list[tuple[int, ...]]:
    # To iterate over a DataFrame gives its column labels.
    rows = boards.to_numpy() if hasattr(boards, "to_numpy") else boards
    try:
        return [tuple(whole("boards", tile, 0, 2**16 - 2) for tile in board) for board in rows]
    except TypeError as error:
        raise ValueError("boards: expected a list of boards, each a flat list of tiles") from error


def _estimate(value: Any) -> float:
    try:
        return float(value)
    except (TypeError, ValueError) as error:
        raise ValueError(f"heuristic: it returned {value!r}, which is not a number") from error


def generate(
    size: Size | None = None,
    *,
    goal: Board | None = None,
    metric: Metric = "single",
    compact: bool = False,
    threads: int | None = None,
) -> Path:
    """Writes a table as `gen` does, into the directory that `query` and this package use."""
    chosen = setting(goal, size, metric, threads=threads)
    path = _engine.write_table(chosen, flag("compact", compact))
    _engine.reopen_tables()
    return path
