#!/usr/bin/env python3
"""Times random updating beside a plain NumPy model, and trajectories beside writing their bytes, on a 1024x1024 torus.

It needs `pip install .`. The exit status is 1 if a target is missed.
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

import gliderlab

SIDE = 1024
ROUNDS = 7
GENERATIONS = 200
# The model is slow, so it runs fewer generations.
MODEL_GENERATIONS = 10
RANDOM_TARGET = 30
FRAMES_TARGET = 0.5


def model(board: NDArray[Any], synchrony: float, noise: float) -> None:
    """It draws only the random numbers that it needs."""
    random = np.random.default_rng(0)
    for _ in range(MODEL_GENERATIONS):
        around = sum(np.roll(board, (y, x), (0, 1)) for y in (-1, 0, 1) for x in (-1, 0, 1) if y or x)
        later = ((around == 3) | (board == 1) & (around == 2)).astype(board.dtype)
        board = np.where(random.random(board.shape) < synchrony, later, board) if synchrony < 1 else later
        if noise > 0:
            board = board ^ (random.random(board.shape) < noise)


def best_seconds(*contestants: Callable[[], object]) -> list[float]:
    """They take turns, and each keeps its best time."""
    best = [float("inf")] * len(contestants)
    for _ in range(ROUNDS):
        for index, contestant in enumerate(contestants):
            start = time.perf_counter()
            contestant()
            best[index] = min(best[index], time.perf_counter() - start)
    return best


def race_random(board: NDArray[Any], synchrony: float, noise: float) -> bool:
    step = partial(gliderlab.step, edges="wrap", synchrony=synchrony, noise=noise)
    # Both start from a board that is as busy as it will stay.
    board = np.asarray(step(board, 1000, update_seed=1))
    contestants = [partial(step, board, GENERATIONS, threads=threads) for threads in (1, None)]
    *own, theirs = best_seconds(*contestants, partial(model, board, synchrony, noise))
    ours, on_all_cores = (seconds / GENERATIONS for seconds in own)
    theirs /= MODEL_GENERATIONS
    print(
        f"synchrony {synchrony}, noise {noise}: gliderlab {ours * 1e3:.3f} ms a generation, "
        f"NumPy {theirs * 1e3:.1f} ms: {theirs / ours:.0f}x, target {RANDOM_TARGET}x; "
        f"{theirs / on_all_cores:.0f}x on all cores"
    )
    return theirs / ours >= RANDOM_TARGET


def race_frames(name: str, record: Callable[[int], object]) -> bool:
    frames = GENERATIONS + 1
    ours, fill = best_seconds(partial(record, GENERATIONS), partial(np.ones, (frames, SIDE, SIDE), np.uint8))
    print(
        f"{name}: {ours / frames * 1e3:.3f} ms a frame, filling new memory {fill / frames * 1e3:.3f} ms: "
        f"{fill / ours:.2f} of its speed, target {FRAMES_TARGET}"
    )
    return fill / ours >= FRAMES_TARGET


if __name__ == "__main__":
    soup = gliderlab.soup(SIDE, edges="wrap")
    board = soup.to_numpy()
    met = [race_random(board, *chance) for chance in [(0.5, 0), (0.8, 0), (1, 0.05), (0.8, 0.05)]]
    met.append(race_frames("gliderlab.frames", partial(gliderlab.frames, board, edges="wrap", threads=1)))
    met.append(race_frames("Pattern.frames", partial(soup.frames, threads=1)))
    sys.exit(0 if all(met) else 1)
