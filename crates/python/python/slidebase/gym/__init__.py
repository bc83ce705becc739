"""Gymnasium environments. Importing this registers "slidebase/SlidingPuzzle-v0".

An observation is the board as rows, with 0 for the blank. Actions 0 to 3 move the blank up, down,
left and right, and one that would leave the board does nothing. Each move's reward is -1, and an
episode terminates at the goal. `info` has `action_mask`, and `distance` where a table has them all.
"""

try:
    import gymnasium
except ModuleNotFoundError as error:
    error.msg += "; slidebase.gym needs it, so run: pip install gymnasium"
    raise

from ._single import SlidingPuzzleEnv
from ._vector import USUAL_STEP_LIMIT, SlidingPuzzleVectorEnv

__all__ = ["SlidingPuzzleEnv", "SlidingPuzzleVectorEnv"]

gymnasium.register(
    "slidebase/SlidingPuzzle-v0",
    entry_point="slidebase.gym:SlidingPuzzleEnv",
    vector_entry_point="slidebase.gym:SlidingPuzzleVectorEnv",
    max_episode_steps=USUAL_STEP_LIMIT,
)
