"""A board as text, or as a picture."""

import colorsys

import numpy as np
from numpy.typing import NDArray

MODES = ["ansi", "rgb_array"]

# Each digit is five rows of three dots, and each row is an octal digit here.
_DIGITS = "75557 26227 71747 71717 55711 74717 74757 71111 75757 75717"
_DOTS = [[int(row) for row in digit] for digit in _DIGITS.split()]
_PIXELS_PER_DOT = 4
_BACKGROUND = 32


def checked_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in MODES:
        raise ValueError(f"render_mode: expected {' or '.join(MODES)}, not {mode!r}")
    return mode


def render(board: NDArray[np.int32], mode: str) -> str | NDArray[np.uint8]:
    highest = int(board.max())
    rows = board.tolist()
    if mode == "ansi":
        width = len(str(highest))
        return "".join(" ".join(f"{tile or '.':>{width}}" for tile in row) + "\n" for row in rows)
    strips = [np.hstack([_tile(number, highest) for number in row]) for row in rows]
    return np.vstack(strips).repeat(_PIXELS_PER_DOT, axis=0).repeat(_PIXELS_PER_DOT, axis=1)


def _tile(number: int, highest: int) -> NDArray[np.uint8]:
    """A square of dots, with room for the highest number and a colour for each."""
    side = 4 * max(len(str(highest)), 2) + 3
    dots = np.full((side, side, 3), _BACKGROUND, np.uint8)
    if number == 0:
        return dots
    colour = colorsys.hsv_to_rgb(number / (highest + 1), 0.4, 1.0)
    dots[1:-1, 1:-1] = [round(255 * part) for part in colour]
    digits = str(number)
    top = (side - 5) // 2
    for place, digit in enumerate(digits):
        left = (side + 1 - 4 * len(digits)) // 2 + 4 * place
        is_inked = (np.array(_DOTS[int(digit)])[:, None] & [4, 2, 1]) != 0
        dots[top : top + 5, left : left + 3][is_inked] = _BACKGROUND
    return dots
