from pathlib import Path
from typing import TypeAlias

__all__ = [
    "shape",
    "solve",
    "distance",
    "hint",
    "grade",
    "distances",
    "best_moves",
    "random_boards",
    "solvable",
    "audit",
    "table_path",
    "write_table",
    "reopen_tables",
]

_Setting: TypeAlias = tuple[str | None, str | None]
_Number: TypeAlias = int | None

def shape(setting: _Setting) -> tuple[int, int]: ...
def solve(
    board: str, setting: _Setting, order: str, effort: str | None, timeout: float | None
) -> str | None: ...
def distance(board: str, setting: _Setting, timeout: float | None) -> int | None: ...
def hint(
    board: str, setting: _Setting, order: str, timeout: float | None
) -> tuple[int, str] | None: ...
def grade(
    board: str,
    setting: _Setting,
    answer: str,
    how: tuple[str, bool, bool, bool],
    timeout: float | None,
) -> tuple[str, _Number, _Number, _Number, _Number, str | None, list[_Number], str | None]: ...
def distances(tiles: bytes, setting: _Setting, timeout: float | None) -> bytearray: ...
def best_moves(tiles: bytes, setting: _Setting, timeout: float | None) -> bytearray: ...
def random_boards(
    setting: _Setting,
    count: int,
    seed: int,
    which: tuple[tuple[int, int] | None, bool, bool, bool],
    timeout: float | None,
) -> bytes: ...
def solvable(tiles: bytes, setting: _Setting) -> list[bool]: ...
def audit(
    tiles: bytes, estimates: list[float], setting: _Setting, timeout: float | None
) -> tuple[int, bool, int, bytes | None, list[bytes] | None, float, float]: ...
def table_path(setting: _Setting, compact: bool) -> Path: ...
def write_table(setting: _Setting, compact: bool, path: Path) -> None: ...
def reopen_tables() -> None: ...
