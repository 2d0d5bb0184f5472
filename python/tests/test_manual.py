"""Runs the examples of the manual, and the program in a terminal.

Those of docs/python.md are doctests in test_pattern.py, and the README's Rust is one of cargo's.
"""

import contextlib
import csv
import doctest
import os
import re
import signal
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = ["README.md", *sorted(f"docs/{page.name}" for page in (ROOT / "docs").glob("*.md"))]
# These commands build, install, test or time the project, or start a cluster. CI has steps of its own.
OTHER_TOOLS = re.compile(r"(\w+=\w+ )?(cargo|npm|pip|dask|python packaging/|bench/)")
# Work for many hours or many machines is made small.
SMALLER = {
    "--soups 1e9": "--soups 200",
    "--soups 1e10": "--soups 200",
    "--rules all": "--rules life..B36/S238",
    "--watch": "--frames /dev/null",
    "10**10": "200",
    '"all"': '"Life"',
    "2**18": "2**8",
    "2**13": "2**7",
    "step(board, 1000": "step(board, 10",
    '"tcp://head:8786"': "processes=False, n_workers=1, dashboard_address=None",
}
# A command that serves the page has done its part once it has printed its address.
SHELL_START = """
set -eo pipefail
SLURM_CPUS_PER_TASK=1 SLURM_ARRAY_TASK_ID=1
gliderlab() {
    case "$1" in
    run | edit | identify | render | census | sweep | patterns | rules) "$PROGRAM" "$@" ;;
    *)
        coproc SERVER { exec "$PROGRAM" $(sed 's/--no-open//; s/--port [0-9]*//' <<<"$*") --no-open --port 0; }
        read -r address <&"${SERVER[0]}" && kill "$SERVER_PID" && [[ $address == http://127.0.0.1:* ]]
        wait || true ;;
    esac
}
"""

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the examples are for a POSIX shell")


def blocks(page):
    """The language and the text of each block of code, with long work made small."""
    for language, text in re.findall(
        r"^```(\w*)\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.DOTALL | re.MULTILINE
    ):
        for large, small in SMALLER.items():
            text = text.replace(large, small)
        yield language, text


def shell(script, program_path, folder):
    """What a script prints, with its notes and errors."""
    environment = {**os.environ, "PROGRAM": str(program_path)}
    command = ["bash", "-c", f"exec 2>&1\n{SHELL_START}{script}"]
    done = subprocess.run(command, cwd=folder, env=environment, text=True, capture_output=True, check=False)
    return done.returncode, done.stdout


@pytest.mark.parametrize("page", PAGES)
def test_the_examples_of_a_page(page, program_path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old.lif").write_text("#Life 1.06\n0 0\n")
    names = {}
    for language, text in blocks(page):
        if language == "sh":
            script = "\n".join(line for line in text.splitlines() if not OTHER_TOOLS.match(line))
            status, printed = shell(script, program_path, tmp_path)
            assert status == 0, printed
        elif text.startswith("$ "):
            for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
                printed = shell(command, program_path, tmp_path)[1]
                assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed
        elif language == "python":
            exec(text, names)  # noqa: S102
        else:
            assert language in ("", "json") or (page, language) in [("docs/python.md", "pycon"), ("README.md", "rust")]
    if "client" in names:
        names["client"].close()
    if page == "docs/research.md":
        check_transition(tmp_path / "synchrony.csv")


def check_transition(path):
    """Life stays active up to a synchrony of 0.90, and all but freezes from 0.92 on."""
    rows = [row for row in csv.DictReader(path.read_text().splitlines()) if row["generation"] == "30000"]
    is_active = {float(row["synchrony"]): float(row["activity_mean"]) > 0.01 for row in rows}
    assert is_active[0.9] and not is_active[0.92] and sorted(is_active.values(), reverse=True) == [*is_active.values()]


def test_a_run_is_watched_in_a_terminal_until_ctrl_c(program_path):
    screen, terminal = os.openpty()
    command = [program_path, "run", "3o!", "--edges", "dead", "--size", "3x4", "--watch", "--fps", "100"]
    # In a background job Ctrl-C is ignored, and the program would inherit that.
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(command, stdout=terminal, stderr=terminal) as player, open(screen, "rb", 0) as output:
        signal.signal(signal.SIGINT, earlier)
        os.close(terminal)
        shown = b""
        while b"generation 3," not in shown:
            shown += output.read(1000)
        player.send_signal(signal.SIGINT)
        # Linux reports the end of a terminal as an error.
        with contextlib.suppress(OSError):
            while more := output.read(1000):
                shown += more
    assert player.returncode == -signal.SIGINT and b"stopped at generation" in shown
    assert "\x1b[3A\r\x1b[0J ▄\r\n █\r\ngeneration 1, population 3\r\n" in shown.decode()
