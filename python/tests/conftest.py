import os
import subprocess
import sysconfig
from pathlib import Path

import pytest


@pytest.fixture
def program_path():
    """The command-line program, which is installed with the module."""
    return Path(os.environ.get("GLIDERLAB", Path(sysconfig.get_path("scripts"), "gliderlab"))).absolute()


@pytest.fixture
def program(program_path):
    """Runs the program, and returns its output."""
    return lambda *arguments: subprocess.check_output([program_path, *arguments], text=True)
