"""NumPy, changing files, and the manual. TABLES names a folder that `cargo xtask readers` fills."""

import csv
import itertools
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np

from slidebase import Table, TableError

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


class Damage(unittest.TestCase):
    BOARD = (2, 3, 4, 1, 5, 0, 7, 6, 8)
    RANK = 92306

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.path = Path(shutil.copy(TABLES / "3x3-blocks.sbt", folder.name))
        # Long ago, so that a write changes the time on the coarsest clock.
        os.utime(self.path, (0, 0))

    def shorten_the_boards_distance(self):
        with self.path.open("r+b") as file:
            file.seek(self.RANK)
            file.write(bytes([17 << 2]))

    def test_a_batch_checks_the_blocks_that_it_reads(self):
        self.shorten_the_boards_distance()
        # The package checks so small a file on opening, and the one-file reader block by block.
        fault = self.assertRaisesRegex(TableError, "3x3-blocks.sbt: .* checksum")
        with fault, Table(self.path) as table:
            table.distances([table.goal, self.BOARD])

    def test_a_file_that_changes_while_it_is_open_is_an_error(self):
        for change in [self.shorten_the_boards_distance, lambda: os.truncate(self.path, 0)]:
            self.setUp()
            with Table(self.path) as table:
                self.assertEqual(table.distance(self.BOARD), 19)
                change()
                for ask in [table.solve, table.distances, lambda _: table.random_board(19)]:
                    self.assertRaisesRegex(TableError, "changed while it was open", ask, self.BOARD)

    def test_a_file_may_be_replaced_by_renaming(self):
        with Table(self.path) as table:
            other = self.path.with_name("other.sbt")
            other.write_bytes(b"another file")
            other.replace(self.path)
            self.assertEqual(table.distance(self.BOARD), 19)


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
