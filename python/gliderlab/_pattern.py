"""Patterns as immutable values."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable, Iterator
from typing import IO, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core, _identification
from ._board import as_states
from ._calls import (
    Count,
    Edges,
    Memory,
    Path,
    Progress,
    Reporter,
    Size,
    at_least_one,
    board_size,
    budget,
    count,
    small_count,
    warn,
)
from ._identification import Identification
from ._picture import Picture

_CELLS_AT_ONCE = 100_000
_PIXELS = 480


class Rect(NamedTuple):
    """A rectangle of cells: its top-left cell and its size. x grows rightwards and y downwards."""

    x: int
    y: int
    width: int
    height: int


def _style(pixels: int, theme: str | None, area: tuple[int, int, int, int] | None) -> _core._StyleArgs:
    return small_count("pixels", pixels, 32), theme, area


class _Cell(tuple[int, int, int]):
    """An (x, y, state) that `load` can tell from a row of a matrix."""

    __slots__ = ()


class Pattern:
    """Cells with a rule, a grid and a generation. Get one from `load` or `soup`.

    A pattern never changes: each method returns a new one, which shares what it can with the old. `a | b`, `a & b`,
    `a - b` and `a ^ b` combine cells, and `pattern[x, y]` is one cell's state. Two patterns are equal if they have the
    same cells in the same places under the same rule and grid, whatever their generations.
    """

    __slots__ = ("_native",)

    def __init__(self, native: _core.Pattern) -> None:
        if not isinstance(native, _core.Pattern):
            raise TypeError("get a Pattern from gliderlab.load or gliderlab.soup")
        self._native = native

    @property
    def population(self) -> int:
        """The number of cells that differ from the background."""
        return self._native.population()

    @property
    def generation(self) -> int:
        """The generation that the cells are at."""
        return self._native.generation()

    @property
    def bounds(self) -> Rect | None:
        """The smallest rectangle that holds the cells, or None if there are none."""
        bounds = self._native.bounds()
        return None if bounds is None else Rect(*bounds)

    @property
    def rule(self) -> str:
        """The rule in its canonical spelling, with the grid's suffix if there is one."""
        return self._native.rule()

    @property
    def rule_definition(self) -> str | None:
        """The text of the .rule file that defines the rule, unless it is built in. It can be given as a rule."""
        return self._native.rule_definition()

    @property
    def background_alive(self) -> bool:
        """Whether empty space is alive now, as it can be under a B0 rule on the plane. The cells are then holes."""
        return self._native.background_alive()

    @property
    def name(self) -> str | None:
        """The name that the file gave."""
        return self._native.metadata()[0]

    @property
    def author(self) -> str | None:
        """The author that the file gave."""
        return self._native.metadata()[1]

    @property
    def comments(self) -> list[str]:
        """The file's lines of comment."""
        return self._native.metadata()[2]

    def advance(
        self,
        generations: Count = 1,
        *,
        engine: Literal["auto", "dense", "tiles", "hashlife", "reference"] = "auto",
        threads: int | None = None,
        memory: Memory = None,
        progress: Progress = False,
    ) -> Pattern:
        """The pattern so many generations later. One long call is much quicker than many short ones.

        >>> gliderlab.load("glider").advance("10^12").bounds
        Rect(x=250000000000, y=250000000000, width=3, height=3)
        """
        total = count(generations)
        with Reporter(progress, total, "generations") as reporter:
            return Pattern(self._native.advance(total, engine, budget(threads, memory), reporter.report))

    def identify(
        self,
        max_generations: Count | None = None,
        *,
        threads: int | None = None,
        memory: Memory = None,
        progress: Progress = False,
    ) -> Identification:
        """Runs the pattern until it is clear what it is, or for `max_generations`.

        >>> print(gliderlab.load("lwss").identify())
        Lightweight spaceship: a spaceship of period 4, moving west at c/2 orthogonal.
        """
        limit = None if max_generations is None else small_count("max_generations", max_generations)
        with Reporter(progress, _core.IDENTIFY_GENERATIONS if limit is None else limit, "generations") as reporter:
            found = _identification.from_json(*self._native.identify(limit, budget(threads, memory), reporter.report))
            reporter.end_at(found.generations_run)
        return found

    def shift(self, dx: int, dy: int) -> Pattern:
        """Moves the cells right and down. On a grid, they must stay inside it."""
        return Pattern(self._native.shift(dx, dy))

    def turn(self, quarter_turns: int = 1) -> Pattern:
        """Turns the cells clockwise about the cell (0, 0)."""
        return Pattern(self._native.turn(quarter_turns % 4))

    def flip(self, way: Literal["left-right", "top-bottom", "diagonal", "antidiagonal"] = "left-right") -> Pattern:
        """Mirrors the cells in a line through the cell (0, 0)."""
        return Pattern(self._native.flip(way))

    def crop(self, x: int, y: int, width: int, height: int) -> Pattern:
        """Keeps the cells within a rectangle, where they are."""
        return Pattern(self._native.crop((x, y, width, height)))

    def with_cell(self, x: int, y: int, state: int = 1) -> Pattern:
        """Gives one cell a state."""
        return Pattern(self._native.with_cell(x, y, small_count("a state", state, 8)))

    def cells(self) -> Iterator[tuple[int, int, int]]:
        """The x, y and state of each cell that is not dead, in no promised order. It is lazy."""
        pending = [self]
        while pending:
            part = pending.pop()
            if part.population <= _CELLS_AT_ONCE or part.bounds is None:
                yield from map(_Cell, part._native.cells())
                continue
            x, y, width, height = part.bounds
            dx = width // 2 if width > height else 0
            dy = 0 if width > height else height // 2
            pending += [part.crop(x + dx, y + dy, width, height), part.crop(x, y, dx or width, dy or height)]

    def to_numpy(self, area: tuple[int, int, int, int] | None = None, *, memory: Memory = None) -> NDArray[np.uint8]:
        """The states, indexed [row, column], of `area`; by default a whole bounded grid, or else the `bounds`."""
        states, width = self._native.to_matrix(area, budget(None, memory))
        return states.reshape(-1, width) if width else states.reshape(0, 0)

    def to_text(self, format: str = "rle") -> str:
        """The pattern as "rle", "cells", "mc", "life106", "csv", "json" or "apgcode"."""
        if format.strip().lower() == "npy":
            raise ValueError("npy is no text; use to_numpy() or save(path)")
        data, notes = self._native.write(format)
        warn(notes)
        return data.decode()

    def save(self, path: Path, format: str | None = None) -> None:
        """Replaces a file in one step. Without a `format` its extension decides, and may also be .png or .svg."""
        extension = (format or os.fspath(path).rpartition(".")[2]).lower()
        if extension in ("png", "svg"):
            _core.replace_file(path, self._native.draw(extension == "svg", (1024, None, None)))
        elif extension == "gif":
            raise ValueError("a GIF is an animation; use animate().save(path)")
        else:
            warn(self._native.save(path, format))

    def picture(
        self,
        format: Literal["png", "svg"] = "png",
        *,
        pixels: int = _PIXELS,
        theme: str | None = None,
        area: tuple[int, int, int, int] | None = None,
    ) -> Picture:
        """A picture of at most so many `pixels` on a side. The themes are those of `gliderlab render`."""
        if format not in ("png", "svg"):
            raise ValueError(f"a picture is a png or an svg, not {format!r}")
        return Picture(self._native.draw(format == "svg", _style(pixels, theme, area)), format)

    def animate(
        self,
        frames: Count = 60,
        every: Count = 1,
        *,
        fps: float = 10,
        pixels: int = _PIXELS,
        theme: str | None = None,
        area: tuple[int, int, int, int] | None = None,
        progress: Progress = False,
    ) -> Picture:
        """A GIF that loops, with a frame for `every` so many generations."""
        total = at_least_one("frames", small_count("frames", frames, 32))
        with Reporter(progress, total, "frames") as reporter:
            data, notes = self._native.animate(total, count(every), fps, _style(pixels, theme, area), reporter.report)
        warn(notes)
        return Picture(data, "gif")

    def __getitem__(self, cell: tuple[int, int]) -> int:
        return self._native.get(*cell)

    # Without this, Python would try to iterate through __getitem__.
    __iter__ = None

    def __or__(self, other: Pattern) -> Pattern:
        return Pattern(self._native.union(other._native)) if isinstance(other, Pattern) else NotImplemented

    def __and__(self, other: Pattern) -> Pattern:
        return Pattern(self._native.intersection(other._native)) if isinstance(other, Pattern) else NotImplemented

    def __sub__(self, other: Pattern) -> Pattern:
        return Pattern(self._native.difference(other._native)) if isinstance(other, Pattern) else NotImplemented

    def __xor__(self, other: Pattern) -> Pattern:
        return (self - other) | (other - self)

    def __bool__(self) -> bool:
        return self.population > 0

    def _outline(self) -> tuple[str, bool, Rect | None, int]:
        return self.rule, self.background_alive, self.bounds, self.population

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Pattern):
            return NotImplemented
        return self._outline() == other._outline() and self._native.same_cells(other._native)

    def __hash__(self) -> int:
        return hash(self._outline())

    def __reduce__(self) -> tuple[Callable[[bytes], Pattern], tuple[bytes]]:
        return _unpickle, (self._native.write("mc")[0],)

    def __repr__(self) -> str:
        name = "" if self.name is None else f" {self.name!r}"
        return f"<Pattern{name}: {self.population:,} cells in {self.rule} at generation {self.generation:,}>"

    def _repr_png_(self) -> bytes:
        return self.picture().data


