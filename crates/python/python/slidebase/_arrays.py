"""NumPy batches, as the bytes that the library takes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _engine
from ._text import Setting

if TYPE_CHECKING:
    import numpy
    from numpy.typing import ArrayLike, NDArray

_TILES_IN_CACHE = 1 << 17


def flattened(boards: ArrayLike, chosen: Setting) -> tuple[bytes, Setting, tuple[int, ...]]:
    """The boards' tiles, their setting, and the shape of an array with one item for each."""
    import numpy as np

    try:
        array = np.asarray(boards)
    except ValueError as error:
        raise ValueError("boards: they differ in length") from error
    if array.ndim == 0 or array.dtype.kind not in "iu":
        raise ValueError("boards: expected integers of shape (N, cells) or (N, rows, columns)")
    if chosen.size is None and array.ndim > 2:
        chosen = chosen._replace(size=f"{array.shape[-2]}x{array.shape[-1]}")
    elif chosen.size is None and (side := round(array.shape[-1] ** 0.5)) ** 2 == array.shape[-1]:
        chosen = chosen._replace(size=str(side))
    rows, cols = _engine.shape(chosen)
    axes = 2 if array.shape[-2:] == (rows, cols) else 1
    if axes == 1 and array.shape[-1] != rows * cols:
        raise ValueError(f"boards: the shape {array.shape} is not of {rows}x{cols}; give the size")
    return _as_bytes(array.ravel(), rows * cols), chosen, array.shape[:-axes]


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
