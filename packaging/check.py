"""Installs what build.py made and runs the manual's examples with it, in an empty folder with no Rust on the PATH."""

import os
import re
import shutil
import subprocess
import sysconfig
import tempfile
import venv
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from build import PACKAGES, ROOT

PROGRAM = "gliderlab.exe" if os.name == "nt" else "gliderlab"
OLDEST_GLIBC = (2, 17)
# The gun has 36 cells, and adds a glider of five every 30 generations.
KNOWN_ANSWER = "[[ $(gliderlab run gosper-gun --gens 3e20 --json) == *50000000000000000036* ]] || exit 1"


def unpack_archive(folder: Path) -> Path:
    [archive] = (path for path in PACKAGES.iterdir() if path.suffix != ".whl")
    shutil.unpack_archive(archive, folder)
    [program] = folder.glob(f"*/{PROGRAM}")
    return program


def install_wheel(folder: Path) -> Path:
    """Returns the folder with the new environment's commands."""
    [wheel] = PACKAGES.glob("*-abi3-*.whl")
    venv.create(folder, with_pip=True, symlinks=os.name != "nt")
    scripts = Path(sysconfig.get_path("scripts", "venv", {"base": str(folder)}))
    pip_install = [str(scripts / "python"), "-m", "pip", "install", "--quiet", "--no-compile"]
    subprocess.run([*pip_install, f"{wheel}[pandas]"], check=True)
    return scripts


def check_libraries(program: bytes) -> None:
    versions = [(int(major), int(minor)) for major, minor in re.findall(rb"GLIBC_(\d+)\.(\d+)", program)]
    assert all(version <= OLDEST_GLIBC for version in versions), f"the program needs glibc {max(versions)}"
    assert b"vcruntime140.dll" not in program.lower(), "the program needs a DLL of Visual C++"


def run_alone(command: list[str | Path], commands: Path) -> None:
    """Runs in an empty folder, with only `commands` on the PATH."""
    with tempfile.TemporaryDirectory() as empty:
        subprocess.run(command, cwd=empty, env={**os.environ, "PATH": str(commands)}, check=True, timeout=600)


def code_blocks(page: str, language: str) -> str:
    return "\n".join(re.findall(f"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL))


def check_readme(commands: Path) -> None:
    bash = shutil.which("bash")
    assert bash, "the examples need bash"
    examples = re.findall(r"^(?:.*\| )?gliderlab (?!serve)\w.*", code_blocks("README.md", "sh"), re.MULTILINE)
    assert examples, "the README has no examples"
    run_alone([bash, "-euvo", "pipefail", "-c", "\n".join([*examples, KNOWN_ANSWER])], commands)


def check_python_manual(scripts: Path, examples: Path) -> None:
    blocks = code_blocks("docs/python.md", "pycon")
    assert ">>>" in blocks, "the manual has no examples"
    examples.write_text(blocks, "utf-8")
    run_alone([scripts / "python", "-m", "doctest", examples], scripts)


def check_page(program: Path) -> None:
    with subprocess.Popen([program, "serve", "--port", "0", "--no-open"], stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            connection = HTTPConnection(urlsplit(server.stdout.readline()).netloc, timeout=60)
            connection.request("GET", "/")
            assert b"<canvas" in connection.getresponse().read(), "the page was not served"
        finally:
            server.kill()


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        program = unpack_archive(Path(scratch, "archive"))
        scripts = install_wheel(Path(scratch, "environment"))
        assert (scripts / PROGRAM).read_bytes() == program.read_bytes(), "the wheel holds another program"
        check_libraries(program.read_bytes())
        for commands in (program.parent, scripts):
            check_readme(commands)
            check_page(commands / PROGRAM)
        check_python_manual(scripts, Path(scratch, "examples.txt"))


if __name__ == "__main__":
    main()
