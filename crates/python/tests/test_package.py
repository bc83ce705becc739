"""What the conformance run misses.

SLIDEBASE_DIR names an empty folder, QUERY the command, and RECORDS a file of its JSON.
"""

import importlib.util
import itertools
import json
import multiprocessing
import os
import pickle
import random
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
import unittest
from pathlib import Path

import numpy as np
import pandas as pd

import slidebase

ROOT = Path(__file__).parents[3]
EIGHT = ROOT / "data/3x3.sbt"
HARD = "1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0"


def query(*words, boards=""):
    return subprocess.check_output([os.environ["QUERY"], *words], input=boards, text=True)


def one_file_reader():
    path = ROOT / "data/readers/python/slidebase.py"
    spec = importlib.util.spec_from_file_location("reader", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def manhattan(board, counts_blank=False):
    away = (((tile - 1) % 9, cell) for cell, tile in enumerate(board) if tile or counts_blank)
    return sum(abs(a // 3 - b // 3) + abs(a % 3 - b % 3) for a, b in away)


class Package(unittest.TestCase):
    def test_boards_may_be_text_lists_or_arrays(self):
        rows = [[1, 3, 0], [4, 2, 5], [7, 8, 6]]
        flat = np.array(rows).ravel()
        for board in ["130425786", rows, np.array(rows), flat, list(flat), flat.astype(float)]:
            self.assertEqual(slidebase.solve(board), "ldrd")
        self.assertEqual(slidebase.solve([1, 2, 3, 0, 4, 5], size=(2, 3)), "rr")
        self.assertEqual(slidebase.distance(rows, goal=np.array(rows)), 0)
        self.assertEqual(slidebase.grade(rows, ["←", "↓"], trace=True).distances, [4, 3, 2])
        self.assertEqual(slidebase.grade(rows, "llrdrd", trace=True).mistakes, [2])
        self.assertEqual(slidebase.grade(rows, "= DD\n= LDRD", pattern="= (.*)").played, "ldrd")
        self.assertEqual(slidebase.grade(rows, 4, lengths=True).verdict, "optimal")
        self.assertIn("no answer found", slidebase.grade("213456780", None).reason)
        for bad in [None, 3, [1.5] * 9, "\ud800", object(), range(300)]:
            self.assertRaises(ValueError, slidebase.solve, bad)
        for bad in [{"goal": "x"}, {"size": 99}, {"order": "u"}, {"effort": 9}, {"timeout": -1}]:
            self.assertRaises(ValueError, slidebase.solve, rows, **bad)
        self.assertEqual(slidebase.solve("1 2 3 4/5 6 7 8/9 10 0 11"), "r")
        [twelve] = slidebase.random_boards(size="3x4", depth=5)
        self.assertEqual(slidebase.distance(twelve, size="3x4"), 5)

    def test_values_get_the_answers_of_the_commands_json(self):
        records = list(map(json.loads, Path(os.environ["RECORDS"]).read_text().splitlines()))
        self.assertGreater(len(records), 100)
        for record in records:
            board, length, moves = record["board"], record["length"], record["moves"]
            shape = tuple(map(int, record["size"].split("x")))
            rows = np.reshape(board, shape)
            where = {"goal": record["goal"], "size": shape}
            rules = {**where, "metric": record.get("metric", "single")}
            with self.subTest(record=record):
                self.assertEqual(slidebase.solve(board, **rules), moves)
                self.assertEqual(slidebase.distance(rows, **rules | {"size": None}), length)
                self.assertEqual(slidebase.solvable(board, **where), record["solvable"])
                for batch in [[board], pd.Series([rows.tolist()])]:
                    labels = slidebase.distances(batch, **rules).tolist()
                    self.assertEqual(labels, [-1 if length is None else length])
                if moves is None:
                    continue
                codes = ["udlr".index(move) for move in moves]
                end = slidebase.play(board, codes, **where)
                self.assertEqual(sorted(end), sorted(board))
                self.assertEqual(slidebase.distance(end, **rules), 0)
                self.assertEqual(slidebase.play(rows[None], moves, **where).ravel().tolist(), end)
                self.assertEqual(slidebase.grade(board, codes, **rules).verdict, "optimal")

    def test_every_kind_of_list_is_read_by_its_values(self):
        rows = [[1, 3, 0], [4, 2, 5], [7, 8, 6]]
        flat = [tile for row in rows for tile in row]
        boards = [np.array(rows, kind) for kind in [*np.typecodes["AllInteger"], ">i4", "f4"]]
        boards += [tuple(flat), tuple(map(tuple, rows)), iter(flat), list(np.float32(flat))]
        boards += [pd.DataFrame(rows), pd.DataFrame(rows, dtype="Int64"), pd.Series(flat)]
        boards += [[1, 3, blank, *flat[3:]] for blank in [None, -1, 9, "x", "0"]]
        for board in boards:
            self.assertEqual(slidebase.solve(board), "ldrd", board)
        self.assertEqual(slidebase.distance(flat, goal=pd.DataFrame(rows)), 0)
        self.assertEqual(slidebase.solve("1 2 3/4 0 5", goal=[1, 2, 3, 4, 5, 0]), "r")
        self.assertEqual(slidebase.solve([1, 2, 3, 4, 0, 5], goal="1 2 3/4 5 0"), "r")
        self.assertEqual(slidebase.solve([1, 2, 3, 4, 0, 5], size=np.array([2, 3])), "r")
        self.assertEqual(slidebase.solve([[0, 7], [1, 2]], goal=[[7, None], ["?", "?"]]), "r")
        self.assertRaisesRegex(ValueError, "board: its rows", slidebase.solve, rows, size=(2, 3))

    def test_a_batch_may_be_a_frame_or_a_series(self):
        boards = [[1, 3, 0, 4, 2, 5, 7, 8, 6], [2, 1, 3, 4, 5, 0, 7, 8, 6]]
        after = [slidebase.play(board, "d") for board in boards]
        texts = pd.Series(["130425786", "2 1 3/4 5 x/7 8 6"], index=[7, 3])
        frame = pd.DataFrame(boards)
        for batch in [frame, frame.astype("Int8"), frame / 1, frame.replace(0, -1), texts]:
            self.assertEqual(slidebase.distances(batch).tolist(), [4, -1])
            self.assertEqual(slidebase.solvable(batch).tolist(), [True, False])
            self.assertEqual(slidebase.legal_moves(batch)[:, 0].tolist(), [False, True])
            self.assertEqual(slidebase.play(batch, pd.Series(["d", "d"])).tolist(), after)
        self.assertEqual(slidebase.best_moves(pd.Series(boards)).sum(axis=1).tolist(), [1, 0])
        self.assertEqual(slidebase.distances(texts[:0]).shape, (0,))
        self.assertEqual(slidebase.audit(manhattan, boards=frame).boards, 1)
        high = np.array([[[700, 700], [0, 9]]])
        self.assertEqual(slidebase.play(high, 3, goal=high[0]).tolist(), [[[700, 700], [9, 0]]])
        for bad in [None, "1 2/3 0", "nonsense"]:
            batch = pd.Series(["130425786", bad])
            self.assertRaisesRegex(ValueError, "boards: board 1", slidebase.distances, batch)

    def test_a_move_may_be_a_number(self):
        board = [1, 3, 0, 4, 2, 5, 7, 8, 6]
        for moves in [2, np.int8(2), [2], np.array([2]), pd.Series([2]), ["l"], ["Left"]]:
            self.assertEqual(slidebase.play(board, moves), [1, 0, 3, 4, 2, 5, 7, 8, 6])
        self.assertEqual(slidebase.grade(board, np.array([2, 1, 3, 1])).played, "ldrd")
        self.assertEqual(slidebase.grade(board, [3, 2], notation="numbers").played, "ld")

    def test_an_error_advises_only_the_options_of_its_call(self):
        board = slidebase.random_boards(size=6, seed=1)[0]
        answer = slidebase.solve(board, effort=1)
        for function, arguments, expected in [
            (slidebase.solve, [board], ["fast"]),
            (slidebase.grade, [board, answer], ["allow_longer"]),
            (slidebase.distance, [board], []),
            (slidebase.hint, [board], []),
            (slidebase.distances, [[board]], []),
        ]:
            with self.assertRaises(TimeoutError) as raised:
                function(*arguments, timeout=0.01)
            self.assertEqual(re.findall(r"(\w+)=", str(raised.exception)), expected)
        with self.assertRaises(ValueError) as raised:
            slidebase.solve([0, 1, 2, 3, 4, 5, 6, 7, 0])
        self.assertNotIn("name the blank", str(raised.exception))

    def test_bad_arguments_are_named(self):
        good = [1, 3, 0, 4, 2, 5, 7, 8, 6]
        batch = np.array([good, good])
        boards = [None, 3, [1.5, *good[1:]], [-2, *good[1:]], [True, *good[1:]], [7, *good]]
        boards += [set(good), dict.fromkeys(good), [good[:2], good[2:6], good[6:]], [130, 425, 786]]
        boards += [itertools.count(), [itertools.count()], [2**70, *good[1:]], ["?", *good[1:]]]
        boards += [[float("nan"), *good[1:]], np.array(good, bool), [[[1]]], [], pd.DataFrame()]
        table = [(slidebase.solve, "board", [board], {}) for board in boards]
        options = {
            "goal": [3, "x", [1.5] * 9],
            "size": [3.5, 99, object()],
            "metric": [None, "many"],
            "order": [None, "u"],
            "fast": ["no", None],
            "effort": [0, 2.0, True],
            "timeout": [float("nan"), 0, "1", True],
            "threads": [0, 1.0],
            "counters": [{}],
        }
        for name, values in options.items():
            table += [(slidebase.solve, name, [good], {name: value}) for value in values]
        for name, values in {"count": [-1, 1.5], "seed": [2**64, "1"], "depth": [[1, 2]]}.items():
            table += [(slidebase.random_boards, name, [], {name: value}) for value in values]
        table += [
            (slidebase.distances, "boards", [batch / 2], {}),
            (slidebase.distances, "boards", [[good, good[1:]]], {}),
            (slidebase.grade, "answer", [good, object()], {}),
            (slidebase.grade, "notation", [good, "l"], {"notation": "x"}),
            (slidebase.grade, "pattern", [good, "l"], {"pattern": "("}),
            (slidebase.audit, "heuristic", [None], {}),
            (slidebase.audit, "heuristic", [lambda _: None], {"size": 2}),
            (slidebase.audit, "boards", [manhattan], {"boards": 3}),
            (slidebase.random_boards, "up_to", [], {"up_to": True}),
            (slidebase.random_boards, "depth", [], {"depth": 99}),
            (slidebase.Table, "path", [None], {}),
        ]
        for moves in [None, "x", 4, -1, True, 2.0, [2, "down"], {2}, 0]:
            table += [(slidebase.play, "moves", [good, moves], {})]
        for moves in [None, "x", [2, 4], [2, 258], [2.0, 2.0], [2, 2, 2]]:
            table += [(slidebase.play, "moves", [batch, moves], {})]
        for function, name, arguments, keywords in table:
            with self.subTest(name=name, arguments=arguments, keywords=keywords):
                self.assertRaisesRegex(ValueError, name, function, *arguments, **keywords)

    def test_an_environment_for_one_board_or_many(self):
        self.assertEqual(slidebase.play("130425786", "ldrd"), "1 2 3/4 5 6/7 8 0")
        self.assertEqual(slidebase.play([[1, 2], [0, 3]], ["r"]), [[1, 2], [3, 0]])
        self.assertRaisesRegex(ValueError, "move 4", slidebase.play, "130425786", "ldrr")
        for goal in ["blank-last", "7 7 ?/? ? ?/? ? ?"]:
            boards = np.array(slidebase.random_boards(9, goal=goal, seed=1))
            boards[0] = boards[0][::-1]
            masks = slidebase.legal_moves(boards, goal=goal)
            played = slidebase.play(boards, masks.argmax(axis=1), goal=goal)
            flags = slidebase.solvable(boards, goal=goal)
            for board, mask, after, flag in zip(boards, masks, played, flags, strict=True):
                legal = slidebase.legal_moves(board, goal=goal)
                self.assertEqual(mask.tolist(), [move in legal for move in "udlr"])
                np.testing.assert_array_equal(slidebase.play(board, legal[0], goal=goal), after)
                self.assertEqual(flag, slidebase.distance(board, goal=goal) is not None)
        two = np.array([[[1, 2], [0, 3]], [[0, 1], [3, 2]]])
        self.assertEqual(slidebase.play(two, ["r", "rd"]).tolist(), [[[1, 2], [3, 0]]] * 2)
        self.assertRaisesRegex(ValueError, "board 1: move 2", slidebase.play, two, ["r", "rr"])

    def test_a_timeout_has_bounds_and_counters(self):
        board = slidebase.random_boards(size=6, seed=1)[0]
        counters = slidebase.Counters()
        with self.assertRaises(TimeoutError) as raised:
            slidebase.distance(board, timeout=0.1, threads=1, counters=counters)
        error = raised.exception
        self.assertTrue(0 < counters.estimate <= error.lower_bound < error.upper_bound)
        self.assertEqual(len(error.best), error.upper_bound)
        self.assertEqual(slidebase.play(board, error.best), [*range(1, 36), 0])

    def test_a_fork_during_a_question_leaves_the_child_free(self):
        goal = "1 2 3 4 5/6 7 8 9 0"
        builder = threading.Thread(
            target=slidebase.distance, args=[goal], kwargs={"metric": "multi", "threads": 1}
        )
        builder.start()
        time.sleep(0.05)
        with multiprocessing.get_context("fork").Pool(1) as pool:
            self.assertEqual(pool.apply_async(slidebase.distance, ["1 2/0 3"]).get(60), 1)
        builder.join()

    def test_labels_are_the_readers_and_the_hints(self):
        boards = np.array(list(itertools.permutations(range(9))))
        expected = one_file_reader().Table(EIGHT).distances(boards)
        np.testing.assert_array_equal(slidebase.distances(boards), expected)
        np.testing.assert_array_equal(slidebase.distances(boards.reshape(-1, 3, 3)), expected)
        for some in [boards[::999], np.array(slidebase.random_boards(9, size=4, depth=25, seed=1))]:
            hints = [slidebase.hint(board) or slidebase.Hint(-1, ()) for board in some]
            self.assertEqual(slidebase.distances(some).tolist(), [hint.distance for hint in hints])
            masks = [[move in hint.next for move in "udlr"] for hint in hints]
            self.assertEqual(slidebase.best_moves(some).tolist(), masks)
        self.assertEqual(slidebase.best_moves(boards[:0]).shape, (0, 4))
        for first in [2, 9, -1, 257]:
            with self.assertRaisesRegex(ValueError, "board 1"):
                slidebase.distances([boards[0], [first, *boards[0][1:]]])
        for kind in [np.uint8, ">i4"]:
            strided = np.asfortranarray(boards.astype(kind))[::2]
            np.testing.assert_array_equal(slidebase.distances(strided), expected[::2])
        boards[-1, 0] = 256 + 8
        with self.assertRaisesRegex(ValueError, "board 362879: .*264"):
            slidebase.distances(boards)
        # As bytes, these would be a 16x16 board.
        self.assertRaises(
            ValueError, slidebase.distances, np.arange(256).astype(np.int8), timeout=1
        )

    def test_a_seed_gives_the_commands_boards(self):
        for options, words in [
            ({"size": 5, "goal": "snail"}, "--size 5 --goal snail"),
            (
                {"depth": (3, 9), "per_depth": True, "distinct": True},
                "--depth 3-9 --per-depth --distinct",
            ),
            ({"unsolvable": True}, "--unsolvable"),
        ]:
            lines = query("random", "--seed", "5", "--count", "3", *words.split()).splitlines()
            expected = [[int(tile) for tile in re.findall(r"\d+", line)] for line in lines]
            self.assertEqual(slidebase.random_boards(3, seed=5, **options), expected)

    def test_audit(self):
        self.assertEqual(slidebase.audit(manhattan)[:6], (181_440, True, True, 0, None, True))
        found = slidebase.audit(lambda board: manhattan(board, counts_blank=True))
        self.assertEqual(slidebase.distance(found.counterexample), 1)

    def test_generate_writes_what_query_uses(self):
        path = slidebase.generate("2x4", compact=True)
        self.assertIn(str(path), query("verify", "--size", "2x4"))
        self.assertEqual(os.listdir(path.parent), ["2x4-compact.sbt"])

    @unittest.skipIf(os.name == "nt", "needs symbolic links and modes")
    def test_generate_keeps_a_link_and_the_old_mode(self):
        link = slidebase.generate("2x3")
        real = link.rename(link.with_name("real"))
        self.addCleanup(real.unlink)
        self.addCleanup(link.unlink)
        table = real.read_bytes()
        real.write_bytes(b"old")
        real.chmod(0o600)
        link.symlink_to(real)
        slidebase.generate("2x3")
        self.assertTrue(link.is_symlink())
        self.assertEqual((real.read_bytes(), real.stat().st_mode & 0o777), (table, 0o600))

    def test_ctrl_c_stops_a_search(self):
        # The timer's thread runs in time only if the search has let go of the GIL.
        hard = [int(tile) for tile in re.findall(r"\d+", HARD)]
        for search in [
            lambda: slidebase.solve(HARD, timeout=50),
            lambda: slidebase.distances([hard] * 3, timeout=50),
        ]:
            previous = signal.signal(signal.SIGINT, signal.default_int_handler)
            threading.Timer(1, signal.raise_signal, [signal.SIGINT]).start()
            self.assertRaises(KeyboardInterrupt, search)
            signal.signal(signal.SIGINT, previous)

    def test_a_stopped_search_goes_on(self):
        board = "0 8 6 9/11 7 10 1/4 3 2 5"
        for ask in [slidebase.solve, slidebase.distance]:
            with self.assertRaises(TimeoutError) as stopped:
                ask(board, timeout=0.01)
            token = stopped.exception.resume
            self.assertEqual(ask(board, resume=token, threads=3), ask(board))
            self.assertRaisesRegex(ValueError, "resume.*damaged", ask, board, resume=token[:-1])
        self.assertEqual(len(slidebase.solve(board, order="any", resume=token)), ask(board))
        self.assertRaisesRegex(ValueError, "another order", slidebase.solve, board, resume=token)
        self.assertRaisesRegex(ValueError, "resume", slidebase.solve, board, resume=7)

    def test_a_signals_exception_has_the_token(self):
        for number, handler, raised in [
            (signal.SIGINT, signal.default_int_handler, KeyboardInterrupt),
            (signal.SIGTERM, lambda *_: sys.exit(1), SystemExit),
        ]:
            self.addCleanup(signal.signal, number, signal.signal(number, handler))
            threading.Timer(0.5, signal.raise_signal, [number]).start()
            with self.assertRaises(raised) as stopped:
                slidebase.solve(HARD)
            with self.assertRaises(TimeoutError) as later:
                slidebase.solve(HARD, resume=stopped.exception.resume, timeout=0.001)
            self.assertGreaterEqual(later.exception.lower_bound, stopped.exception.lower_bound)

    def test_workers_forked_or_spawned(self):
        boards = slidebase.random_boards(6, size=4, depth=30, seed=2)
        slidebase.distances(boards)
        for method in ["fork", "spawn"]:
            with multiprocessing.get_context(method).Pool(2) as pool:
                labels = pool.map_async(slidebase.distances, [boards] * 2).get(60)
                self.assertEqual([list(row) for row in labels], [[30] * 6] * 2)
                self.assertEqual(pool.apply(slidebase.hint, ["123456708"]), (1, ("r",)))

    def test_each_example_prints_what_its_comments_show(self):
        pages = [ROOT / "docs/python.md", ROOT / "crates/python/README.md", ROOT / "README.md"]
        for page in pages:
            blocks = re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL)
            self.assertTrue(blocks, page)
            for block in blocks:
                printed = subprocess.check_output(
                    [sys.executable, "-c", block], cwd=ROOT, text=True
                )
                self.assertEqual(printed.splitlines(), re.findall(r"print\(.*  # (.*)", block))


class Table(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.path = Path(folder.name) / "table.sbt"

    def test_it_answers_as_the_one_file_reader_does(self):
        for goal in ["1 2 3/4 5 0", "3 1/0 2/5 4"]:
            shutil.move(slidebase.generate(goal=goal), self.path)
            with slidebase.Table(self.path) as ours, one_file_reader().Table(self.path) as theirs:
                for name in ["rows", "cols", "goal", "greatest_distance"]:
                    self.assertEqual(getattr(ours, name), getattr(theirs, name))
                boards = list(itertools.permutations(range(6)))
                for board, name in itertools.product(boards, ["solve", "distance", "next_move"]):
                    self.assertEqual(getattr(ours, name)(board), getattr(theirs, name)(board))
                np.testing.assert_array_equal(ours.distances(boards), theirs.distances(boards))
                for depth in range(ours.greatest_distance + 1):
                    self.assertEqual(theirs.distance(ours.random_board(depth)), depth)
                for depth in [-1, ours.greatest_distance + 1]:
                    self.assertRaises(ValueError, ours.random_board, depth)
            self.assertRaisesRegex(ValueError, "closed", ours.solve, boards[0])

    def test_a_generator_decides_the_random_board(self):
        table = slidebase.Table(EIGHT)
        first, again, other = (table.random_board(20, random.Random(seed)) for seed in [1, 1, 2])
        self.assertEqual(first, again)
        self.assertNotEqual(first, other)

    def test_an_unusable_file_is_named(self):
        self.assertRaisesRegex(FileNotFoundError, "table.sbt", slidebase.Table, self.path)
        good = EIGHT.read_bytes()
        multi = (ROOT / "crates/slidebase/tests/data/v3-2x3-multi.sbt").read_bytes()
        for content in [b"", good[:-1], bytes([good[0] ^ 1]) + good[1:], multi]:
            self.path.write_bytes(content)
            self.assertRaisesRegex(slidebase.TableError, "table.sbt", slidebase.Table, self.path)

    def test_it_can_be_sent_to_a_worker(self):
        table = slidebase.Table(os.path.relpath(ROOT / "data/page/tables/snail.sbt"))
        boards = [table.random_board(depth) for depth in range(8)]
        for method in ["fork", "spawn"]:
            with multiprocessing.get_context(method).Pool(2, os.chdir, [self.path.parent]) as pool:
                self.assertEqual(pool.map_async(table.distance, boards).get(60), list(range(8)))

    def test_a_copy_refuses_a_file_for_another_goal(self):
        shutil.copy(EIGHT, self.path)
        with slidebase.Table(self.path) as table:
            pickled = pickle.dumps(table)
        shutil.copy(ROOT / "data/page/tables/snail.sbt", self.path)
        copy = pickle.loads(pickled)
        self.assertRaisesRegex(slidebase.TableError, "another goal", copy.solve, table.goal)


if __name__ == "__main__":
    unittest.main()
