"""Boards as an environment. Each function takes one board, or a NumPy batch as `distances` does."""

from typing import Any

from . import _engine
from ._arrays import flattened
from ._text import Board, Size, is_list, listed, setting, text, written, wrong_type

_NO_MOVE = 255


def _is_batch(board: Any) -> bool:
    """A grid has one blank, and a batch of flat boards has one in each row."""
    axes = getattr(board, "ndim", 0)
    if axes != 2:
        return axes > 2
    return bool(len(board) < 2 or len(board) * len(board[0]) > 256 or (board == 0).sum() > 1)


def _codes(moves: Any, shape: tuple[int, ...]) -> tuple[bytes, int]:
    """Each board's moves, by their places in "udlr", and how many each board has room for."""
    import numpy as np

    array = np.asarray(moves)
    if array.dtype.kind == "U":
        letters = np.ascontiguousarray(np.broadcast_to(array, array.shape or shape))
        points = letters.view(np.uint32).reshape(*letters.shape, letters.itemsize // 4)
        table = np.full(128, 4, np.uint8)
        table[0] = _NO_MOVE
        table[[ord(letter) for letter in "udlrUDLR"]] = [0, 1, 2, 3] * 2
        codes = table[np.minimum(points, 127)]
        is_stray = (codes == 4).any()
    elif array.dtype.kind in "iu":
        each = np.broadcast_to(array, array.shape or shape)
        codes = (each[..., None] if each.shape == shape else each).astype(np.uint8)
        is_stray = array.size and (array.min() < 0 or array.max() > 3)
    else:
        raise wrong_type("moves", "letters, or numbers from 0 to 3", moves)
    if is_stray:
        raise ValueError("moves: expected the letters u, d, l and r, or numbers from 0 to 3")
    if codes.shape[:-1] != shape:
        raise ValueError(f"moves: the shape {array.shape} is not that of {shape} boards")
    return codes.tobytes(), codes.shape[-1]


def play(board: Board, moves: Any, *, goal: Board | None = None, size: Size | None = None) -> Any:
    """The board after the blank's moves, in the form that it was given.

    An illegal move raises a ValueError that gives its number. Only alike tiles need their `goal`.

    A batch comes back as uint8. Its `moves` are letters for all boards, or for each; or numbers
    from 0 to 3 for u, d, l and r, of shape (N,) or (N, moves).
    """
    chosen = setting(goal, size)
    if _is_batch(board):
        import numpy as np

        boards = np.asarray(board)
        tiles, chosen, shape = flattened(boards, chosen)
        played = _engine.play_all(tiles, chosen, *_codes(moves, shape))
        return np.frombuffer(played, np.uint8).reshape(boards.shape)
    if not isinstance(moves, str) and not is_list(moves):
        raise wrong_type("moves", "text or a list", moves)
    given = board if isinstance(board, str) else listed("board", board)
    rows = _engine.play(written("board", given), chosen, text("moves", moves))
    if isinstance(given, str):
        return "/".join(" ".join(map(str, row)) for row in rows)
    tiles_or_rows = rows if is_list(given[0]) else [tile for row in rows for tile in row]
    if hasattr(board, "dtype"):
        import numpy as np

        return np.array(tiles_or_rows, np.asarray(board).dtype)
    return tuple(tiles_or_rows) if isinstance(board, tuple) else tiles_or_rows


def legal_moves(board: Board, *, goal: Board | None = None, size: Size | None = None) -> Any:
    """The letters of the moves that keep the blank on the board.

    For a batch, an N x 4 mask in the order u, d, l, r. Only alike tiles need their `goal`.
    """
    if not _is_batch(board):
        return tuple(_engine.legal_moves(written("board", board), setting(goal, size)))
    import numpy as np

    tiles, chosen, shape = flattened(np.asarray(board), setting(goal, size))
    return np.frombuffer(_engine.legal_masks(tiles, chosen), np.bool_).reshape(*shape, 4)


def solvable(board: Board, *, goal: Board | None = None, size: Size | None = None) -> Any:
    """Whether the board can reach the goal; for a batch, an array. It needs no table."""
    if not _is_batch(board):
        return _engine.solvable(written("board", board), setting(goal, size))
    import numpy as np

    tiles, chosen, shape = flattened(np.asarray(board), setting(goal, size))
    return np.frombuffer(_engine.solvable_all(tiles, chosen), np.bool_).reshape(shape)
