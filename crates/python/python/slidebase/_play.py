"""Boards as an environment. Each function takes one board, or a batch as an array or a Series."""

from typing import Any

from . import _engine
from ._arrays import batch_of, shown
from ._engine import setting
from ._types import Board, Notation, Size

_NO_MOVE = 255


def _is_batch(board: Any) -> bool:
    """A list is always one board. An array may be either, and its blanks or items tell which."""
    if not hasattr(board, "ndim"):
        return False
    import numpy as np

    array = np.asarray(board)
    if array.ndim == 1:
        return array.size == 0 or _is_board(array[0])
    if array.ndim == 2:
        return len(array) < 2 or array.size > 256 or bool(((array == 0) | (array == -1)).sum() > 1)
    return array.ndim > 2


def _is_board(item: Any) -> bool:
    """Whether an item is more than a tile. As text, a board has at least four characters."""
    return len(item) > 3 if isinstance(item, str) else hasattr(item, "__len__")


def _codes(moves: Any, shape: tuple[int, ...]) -> tuple[bytes, int]:
    """Each board's moves, by their places in "udlr", and how many each board has room for."""
    import numpy as np

    try:
        # A Series holds its strings as objects.
        array = np.asarray(moves)
        array = np.asarray(array.tolist()) if array.dtype.kind in "OT" else array
    except ValueError as error:
        raise ValueError("moves: their lists differ in length") from error
    if array.dtype.kind == "U":
        letters = np.ascontiguousarray(np.broadcast_to(array, array.shape or shape))
        points = letters.view(np.uint32).reshape(*letters.shape, letters.itemsize // 4)
        table = np.full(128, 4, np.uint8)
        table[0] = _NO_MOVE
        table[[ord(letter) for letter in "udlrUDLR"]] = [0, 1, 2, 3] * 2
        codes = table[np.minimum(points, 127)]
        is_stray = (codes == 4).any()
    elif array.dtype.kind in "iu" or array.size == 0:
        each = np.broadcast_to(array, array.shape or shape)
        codes = (each[..., None] if each.shape == shape else each).astype(np.uint8)
        is_stray = array.size and (array.min() < 0 or array.max() > 3)
    else:
        is_stray = True
    if is_stray:
        raise ValueError("moves: expected the letters u, d, l and r, or numbers from 0 to 3")
    if codes.shape[:-1] != shape:
        raise ValueError(f"moves: the shape {array.shape} does not fit a batch of shape {shape}")
    return codes.tobytes(), codes.shape[-1]


def _refuse_notation(notation: Notation) -> None:
    if notation != "blank":
        raise ValueError("notation: for a batch, this function takes only 'blank'")


def play(
    board: Board,
    moves: Any,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    notation: Notation = "blank",
) -> Any:
    """The board after the moves, in the form that it was given; for pandas, as an array.

    `moves` is text, a number from 0 to 3 for u, d, l and r, or a list of either. An illegal move
    raises a ValueError that gives its number. Pass `goal` if tiles repeat. In the
    notation "numbers", a number is a tile to push.

    A batch comes back as uint8, or as uint16 where a tile needs that. Its `moves` are letters for
    all boards, or for each; or numbers, of shape (N,) or (N, moves).
    """
    chosen = setting(goal, size, notation=notation)
    if not hasattr(board, "ndim"):
        return _engine.play(board, chosen, moves)
    import numpy as np

    array = np.asarray(board)
    if not _is_batch(array):
        return np.array(_engine.play(array, chosen, moves), array.dtype)
    _refuse_notation(notation)
    batch, shape = batch_of(array, chosen)
    played = shown(batch.play(*_codes(moves, shape)), batch)
    return played if array.ndim == 1 else played.reshape(array.shape)


def legal_moves(
    board: Board,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    notation: Notation = "blank",
) -> Any:
    """The moves that keep the blank on the board.

    For a batch, an N x 4 mask in the order u, d, l, r. Pass `goal` if tiles repeat.
    """
    if not _is_batch(board):
        return tuple(_engine.legal_moves(board, setting(goal, size, notation=notation)))
    import numpy as np

    _refuse_notation(notation)
    batch, shape = batch_of(np.asarray(board), setting(goal, size))
    return np.frombuffer(batch.legal_masks(), np.bool_).reshape(*shape, 4)


def solvable(board: Board, *, goal: Board | None = None, size: Size | None = None) -> Any:
    """Whether the board can reach the goal; for a batch, an array. It needs no table."""
    if not _is_batch(board):
        return _engine.solvable(board, setting(goal, size))
    import numpy as np

    batch, shape = batch_of(np.asarray(board), setting(goal, size))
    return np.frombuffer(batch.solvable(), np.bool_).reshape(shape)