def _setup(
    rule: str | None,
    edges: Edges | None,
    size: Size | None,
    memory: Memory,
    cell_size: int | None = None,
    files: _core._FileArgs = (None, False, None),
) -> _core._ReadArgs:
    pixels = None if cell_size is None else small_count("the cell size", cell_size, 32)
    return rule, edges, None if size is None else board_size(size), budget(None, memory)[1], pixels, files


def _unpickle(macrocell: bytes) -> Pattern:
    """Pickles name this function, so it must stay."""
    return load(macrocell, keep_marks=True)


def _listed_cells(source: object) -> str | None:
    """Tuples that may be the places of cells, as text, so that they are read as such a file is."""
    if not isinstance(source, list | tuple | set | frozenset) or not source:
        return None
    if not all(isinstance(row, tuple) and len(row) in (2, 3) for row in source):
        return None
    if not all(isinstance(value, int | np.integer) for row in source for value in row):
        return None
    rows = [[int(value) for value in row] for row in source]
    # A set has no order, so it is no matrix.
    is_certain = isinstance(source, set | frozenset) or all(isinstance(row, _Cell) for row in source)
    return json.dumps([["x", "y", "state"][: len(rows[0])], *rows] if is_certain else rows)


def load(
    source: Path | bytes | IO[bytes] | IO[str] | Pattern | ArrayLike | Iterable[tuple[int, ...]],
    *,
    rule: str | None = None,
    edges: Edges | None = None,
    size: Size | None = None,
    cell_size: int | None = None,
    memory: Memory = None,
    rules_dir: Path | None = None,
    keep_marks: bool = False,
    member: str | None = None,
) -> Pattern:
    """Opens a pattern.

    `source` is what the command line takes: a path, a name from `patterns()`, an apgcode, or the text of a pattern. It
    may also be a file's bytes, an open file, another `Pattern`, a matrix, which is a board with dead edges, or the
    cells as tuples of (x, y) or (x, y, state).

    `rule`, `edges` and `size` replace the source's own. A size is (width, height), or one number for a square.
    In an image a cell is `cell_size` pixels wide. Whatever is skipped or clipped on the way gives a `NoteWarning`.

    A rule may be the name, path or text of a .rule file, which is also sought in `rules_dir`. With `keep_marks`, a
    History or Super file keeps all its states. `member` chooses among the patterns of a zip.

    >>> gliderlab.load("bo$2bo$3o!", rule="HighLife", edges="wrap", size=(8, 6))
    <Pattern: 5 cells in B36/S23:T8,6 at generation 0>
    """
    setup = _setup(rule, edges, size, memory, cell_size, (rules_dir, keep_marks, member))
    if isinstance(source, os.PathLike):
        # A path object is never a name or the text of a pattern.
        os.stat(source)
        native = _core.Pattern.load(os.path.join(os.curdir, source), setup)
    elif isinstance(source, str):
        native = _core.Pattern.load(source, setup)
    elif isinstance(source, Pattern):
        native = source._native.apply(setup)
    elif isinstance(source, bytes | bytearray):
        native = _core.Pattern.read(bytes(source), setup)
    elif hasattr(source, "read"):
        data = source.read()
        native = _core.Pattern.read(data.encode() if isinstance(data, str) else data, setup)
    elif (cells := _listed_cells(rows := list(source) if isinstance(source, Iterator) else source)) is not None:
        native = _core.Pattern.read(cells.encode(), setup)
    else:
        matrix = np.asarray(rows)
        if matrix.ndim != 2:
            raise ValueError(f"a matrix has 2 dimensions, but this {type(source).__name__} has {matrix.ndim}")
        native = _core.Pattern.from_matrix(as_states(matrix, _core.count_states(setup)), setup)
    warn(native.notes())
    return Pattern(native)


def soup(
    width: int,
    height: int | None = None,
    density: float = 0.5,
    seed: int = 0,
    *,
    rule: str | None = None,
    edges: Edges | None = None,
    size: Size | None = None,
    memory: Memory = None,
) -> Pattern:
    """A random rectangle, square by default, with the same cells as `--random` gives for this density and seed.

    >>> gliderlab.soup(100, 70, density=0.3, seed=1).population
    2182
    """
    shape = board_size(width if height is None else (width, height))
    native = _core.Pattern.soup(shape, density, small_count("the seed", seed), _setup(rule, edges, size, memory))
    warn(native.notes())
    return Pattern(native)


def patterns() -> list[str]:
    """The names of the built-in patterns."""
    return _core.library_names()
