"""Patterns as immutable values."""

from __future__ import annotations

import functools
import operator
import os
from collections.abc import Callable, Iterable, Iterator
from collections.abc import Set as AbstractSet
from typing import IO, Any, Literal, NamedTuple, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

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
from ._frames import frame_span
from ._identification import Identification
from ._picture import Picture, is_svg, style_args
from ._sources import Cell, ReadOptions, read, read_cells, read_options

_CELLS_AT_ONCE = 100_000
_PIXELS = 480
_LARGEST_PRINTED = 80
_REFLECTED = {"bitwise_or": "__ror__", "bitwise_and": "__rand__", "subtract": "__rsub__", "bitwise_xor": "__rxor__"}

_Operand: TypeAlias = "Pattern | NDArray[Any] | AbstractSet[tuple[int, ...]]"


class Rect(NamedTuple):
    """A rectangle of cells: its top-left cell and its size. x grows rightwards and y downwards."""

    x: int
    y: int
    width: int
    height: int


def _update(synchrony: float, noise: float, update_seed: int) -> _core._Update:
    return synchrony, noise, small_count("the update seed", update_seed)


def _holds_objects(value: object) -> bool:
    """Whether this is an array such as one of patterns, whose elements each meet a pattern whole."""
    return isinstance(value, np.ndarray) and value.dtype == object


def _span(index: int | slice, first: int, length: int) -> tuple[int, int]:
    """The start and the length of an index along one axis. An open end reaches as far as the cells do."""
    if not isinstance(index, slice):
        return operator.index(index), 1
    if index.step not in (None, 1):
        raise ValueError("a slice of a pattern takes no step; slice np.asarray(pattern) for that")
    start = first if index.start is None else operator.index(index.start)
    return start, (first + length if index.stop is None else operator.index(index.stop)) - start


