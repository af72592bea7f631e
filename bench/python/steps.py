"""Prints the steps a second of the single environment and of the vector one. Steps that only restart do not count."""

import sys
import time

import numpy as np

from go_boom.env import GoBoomEnv, GoBoomVectorEnv

GAMES = 1024


def single_rate(env: GoBoomEnv, steps: int) -> float:
    _, info = env.reset(seed=0)
    start = time.perf_counter()
    for _ in range(steps):
        _, _, is_over, _, info = env.step(info["action_mask"].argmax())
        if is_over:
            _, info = env.reset()
    return steps / (time.perf_counter() - start)


def vector_rate(envs: GoBoomVectorEnv, calls: int) -> float:
    _, info = envs.reset(seed=0)
    restarts = 0
    start = time.perf_counter()
    for _ in range(calls):
        _, _, are_over, _, info = envs.step(info["action_mask"].argmax(1))
        restarts += int(np.count_nonzero(are_over))
    return (calls * GAMES - restarts) / (time.perf_counter() - start)


count = int(sys.argv[1])
env, envs = GoBoomEnv(), GoBoomVectorEnv(GAMES)
# The first pass lets Node compile its code.
for share in (4, 1):
    rates = single_rate(env, 10 * count // share + 1), vector_rate(envs, count // share + 1)
print(*rates)
