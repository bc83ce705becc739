"""What the single environment and the vector one share: the engine, its starts, and its seed."""

from typing import Any

import numpy as np
from gymnasium import spaces

from .. import _engine
from .._arrays import batch_of
from .._engine import Setting
from .._many import Drawing, drawing_of
from .._types import Depth, Split


class Game:
    """So many episodes under one set of rules."""

    def __init__(
        self,
        chosen: Setting,
        count: int,
        most_steps: int | None,
        depth: Depth | None,
        walk: int | None,
        split: Split | None,
    ) -> None:
        self._split = split
        self._generator: np.random.Generator | None = None
        self.episodes = _engine.Episodes(chosen, self._drawing(depth, walk), count, most_steps)
        numbers, self.shape = _engine.goal_numbers(chosen)
        self.board_space = spaces.Box(0, max(numbers), self.shape, np.int32)

    def _drawing(self, depth: Depth | None, walk: int | None) -> Drawing:
        # Its seed is replaced before any episode starts.
        drawing = drawing_of(1, 0, depth, walk, self._split)
        if drawing.depths and drawing.depths[0] == 0:
            raise ValueError("depth: an episode starts at least 1 move from the goal")
        return drawing._replace(blamed="depth" if walk is None else "walk")

    def set_depth(self, depth: Depth | None, walk: int | None) -> None:
        self.episodes.draw_from(self._drawing(depth, walk))
        self._generator = None

    def restart(self, flags: bytes, generator: np.random.Generator) -> None:
        """Gives the flagged episodes random boards.

        The engine draws ahead, so it starts again whenever the generator has been replaced.
        """
        if generator is not self._generator:
            self.episodes.reseed(int(generator.integers(2**63)))
            self._generator = generator
        self.episodes.restart(flags)

    def restart_from(self, flags: bytes, boards: Any) -> None:
        batch, _ = batch_of(boards, self.episodes.setting)
        self.episodes.restart_from(flags, batch)

    def take_options(self, options: dict[str, Any], *others: str) -> None:
        """Applies `depth` and `walk`, and refuses any option but those and the others."""
        known = ["depth", "walk", *others]
        for name in options:
            if name not in known:
                raise ValueError(f"options: {name!r} is not one of {', '.join(known)}")
        if "depth" in options or "walk" in options:
            self.set_depth(options.get("depth"), options.get("walk"))