class Pattern:
    """Cells with a rule, a grid and a generation. Get one from `load`, `soup` or `Pattern.from_cells`.

    A pattern never changes: each method returns a new one, which shares what it can with the old. `a | b`, `a & b`,
    `a - b` and `a ^ b` combine cells; one side may be a set of (x, y), or an array, which lies where
    `np.asarray(pattern)` does. `pattern[x, y]` is one cell's state, and `pattern[x0:x1, y0:y1]` the cells in a
    rectangle. Iterating gives the (x, y) of each cell. Two patterns are equal if they have the same cells in the same
    places under the same rule and grid, whatever their generations.
    """

    __slots__ = ("_native",)

    def __init__(self, native: _core.Pattern) -> None:
        if not isinstance(native, _core.Pattern):
            raise TypeError("get a Pattern from gliderlab.load, gliderlab.soup or Pattern.from_cells")
        self._native = native

    @staticmethod
    def from_cells(
        cells: Iterable[Iterable[int]],
        *,
        rule: str | None = None,
        edges: Edges | None = None,
        size: Size | None = None,
        memory: Memory = None,
    ) -> Pattern:
        """The pattern of these (x, y) or (x, y, state), which may be the rows of an array. The rest is as for `load`.

        >>> print(gliderlab.Pattern.from_cells([(0, 0), (1, 1), (2, 0)]))
        O.O
        .O.
        """
        native = read_cells(cells, read_options(rule, edges, size, memory))
        warn(native.notes())
        return Pattern(native)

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
        synchrony: float = 1,
        noise: float = 0,
        update_seed: int = 0,
        threads: int | None = None,
        memory: Memory = None,
        progress: Progress = False,
    ) -> Pattern:
        """The pattern so many generations later. One long call is much quicker than many short ones.

        On a bounded board, `synchrony`, `noise` and `update_seed` are as for `step`. They apply to this call only.

        >>> gliderlab.load("glider").advance("10^12").bounds
        Rect(x=250000000000, y=250000000000, width=3, height=3)
        """
        total = count(generations)
        with Reporter(progress, total, "generations") as reporter:
            update = _update(synchrony, noise, update_seed)
            return Pattern(self._native.advance(total, engine, update, budget(threads, memory), reporter.report))

    def frames(
        self,
        generations: Count,
        *,
        every: Count = 1,
        area: tuple[int, int, int, int] | None = None,
        synchrony: float = 1,
        noise: float = 0,
        update_seed: int = 0,
        threads: int | None = None,
        memory: Memory = None,
        progress: Progress = False,
    ) -> NDArray[np.uint8]:
        """This generation and `every` so many of the next `generations`, as an array of (frames, rows, columns).

        The `area` is by default a whole bounded grid, or else the smallest rectangle that holds every frame. Finding
        that takes a run of its own. The other arguments are as for `advance`.

        >>> gliderlab.load("glider").frames(8, every=4).shape
        (3, 5, 5)
        """
        update = _update(synchrony, noise, update_seed)
        recording = self._native.record(frame_span(generations, every), area, False, update, budget(threads, memory))
        result = np.empty(recording.shape(), np.uint8)
        with Reporter(progress, len(result), "frames") as reporter:
            recording.fill(result, reporter.report)
        return result

    def iter_frames(
        self,
        generations: Count,
        *,
        every: Count = 1,
        area: tuple[int, int, int, int] | None = None,
        synchrony: float = 1,
        noise: float = 0,
        update_seed: int = 0,
        threads: int | None = None,
        memory: Memory = None,
    ) -> Iterator[NDArray[np.uint8]]:
        """Yields the frames of `frames` one at a time. It is lazy, but for a long run on the plane give the `area`."""
        update = _update(synchrony, noise, update_seed)
        recording = self._native.record(frame_span(generations, every), area, True, update, budget(threads, memory))
        total, *shape = recording.shape()

        def take() -> NDArray[np.uint8]:
            frame = np.empty(shape, np.uint8)
            recording.fill(frame[None], None)
            return frame

        return (take() for _ in range(total))

    def identify(
        self,
        max_generations: Count | None = None,
        *,
        names: Path | None = None,
        threads: int | None = None,
        memory: Memory = None,
        progress: Progress = False,
    ) -> Identification:
        """Runs the pattern until it is clear what it is, or for `max_generations`.

        `names` is a folder of patterns, each of which gives its name to what is found.

        >>> print(gliderlab.load("lwss").identify())
        Lightweight spaceship: a spaceship of period 4, moving west at c/2 orthogonal.
        """
        limit = None if max_generations is None else small_count("max_generations", max_generations)
        with Reporter(progress, _core.IDENTIFY_GENERATIONS if limit is None else limit, "generations") as reporter:
            text, summary, notes = self._native.identify(limit, names, budget(threads, memory), reporter.report)
            found = _identification.from_json(text, summary)
            reporter.end_at(found.generations_run)
        warn(notes)
        return found

    def period_map(
        self, format: Literal["png", "svg"] = "png", *, pixels: int = _PIXELS, theme: str | None = None
    ) -> tuple[Picture, dict[int, str]]:
        """A picture of an oscillator with each cell in the colour of its own period, and the colour of each period."""
        data, legend = self._native.period_map(is_svg(format), style_args(pixels, theme, None))
        return Picture(data, format), dict(legend)

    def find(self, wanted: Pattern | str) -> list[Pattern]:
        """The copies of `wanted` that no other cell touches, in any phase and orientation.

        >>> len(gliderlab.load("r-pentomino").advance(1103).find("glider"))
        6
        """
        return [Pattern(found) for found in self._native.find(self._part(wanted))]

    def replace(self, wanted: Pattern | str, replacement: Pattern | str) -> Pattern:
        """Puts `replacement` in place of all that `find` finds, advanced, turned and moved as `wanted` is there."""
        return Pattern(self._native.replace(self._part(wanted), self._part(replacement)))

    def _part(self, source: Pattern | str) -> _core.Pattern:
        """A pattern to look for or to put in. Text is read under this one's rule."""
        if isinstance(source, Pattern):
            return source._native
        return load(source, rule=self._native.portable_rule(), edges="none")._native

    def rewind(self, generations: Count = 1) -> Pattern:
        """Still lifes, oscillators and spaceships as they were earlier. The `generation` stays the same.

        >>> gliderlab.load("glider").rewind(40).bounds
        Rect(x=-10, y=-10, width=3, height=3)
        """
        return Pattern(self._native.rewind(small_count("generations", generations, 32)))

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
        # A pattern can have too many cells to list, so it is halved until the parts are small.
        pending = [self]
        while pending:
            part = pending.pop()
            if part.population <= _CELLS_AT_ONCE or part.bounds is None:
                yield from map(Cell, part._native.cells())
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
        return Picture(self._native.draw(is_svg(format), style_args(pixels, theme, area)), format)

    def animate(
        self,
        frames: Count = 60,
        every: Count = 1,
        *,
        fps: float = 10,
        pixels: int = _PIXELS,
        theme: str | None = None,
        area: tuple[int, int, int, int] | None = None,
        synchrony: float = 1,
        noise: float = 0,
        update_seed: int = 0,
        progress: Progress = False,
    ) -> Picture:
        """A GIF that loops, with a frame for `every` so many generations. Random updating is as for `advance`."""
        style = style_args(pixels, theme, area)
        update = _update(synchrony, noise, update_seed)
        total = at_least_one("frames", small_count("frames", frames, 32))
        with Reporter(progress, total, "frames") as reporter:
            data, notes = self._native.animate(total, count(every), fps, style, update, reporter.report)
        warn(notes)
        return Picture(data, "gif")

    @overload
    def __getitem__(self, index: tuple[int, int]) -> int: ...
    @overload
    def __getitem__(self, index: tuple[slice, int | slice] | tuple[int, slice]) -> Pattern: ...
    def __getitem__(self, index: Any) -> int | Pattern:
        try:
            columns, rows = index
        except (TypeError, ValueError):
            raise TypeError("index a pattern as [x, y] or [x0:x1, y0:y1]; an array has [row, column]") from None
        if not isinstance(columns, slice) and not isinstance(rows, slice):
            return self._native.get(columns, rows)
        bounds = self.bounds or Rect(0, 0, 0, 0)
        x, width = _span(columns, bounds.x, bounds.width)
        y, height = _span(rows, bounds.y, bounds.height)
        return self.crop(x, y, width, height)

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return (Cell((x, y)) for x, y, _ in self.cells())  # type: ignore[misc]

    def __len__(self) -> int:
        return self.population

    def __contains__(self, place: tuple[int, int]) -> bool:
        return self[place] != 0

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        """The states, as `to_numpy` gives them. An array of objects holds the pattern itself."""
        if dtype is not None and np.dtype(dtype) == object:
            holder = np.empty((), object)
            holder[()] = self
            return holder
        if copy is False:
            raise ValueError("a pattern is not stored as an array, so it cannot become one without a copy")
        return self.to_numpy().astype(np.uint8 if dtype is None else dtype, copy=False)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        """`array | pattern` and its like give a pattern. To the rest of NumPy's functions, a pattern is its array."""
        dtype = object if any(map(_holds_objects, inputs)) else None
        reflected = _REFLECTED.get(ufunc.__name__) if method == "__call__" and not options else None
        if reflected and dtype is None and isinstance(inputs[0], np.ndarray):
            return getattr(self, reflected)(inputs[0])
        if any(isinstance(out, Pattern) for out in options.get("out", ())):
            return NotImplemented
        if isinstance(options.get("where"), Pattern):
            options["where"] = np.asarray(options["where"], bool)
        arrays = (np.asarray(each, dtype) if isinstance(each, Pattern) else each for each in inputs)
        return getattr(ufunc, method)(*arrays, **options)

    def _combine(self, other: object, operation: Callable[[_core.Pattern, _core.Pattern], _core.Pattern]) -> Pattern:
        """Gives the operation this pattern's cells and the other's, which are put in the same world."""
        if isinstance(other, Pattern):
            cells = other._native
        elif isinstance(other, AbstractSet):
            cells = self._native.with_cells_of(read_cells(other, ReadOptions(self._native.portable_rule())))
        elif isinstance(other, np.ndarray) and not _holds_objects(other):
            if other.ndim != 2:
                raise ValueError(f"a pattern combines with an array of 2 dimensions, but this has {other.ndim}")
            cells = self._native.with_matrix(as_states(other, self._native.states()))
        else:
            return NotImplemented  # type: ignore[no-any-return]
        return Pattern(operation(self._native, cells))

    def __or__(self, other: _Operand) -> Pattern:
        return self._combine(other, _core.Pattern.union)

    def __ror__(self, other: _Operand) -> Pattern:
        return self._combine(other, lambda own, others: others.union(own))

    def __and__(self, other: _Operand) -> Pattern:
        return self._combine(other, _core.Pattern.intersection)

    def __rand__(self, other: _Operand) -> Pattern:
        return self._combine(other, lambda own, others: others.intersection(own))

    def __sub__(self, other: _Operand) -> Pattern:
        return self._combine(other, _core.Pattern.difference)

    def __rsub__(self, other: _Operand) -> Pattern:
        return self._combine(other, lambda own, others: others.difference(own))

    def __xor__(self, other: _Operand) -> Pattern:
        return self._combine(other, _core.Pattern.symmetric_difference)

    __rxor__ = __xor__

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
        # Stored pickles must open in every later version, so they name only what is public.
        return functools.partial(load, keep_marks=True), (self._native.write("mc")[0],)

    def __repr__(self) -> str:
        name = "" if self.name is None else f" {self.name!r}"
        return f"<Pattern{name}: {self.population:,} cells in {self.rule} at generation {self.generation:,}>"

    def __str__(self) -> str:
        """A picture of what `to_numpy` gives, or else of the bounds, if either is small."""
        for area in (self._native.array_area(), self.bounds):
            if area is not None and 0 < max(area[2:]) <= _LARGEST_PRINTED:
                symbols = np.array(list(".O23456789+"))[self.to_numpy(area).clip(max=10)]
                return "\n".join(map("".join, symbols))
        return repr(self)

    def _repr_png_(self) -> bytes:
        return self.picture().data


