"""Stepping arrays: one board, or a stack of them."""

from __future__ import annotations

import sys
import weakref
from typing import TYPE_CHECKING, Any, Literal, TypeGuard, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._calls import Count, Memory, Progress, Reporter, budget, count, rule_text, small_count, warn
from ._chunks import step_chunks

if TYPE_CHECKING:
    from dask.array.core import Array as DaskArray

_UNSIGNED = {1: np.uint8, 2: np.uint16, 4: np.uint32, 8: np.uint64}
# The result of the last random step, and what that step drew its bits from.
_last_random_step: tuple[weakref.ref[NDArray[Any]], _core._StackUpdate] | None = None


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
    """A board as contiguous bytes. It is only read, so its own type need not hold every state."""
    _check_type(board.dtype, 2)
    if board.dtype.kind != "b":
        _check_values(board, states)
    return np.ascontiguousarray(board, np.uint8)


def checked_states(rule: str, edges: str) -> int:
    """The rule's number of states. Refuses a rule or edges that an array cannot have."""
    return _core.check_world((rule_text(rule), edges))


def as_board(board: Any, states: int) -> Any:
    """An array of NumPy or Dask that can hold the states."""
    if isinstance(getattr(board, "_native", None), _core.Pattern):
        raise TypeError("a Pattern has a rule and edges of its own; use its advance() or frames(), or np.asarray(it)")
    if not ("dask.array" in sys.modules and isinstance(board, sys.modules["dask.array"].Array)):
        board = np.asarray(board)
    if board.ndim < 2:
        raise ValueError(f"a board has rows and columns, but this has the shape {board.shape}")
    _check_type(board.dtype, states)
    return board


def stack_update(
    world: tuple[str, str], shape: tuple[int, ...], synchrony: float, noise: float, update_seed: ArrayLike, start: Count
) -> _core._StackUpdate:
    """Checks the random updating of a stack. It has one seed for all boards, or one for each."""
    seeds = np.asarray(update_seed, object)
    if seeds.shape not in ((), shape[:-2]):
        raise ValueError(f"update_seed is one number, or one for each of {shape[:-2]} boards, but has {seeds.shape}")
    update = synchrony, noise, [small_count("the update seed", seed) for seed in seeds.flat], count(start) % 2**64
    if (synchrony, noise) != (1, 0):
        _core.check_update(world, update)
    return update


def _notes_on_reused_bits(board: object, result: NDArray[Any], update: _core._StackUpdate) -> list[str]:
    """An array has no generation, so a loop of steps would update and flip the same cells each time."""
    global _last_random_step
    last = _last_random_step
    _last_random_step = weakref.ref(result), update
    if last is None or last[0]() is not board or last[1] != update:
        return []
    return ["this step has the random bits of the one that made its board; give start=, the board's generation"]


def _is_native(array: NDArray[Any]) -> bool:
    """Whether Rust can take the array's memory as it is."""
    return array.dtype.kind in "biu" and array.dtype.isnative and array.flags.c_contiguous and array.flags.aligned


def _native_form(board: NDArray[Any], states: int) -> NDArray[Any]:
    if _is_native(board):
        return board
    copy = board.copy()
    return copy if _is_native(copy) else as_states(copy, states)


def _can_receive(out: object, source: NDArray[Any]) -> TypeGuard[NDArray[Any]]:
    """Whether Rust can write the result straight into `out`."""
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
    synchrony: float = 1,
    noise: float = 0,
    update_seed: ArrayLike = 0,
    start: Count = 0,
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
    synchrony: float = 1,
    noise: float = 0,
    update_seed: ArrayLike = 0,
    start: Count = 0,
    threads: int | None = None,
    memory: Memory = None,
    progress: Progress = False,
) -> Any:
    """Returns a board some generations later, as an array of the same shape and type.

    `board` is an array or nested lists of 0s and 1s, or of states under a rule with more. Its last two axes are rows
    and columns; any before them make a stack of separate boards. A Dask array gives a lazy Dask array.

    Beyond the `edges` all is "dead", or they "wrap" into a torus. `out` receives the result, and may be `board` itself.

    Each cell takes its next state with probability `synchrony`, and is then flipped with probability `noise`. The
    random bits depend on the cell, the `update_seed` and the generation, which is `start` before the first step. The
    boards of a stack share their bits, unless `update_seed` is an array with a seed for each.

    >>> gliderlab.step([[0, 0, 0], [1, 1, 1], [0, 0, 0]], 101).tolist()
    [[0, 1, 0], [0, 1, 0], [0, 1, 0]]
    """
    total = count(generations)
    world = (rule, edges)
    limits = budget(threads, memory)
    states = checked_states(rule, edges)
    warn(_core.rule_notes([rule]))
    board = as_board(board, states)
    update = stack_update(world, board.shape, synchrony, noise, update_seed, start)
    is_random = (synchrony, noise) != (1, 0)
    if not isinstance(board, np.ndarray):
        if is_random:
            raise ValueError("the chunks of a Dask array cannot be updated at random; call compute() on it first")
        if out is not None or progress:
            raise TypeError("a Dask array is stepped lazily, so it takes neither out nor progress")
        return step_chunks(step, board, total, rule, edges, threads=threads or 1, memory=memory)
    if out is not None:
        _check_output(out, board.shape, states)

    source = _native_form(board, states)
    target = out if _can_receive(out, source) else np.empty_like(source)
    if source.size:
        stack = _as_stack(target)
        source_stack = None if target is source else _as_stack(source)
        try:
            with Reporter(progress, total * len(stack), "generations") as reporter:
                _core.step(source_stack, stack, world, total, update, limits, reporter.report)
        except ValueError:
            # Rust finds out quickly that a cell is bad, and this says which.
            _check_values(board, states)
            raise
    result = out if isinstance(out, np.ndarray) else target.astype(board.dtype, copy=False)
    if isinstance(out, list):
        _copy_into(out, result.tolist())
    elif result is out and target is not out:
        result[...] = target
    if is_random and total > 0:
        warn(_notes_on_reused_bits(board, result, update))
    return result


def _check_output(out: object, shape: tuple[int, ...], states: int) -> None:
    if not isinstance(out, np.ndarray | list):
        raise TypeError(f"out must be an array or nested lists, not {type(out).__name__}")
    if np.shape(out) != shape:
        raise ValueError(f"out has the shape {np.shape(out)}, but the board has {shape}")
    if isinstance(out, np.ndarray):
        _check_type(out.dtype, states)
        if not out.flags.writeable:
            raise ValueError("out is read-only")
