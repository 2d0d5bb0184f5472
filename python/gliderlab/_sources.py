"""Handing each kind of Python object to the reader that suits it."""

from __future__ import annotations

import json
import operator
import os
from collections.abc import Iterable, Iterator
from collections.abc import Set as AbstractSet
from typing import Any, NamedTuple

import numpy as np

from . import _core
from ._board import as_states
from ._calls import Edges, Memory, Path, Size, board_size, budget, rule_text


class ReadOptions(NamedTuple):
    """The options of `load`, checked. The native module reads them by name."""

    rule: str | None = None
    edges: Edges | None = None
    size: tuple[int, int] | None = None
    memory: int | None = None
    pixels_per_cell: int | None = None
    rules_dir: Path | None = None
    keep_marks: bool = False
    member: str | None = None
    symmetry: str | None = None


class Cell(tuple[int, ...]):
    """An (x, y) or (x, y, state) that a pattern gave, and that `read` can therefore tell from a row of a matrix."""

    __slots__ = ()

    def __reduce__(self) -> tuple[Any, ...]:
        # A stored pickle must not name this private class.
        return tuple, (tuple(self),)


def read_options(rule: str | None, edges: Edges | None, size: Size | None, memory: Memory) -> ReadOptions:
    rule = None if rule is None else rule_text(rule)
    return ReadOptions(rule, edges, None if size is None else board_size(size), budget(None, memory)[1])


def read(source: Any, options: ReadOptions) -> _core.Pattern:
    """Reads any source of `load` but a pattern."""
    if isinstance(source, os.PathLike):
        # A path object is never a name or the text of a pattern.
        os.stat(source)
        return _core.Pattern.load(os.path.join(os.curdir, source), options)
    if isinstance(source, str):
        return _core.Pattern.load(source, options)
    if isinstance(source, bytes | bytearray):
        return _core.Pattern.read(bytes(source), options)
    if hasattr(source, "read"):
        data = source.read()
        return _core.Pattern.read(data.encode() if isinstance(data, str) else data, options)
    if isinstance(source, AbstractSet):
        return read_cells(source, options)

    rows = list(source) if isinstance(source, Iterator) else source
    if isinstance(rows, list | tuple) and rows:
        if all(isinstance(row, Cell) for row in rows):
            return read_cells(rows, options)
        if all(map(_may_be_cell, rows)):
            # These are cells or the rows of a narrow matrix. The library decides, as it does for a file.
            return _core.Pattern.read(json.dumps([list(map(int, row)) for row in rows]).encode(), options)
    matrix = np.asarray(rows)
    if matrix.ndim != 2:
        raise ValueError(f"a matrix has 2 dimensions, but this {type(source).__name__} has {matrix.ndim}")
    return _core.Pattern.from_matrix(as_states(matrix, _core.count_states(options)), options)


def _may_be_cell(row: object) -> bool:
    return isinstance(row, tuple) and len(row) in (2, 3) and all(isinstance(value, int | np.integer) for value in row)


def read_cells(cells: Iterable[Iterable[int]], options: ReadOptions) -> _core.Pattern:
    """Reads cells as a CSV file of them, so that the same limits and memory budget apply."""
    states = _core.count_states(options)
    lines = []
    for index, cell in enumerate(cells.tolist() if isinstance(cells, np.ndarray) else cells):
        try:
            x, y, *rest = map(operator.index, cell)
            [state] = rest or [1]
        except (TypeError, ValueError):
            raise ValueError(f"a cell is (x, y) or (x, y, state) in integers, but number {index} is {cell!r}") from None
        if not 0 <= state < states:
            raise ValueError(f"the cell at ({x}, {y}) is in state {state}, but the rule has only 0 to {states - 1}")
        lines.append(f"{x},{y},{state}")
    # The reader refuses an empty list, and warns that a last (-1, -1) may only mark the end, unless it is repeated.
    last = lines[-1] if lines else "0,0,0"
    return _core.Pattern.read("\n".join(["x,y,state", *lines, last]).encode(), options)
