"""A board in play, with hints that always reach the goal."""

from typing import Any

from . import _engine
from ._engine import setting
from ._types import Board, Metric, Notation, Size


class Follower:
    """Gives hints during a game. It keeps one solution, and repairs it after a wrong move.

    The move that `hint` gives shortens the solution by one. Any other lengthens it by one at most.
    `effort` is that of `solve`. A board that cannot reach the goal raises a ValueError.
    """

    def __init__(
        self,
        board: Board,
        *,
        goal: Board | None = None,
        size: Size | None = None,
        metric: Metric = "single",
        notation: Notation = "blank",
        effort: int = 2,
        timeout: float | None = None,
        threads: int | None = None,
    ) -> None:
        chosen = setting(goal, size, metric, timeout=timeout, threads=threads, notation=notation)
        self._follower = _engine.Follower(board, chosen, effort)

    @property
    def board(self) -> list[list[int]]:
        """The board as it stands now, as rows."""
        return self._follower.board()

    @property
    def moves(self) -> str:
        """The rest of the solution."""
        return self._follower.moves()

    @property
    def length(self) -> int:
        """The number of moves that are left. It is 0 at the goal."""
        return self._follower.length()

    @property
    def is_shortest(self) -> bool:
        """Whether the rest of the solution is proved to be a shortest one."""
        return self._follower.is_shortest()

    def legal_moves(self) -> tuple[str, ...]:
        """The moves that keep the blank on the board."""
        return tuple(self._follower.legal_moves())

    def hint(self) -> str | None:
        """The next move, or None at the goal."""
        return self._follower.hint()

    def play(self, moves: Any) -> None:
        """Makes the player's moves. If one is illegal, it raises a ValueError and makes none."""
        self._follower.play(moves)

    def prove(self) -> None:
        """Searches until the solution is a shortest one. On a large board that can take hours,
        so pass a `timeout` when you make the Follower.
        """
        self._follower.prove()
