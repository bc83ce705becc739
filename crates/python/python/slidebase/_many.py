"""Many boards at once: labels, random boards, audits and tables."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Iterable
from itertools import chain, permutations
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from . import _engine
from ._text import Board, Size, setting

if TYPE_CHECKING:
    import numpy
    from numpy.typing import ArrayLike, NDArray

_TILES_IN_CACHE = 1 << 17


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


def _flattened(
    boards: ArrayLike, goal: Board | None, size: Size | None
) -> tuple[bytes, tuple[str | None, str | None], tuple[int, ...]]:
    """The boards' tiles, their setting, and the shape of an array with one item for each."""
    import numpy as np

    array = np.asarray(boards)
    if array.ndim == 0 or array.dtype.kind not in "iu":
        raise ValueError("expected integers of shape (N, cells) or (N, rows, columns)")
    if size is None and array.ndim > 2:
        size = array.shape[-2], array.shape[-1]
    elif size is None and (side := round(array.shape[-1] ** 0.5)) ** 2 == array.shape[-1]:
        size = side
    rows, cols = _engine.shape(setting(goal, size))
    axes = 2 if array.shape[-2:] == (rows, cols) else 1
    if axes == 1 and array.shape[-1] != rows * cols:
        raise ValueError(f"the shape {array.shape} holds no {rows}x{cols} boards; give their size")
    return _as_bytes(array.ravel(), rows * cols), setting(goal, size), array.shape[:-axes]


def _as_bytes(tiles: NDArray[numpy.integer], cells: int) -> bytes:
    """Checks and narrows a piece at a time, while it is in the cache."""
    import numpy as np

    # Read as unsigned, a negative tile is a huge one, so one comparison finds both.
    unsigned, most = tiles.view(tiles.dtype.str.replace("i", "u")), np.iinfo(tiles.dtype).max
    pieces = []
    for start in range(0, len(tiles), _TILES_IN_CACHE):
        piece = unsigned[start : start + _TILES_IN_CACHE]
        if piece.max() > min(most, 255):
            first = (start + np.argmax(piece > min(most, 255))) // cells
            raise ValueError(f"board {first}: a tile is out of range")
        pieces.append(piece.astype(np.uint8, copy=False).data)
    return b"".join(pieces)


def distances(
    boards: ArrayLike,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    timeout: float | None = None,
) -> NDArray[numpy.int16]:
    """Each board's distance, with -1 for unsolvable, on all cores. `timeout` is for each board.

    The array's shape is (N, cells) or (N, rows, columns).
    """
    import numpy as np

    tiles, chosen, shape = _flattened(boards, goal, size)
    return np.frombuffer(_engine.distances(tiles, chosen, timeout), np.int16).reshape(shape)


def best_moves(
    boards: ArrayLike,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    timeout: float | None = None,
) -> NDArray[numpy.bool_]:
    """An N x 4 mask of the moves that keep to a shortest solution, in the order u, d, l, r.

    A solved or unsolvable board has none. The arguments are those of `distances`.
    """
    import numpy as np

    tiles, chosen, shape = _flattened(boards, goal, size)
    return np.frombuffer(_engine.best_moves(tiles, chosen, timeout), np.bool_).reshape(*shape, 4)


def random_boards(
    count: int = 1,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    depth: int | tuple[int, int] | None = None,
    per_depth: bool = False,
    distinct: bool = False,
    unsolvable: bool = False,
    seed: int | None = None,
    timeout: float | None = None,
) -> list[list[int]]:
    """The boards that `query random` gives, each as its tiles. With no size or goal they are 3x3.

    `depth` is a distance, or the first and the last of a range. `per_depth` draws `count` at each.
    """
    depths = depth if depth is None or isinstance(depth, tuple) else (depth, depth)
    seed = secrets.randbits(64) if seed is None else seed
    if min(count, seed, *(depths or ())) < 0 or (unsolvable and (depths or per_depth)):
        raise ValueError(
            "count, seed and depth are not negative, and unsolvable boards have no depth"
        )
    which = (depths, per_depth, unsolvable, distinct)
    tiles = _engine.random_boards(setting(goal, size), count, seed, which, timeout)
    rows, cols = _engine.shape(setting(goal, size))
    return [list(tiles[at : at + rows * cols]) for at in range(0, len(tiles), rows * cols)]


def audit(
    heuristic: Callable[[tuple[int, ...]], float],
    *,
    goal: Board | None = None,
    size: Size | None = None,
    boards: Iterable[Iterable[int]] | None = None,
    timeout: float | None = None,
) -> Audit:
    """Finds where a heuristic overestimates or jumps. It is given each solvable board's tiles.

    Up to 10 cells that is all of them. Larger sizes need `boards`, as from `random_boards`.
    """
    chosen = setting(goal, size)
    rows, cols = _engine.shape(chosen)
    if boards is None and rows * cols > 10:
        raise ValueError(f"{rows}x{cols} has too many boards to try them all; give boards")
    listed = list(permutations(range(rows * cols)) if boards is None else map(tuple, boards))
    if any(len(board) != rows * cols for board in listed):
        raise ValueError(f"each board is a flat list of {rows * cols} tiles; give their size")
    flags = _engine.solvable(bytes(chain.from_iterable(listed)), chosen)
    solvable = [board for board, flag in zip(listed, flags, strict=True) if flag]
    estimates = [float(heuristic(board)) for board in solvable]
    found = _engine.audit(bytes(chain.from_iterable(solvable)), estimates, chosen, timeout)
    count, complete, overestimates, example, pair, mean_estimate, mean_distance = found
    return Audit(
        count,
        complete,
        overestimates == 0,
        overestimates,
        None if example is None else tuple(example),
        pair is None,
        None if pair is None else tuple(map(tuple, pair)),
        mean_estimate,
        mean_distance,
    )


def generate(size: Size | None = None, *, goal: Board | None = None, compact: bool = False) -> Path:
    """Writes a table as `gen` does, into the directory that `query` and this package use."""
    path = _engine.table_path(setting(goal, size), compact)
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".slidebase-{secrets.token_hex(4)}.tmp")
    try:
        _engine.write_table(setting(goal, size), compact, temporary)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
    _engine.reopen_tables()
    return path
