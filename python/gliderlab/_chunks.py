"""Stepping a Dask array, whose chunks borrow a halo of cells from their neighbours."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _core

if TYPE_CHECKING:
    from dask.array.core import Array as DaskArray

# A halo of a sixteenth of the chunk on each side costs about a quarter more work.
_CHUNK_TO_HALO = 16


def step_chunks(
    step: Callable[..., Any], board: DaskArray, generations: int, rule: str, edges: str, **options: Any
) -> Any:
    """Runs `step` on each chunk. Under a rule of range r, a halo of n * r cells lasts for n generations."""
    *stack_axes, rows, columns = range(board.ndim)
    chunks = board.chunks
    if np.isnan(board.shape).any():
        raise ValueError("the board's chunks must have known sizes; call compute_chunk_sizes() first")
    options |= {"rule": _core.portable_rule(rule), "dtype": board.dtype, "meta": board._meta}
    if generations == 0 or board.numblocks[-2:] == (1, 1) or board.size == 0:
        return board.map_blocks(step, generations, edges=edges, **options)

    reach = _core.uniform_range(rule)
    if reach is None:
        raise ValueError("a board of triangles cannot be stepped in chunks; call compute() on it first")
    # With no halo at the board's own edges, the dead edges of the chunks there are the true ones.
    beyond = "periodic" if edges == "wrap" else "none"
    boundary = dict.fromkeys(stack_axes, "none") | {rows: beyond, columns: beyond}
    most_at_once = max(1, int(min(board.chunksize[-2:])) // _CHUNK_TO_HALO // reach)
    for done in range(0, generations, most_at_once):
        at_once = min(most_at_once, generations - done)
        depth = dict.fromkeys(stack_axes, 0) | dict.fromkeys((rows, columns), at_once * reach)
        board = board.map_overlap(step, depth=depth, boundary=boundary, generations=at_once, **options)
    return board.rechunk(chunks)
