"""Comparing rules by running each on many soups."""

from __future__ import annotations

import csv
import functools
import json
import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from typing import TYPE_CHECKING, Any, Literal, overload

from . import _core, _shards
from ._calls import Count, Memory, Path, Progress, Size, board_size, budget, rule_text, small_count, warn
from ._core import Work
from ._picture import Picture

if TYPE_CHECKING:
    import pandas


class Sweep(Sequence[dict[str, Any]]):
    """A table with a row for each rule, density and generation. Get one from `sweep`.

    Each row is a dict with the columns of `gliderlab sweep`: rule, start_density, generation, runs, and the _mean and
    _sd of density, gain, complexity and activity. Those of random updating and damage follow, if the sweep has them.
    With `per_run`, a row has the run and its own values in place of runs, _mean and _sd.
    """

    def __init__(self, text: str) -> None:
        self._work = Work.from_json(False, text)

    @classmethod
    def _of(cls, work: Work) -> Sweep:
        """Takes the results without going through their JSON, which could outgrow the memory budget."""
        table = cls.__new__(cls)
        table._work = work
        return table

    @classmethod
    def load(cls, path: Path) -> Sweep:
        """Reads a sweep or a checkpoint that was saved as JSON, here or by the command line."""
        return cls._of(Work.load(False, path))

    @functools.cached_property
    def _lines(self) -> list[str]:
        return self._work.csv().decode().splitlines()

    @staticmethod
    def _values(line: str) -> list[Any]:
        rule, *numbers = next(csv.reader([line]))
        return [rule, *json.loads(f"[{','.join(numbers)}]")]

    def _row(self, line: str) -> dict[str, Any]:
        return dict(zip(self._lines[0].split(","), self._values(line), strict=True))

    def to_pandas(self) -> pandas.DataFrame:
        """The same table as a data frame."""
        import pandas

        return pandas.DataFrame(map(self._values, self._lines[1:]), columns=self._lines[0].split(","))

    def plot(self) -> Picture:
        """Complexity against density and, if several generations were measured, each measure over time.

        With several synchronies or noises, it is each measure against those.
        """
        return Picture(self._work.plot().encode(), "svg")

    def save(self, path: Path) -> None:
        """Writes the table as .csv, the plot as .svg, or the whole sweep as .json."""
        match os.fspath(path).lower().rpartition(".")[2]:
            case "csv":
                self._work.save_csv(path)
            case "svg":
                self.plot().save(path)
            case "json":
                self._work.save(path)
            case _:
                raise ValueError("the name of a sweep's file must end in .csv, .svg or .json")

    @overload
    def __getitem__(self, index: int) -> dict[str, Any]: ...
    @overload
    def __getitem__(self, index: slice) -> list[dict[str, Any]]: ...
    def __getitem__(self, index: int | slice) -> dict[str, Any] | list[dict[str, Any]]:
        numbers = range(1, len(self._lines))
        if isinstance(index, slice):
            return [self._row(self._lines[number]) for number in numbers[index]]
        return self._row(self._lines[numbers[index]])

    def __len__(self) -> int:
        return len(self._lines) - 1

    def __eq__(self, other: object) -> bool:
        return self._lines == other._lines if isinstance(other, Sweep) else NotImplemented

    def __reduce__(self) -> tuple[Callable[[str], Sweep], tuple[str]]:
        return Sweep, (self._work.to_json(),)

    def __repr__(self) -> str:
        return f"<Sweep of {self._work.status()[0]:,} boards: {len(self):,} rows>"

    def _repr_svg_(self) -> str:
        return self._work.plot()


def _listed(values: object) -> list[Any]:
    return list(values) if isinstance(values, Iterable) and not isinstance(values, str | bytes) else [values]


def sweep(
    rules: str | Iterable[str],
    size: Size = (50, 50),
    density: float | Iterable[float] = 0.5,
    generations: Count | Iterable[Count] = 100,
    runs: Count = 50,
    *,
    edges: Literal["wrap", "dead"] = "wrap",
    seed: int = 0,
    synchrony: float | Iterable[float] = 1,
    noise: float | Iterable[float] = 0,
    update_seed: int = 0,
    damage: bool = False,
    per_run: bool = False,
    executor: Executor | None = None,
    checkpoint: Path | None = None,
    shard_size: int | None = None,
    in_flight: int = _shards.SHARDS,
    threads: int | None = None,
    memory: Memory = None,
    progress: Progress = False,
) -> Sweep:
    """Runs every rule from every `density`, `runs` times, and measures the boards at each of the `generations`.

    `rules` are rule strings, names, ranges such as "B3/S23..B36/S238", or "all". `size` is as for `load`.
    Each rule also runs at every `synchrony` and `noise`, which are as for `step`. With `damage`, each soup has a twin
    whose middle cell is flipped, and the rows say how far the two differ. With `per_run`, each run has its own rows.
    `executor`, `checkpoint`, `shard_size` (in boards) and `in_flight` are as for `census`.

    >>> [(row["rule"], round(row["density_mean"], 1)) for row in gliderlab.sweep(["Life", "Maze"])]
    [('B3/S23', 0.1), ('B3/S12345', 0.6)]
    """
    measured = [small_count("a generation", generation) for generation in _listed(generations)]
    board = (edges, *board_size(size))
    rules = [rule_text(rule) for rule in _listed(rules)]
    soups = small_count("runs", runs), small_count("the seed", seed)
    variations = _listed(synchrony), _listed(noise), small_count("the update seed", update_seed), damage, per_run
    work = Work.sweep(rules, board, _listed(density), measured, *soups, variations)
    warn(_core.rule_notes(rules))
    if shard_size is None:
        shard_size = max(work.status()[1] // _shards.SHARDS, 1)
    _shards.run(work, executor, checkpoint, shard_size, in_flight, budget(threads, memory), progress)
    return Sweep._of(work)
