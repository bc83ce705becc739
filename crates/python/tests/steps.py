"""For the benchmark: takes so many random steps on 3x3 boards, in episodes of up to 1,000."""

import itertools
import sys

import numpy as np

LONGEST_EPISODE = 1000
BATCH = 1024


def step_one(env, steps):
    actions = np.random.default_rng(1).integers(4, size=10_007).tolist()
    env.reset(seed=1)
    taken = 0
    for action in itertools.islice(itertools.cycle(actions), steps):
        taken += 1
        if env.step(action)[2] or taken == LONGEST_EPISODE:
            env.reset()
            taken = 0


def step_batch(envs, steps):
    actions = np.random.default_rng(1).integers(4, size=(997, BATCH))
    envs.reset(seed=1)
    for row in itertools.islice(itertools.cycle(actions), steps // BATCH):
        envs.step(row)


kind, count = sys.argv[1:]
if kind == "peer":
    import sliding_puzzles

    step_one(sliding_puzzles.make(w=3), int(count))
else:
    from slidebase.gym import SlidingPuzzleEnv, SlidingPuzzleVectorEnv

    if kind == "one":
        step_one(SlidingPuzzleEnv(), int(count))
    else:
        step_batch(SlidingPuzzleVectorEnv(BATCH, max_episode_steps=LONGEST_EPISODE), int(count))
