"""Arrays, DataFrames and Series as the engine's batches, and back."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ._engine import Batch, Setting

if TYPE_CHECKING:
    import numpy
    from numpy.typing import ArrayLike, NDArray

_TILES_IN_CACHE = 1 << 17


def batch_of(boards: ArrayLike, chosen: Setting) -> tuple[Batch, tuple[int, ...]]:
    """The batch, and the shape of an array with one item for each of its boards."""
    import numpy as np

    try:
        array = np.asarray(boards)
    except ValueError as error:
        raise ValueError("boards: they do not all have the same number of tiles") from error
    if array.ndim == 0:
        raise ValueError(f"boards: expected an array or a list, not {type(boards).__name__}")
    if array.ndim == 1 and (array.dtype.kind not in "iuf" or array.size == 0):
        return Batch.of_items(array.tolist(), None, chosen), array.shape
    rows, cols = size = Batch.size_in(array.shape, chosen)
    axes = 2 if array.shape[-2:] == size else 1
    if axes == 1 and array.shape[-1] != rows * cols:
        raise ValueError(
            f"boards: the shape {array.shape} does not fit {rows}x{cols} boards; "
            "for another size, give `size`"
        )
    numbers = _as_bytes(array.ravel()) if array.dtype.kind in "iu" else None
    if numbers is None:
        flat = array.reshape(-1, rows * cols).tolist()
        return Batch.of_items(flat, size, chosen), array.shape[:-axes]
    return Batch.of_bytes(numbers, size, chosen), array.shape[:-axes]


def _as_bytes(numbers: NDArray[numpy.integer]) -> bytes | None:
    """None where one does not fit. It takes a piece at a time, while that is in the cache."""
    import numpy as np

    # Read as unsigned, a negative number is a huge one, so one comparison finds both.
    unsigned = numbers.view(numbers.dtype.str.replace("i", "u"))
    most = min(np.iinfo(numbers.dtype).max, 255)
    pieces = []
    for start in range(0, len(numbers), _TILES_IN_CACHE):
        piece = unsigned[start : start + _TILES_IN_CACHE]
        if piece.max() > most:
            return None
        pieces.append(piece.astype(np.uint8, copy=False).data)
    return b"".join(pieces)


def shown(tiles: bytearray, batch: Batch) -> NDArray[numpy.unsignedinteger]:
    """Each board's tiles in the caller's own numbers: as uint8, unless one is too high for that."""
    import numpy as np

    boards = np.frombuffer(tiles, np.uint8).reshape(-1, batch.cells)
    labels = np.frombuffer(batch.labels(), np.uint16).reshape(-1, batch.cells)
    if labels.size == 0:
        return boards
    numbers = np.take_along_axis(labels, boards, axis=1)
    return numbers if numbers.max() > 255 else numbers.astype(np.uint8)
