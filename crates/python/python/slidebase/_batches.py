"""An answer for each board of a batch, on all cores."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Set
from typing import TYPE_CHECKING, Any, TypeVar

from . import _engine
from ._arrays import batch_of
from ._engine import Setting, setting
from ._one import Grade, Grading, reply_text
from ._types import Board, Metric, Notation, Size

if TYPE_CHECKING:
    import numpy
    from numpy.typing import ArrayLike, NDArray

_Results = TypeVar("_Results")


def _whole(
    results: _Results, failure: tuple[BaseException, bytearray] | None, shape: tuple[int, ...]
) -> _Results:
    """The results of a batch that ran to its end. Otherwise they go with the error."""
    if failure is None:
        return results
    import numpy as np

    error, flags = failure
    vars(error).update(results=results, finished=np.frombuffer(flags, np.bool_).reshape(shape))
    raise error


def distances(
    boards: ArrayLike,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    metric: Metric = "single",
    timeout: float | None = None,
    threads: int | None = None,
) -> NDArray[numpy.int16]:
    """Each board's distance, with -1 for unsolvable.

    `boards` is an array or a DataFrame of shape (N, cells) or (N, rows, columns), or a Series or a
    list whose items are boards.

    `timeout` applies to each board, and TimeoutError is raised after all have been tried. Its
    `finished` is a mask of the boards that were answered, and its `results` holds their answers.
    A KeyboardInterrupt has the same two attributes.
    """
    return distances_under(boards, setting(goal, size, metric, timeout=timeout, threads=threads))


def distances_under(boards: ArrayLike, chosen: Setting) -> NDArray[numpy.int16]:
    import numpy as np

    batch, shape = batch_of(boards, chosen)
    found, failure = _engine.distances(batch, chosen)
    return _whole(np.frombuffer(found, np.int16), failure, shape).reshape(shape)


def lower_bounds(
    boards: ArrayLike,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    metric: Metric = "single",
    threads: int | None = None,
) -> NDArray[numpy.int16]:
    """An estimate of each board's distance that needs no search, or -1 if it is unsolvable.

    It is never above the distance. It is exact if a table holds every distance.
    """
    import numpy as np

    chosen = setting(goal, size, metric, threads=threads)
    batch, shape = batch_of(boards, chosen)
    found, failure = _engine.lower_bounds(batch, chosen)
    return _whole(np.frombuffer(found, np.int16), failure, shape).reshape(shape)


def best_moves(
    boards: ArrayLike,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    metric: Metric = "single",
    timeout: float | None = None,
    threads: int | None = None,
) -> NDArray[numpy.bool_]:
    """An N x 4 mask of the moves that start a shortest solution, in the order u, d, l, r.

    A solved or unsolvable board has none. The arguments are those of `distances`.
    """
    import numpy as np

    chosen = setting(goal, size, metric, timeout=timeout, threads=threads)
    batch, shape = batch_of(boards, chosen)
    found, failure = _engine.best_moves(batch, chosen)
    return _whole(np.frombuffer(found, np.bool_).reshape(-1, 4), failure, shape).reshape(*shape, 4)


def solutions(
    boards: ArrayLike,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    metric: Metric = "single",
    notation: Notation = "blank",
    order: str = "udlr",
    fast: bool = False,
    effort: int | None = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> list[str | None]:
    """What `solve` gives for each board. `boards` and `timeout` are those of `distances`."""
    chosen = setting(goal, size, metric, order, timeout, threads, None, notation)
    batch, _ = batch_of(boards, chosen)
    found, failure = _engine.solutions(batch, chosen, fast, effort)
    return _whole(found, failure, (len(batch),))


def grades(
    boards: ArrayLike,
    answers: Iterable[Any],
    *,
    goal: Board | None = None,
    size: Size | None = None,
    metric: Metric = "single",
    notation: Notation = "blank",
    fast: bool = False,
    allow_longer: bool = False,
    trace: bool = False,
    lengths: bool = False,
    pattern: str | None = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> list[Grade]:
    """What `grade` gives for each board and its answer. The rest is as for `distances`."""
    if isinstance(answers, str | bytes | Mapping | Set) or not isinstance(answers, Iterable):
        raise ValueError(f"answers: expected one for each board, not {type(answers).__name__}")
    chosen = setting(goal, size, metric, timeout=timeout, threads=threads, notation=notation)
    batch, _ = batch_of(boards, chosen)
    # To iterate over a DataFrame gives its column labels.
    listed = answers.to_numpy() if hasattr(answers, "to_numpy") else answers
    replies = [reply_text(answer, "numbers" if lengths else notation) for answer in listed]
    how = Grading(fast, allow_longer, trace, lengths, pattern)
    found, failure = _engine.grades(batch, chosen, replies, how)
    return _whole([Grade(**fields) for fields in found], failure, (len(batch),))
