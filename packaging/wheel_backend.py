"""How pip builds the wheel: as maturin does, but with the `gliderlab` program among the wheel's scripts.

maturin builds either a module or a program. A command that went through Python would start slowly, and Python would
handle its signals.
"""

import json
import os
import shutil
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import maturin

# maturin adds a folder of this name to the wheel, if there is one.
WHEEL_DATA = Path("gliderlab._core.data")

os.environ["MATURIN_NO_MISSING_BUILD_BACKEND_WARNING"] = "1"

build_sdist = maturin.build_sdist
get_requires_for_build_sdist = maturin.get_requires_for_build_sdist
get_requires_for_build_wheel = maturin.get_requires_for_build_wheel
get_requires_for_build_editable = maturin.get_requires_for_build_editable
prepare_metadata_for_build_wheel = maturin.prepare_metadata_for_build_wheel
prepare_metadata_for_build_editable = maturin.prepare_metadata_for_build_editable


def build_program() -> str:
    if not shutil.which("cargo"):
        # maturin has fetched a Rust with this, but does not put it on the PATH.
        from puccinialin import setup_rust

        os.environ.update(setup_rust())
    # Naming both packages gives the dependencies the features that they have in the module, so all is compiled once.
    command = "cargo build --release --package gliderlab --package gliderlab-python --bin gliderlab"
    output = subprocess.check_output([*command.split(), "--message-format=json-render-diagnostics"])
    [program] = filter(None, (json.loads(line).get("executable") for line in output.splitlines()))
    return str(program)


@contextmanager
def program_in_wheel_data() -> Iterator[None]:
    program = build_program()
    scripts = WHEEL_DATA / "scripts"
    scripts.mkdir(parents=True, exist_ok=True)
    try:
        shutil.copy(program, scripts)
        yield
    finally:
        shutil.rmtree(WHEEL_DATA)


def build_wheel(
    wheel_directory: str, config_settings: Mapping[str, Any] | None = None, metadata_directory: str | None = None
) -> str:
    with program_in_wheel_data():
        return maturin.build_wheel(wheel_directory, config_settings, metadata_directory)


def build_editable(
    wheel_directory: str, config_settings: Mapping[str, Any] | None = None, metadata_directory: str | None = None
) -> str:
    with program_in_wheel_data():
        return maturin.build_editable(wheel_directory, config_settings, metadata_directory)
