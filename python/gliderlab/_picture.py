"""Pictures that show in a notebook and save to a file."""

from __future__ import annotations

import base64
import os
from dataclasses import dataclass, field

from . import _core
from ._calls import Path, small_count


def style_args(pixels: int, theme: str | None, area: tuple[int, int, int, int] | None) -> _core._StyleArgs:
    return small_count("pixels", pixels, 32), theme, area


def is_svg(format: str) -> bool:
    if format not in ("png", "svg"):
        raise ValueError(f"a picture is a png or an svg, not {format!r}")
    return format == "svg"


@dataclass(frozen=True)
class Picture:
    """An image file in memory. `format` is "png", "svg" or "gif"."""

    data: bytes = field(repr=False)
    format: str

    def save(self, path: Path) -> None:
        """Writes the file, whose name must end in the picture's format."""
        if not os.fspath(path).lower().endswith(f".{self.format}"):
            raise ValueError(f"the name of this picture's file must end in .{self.format}")
        _core.replace_file(path, self.data)

    def _repr_png_(self) -> bytes | None:
        return self.data if self.format == "png" else None

    def _repr_svg_(self) -> str | None:
        return self.data.decode() if self.format == "svg" else None

    def _repr_html_(self) -> str | None:
        if self.format != "gif":
            return None
        return f'<img alt="animation" src="data:image/gif;base64,{base64.b64encode(self.data).decode()}">'
