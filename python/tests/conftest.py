import os
import subprocess
from pathlib import Path

import pytest


@pytest.fixture
def program():
    """Runs the command-line program, which `cargo build --release` makes, and returns its output."""
    path = os.environ.get("GLIDERLAB", Path(__file__).parents[2] / "target/release/gliderlab")
    return lambda *arguments: subprocess.check_output([path, *arguments], text=True)
