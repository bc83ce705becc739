"""Questions about one board."""

import json
from collections.abc import Iterable, Mapping, Set
from typing import Any, NamedTuple

from . import _engine
from ._engine import setting
from ._types import Board, Counters, Metric, Notation, Size


class Hint(NamedTuple):
    """The moves left, and every move that starts a shortest solution."""

    distance: int
    next: tuple[str, ...]


class Grade(NamedTuple):
    """A verdict with its evidence. Each is None where it does not apply or is not known."""

    verdict: str
    """optimal, longer, solved, illegal, unfinished, unreadable or wrong."""
    distance: int | None
    """The length of a shortest solution."""
    extra: int | None
    """How many more moves the answer has than a shortest solution."""
    first_mistake: int | None
    """The first move, counted from 1, that was illegal or led no nearer to the goal."""
    remaining: int | None
    """The distance left after the legal moves."""
    played: str | None
    """The legal moves as they were read, in the blank's letters."""
    distances: list[int | None]
    """With `trace`, the distance at the start and after each of those."""
    parse_error: str | None
    """Why the answer is unreadable."""
    reason: str | None
    """The verdict and its evidence in words, unless it is optimal or solved."""
    mistakes: list[int]
    """With `trace`, each move, counted from 1, that is known to have led no nearer."""


class Grading(NamedTuple):
    """How to grade."""

    fast: bool
    allow_longer: bool
    trace: bool
    lengths: bool
    pattern: str | None


def solve(
    board: Board,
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
    counters: Counters | None = None,
    resume: str | None = None,
) -> str | None:
    """A shortest solution, or None if the board cannot reach the goal.

    If several are shortest, it is the one that sorts first by the letters of `order`. With
    `order="any"` it is the first that the search finds. To continue a search that was stopped,
    pass its exception's `resume` attribute as `resume`.

    `fast`, or an `effort` from 1 to 4, gives a solution at once, but maybe not a shortest one.
    """
    chosen = setting(goal, size, metric, order, timeout, threads, counters, notation)
    return _engine.solve(board, chosen, fast, effort, resume)


def distance(
    board: Board,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    metric: Metric = "single",
    timeout: float | None = None,
    threads: int | None = None,
    counters: Counters | None = None,
    resume: str | None = None,
) -> int | None:
    """The length of a shortest solution. `resume` is as for `solve`."""
    chosen = setting(goal, size, metric, timeout=timeout, threads=threads, counters=counters)
    return _engine.distance(board, chosen, resume)


def hint(
    board: Board,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    metric: Metric = "single",
    notation: Notation = "blank",
    order: str = "udlr",
    timeout: float | None = None,
    threads: int | None = None,
    counters: Counters | None = None,
) -> Hint | None:
    """The moves left, and every best next move."""
    chosen = setting(goal, size, metric, order, timeout, threads, counters, notation)
    found = _engine.hint(board, chosen)
    return None if found is None else Hint(found[0], tuple(found[1]))


def _as_list(value: Any) -> Any:
    """Arrays, their items and iterators, as JSON can hold them."""
    if hasattr(value, "to_numpy"):
        return value.to_numpy().tolist()
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Iterable) and not isinstance(value, Mapping | Set | bytes):
        return list(value)
    raise TypeError(f"expected text, numbers or lists of them, not {type(value).__name__}")


def reply_text(answer: object, notation: str) -> str:
    """The grader reads what a model wrote, so messages and lists reach it as their JSON."""
    if isinstance(answer, str):
        return answer.encode(errors="replace").decode()
    try:
        text = json.dumps(answer, default=_as_list)
    except (TypeError, ValueError) as error:
        raise ValueError(f"answer: {error}") from error
    codes = json.loads(text)
    if notation == "numbers" or not isinstance(codes, list):
        return text
    is_coded = all(type(code) is int and 0 <= code <= 3 for code in codes)
    return "".join("udlr"[code] for code in codes) if is_coded and codes else text


def grade(
    board: Board,
    answer: str | int | Iterable[Any] | Mapping[str, Any] | None,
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
    counters: Counters | None = None,
) -> Grade:
    """Grades text, moves or chat messages as `query check` does. None is "unreadable".

    In a list, 0 to 3 stand for u, d, l and r, unless the notation is "numbers". With `lengths`,
    the answer is only a length. With a `pattern`, it is group 1 of the pattern's last match.

    `fast` skips the search for the shortest length. TimeoutError is raised only if the moves reach
    the goal. With `allow_longer`, such an answer gets the verdict "solved" instead.
    """
    how = Grading(fast, allow_longer, trace, lengths, pattern)
    chosen = setting(goal, size, metric, "udlr", timeout, threads, counters, notation)
    reply = reply_text(answer, "numbers" if lengths else notation)
    return Grade(**_engine.grade(board, chosen, reply, how))


def prompt(
    board: Board,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    metric: Metric = "single",
    notation: Notation = "blank",
) -> str:
    """A complete statement of the puzzle for a model, with a form of answer that `grade` reads."""
    return _engine.prompt(board, setting(goal, size, metric, notation=notation))
