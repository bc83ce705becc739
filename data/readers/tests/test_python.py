"""NumPy, and the Python in the manual. TABLES names a folder that `cargo xtask readers` fills."""

import csv
import itertools
import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

import numpy as np

from slidebase import Table

ROOT = Path(__file__).parents[3]
TABLES = Path(os.environ["TABLES"])


def python_blocks(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


class Labels(unittest.TestCase):
    def test_all_boards_have_the_exported_entries_distances(self):
        entries = np.load(TABLES / "3x3.npy", mmap_mode="r")
        self.assertEqual((entries.dtype, entries.shape), (np.uint8, (362_880,)))
        expected = np.where(entries == 0xFF, -1, entries.astype(int) >> 2)
        boards = np.array(list(itertools.permutations(range(9))))
        with Table(ROOT / "data/3x3.sbt") as table:
            np.testing.assert_array_equal(table.distances(boards), expected)
            grids = boards.astype(np.uint8).reshape(720, -1, 3, 3)
            np.testing.assert_array_equal(table.distances(grids), expected.reshape(720, -1))
            self.assertEqual(table.distances(boards[:0]).shape, (0,))

    def test_a_board_may_be_its_rows(self):
        with Table(ROOT / "data/3x3.sbt") as table:
            rows = [[1, 3, 0], [4, 2, 5], [7, 8, 6]]
            self.assertEqual((table.distance(rows), table.solve(np.array(rows))), (4, "ldrd"))
            self.assertRaises(ValueError, table.distance, [[1, 3], [0, 4, 2, 5], [7, 8, 6]])

    def test_wrapped_distances_are_true(self):
        with Table(TABLES / "2x6.sbt") as table:
            depths = [40, 62, 63, 64, 80]
            boards = [table.random_board(depth) for depth in depths]
            self.assertEqual(table.distances(boards).tolist(), depths)

    def test_an_invalid_board_is_named(self):
        good = [1, 2, 3, 4, 5, 6, 7, 8, 0]
        with Table(ROOT / "data/3x3.sbt") as table:
            for first in [2, 9, -1, 257, -255]:
                with self.assertRaisesRegex(ValueError, r"board 1\b"):
                    table.distances([good, [first, *good[1:]]])
            for wrong in [good[1:], [1.5, *good[1:]], "no board", None]:
                self.assertRaises(ValueError, table.distances, wrong)
                self.assertRaises(ValueError, table.solve, wrong)


class Manual(unittest.TestCase):
    def test_each_example_prints_what_its_comments_show(self):
        blocks = python_blocks("format.md") + python_blocks("readers.md")
        self.assertEqual(len(blocks), 3)
        for block in blocks:
            printed = subprocess.check_output([sys.executable, "-c", block], cwd=ROOT, text=True)
            self.assertEqual(printed.splitlines(), re.findall(r"print\(.*  # (.*)", block))

    def test_the_ten_line_reader_answers_the_vectors(self):
        os.chdir(ROOT)
        names = {"print": lambda _: None}
        exec(python_blocks("format.md")[0], names)
        vectors = (ROOT / "data/vectors.tsv").read_text().splitlines()
        self.assertGreater(len(vectors), 100)
        for vector in csv.DictReader(vectors, delimiter="\t"):
            board = [int(tile) for tile in vector["board"].split()]
            self.assertEqual(names["rank"](board), int(vector["rank"]))
            self.assertEqual(names["table"][int(vector["rank"])], int(vector["entry"]))
            self.assertEqual(names["solve"](board), vector["answer"])


if __name__ == "__main__":
    unittest.main()
