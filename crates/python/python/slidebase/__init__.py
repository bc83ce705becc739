"""Solves, labels and grades sliding-tile puzzles of up to 256 cells.

A board is text in any spelling that `query` takes, a flat or nested list, or an array, with 0 for
the blank. `goal` is "blank-last" (the default), "blank-first", "snail" or a board. `size` is as in
"3x4" or (3, 4), and is needed only for a flat board that is not square. A move is the way the blank
goes: u, d, l or r.

An unsolvable board gives None. Bad input raises ValueError, a search that passes `timeout` seconds
TimeoutError, and a table that is missing or damaged TableError.
"""

from ._many import Audit, audit, best_moves, distances, generate, random_boards
from ._one import Grade, Hint, distance, grade, hint, solve
from ._reader import Table, TableError

__all__ = [
    "Audit",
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
    "hint",
    "random_boards",
    "solve",
]
