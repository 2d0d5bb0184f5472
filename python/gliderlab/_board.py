"""Stepping arrays: one board, a stack of them, or a board in chunks on a cluster."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any, Literal, TypeGuard, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._calls import Count, Memory, Progress, Reporter, budget, count, warn

if TYPE_CHECKING:
    from dask.array.core import Array as DaskArray

_UNSIGNED = {1: np.uint8, 2: np.uint16, 4: np.uint32, 8: np.uint64}
# A halo of a sixteenth of the chunk on each side costs about a quarter more work.
_CHUNK_TO_HALO = 16


def _check_type(dtype: np.dtype[Any], states: int) -> None:
    if dtype.kind not in "biuf":
        raise TypeError(f"a board holds numbers or booleans, not {dtype}")
    if dtype.kind == "b" and states > 2 or dtype == np.int8 and states > 128:
        raise TypeError(f"an array of {dtype} cannot hold the {states} states of this rule")


def _check_values(board: NDArray[Any], states: int) -> None:
    wrong = (board < 0) | (board > states - 1)
    if board.dtype.kind == "f":
        wrong |= board != np.floor(board)
    if wrong.any():
        place = tuple(map(int, np.unravel_index(wrong.argmax(), board.shape)))
        allowed = "0 or 1" if states == 2 else f"a whole number from 0 to {states - 1}"
        raise ValueError(f"the cell at {list(place)} is {board[place]}, but a cell must be {allowed}") from None


def as_states(board: NDArray[Any], states: int) -> NDArray[np.uint8]:
    _check_type(board.dtype, 2)
    if board.dtype.kind != "b":
        _check_values(board, states)
    return np.ascontiguousarray(board, np.uint8)


def _is_native(array: NDArray[Any]) -> bool:
    """Whether Rust can take the array's memory as it is."""
    return array.dtype.kind in "biu" and array.dtype.isnative and array.flags.c_contiguous and array.flags.aligned


def _native_form(board: NDArray[Any], states: int) -> NDArray[Any]:
    if _is_native(board):
        return board
    copy = board.copy()
    return copy if _is_native(copy) else as_states(copy, states)


def _can_receive(out: object, source: NDArray[Any]) -> TypeGuard[NDArray[Any]]:
    if out is source:
        return True
    is_alike = isinstance(out, np.ndarray) and _is_native(out) and out.dtype == source.dtype
    return is_alike and not np.may_share_memory(np.asarray(out), source)


def _as_stack(array: NDArray[Any]) -> NDArray[Any]:
    return array.view(_UNSIGNED[array.itemsize], np.ndarray).reshape(-1, *array.shape[-2:])


def _copy_into(lists: list[Any], values: list[Any]) -> None:
    if values and isinstance(values[0], list):
        for inner, inner_values in zip(lists, values, strict=True):
            _copy_into(inner, inner_values)
    else:
        lists[:] = values


@overload
def step(
    board: DaskArray,
    generations: Count = 1,
    rule: str = "Life",
    edges: Literal["dead", "wrap"] = "dead",
    *,
    threads: int | None = None,
    memory: Memory = None,
) -> DaskArray: ...
@overload
def step(
    board: ArrayLike,
    generations: Count = 1,
    rule: str = "Life",
    edges: Literal["dead", "wrap"] = "dead",
    *,
    out: NDArray[Any] | list[Any] | None = None,
    threads: int | None = None,
    memory: Memory = None,
    progress: Progress = False,
) -> NDArray[Any]: ...
def step(
    board: Any,
    generations: Count = 1,
    rule: str = "Life",
    edges: Literal["dead", "wrap"] = "dead",
    *,
    out: NDArray[Any] | list[Any] | None = None,
    threads: int | None = None,
    memory: Memory = None,
    progress: Progress = False,
) -> Any:
    """Returns a board some generations later, as an array of the same shape and type.

    `board` is an array or nested lists of 0s and 1s, or of states under a rule with more. Its last two axes are rows
    and columns; any before them make a stack of separate boards. A Dask array gives a lazy Dask array.

    Beyond the `edges` all is "dead", or they "wrap" into a torus. `out` receives the result, and may be `board` itself.

    >>> gliderlab.step([[0, 0, 0], [1, 1, 1], [0, 0, 0]], 101).tolist()
    [[0, 1, 0], [0, 1, 0], [0, 1, 0]]
    """
    total = count(generations)
    world = (rule, edges)
    limits = budget(threads, memory)
    states = _core.check_world(world)
    warn(_core.rule_notes([rule]))
    is_chunked = "dask.array" in sys.modules and isinstance(board, sys.modules["dask.array"].Array)
    if not is_chunked:
        board = np.asarray(board)
    if board.ndim < 2:
        raise ValueError(f"a board has rows and columns, but this has the shape {board.shape}")
    _check_type(board.dtype, states)
    if is_chunked:
        if out is not None or progress:
            raise TypeError("a Dask array is stepped lazily, so it takes neither out nor progress")
        return _step_chunks(
            board, total, rule=_core.portable_rule(rule), edges=edges, threads=threads or 1, memory=memory
        )
    if out is not None:
        _check_output(out, board.shape, states)

    source = _native_form(board, states)
    target = out if _can_receive(out, source) else np.empty_like(source)
    if source.size:
        stack = _as_stack(target)
        source_stack = None if target is source else _as_stack(source)
        try:
            with Reporter(progress, total * len(stack), "generations") as reporter:
                _core.step(source_stack, stack, world, total, limits, reporter.report)
        except ValueError:
            _check_values(board, states)
            raise
    if isinstance(out, list):
        _copy_into(out, target.astype(board.dtype, copy=False).tolist())
    elif out is not None:
        if target is not out:
            out[...] = target
        return out
    return target.astype(board.dtype, copy=False)


def _check_output(out: object, shape: tuple[int, ...], states: int) -> None:
    if not isinstance(out, np.ndarray | list):
        raise TypeError(f"out must be an array or nested lists, not {type(out).__name__}")
    if np.shape(out) != shape:
        raise ValueError(f"out has the shape {np.shape(out)}, but the board has {shape}")
    if isinstance(out, np.ndarray):
        _check_type(out.dtype, states)
        if not out.flags.writeable:
            raise ValueError("out is read-only")


def _step_chunks(board: DaskArray, generations: int, *, edges: str, **options: Any) -> Any:
    """Nothing travels more than a cell in a generation, so a halo of n cells lasts a chunk for n generations."""
    *stack_axes, rows, columns = range(board.ndim)
    chunks = board.chunks
    smallest_side = min(board.chunksize[-2:])
    if np.isnan(board.shape).any():
        raise ValueError("the board's chunks must have known sizes; call compute_chunk_sizes() first")
    if generations == 0 or board.numblocks[-2:] == (1, 1) or board.size == 0:
        return board.map_blocks(step, generations, edges=edges, **options, dtype=board.dtype, meta=board._meta)

    # With no halo at the board's own edges, the dead edges of the chunks there are the true ones.
    beyond = "periodic" if edges == "wrap" else "none"
    boundary = dict.fromkeys(stack_axes, "none") | {rows: beyond, columns: beyond}
    widest_halo = max(1, int(smallest_side) // _CHUNK_TO_HALO)
    for done in range(0, generations, widest_halo):
        halo = min(widest_halo, generations - done)
        depth = dict.fromkeys(stack_axes, 0) | {rows: halo, columns: halo}
        board = board.map_overlap(
            step, depth=depth, boundary=boundary, generations=halo, **options, dtype=board.dtype, meta=board._meta
        )
    return board.rechunk(chunks)