def load(
    source: Path | bytes | IO[bytes] | IO[str] | Pattern | ArrayLike | Iterable[tuple[int, ...]],
    *,
    rule: str | None = None,
    edges: Edges | None = None,
    size: Size | None = None,
    pixels_per_cell: int | None = None,
    memory: Memory = None,
    rules_dir: Path | None = None,
    keep_marks: bool = False,
    member: str | None = None,
    symmetry: str | None = None,
) -> Pattern:
    """Opens a pattern.

    `source` is what the command line takes: a path, a name from `patterns()`, an apgcode, or the text of a pattern. It
    may also be a file's bytes, an open file, another `Pattern`, a matrix, which is a board with dead edges, or the
    cells as tuples of (x, y) or (x, y, state).

    `rule`, `edges` and `size` replace the source's own. A size is (width, height), or one number for a square.
    A cell of an image is `pixels_per_cell` wide. Whatever is skipped or clipped on the way gives a `NoteWarning`.

    A rule may be the name, path or text of a .rule file, which is also sought in `rules_dir`. With `keep_marks`, a
    History or Super file keeps all its states. `member` chooses among the patterns of a zip. `symmetry` is that of
    the census that a "soup:NAME" is from.

    >>> gliderlab.load("bo$2bo$3o!", rule="HighLife", edges="wrap", size=(8, 6))
    <Pattern: 5 cells in B36/S23:T8,6 at generation 0>
    """
    options = read_options(rule, edges, size, memory)._replace(
        pixels_per_cell=None if pixels_per_cell is None else small_count("pixels_per_cell", pixels_per_cell, 32),
        rules_dir=rules_dir,
        keep_marks=keep_marks,
        member=member,
        symmetry=symmetry,
    )
    native = source._native.apply(options) if isinstance(source, Pattern) else read(source, options)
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
    native = _core.Pattern.soup(shape, density, small_count("the seed", seed), read_options(rule, edges, size, memory))
    warn(native.notes())
    return Pattern(native)


def patterns() -> list[str]:
    """The names of the built-in patterns."""
    return _core.library_names()
