"""Reads Slidebase's full tables: shortest solutions of sliding-tile puzzles of up to 12 cells.

    with Table("3x3.sbt") as table:
        print(table.solve([2, 3, 4, 1, 5, 0, 7, 6, 8]))

A board is its tiles in reading order, flat or as rows, with 0 for the blank. A move is the way the
blank goes: u, d, l or r. An unsolvable board gives None, an invalid one raises ValueError, and a
file that cannot be used raises TableError. No entry is used before its checksum has held.
"""

from __future__ import annotations

import contextlib
import math
import mmap
import operator
import os
import random
import stat
import struct
import weakref
import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import numpy
    from numpy.typing import ArrayLike, NDArray

__all__ = ["Table", "TableError"]

_FIELDS = struct.Struct("<4B4sQ32s")
_ENDING = struct.Struct("<IHH8s")
# The length of a full table's trailer, by format version. Versions 2 and 3 hold other kinds.
_TRAILERS = {1: 64, 4: 66}
_Board = Iterable[int] | Iterable[Iterable[int]]
_WRAP = 63
_STEPS = ((-1, 0), (1, 0), (0, -1), (0, 1))


class TableError(Exception):
    """The file is not a whole full table, is damaged, or has changed while it was open."""


class Table:
    """A memory-mapped table, with its `rows`, `cols`, `goal` and `greatest_distance`."""

    rows: int
    cols: int
    goal: tuple[int, ...]
    greatest_distance: int

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = os.fspath(path)
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode) or status.st_size < _ENDING.size:
            raise self._error("not a Slidebase table")
        # The file is watched by its descriptor, so that it may be renamed or deleted.
        self._descriptor = os.open(path, os.O_RDONLY)
        self._close_descriptor = weakref.finalize(self, os.close, self._descriptor)
        self._file = mmap.mmap(self._descriptor, 0, access=mmap.ACCESS_READ)
        self._stamp = (len(self._file), os.fstat(self._descriptor).st_mtime_ns)
        try:
            self._read_fields(*self._trailer())
        except TableError:
            self.close()
            raise

    def _trailer(self) -> tuple[bytes, int]:
        """The trailer, once its checksum has held, and the format version."""
        crc, length, version, magic = _ENDING.unpack(self._file[-_ENDING.size :])
        if magic != b"SLIDETBL":
            raise self._error("not a Slidebase table, or cut short")
        if version > max(_TRAILERS):
            raise self._error(f"format version {version} needs a later reader")
        trailer = self._file[-max(length, _ENDING.size) :]
        zeroed = trailer[: -_ENDING.size] + bytes(4) + trailer[4 - _ENDING.size :]
        if len(trailer) != length or zlib.crc32(zeroed) != crc:
            raise self._error("the trailer is damaged")
        if length != _TRAILERS.get(version):
            raise self._error("not a full table")
        return trailer, version

    def _read_fields(self, trailer: bytes, version: int) -> None:
        kind, rows, cols, greatest, entries_crc, count, tiles = _FIELDS.unpack_from(trailer)
        # Version 1's one checksum is that of a block so large that it has all the entries.
        fields_version, shift = trailer[48:50] if version == 4 else (1, 30)
        cells = rows * cols
        if (kind, fields_version) != (1, 1) or shift > 30 or min(rows, cols) < 2 or cells > 12:
            raise self._error("not a full table")
        if sorted(tiles[:cells]) != list(range(cells)) or any(tiles[cells:]):
            raise self._error("the trailer's goal is no board")
        blocks = ((count - 1) >> shift) + 1
        start = count + 4 * blocks if version == 4 else count
        if count != math.factorial(cells) or len(self._file) != start + len(trailer):
            raise self._error("the file has the wrong length")
        self.rows, self.cols, self.greatest_distance = rows, cols, greatest
        self.goal = tuple(tiles[:cells])
        self._count: int = count
        self._shift = shift
        self._checksums = self._file[count:start] if version == 4 else entries_crc
        # By block: 1 once its checksum has held.
        self._held = bytearray(blocks)
        if version == 1:
            self._check_block(0)
        home = sum(divmod(self.goal.index(0), cols))
        # By the blank's cell: whether the distance is odd.
        self._is_odd = [(sum(divmod(cell, cols)) + home) % 2 for cell in range(cells)]
        self._goal_inversions = _inversions(self.goal)

    def close(self) -> None:
        self._file.close()
        self._close_descriptor()

    def __enter__(self) -> Table:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def solve(self, board: _Board) -> str | None:
        """The shortest solution that sorts first when u < d < l < r."""
        try:
            items: list[Any] = list(board)
            if len(items) == self.rows and all(len(row) == self.cols for row in items):
                items = [tile for row in items for tile in row]
            tiles = [operator.index(tile) for tile in items]
        except TypeError:
            tiles = []
        if sorted(tiles) != list(range(len(self.goal))):
            raise ValueError(f"a board is the integers 0 to {len(self.goal) - 1}, each once")
        blank = tiles.index(0)
        if (_inversions(tiles) + self._goal_inversions + self._is_odd[blank]) % 2:
            return None
        with self._watched():
            return self._walk(tiles)

    def _walk(self, tiles: list[int]) -> str:
        blank = tiles.index(0)
        distance, move = self._claim(tiles)
        moves = ""
        for left in reversed(range(distance)):
            row, col = blank // self.cols + _STEPS[move][0], blank % self.cols + _STEPS[move][1]
            if not (0 <= row < self.rows and 0 <= col < self.cols):
                raise self._error("damaged: a move leaves the board")
            target = row * self.cols + col
            tiles[blank], tiles[target], blank = tiles[target], 0, target
            moves += "udlr"[move]
            claimed, move = self._claim(tiles)
            if claimed != left:
                raise self._error("damaged: a move does not lead nearer the goal")
        return moves

    def distance(self, board: _Board) -> int | None:
        """The moves left."""
        moves = self.solve(board)
        return None if moves is None else len(moves)

    def next_move(self, board: _Board) -> str | None:
        """The solution's first letter, or an empty string at the goal."""
        moves = self.solve(board)
        return None if moves is None else moves[:1]

    def random_board(self, distance: int, rng: random.Random | None = None) -> tuple[int, ...]:
        """One of the boards at this distance, all equally likely."""
        if not 0 <= distance <= self.greatest_distance:
            raise ValueError(f"the distances are 0 to {self.greatest_distance}")
        with self._watched():
            for rank in self._candidates(distance % _WRAP, rng or random.Random()):
                board = _unrank(rank, len(self.goal))
                if self._is_odd[board.index(0)] == distance % 2:
                    if self.distance(board) != distance:
                        break
                    return board
        raise self._error(f"damaged: the boards at distance {distance} are wrong")

    def _candidates(self, stored: int, rng: random.Random) -> Iterator[int]:
        """Ranks whose entry has this distance, at random: by luck at first, then by a scan."""
        guesses = (rng.randrange(self._count) for _ in range(min(self._count // 100, 100_000)))
        yield from (rank for rank in guesses if self._entry(rank) >> 2 == stored)
        for block in range(len(self._held)):
            self._check_block(block)
        ranks = []
        for move in range(4):
            entry, rank = bytes([stored << 2 | move]), -1
            while (rank := self._file.find(entry, rank + 1, self._count)) >= 0:
                ranks.append(rank)
        rng.shuffle(ranks)
        yield from ranks

    def distances(self, boards: ArrayLike) -> NDArray[numpy.int16]:
        """The distance of every board in a NumPy array, with -1 for unsolvable.

        The array's last axis is a board's tiles, or its last two are rows and columns. Entries
        are checked against their checksums and parity, but not walked.
        """
        import numpy as np

        array, cells = np.asarray(boards), len(self.goal)
        if array.shape[-2:] == (self.rows, self.cols):
            array = array.reshape(*array.shape[:-2], cells)
        if array.shape[-1:] != (cells,) or array.dtype.kind not in "iu":
            raise ValueError(f"expected integers of shape (..., {cells})")
        flat = array.reshape(-1, cells)
        labels = np.empty(len(flat), np.int16)
        block = 1 << 15  # Small enough to stay in the cache.
        with self._watched():
            for start in range(0, len(flat), block):
                labels[start : start + block] = self._label(flat[start : start + block], start)
        return labels.reshape(array.shape[:-1])

    def _label(self, boards: NDArray[numpy.integer], first: int) -> NDArray[numpy.int16]:
        import numpy as np

        count, cells = boards.shape
        # A negative tile becomes a huge one, and every huge one becomes `cells`.
        columns = np.minimum(boards.astype(np.uint64), cells).astype(np.uint8).T.copy()
        rank, seen = np.zeros(count, np.uint32), np.zeros(count, np.uint16)
        inversions, is_odd = np.zeros(count, np.uint8), np.zeros(count, np.bool_)
        for cell, tile in enumerate(columns):
            smaller_after = (columns[cell + 1 :] < tile).sum(axis=0, dtype=np.uint8)
            rank = rank * np.uint32(cells - cell) + smaller_after
            inversions += smaller_after
            seen |= np.left_shift(1, tile, dtype=np.uint16)
            if self._is_odd[cell]:
                is_odd |= tile == 0
        if (invalid := np.flatnonzero(seen != (1 << cells) - 1)).size:
            raise ValueError(f"board {first + invalid[0]} is not 0 to {cells - 1}, each once")
        is_solvable = (inversions + self._goal_inversions & 1) == is_odd
        blocks = rank[is_solvable] >> self._shift
        for block in blocks[np.frombuffer(self._held, np.uint8)[blocks] == 0].tolist():
            self._check_block(block)
        stored = np.frombuffer(self._file, np.uint8)[rank] >> 2
        labels = stored.astype(np.int16) + _WRAP * ((stored & 1) != is_odd)
        if np.any(is_solvable & ((stored == _WRAP) | (labels > self.greatest_distance))):
            raise self._error("damaged: an entry is no distance")
        return np.where(is_solvable, labels, -1).astype(np.int16)

    def _claim(self, tiles: list[int]) -> tuple[int, int]:
        """The distance and move in a solvable board's entry."""
        stored, move = divmod(self._entry(_rank(tiles)), 4)
        distance = stored + _WRAP * ((stored + self._is_odd[tiles.index(0)]) % 2)
        is_false_goal = distance == 0 and tuple(tiles) != self.goal
        if stored == _WRAP or distance > self.greatest_distance or is_false_goal:
            raise self._error("damaged: an entry is no distance")
        return distance, move

    def _entry(self, rank: int) -> int:
        self._check_block(rank >> self._shift)
        return self._file[rank]

    def _check_block(self, block: int) -> None:
        if self._held[block]:
            return
        start = block << self._shift
        end = min(start + (1 << self._shift), self._count)
        crc = zlib.crc32(memoryview(self._file)[start:end])
        if crc.to_bytes(4, "little") != self._checksums[4 * block : 4 * block + 4]:
            raise self._error(f"damaged: bytes {start} to {end - 1} do not match their checksum")
        self._held[block] = 1

    @contextlib.contextmanager
    def _watched(self) -> Iterator[None]:
        """Surrounds work that reads entries. Once the file changes, earlier checks mean nothing."""
        self._check_unchanged()
        try:
            yield
        finally:
            self._check_unchanged()

    def _check_unchanged(self) -> None:
        if (self._file.size(), os.fstat(self._descriptor).st_mtime_ns) != self._stamp:
            raise self._error("the file changed while it was open")

    def _error(self, cause: str) -> TableError:
        return TableError(f"{self._path}: {cause}")


def _inversions(tiles: Sequence[int]) -> int:
    return sum(later < tile for cell, tile in enumerate(tiles) for later in tiles[cell:])


def _rank(tiles: Sequence[int]) -> int:
    rank, unused = 0, list(range(len(tiles)))
    for tile in tiles:
        digit = unused.index(tile)
        rank = rank * len(unused) + digit
        del unused[digit]
    return rank


def _unrank(rank: int, cells: int) -> tuple[int, ...]:
    unused = list(range(cells))
    digits = (rank // math.factorial(left) % (left + 1) for left in reversed(range(cells)))
    return tuple(unused.pop(digit) for digit in digits)
