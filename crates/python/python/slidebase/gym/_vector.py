"""Many episodes, which the engine steps in one call."""

from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from .._engine import setting, whole
from .._types import Board, Depth, Metric, Size, Split
from . import _render
from ._game import Game

USUAL_STEP_LIMIT = 200
_MOST_EPISODES = 1 << 24


class SlidingPuzzleVectorEnv(VectorEnv[NDArray[np.int32], Any, NDArray[Any]]):
    """`num_envs` of `SlidingPuzzleEnv`, with all three of Gymnasium's modes of autoreset.

    They share one random generator, so a seed is one number.
    """

    metadata = {
        "render_modes": _render.MODES,
        "render_fps": 4,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        num_envs: int = 1,
        *,
        size: Size | None = None,
        goal: Board | None = None,
        metric: Metric = "single",
        depth: Depth | None = None,
        walk: int | None = None,
        split: Split | None = None,
        max_episode_steps: int | None = USUAL_STEP_LIMIT,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        threads: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.num_envs = whole("num_envs", num_envs, 1, _MOST_EPISODES)
        self.render_mode = _render.checked_mode(render_mode)
        self._mode = AutoresetMode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self._mode}
        # To `gymnasium.make`, -1 means no limit.
        limit = None
        if max_episode_steps not in (None, -1):
            limit = whole("max_episode_steps", max_episode_steps, 1, 2**63)
        chosen = setting(goal, size, metric, threads=threads)
        self._game = Game(chosen, self.num_envs, limit, depth, walk, split)
        self._episodes = self._game.episodes
        self._has_ended: NDArray[np.bool_] | None = None
        self.single_observation_space = self._game.board_space
        self.single_action_space = Discrete(4)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def set_depth(self, depth: Depth | None = None, *, walk: int | None = None) -> None:
        """Changes where later episodes start, as for a curriculum. Those under way go on."""
        self._game.set_depth(depth, walk)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.int32], dict[str, Any]]:
        """The option `reset_mask` chooses the episodes, and `boards` has a start for each of those.

        `depth` and `walk` go to `set_depth`.
        """
        super().reset(seed=seed)
        options = options or {}
        chosen = np.asarray(options.get("reset_mask", np.ones(self.num_envs, np.bool_)))
        if chosen.dtype != np.bool_ or chosen.shape != (self.num_envs,):
            raise ValueError(f"reset_mask: expected {self.num_envs} booleans")
        if self._has_ended is None and not chosen.all():
            raise ValueError("reset_mask: the first reset must start every episode")
        self._game.take_options(options, "boards", "reset_mask")
        if "boards" in options:
            self._game.restart_from(chosen.tobytes(), options["boards"])
        else:
            self._game.restart(chosen.tobytes(), self.np_random)
        self._has_ended = ~chosen if self._has_ended is None else self._has_ended & ~chosen
        return self._boards(), self._info(chosen)

    def step(
        self, actions: Any
    ) -> tuple[NDArray[np.int32], NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        had_ended = self._has_ended
        if had_ended is None:
            raise ResetNeeded("call reset before step")
        if self._mode is AutoresetMode.DISABLED and had_ended.any():
            raise ResetNeeded("with autoreset disabled, reset each episode that has ended")
        stepped = self._episodes.step(self._codes(actions))
        rewards = np.frombuffer(stepped[0], np.float64)
        terminated = np.frombuffer(stepped[1], np.bool_)
        truncated = np.frombuffer(stepped[2], np.bool_)
        final = {}
        if self._mode is AutoresetMode.NEXT_STEP:
            # For an episode that had ended, this step is only its reset.
            self._game.restart(had_ended.tobytes(), self.np_random)
            rewards[had_ended] = 0.0
            terminated[had_ended] = truncated[had_ended] = False
        self._has_ended = has_ended = terminated | truncated
        if self._mode is AutoresetMode.SAME_STEP and has_ended.any():
            final = self._final(has_ended)
            self._game.restart(has_ended.tobytes(), self.np_random)
        info = self._info(np.ones(self.num_envs, np.bool_)) | final
        return self._boards(), rewards, terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """For each episode, whether each action moves the blank."""
        return np.ndarray((self.num_envs, 4), np.bool_, self._episodes.legal_masks())

    def render(self) -> tuple[Any, ...] | None:
        mode = self.render_mode
        if mode is None:
            return None
        return tuple(_render.render(board, mode) for board in self._boards())

    def _codes(self, actions: Any) -> bytes:
        array = np.asarray(actions)
        is_sized = array.shape == (self.num_envs,)
        if not is_sized or array.dtype.kind not in "iu" or array.min() < 0 or array.max() > 3:
            raise ValueError(f"actions: expected {self.num_envs} whole numbers from 0 to 3")
        return array.astype(np.uint8).tobytes()

    def _boards(self) -> NDArray[np.int32]:
        return np.ndarray((self.num_envs, *self._game.shape), np.int32, self._episodes.boards())

    def _info(self, holders: NDArray[np.bool_]) -> dict[str, Any]:
        """Beside each key, Gymnasium has `_key`: a mask of the episodes that it holds for."""
        info = {"action_mask": self.action_masks().view(np.int8), "_action_mask": holders.copy()}
        if self._episodes.has_distances:
            info["distance"] = np.frombuffer(self._episodes.distances(), np.int16).astype(np.int64)
            info["_distance"] = holders.copy()
        return info

    def _final(self, has_ended: NDArray[np.bool_]) -> dict[str, Any]:
        """The last boards of the episodes that have ended, as Gymnasium's own vectors give them."""
        boards = self._boards()
        last = np.full(self.num_envs, None, object)
        for episode in np.flatnonzero(has_ended):
            last[episode] = boards[episode]
        return {
            "final_obs": last,
            "_final_obs": has_ended.copy(),
            "final_info": self._info(has_ended),
            "_final_info": has_ended.copy(),
        }
