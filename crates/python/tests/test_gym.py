"""`slidebase.gym`, held to Gymnasium's own checker and vector environment."""

import copy
import unittest
import warnings

import gymnasium
import numpy as np
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv

import slidebase
from slidebase.gym import SlidingPuzzleEnv, SlidingPuzzleVectorEnv

NAME = "slidebase/SlidingPuzzle-v0"
RULES = [
    {},
    {"size": "2x3", "depth": (1, 3)},
    {"goal": "700 700 ?/? ? ?", "metric": "multi"},
    {"size": 6, "walk": 9, "split": "test"},
]


class Scripted(gymnasium.Wrapper):
    """Starts from whichever board the vector environment under test has in its place."""

    def __init__(self, env, boards, place):
        super().__init__(env)
        self.boards, self.place = boards, place

    def reset(self, *, seed=None, options=None):
        return self.env.reset(options={"board": self.boards[self.place]})


class Single(unittest.TestCase):
    def test_it_passes_the_checker_with_no_warning(self):
        for rules in RULES:
            with self.subTest(rules=rules), warnings.catch_warnings():
                warnings.simplefilter("error")
                check_env(gymnasium.make(NAME, **rules).unwrapped)

    def test_a_step_is_what_play_and_distance_give(self):
        for rules in RULES:
            where = {"goal": rules.get("goal")}
            env = SlidingPuzzleEnv(**rules)
            env.action_space.seed(1)
            board, info = env.reset(seed=1)
            self.assertEqual("distance" in info, "walk" not in rules)
            for _ in range(60):
                legal = [move in slidebase.legal_moves(board, **where) for move in "udlr"]
                self.assertEqual(info["action_mask"].tolist(), legal)
                action = env.action_space.sample()
                expected = slidebase.play(board, action, **where) if legal[action] else board
                board, _, terminated, _, info = env.step(action)
                np.testing.assert_array_equal(board, expected)
                if "distance" in info:
                    left = slidebase.distance(board, metric=rules.get("metric", "single"), **where)
                    self.assertEqual((info["distance"], terminated), (left, left == 0))

    def test_the_return_is_minus_the_length_in_the_metric(self):
        for metric, expected in [("single", [-1, -1, -1]), ("multi", [-1, -1, 0])]:
            env = SlidingPuzzleEnv(metric=metric)
            env.reset(options={"board": "123456078"})
            self.assertEqual([env.step(action)[1] for action in [2, 3, 3]], expected)

    def test_a_seed_decides_every_later_start(self):
        def starts(env, seed):
            return [env.reset(seed=seed)[0].tolist()] + [env.reset()[0].tolist() for _ in range(20)]

        env = SlidingPuzzleEnv()
        first = starts(env, 1)
        self.assertNotEqual(starts(env, 2), first)
        self.assertEqual(starts(env, 1), first)
        self.assertEqual(starts(copy.deepcopy(env), None), starts(env, None))

    def test_the_depth_can_change(self):
        env = SlidingPuzzleEnv(depth=3)
        self.assertEqual(env.reset()[1]["distance"], 3)
        self.assertEqual(env.reset(options={"depth": 7})[1]["distance"], 7)
        self.assertRaisesRegex(ValueError, "depth", env.set_depth, 32)
        self.assertEqual(env.reset()[1]["distance"], 7)
        env.set_depth(walk=2)
        self.assertEqual(env.reset()[1]["distance"], 2)

    def test_rendering(self):
        frames = {}
        for mode in ["ansi", "rgb_array"]:
            env = SlidingPuzzleEnv(size="2x3", render_mode=mode)
            env.reset(options={"board": "1 2 3/4 0 5"})
            frames[mode] = env.render()
        self.assertEqual(frames["ansi"], "1 2 3\n4 . 5\n")
        tiles = [tile for row in np.vsplit(frames["rgb_array"], 2) for tile in np.hsplit(row, 3)]
        self.assertEqual(len({tile.tobytes() for tile in tiles}), 6)
        self.assertEqual([np.ptp(tile) == 0 for tile in tiles].index(True), 4)

    def test_bad_arguments_are_named(self):
        for name, value in [("depth", 0), ("split", "x"), ("render_mode", "x"), ("walk", 0)]:
            self.assertRaisesRegex(ValueError, name, SlidingPuzzleEnv, **{name: value})
        env = SlidingPuzzleEnv()
        for action in [4, -1, 1.0, None]:
            self.assertRaisesRegex(ValueError, "action", env.step, action)
        self.assertRaisesRegex(ValueError, "board", env.reset, options={"board": "1 2/3 0"})
        self.assertRaisesRegex(ValueError, "options", env.reset, options={"deep": 3})


