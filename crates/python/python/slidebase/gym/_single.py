"""One episode at a time."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .._engine import setting
from .._types import Board, Depth, Metric, Size, Split
from . import _render
from ._game import Game

_THE_EPISODE = b"\x01"


class SlidingPuzzleEnv(gymnasium.Env[NDArray[np.int32], Any]):
    """Episodes that start from what `random_boards` draws for the same arguments.

    It never truncates. `gymnasium.make` adds the limit on steps, as `max_episode_steps`.
    """

    metadata = {"render_modes": _render.MODES, "render_fps": 4}

    def __init__(
        self,
        *,
        size: Size | None = None,
        goal: Board | None = None,
        metric: Metric = "single",
        depth: Depth | None = None,
        walk: int | None = None,
        split: Split | None = None,
        threads: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.render_mode = _render.checked_mode(render_mode)
        self._game = Game(setting(goal, size, metric, threads=threads), 1, None, depth, walk, split)
        self._episodes = self._game.episodes
        self.observation_space = self._game.board_space
        self.action_space = gymnasium.spaces.Discrete(4)

    def set_depth(self, depth: Depth | None = None, *, walk: int | None = None) -> None:
        """Changes where later episodes start, as for a curriculum."""
        self._game.set_depth(depth, walk)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.int32], dict[str, Any]]:
        """The option `board` starts from that board. `depth` and `walk` go to `set_depth`."""
        super().reset(seed=seed)
        options = options or {}
        self._game.take_options(options, "board")
        if "board" in options:
            self._episodes.restart_one(options["board"])
        else:
            self._game.restart(_THE_EPISODE, self.np_random)
        return self._board(), self._info()

    def step(self, action: Any) -> tuple[NDArray[np.int32], float, bool, bool, dict[str, Any]]:
        reward, is_solved = self._episodes.step_one(action)
        return self._board(), reward, is_solved, False, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action moves the blank."""
        return np.frombuffer(self._episodes.legal_masks(), np.bool_)

    def render(self) -> Any:
        return None if self.render_mode is None else _render.render(self._board(), self.render_mode)

    def _board(self) -> NDArray[np.int32]:
        return np.ndarray(self._game.shape, np.int32, self._episodes.boards())

    def _info(self) -> dict[str, Any]:
        # `Discrete.sample` takes a mask only as int8.
        mask = np.frombuffer(self._episodes.legal_masks(), np.int8)
        if self._episodes.has_distances:
            return {"action_mask": mask, "distance": self._episodes.distance()}
        return {"action_mask": mask}
