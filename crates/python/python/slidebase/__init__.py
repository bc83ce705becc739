"""Solves, labels and grades sliding-tile puzzles of up to 256 cells.

A board is text in any spelling that `query` takes, a flat or nested list or tuple, an array or a
DataFrame, with 0 for the blank. `goal` is "blank-last" (the default), "blank-first", "snail" or a
board, which may repeat a number and have "?" for any tile. `size` is as in "3x4" or (3, 4), and is
needed only for a flat board that is not square. A move is the way the blank goes: u, d, l or r, or
0 to 3 in that order, unless `notation` is "tile" or "numbers". `metric="multi"` counts a push of
several tiles as one. `threads` is the most to use; by default, one a core.

An unsolvable board gives None. Bad input raises ValueError, and a table that is missing or damaged
TableError. A search that passes `timeout` seconds raises TimeoutError, with the attributes
`lower_bound`, `upper_bound`, `best` and `resume`. The KeyboardInterrupt of a search has them too.
"""

import os

from . import _engine
from ._batches import best_moves, distances, grades, lower_bounds, solutions
from ._follower import Follower
from ._many import Audit, audit, generate, random_boards
from ._one import Grade, Hint, distance, grade, hint, prompt, solve
from ._play import legal_moves, play, solvable
from ._table import Table, TableError
from ._types import Counters

__all__ = [
    "Audit",
    "Counters",
    "Follower",
    "Grade",
    "Hint",
    "Table",
    "TableError",
    "audit",
    "best_moves",
    "distance",
    "distances",
    "generate",
    "grade",
    "grades",
    "hint",
    "legal_moves",
    "lower_bounds",
    "play",
    "prompt",
    "random_boards",
    "solutions",
    "solvable",
    "solve",
]

if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_engine.after_fork)
