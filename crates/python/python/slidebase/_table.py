"""One table file, with the methods of the one-file reader."""

from __future__ import annotations

import os
import random
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _engine
from ._batches import distances_under
from ._engine import Setting, setting, whole
from ._many import Drawing
from ._types import Board

if TYPE_CHECKING:
    import numpy
    from numpy.typing import ArrayLike, NDArray


class TableError(Exception):
    """A table is missing or damaged, or a file is no table."""


class Table:
    """A memory-mapped table, which answers for its own `rows`, `cols` and `goal`.

    It is pickled as its path, so each worker process maps the same file.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        if not isinstance(path, str | os.PathLike):
            raise ValueError(f"path: expected text or a path, not {type(path).__name__}")
        self._path = Path(path).resolve(strict=True)
        file = _engine.TableFile(self._path)
        self._goal_rows = file.goal()
        self._opened: Setting | None = self._setting_for(file)
        self._is_closed = False
        self.rows = len(self._goal_rows)
        self.cols = len(self._goal_rows[0])
        self.goal = tuple(tile for row in self._goal_rows for tile in row)

    def _setting_for(self, file: _engine.TableFile) -> Setting:
        if file.goal() != self._goal_rows:
            raise TableError(f"{self._path}: it has been replaced by a table for another goal")
        size = (len(self._goal_rows), len(self._goal_rows[0]))
        return setting(self._goal_rows, size, table=file)

    def _setting(self) -> Setting:
        if self._is_closed:
            raise ValueError(f"{self._path}: the table is closed")
        # A copy opens the file at its first question, since a Pool hangs where unpickling fails.
        if self._opened is None:
            self._opened = self._setting_for(_engine.TableFile(self._path.resolve(strict=True)))
        return self._opened

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_opened": None}

    def close(self) -> None:
        """Lets go of the file. A later question raises ValueError."""
        self._is_closed = True
        self._opened = None

    def __enter__(self) -> Table:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @cached_property
    def greatest_distance(self) -> int:
        """The distance of the farthest board. Pattern tables do not know it."""
        return _engine.greatest_distance(self._setting())

    def solve(self, board: Board) -> str | None:
        """The shortest solution that sorts first when u < d < l < r."""
        return _engine.solve(board, self._setting(), False, None, None)

    def distance(self, board: Board) -> int | None:
        """The moves left."""
        return _engine.distance(board, self._setting(), None)

    def next_move(self, board: Board) -> str | None:
        """The solution's first letter, or an empty string at the goal."""
        moves = self.solve(board)
        return None if moves is None else moves[:1]

    def random_board(self, distance: int, rng: random.Random | None = None) -> tuple[int, ...]:
        """One of the boards at this distance, drawn as `random_boards` draws them."""
        depth = whole("distance", distance, 0, 2**31)
        seed = (rng or random.Random()).getrandbits(64)
        drawing = Drawing(count=1, seed=seed, depths=(depth, depth), blamed="distance")
        return tuple(_engine.random_boards(self._setting(), drawing)[0])

    def distances(self, boards: ArrayLike) -> NDArray[numpy.int16]:
        """The distance of every board in a NumPy array, with -1 for unsolvable.

        The array's last axis is a board's tiles, or its last two are rows and columns.
        """
        return distances_under(boards, self._setting())
