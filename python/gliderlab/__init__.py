"""A fast, exact laboratory for Conway's Game of Life and its relatives.

>>> import gliderlab
>>> gliderlab.step([[0, 1, 0], [0, 1, 0], [0, 1, 0]]).tolist()
[[0, 0, 0], [1, 1, 1], [0, 0, 0]]
>>> gliderlab.load("r-pentomino").advance(1103).population
116
"""

from ._board import step
from ._calls import NoteWarning
from ._census import Census, census
from ._core import VERSION as _VERSION
from ._core import LimitError
from ._frames import frames, iter_frames
from ._identification import Identification
from ._pattern import Pattern, Rect, load, patterns, soup
from ._picture import Picture
from ._sweep import Sweep, sweep

__version__ = _VERSION
__all__ = [
    "Census",
    "Identification",
    "LimitError",
    "NoteWarning",
    "Pattern",
    "Picture",
    "Rect",
    "Sweep",
    "census",
    "frames",
    "iter_frames",
    "load",
    "patterns",
    "soup",
    "step",
    "sweep",
]

# Pickles name these places, so they must not depend on how the package is laid out inside.
for _name in __all__:
    globals()[_name].__module__ = __name__
