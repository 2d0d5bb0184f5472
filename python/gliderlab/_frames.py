"""Trajectories of arrays: every Nth generation of a board, or of a stack of them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._board import as_board, as_states, checked_states, stack_update
from ._calls import Budget, Count, Memory, Progress, Reporter, at_least_one, budget, count, warn


def frame_span(generations: Count, every: Count) -> tuple[int, int]:
    return count(generations), at_least_one("every", count(every))


class _Trajectory:
    """A run that has been checked, and its boards as a stack of bytes."""

    def __init__(
        self,
        board: ArrayLike,
        span: tuple[int, int],
        world: tuple[str, str],
        update: tuple[float, float, ArrayLike, Count],
        limits: Budget,
    ) -> None:
        states = checked_states(*world)
        board = as_board(board, states)
        if not isinstance(board, np.ndarray):
            raise TypeError("frames are held in memory; call compute() on a Dask array first")
        self.shape = board.shape
        self.dtype = board.dtype
        self.boards = as_states(board, states).reshape(int(np.prod(board.shape[:-2])), *board.shape[-2:])
        self.every = span[1]
        self.count = span[0] // self.every + 1
        self.world = world
        self.update = stack_update(world, board.shape, *update)
        self.limits = limits

    def budget_beside(self, frames: int) -> Budget:
        """Refuses to hold so many frames, or else gives what is left for the engine."""
        # Frames are made as bytes, and a wider type is a copy of those.
        cell_bytes = 1 if self.dtype.itemsize == 1 else 1 + self.dtype.itemsize
        return self.limits[0], _core.memory_beside_frames(frames, self.boards.size * cell_bytes, self.limits)

    def lazily(self, limits: Budget) -> Iterator[NDArray[Any]]:
        synchrony, noise, seeds, start = self.update
        stack = self.boards
        for number in range(self.count):
            if number > 0 and stack.size:
                update = synchrony, noise, seeds, (start + (number - 1) * self.every) % 2**64
                _core.step(None, stack, self.world, self.every, update, limits, None)
            # The caller may keep or change a frame.
            yield stack.astype(self.dtype).reshape(self.shape)


def frames(
    board: ArrayLike,
    generations: Count,
    rule: str = "Life",
    edges: Literal["dead", "wrap"] = "dead",
    *,
    every: Count = 1,
    synchrony: float = 1,
    noise: float = 0,
    update_seed: ArrayLike = 0,
    start: Count = 0,
    threads: int | None = None,
    memory: Memory = None,
    progress: Progress = False,
) -> NDArray[Any]:
    """Returns a board and `every` so many of its next `generations`, as an array of (frames, rows, columns).

    A stack of boards gives (boards, frames, rows, columns). The type is the board's, and the other arguments are those
    of `step`. If the frames do not fit the `memory` budget, use `iter_frames`.

    >>> gliderlab.frames([[0, 0, 0], [1, 1, 1], [0, 0, 0]], 2)[:, 0].tolist()
    [[0, 0, 0], [0, 1, 0], [0, 0, 0]]
    """
    update = synchrony, noise, update_seed, start
    run = _Trajectory(board, frame_span(generations, every), (rule, edges), update, budget(threads, memory))
    warn(_core.rule_notes([rule]))
    limits = run.budget_beside(run.count)
    result = np.empty((len(run.boards), run.count, *run.shape[-2:]), np.uint8)
    if result.size:
        result[:, 0] = run.boards
        with Reporter(progress, len(result) * run.count, "frames") as reporter:
            _core.fill_frames(result, run.world, run.every, run.update, limits, reporter.report)
    typed = result.view(run.dtype) if run.dtype.itemsize == 1 else result.astype(run.dtype)
    return typed.reshape(*run.shape[:-2], *result.shape[1:])


def iter_frames(
    board: ArrayLike,
    generations: Count,
    rule: str = "Life",
    edges: Literal["dead", "wrap"] = "dead",
    *,
    every: Count = 1,
    synchrony: float = 1,
    noise: float = 0,
    update_seed: ArrayLike = 0,
    start: Count = 0,
    threads: int | None = None,
    memory: Memory = None,
) -> Iterator[NDArray[Any]]:
    """Yields the frames of `frames` one at a time, each as a new array of the board's shape. It is lazy.

    >>> [int(frame.sum()) for frame in gliderlab.iter_frames([[1, 1, 1], [0, 0, 0]], 2)]
    [3, 2, 0]
    """
    update = synchrony, noise, update_seed, start
    run = _Trajectory(board, frame_span(generations, every), (rule, edges), update, budget(threads, memory))
    warn(_core.rule_notes([rule]))
    # The boards are stepped in place, and the caller's own must stay as they are.
    run.boards = run.boards.copy()
    return run.lazily(run.budget_beside(2))
