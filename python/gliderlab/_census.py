"""Counting the objects that random soups leave."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor
from typing import TYPE_CHECKING

from . import _core, _shards
from ._calls import Count, Memory, Path, Progress, budget, rule_text, small_count, warn
from ._core import Work

if TYPE_CHECKING:
    import pandas

# A shard should outlast its trip to a worker, and be no great loss if the worker dies.
_SMALLEST_SHARD = 10_000
_LARGEST_SHARD = 1_000_000


class Census(Mapping[str, int]):
    """How many of each object the soups left, by apgcode, the commonest first. Get one from `census`."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._file = json.loads(text)
        self._counts = {row["apgcode"]: row["count"] for row in self._file["objects"]}

    @classmethod
    def load(cls, path: Path) -> Census:
        """Reads a saved census or checkpoint, or the output of `gliderlab census --json`."""
        return cls(Work.load(True, path).to_json())

    @property
    def rule(self) -> str:
        """The rule, in its canonical spelling."""
        return str(self._file["rule"])

    @property
    def root(self) -> str:
        """The text before each soup's number."""
        return str(self._file["root"])

    @property
    def soups(self) -> int:
        """How many soups were counted."""
        return int(self._file["soups"])

    @property
    def symmetry(self) -> str:
        """The symmetry or the shape of the soups, such as "C1"."""
        return str(self._file.get("symmetry", "C1"))

    @property
    def longest_lived(self) -> dict[str, int]:
        """The ten soups that took longest to settle, by name, each with about how many generations it took."""
        return {row["soup"]: row["generations"] for row in self._file.get("longest_lived", [])}

    def first_soup(self, apgcode: str) -> str:
        """The name of the first soup that left this object. `load("soup:" + name, symmetry=...)` opens it."""
        return str({row["apgcode"]: row["first_soup"] for row in self._file["objects"]}[apgcode])

    def to_pandas(self) -> pandas.DataFrame:
        """A table with the columns apgcode, name, count and first_soup."""
        import pandas

        return pandas.DataFrame(self._file["objects"], columns=["apgcode", "name", "count", "first_soup"])

    def save(self, path: Path) -> None:
        """Writes the JSON that the command line reads and writes."""
        Work.from_json(True, self._text).save(path)

    def __getitem__(self, apgcode: str) -> int:
        return int(self._counts[apgcode])

    def __iter__(self) -> Iterator[str]:
        return iter(self._counts)

    def __len__(self) -> int:
        return len(self._counts)

    def __reduce__(self) -> tuple[Callable[[str], Census], tuple[str]]:
        return Census, (self._text,)

    def __repr__(self) -> str:
        return f"<Census of {self.soups:,} soups in {self.rule}: {sum(self.values()):,} objects of {len(self):,} kinds>"


def census(
    soups: Count,
    root: str = "soup_",
    rule: str = "Life",
    *,
    symmetry: str = "C1",
    executor: Executor | None = None,
    checkpoint: Path | None = None,
    shard_size: int | None = None,
    in_flight: int = _shards.SHARDS,
    threads: int | None = None,
    memory: Memory = None,
    progress: Progress = False,
) -> Census:
    """Counts what is left of Catagolue's soups, from `root + "0"` on, in a `symmetry` such as "D2_+1" or "8x32".

    With an `executor` the soups run there, in shards of `shard_size` with at most `in_flight` at a time; the result
    is the same. The work is saved at `checkpoint` as it goes, and resumes from there if the file exists.

    >>> gliderlab.census(1, root="check_")["xp2_7"]
    14
    """
    total = small_count("soups", soups)
    work = Work.census(rule_text(rule), root, total, symmetry)
    warn(_core.rule_notes([rule]))
    if shard_size is None:
        shard_size = min(max(total // _shards.SHARDS, _SMALLEST_SHARD), _LARGEST_SHARD)
    _shards.run(work, executor, checkpoint, shard_size, in_flight, budget(threads, memory), progress)
    return Census(work.to_json())
