"""What all calls share: counts, budgets, progress and notes."""

from __future__ import annotations

import numbers
import operator
import os
import reprlib
import sys
import time
import warnings
from collections.abc import Callable, Iterable
from typing import Literal, SupportsIndex, TypeAlias, final

from . import _core

Count: TypeAlias = SupportsIndex | float | str
Memory: TypeAlias = int | str | None
Size: TypeAlias = int | tuple[int, int]
Edges: TypeAlias = Literal["dead", "wrap", "none"]
Path: TypeAlias = str | os.PathLike[str]
Progress: TypeAlias = bool | Callable[[int, int], object]
Budget: TypeAlias = tuple[int | None, int | None]


class NoteWarning(UserWarning):
    """Something was skipped, clipped or converted."""


class RuleTypeError(ValueError, TypeError):
    """A rule that is not text. Callers catch it as a bad rule, or as an argument of the wrong type."""


def rule_text(rule: object) -> str:
    """Refuses a rule that is not text, and says how it may have been meant."""
    if isinstance(rule, str):
        return rule
    advice = ""
    if isinstance(rule, numbers.Integral):
        advice = f'; for Wolfram\'s rule of that number, write "W{rule}"'
    elif isinstance(rule, tuple | list | dict):
        advice = "; the counts after B give birth, and those after S let a cell survive"
    elif callable(rule):
        advice = "; a function cannot be run as a rule"
    given = f"the {type(rule).__name__} {reprlib.repr(rule)}"
    raise RuleTypeError(f'a rule is text, such as "B36/S23" or "HighLife", but this is {given}{advice}')


def warn(notes: Iterable[str]) -> None:
    """Gives each note as a warning at the user's line, so a public function must call this directly."""
    for note in notes:
        warnings.warn(note, NoteWarning, stacklevel=3)


def count(value: Count) -> int:
    """A whole number from 0 up. `1e30` means 10**30, as it is written, and not the float nearest to that."""
    if isinstance(value, str | float):
        return _core.parse_count(str(value).removesuffix(".0"))
    number = operator.index(value)
    if number < 0:
        raise ValueError(f"a count cannot be negative, but this is {number}")
    return number


def small_count(name: str, value: Count, bits: int = 64) -> int:
    number = count(value)
    if number >> bits:
        raise _core.LimitError(f"{name} must be below 2^{bits}, but is {number}")
    return number


def board_size(size: Size) -> tuple[int, int]:
    sides = list(size) if isinstance(size, Iterable) else [size, size]
    if isinstance(size, str) or len(sides) != 2:
        raise ValueError(f"a size is (width, height), or one number for a square, not {size!r}")
    return small_count("the width", sides[0]), small_count("the height", sides[1])


def at_least_one(name: str, value: int) -> int:
    if operator.index(value) < 1:
        raise ValueError(f"{name} must be at least 1, not {value}")
    return value


def budget(threads: int | None, memory: Memory) -> Budget:
    if memory is not None:
        memory = _core.parse_bytes(str(memory))
    return None if threads is None else at_least_one("threads", threads), memory


@final
class Reporter:
    """Passes progress to the user's function, or shows it on one line of standard error."""

    _REDRAW_SECONDS = 0.2

    def __init__(self, progress: Progress, total: int, unit: str) -> None:
        self._progress = progress
        self._total = total
        self._unit = unit
        self._due = 0.0

    def __enter__(self) -> Reporter:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        self._due = 0.0
        if failure is None:
            self.report(self._total)
        if self._progress is True:
            print(file=sys.stderr)

    def end_at(self, done: int) -> None:
        """The work needs no more than this."""
        self._total = done

    def report(self, done: int) -> None:
        if callable(self._progress):
            self._progress(done, self._total)
        elif self._progress and time.monotonic() >= self._due:
            self._due = time.monotonic() + self._REDRAW_SECONDS
            percent = 100 * done // self._total if self._total else 100
            print(f"\r{percent:3}%  {done:,} of {self._total:,} {self._unit}", end="", file=sys.stderr, flush=True)
