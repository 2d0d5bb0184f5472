import os
import subprocess
import sysconfig
from pathlib import Path

import pytest


@pytest.fixture
def program():
    """Runs the command-line program, which is installed with the module, and returns its output."""
    path = os.environ.get("GLIDERLAB", Path(sysconfig.get_path("scripts"), "gliderlab"))
    return lambda *arguments: subprocess.check_output([path, *arguments], text=True)
