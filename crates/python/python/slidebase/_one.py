"""Questions about one board."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from . import _engine
from ._text import Board, Size, setting, text


class Hint(NamedTuple):
    """The moves left, and the letter of every move that keeps to a shortest solution."""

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


def solve(
    board: Board,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    order: str = "udlr",
    fast: bool = False,
    effort: int | None = None,
    timeout: float | None = None,
) -> str | None:
    """The shortest solution that sorts first in `order`.

    With `fast`, or an `effort` from 1 to 4, a short one at once, on any size, with no proof.
    """
    level = ("2" if fast else None) if effort is None else text(effort)
    return _engine.solve(text(board), setting(goal, size), order, level, timeout)


def distance(
    board: Board,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    timeout: float | None = None,
) -> int | None:
    """The length of a shortest solution."""
    return _engine.distance(text(board), setting(goal, size), timeout)


def hint(
    board: Board,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    order: str = "udlr",
    timeout: float | None = None,
) -> Hint | None:
    """The moves left, and every best next move."""
    found = _engine.hint(text(board), setting(goal, size), order, timeout)
    return None if found is None else Hint(found[0], tuple(found[1]))


def grade(
    board: Board,
    answer: str | Iterable[str | int] | None,
    *,
    goal: Board | None = None,
    size: Size | None = None,
    notation: Literal["blank", "tile", "numbers"] = "blank",
    fast: bool = False,
    allow_longer: bool = False,
    trace: bool = False,
    timeout: float | None = None,
) -> Grade:
    """Grades a reply as `query check` does. None claims that the board is unsolvable.

    `fast` does not search. A timeout is raised only for moves that reach the goal, and with
    `allow_longer` those are "solved" instead.
    """
    how = (notation, fast, allow_longer, trace)
    return Grade(*_engine.grade(text(board), setting(goal, size), text(answer), how, timeout))
