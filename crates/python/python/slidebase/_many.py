"""Many boards at once: labels, random boards, audits and tables."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Iterable
from itertools import permutations
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _engine
from ._arrays import batch_of
from ._engine import Batch, Setting, flag, setting, whole
from ._types import Board, Metric, Size

if TYPE_CHECKING:
    import numpy
    from numpy.typing import ArrayLike, NDArray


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
    per_depth: bool = False
    unsolvable: bool = False
    distinct: bool = False
    up_to: bool = False
    blamed: str = "count or depth"
    """The arguments to name where there are no such boards."""


def distances(
    boards: ArrayLike,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    metric: Metric = "single",
    timeout: float | None = None,
    threads: int | None = None,
) -> NDArray[numpy.int16]:
    """Each board's distance, with -1 for unsolvable. `timeout` is for each board.

    `boards` is an array or a DataFrame of shape (N, cells) or (N, rows, columns), or a Series or a
    list whose items are boards.
    """
    return distances_under(boards, setting(goal, size, metric, timeout=timeout, threads=threads))


def distances_under(boards: ArrayLike, chosen: Setting) -> NDArray[numpy.int16]:
    import numpy as np

    batch, shape = batch_of(boards, chosen)
    return np.frombuffer(_engine.distances(batch, chosen), np.int16).reshape(shape)


def best_moves(
    boards: ArrayLike,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    metric: Metric = "single",
    timeout: float | None = None,
    threads: int | None = None,
) -> NDArray[numpy.bool_]:
    """An N x 4 mask of the moves that keep to a shortest solution, in the order u, d, l, r.

    A solved or unsolvable board has none. The arguments are those of `distances`.
    """
    import numpy as np

    chosen = setting(goal, size, metric, timeout=timeout, threads=threads)
    batch, shape = batch_of(boards, chosen)
    return np.frombuffer(_engine.best_moves(batch, chosen), np.bool_).reshape(*shape, 4)


def random_boards(
    count: int = 1,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    metric: Metric = "single",
    depth: int | tuple[int, int] | None = None,
    per_depth: bool = False,
    distinct: bool = False,
    up_to: bool = False,
    unsolvable: bool = False,
    seed: int | None = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> list[list[int]]:
    """The boards that `query random` gives, each as its tiles. With no size or goal they are 3x3.

    `depth` is a distance, or the first and the last of a range. `per_depth` draws `count` at each.
    Where there are too few `distinct` boards, `up_to` takes them all.
    """
    ends = depth if isinstance(depth, tuple) and len(depth) == 2 else (depth, depth)
    drawing = Drawing(
        count=whole("count", count, 0, 2**64 - 1),
        seed=secrets.randbits(64) if seed is None else whole("seed", seed, 0, 2**64 - 1),
        depths=None if depth is None else tuple(whole("depth", end, 0, 2**31) for end in ends),
        per_depth=flag("per_depth", per_depth),
        unsolvable=flag("unsolvable", unsolvable),
        distinct=flag("distinct", distinct),
        up_to=flag("up_to", up_to),
    )
    if unsolvable and (drawing.depths or per_depth):
        raise ValueError("depth: unsolvable boards have none")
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
    """Finds where a heuristic overestimates or jumps. It is given each solvable board's tiles.

    Up to 10 cells that is all of them. Larger sizes need `boards`, as from `random_boards`.
    """
    if not callable(heuristic):
        raise ValueError(f"heuristic: expected a function, not {type(heuristic).__name__}")
    chosen = setting(goal, size, metric, timeout=timeout, threads=threads)
    numbers, shape = _engine.goal_numbers(chosen)
    if boards is None and len(numbers) > 10:
        raise ValueError(f"boards: {len(numbers)} cells make too many to try them all; give some")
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
        raise ValueError(f"heuristic: it gave {value!r}, which is no number") from error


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
