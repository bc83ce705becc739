"""For the benchmark: calls one function so many times, on each list in a file of boards in turn."""

import itertools
import sys
from pathlib import Path

import slidebase

name, count, path = sys.argv[1:]
boards = [[int(tile) for tile in line.split()] for line in Path(path).read_text().splitlines()]
cases = [
    [board, slidebase.legal_moves(board)[0]] if name == "play" else [board] for board in boards
]
function = getattr(slidebase, name)
for arguments in itertools.islice(itertools.cycle(cases), int(count)):
    function(*arguments)
