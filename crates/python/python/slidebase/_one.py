"""Questions about one board."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

from . import _engine
from ._text import Board, Counters, Metric, Size, flag, setting, text, whole, word, written


class Hint(NamedTuple):
    """The moves left, and every move that keeps to a shortest solution, with a letter a tile."""

    distance: int
    next: tuple[str, ...]


class Grade(NamedTuple):
    """A verdict with its evidence. Each is None where it does not apply or is not known."""

    verdict: str
    """optimal, longer, solved, illegal, unfinished, unreadable or wrong."""
    distance: int | None
    """The length of a shortest solution."""
    extra: int | None
    """The moves beyond that."""
    first_mistake: int | None
    """The first move, from 1, that wasted distance or was illegal."""
    remaining: int | None
    """The distance left after the legal moves."""
    played: str | None
    """The legal moves as they were read, in the blank's letters."""
    distances: list[int | None]
    """With `trace`, the distance at the start and after each of those."""
    parse_error: str | None
    """Why the answer is unreadable."""


class _Grading(NamedTuple):
    notation: str
    fast: bool
    allow_longer: bool
    trace: bool


def solve(
    board: Board,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    metric: Metric = "single",
    order: str = "udlr",
    fast: bool = False,
    effort: int | None = None,
    timeout: float | None = None,
    threads: int | None = None,
    counters: Counters | None = None,
) -> str | None:
    """The shortest solution that sorts first in `order`.

    With `fast`, or an `effort` from 1 to 4, a short one at once, on any size, with no proof.
    """
    usual = 2 if flag("fast", fast) else None
    level = usual if effort is None else whole("effort", effort, 1, 4)
    chosen = setting(goal, size, metric, order, timeout, threads, counters)
    return _engine.solve(written("board", board), chosen, level)


def distance(
    board: Board,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    metric: Metric = "single",
    timeout: float | None = None,
    threads: int | None = None,
    counters: Counters | None = None,
) -> int | None:
    """The length of a shortest solution."""
    chosen = setting(goal, size, metric, timeout=timeout, threads=threads, counters=counters)
    return _engine.distance(written("board", board), chosen)


def hint(
    board: Board,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    metric: Metric = "single",
    order: str = "udlr",
    timeout: float | None = None,
    threads: int | None = None,
    counters: Counters | None = None,
) -> Hint | None:
    """The moves left, and every best next move."""
    chosen = setting(goal, size, metric, order, timeout, threads, counters)
    found = _engine.hint(written("board", board), chosen)
    return None if found is None else Hint(found[0], tuple(found[1]))


def grade(
    board: Board,
    answer: str | Iterable[Any] | Mapping[str, Any] | None,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    metric: Metric = "single",
    notation: Literal["blank", "tile", "numbers"] = "blank",
    fast: bool = False,
    allow_longer: bool = False,
    trace: bool = False,
    timeout: float | None = None,
    threads: int | None = None,
    counters: Counters | None = None,
) -> Grade:
    """Grades text, moves or chat messages as `query check` does. None claims "unsolvable".

    `fast` does not search. A timeout is raised only for moves that reach the goal, and with
    `allow_longer` those are "solved" instead.
    """
    how = _Grading(
        word("notation", notation),
        flag("fast", fast),
        flag("allow_longer", allow_longer),
        flag("trace", trace),
    )
    chosen = setting(goal, size, metric, timeout=timeout, threads=threads, counters=counters)
    return Grade(**_engine.grade(written("board", board), chosen, text("answer", answer), how))
