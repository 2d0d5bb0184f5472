#!/usr/bin/env python3
"""Times `gliderlab.step` on a 1024x1024 torus beside NumPy, SciPy and CellPyLib, array in and array out.

It needs `pip install . scipy cellpylib`. The exit status is 1 if a target is missed.
"""

import sys
import time
from collections.abc import Callable
from typing import Any

import cellpylib
import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

import gliderlab

Board = NDArray[Any]
Stepper = Callable[[Board, int], Board]

SIDE = 1024
ROUNDS = 2
PATIENCE_SECONDS = 0.2
# Generations, and the lead that they should have over the best peer.
TARGETS = {1: 10, 100: 200}


def ours(board: Board, generations: int) -> Board:
    return gliderlab.step(board, generations, edges="wrap")


def roll_and_add(board: Board, generations: int) -> Board:
    for _ in range(generations):
        around = sum(np.roll(board, (y, x), (0, 1)) for y in (-1, 0, 1) for x in (-1, 0, 1) if y or x)
        board = ((around == 3) | (board == 1) & (around == 2)).astype(board.dtype)
    return board


def convolution(board: Board, generations: int) -> Board:
    for _ in range(generations):
        around = ndimage.convolve(board, np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]]), mode="wrap")
        board = ((around == 3) | (board == 1) & (around == 2)).astype(board.dtype)
    return board


def with_cellpylib(board: Board, generations: int) -> Board:
    history = cellpylib.evolve2d(board[None].astype(int), generations + 1, cellpylib.game_of_life_rule, memoize=True)
    return np.asarray(history[-1])


def seconds(stepper: Stepper, board: Board, generations: int) -> float:
    """The best of as many runs as there is patience for."""
    times: list[float] = []
    while sum(times) < PATIENCE_SECONDS:
        start = time.perf_counter()
        result = stepper(board, generations)
        times.append(time.perf_counter() - start)
    if not np.array_equal(result, ours(board, generations)):
        sys.exit(f"{stepper.__name__} gives other cells")
    return min(times)


def race(board: Board, generations: int) -> float:
    rounds = [
        [seconds(stepper, board, generations) for stepper in (ours, roll_and_add, convolution)] for _ in range(ROUNDS)
    ]
    own, rolled, convolved = (min(times) for times in zip(*rounds, strict=True))
    lead = float(min(rolled, convolved) / own)
    print(
        f"{board.dtype}, {generations:3} generations: gliderlab {own * 1e3:.3f} ms, NumPy {rolled * 1e3:.1f} ms, "
        f"SciPy {convolved * 1e3:.1f} ms: {lead:.1f}x, target {TARGETS[generations]}x"
    )
    return lead


if __name__ == "__main__":
    soup = gliderlab.soup(SIDE, edges="wrap").to_numpy()
    met = [race(soup.astype(dtype), count) >= lead for dtype in (np.uint8, np.int64) for count, lead in TARGETS.items()]
    print(f"CellPyLib, 1 generation: {seconds(with_cellpylib, soup, 1):.1f} s")
    sys.exit(0 if all(met) else 1)