class Vector(unittest.TestCase):
    def test_it_steps_and_resets_as_gymnasiums_own_does(self):
        for mode in AutoresetMode:
            with self.subTest(mode=mode):
                self.compare(mode, {"size": "2x3", "depth": (1, 3), "max_episode_steps": 3})

    def compare(self, mode, rules):
        ours = gymnasium.make_vec(NAME, 8, autoreset_mode=mode, **rules)
        self.assertIsInstance(ours, SlidingPuzzleVectorEnv)
        boards, _ = ours.reset(seed=1)
        theirs = SyncVectorEnv(
            [lambda at=at: Scripted(gymnasium.make(NAME, **rules), boards, at) for at in range(8)],
            autoreset_mode=mode,
        )
        theirs.reset()
        ours.action_space.seed(1)
        endings = set()
        for _ in range(150):
            actions = ours.action_space.sample()
            found = ours.step(actions)
            boards[:] = found[0]
            expected = theirs.step(actions)
            self.assertTrue(data_equivalence(found[:4], expected[:4], exact=True))
            self.assert_same_info(found[4], expected[4])
            endings |= set(zip(found[2].tolist(), found[3].tolist(), strict=True))
            has_ended = found[2] | found[3]
            if mode is AutoresetMode.DISABLED and has_ended.any():
                self.assertRaises(gymnasium.error.ResetNeeded, ours.step, actions)
                boards[:], info = ours.reset(options={"reset_mask": has_ended})
                after, expected_info = theirs.reset(options={"reset_mask": has_ended})
                np.testing.assert_array_equal(boards, after)
                self.assert_same_info(info, expected_info)
        self.assertEqual(len(endings), 4)

    def assert_same_info(self, found, expected):
        self.assertEqual(found.keys(), expected.keys())
        for key in [key for key in expected if not key.startswith("_")]:
            holds = expected[f"_{key}"]
            np.testing.assert_array_equal(found[f"_{key}"], holds)
            if key == "final_info":
                self.assert_same_info(found[key], expected[key])
            else:
                np.testing.assert_array_equal(list(found[key][holds]), list(expected[key][holds]))

    def test_splits_share_no_start(self):
        seen = []
        for split in ["train", "validation", "test"]:
            envs = SlidingPuzzleVectorEnv(300, size="2x3", depth=(5, 15), split=split)
            boards, info = envs.reset(seed=1)
            np.testing.assert_array_equal(envs.reset(seed=1)[0], boards)
            np.testing.assert_array_equal(info["distance"], slidebase.distances(boards))
            seen.append({board.tobytes() for board in boards})
        self.assertEqual(len(set.union(*seen)), sum(map(len, seen)))

    def test_a_new_depth_waits_for_the_next_episode(self):
        envs = SlidingPuzzleVectorEnv(2, max_episode_steps=1)
        envs.reset(options={"boards": ["123456708", "123456078"]})
        envs.set_depth(9)
        self.assertEqual(envs.step([3, 3])[4]["distance"].tolist(), [0, 1])
        self.assertEqual(envs.step([0, 0])[4]["distance"].tolist(), [9, 9])

    def test_bad_arguments_are_named(self):
        envs = SlidingPuzzleVectorEnv(2)
        self.assertRaises(gymnasium.error.ResetNeeded, envs.step, [0, 0])
        envs.reset()
        for actions in [[0], [0, 4], [0, 256], [-1, 0], [0.0, 1.0], None]:
            self.assertRaisesRegex(ValueError, "actions", envs.step, actions)
        for name, value in [("boards", ["123456708"]), ("reset_mask", [0, 1])]:
            self.assertRaisesRegex(ValueError, name, envs.reset, options={name: value})


if __name__ == "__main__":
    unittest.main()
