"""Builds the wheel and the program's archive for this machine, in target/packages."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = ROOT / "target/packages"
ZIG = ROOT / "target/zig"


def pip(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "pip", *arguments], check=True)


def link_for_old_glibc() -> None:
    pip("install", "--quiet", "--no-compile", "--upgrade", "--target", ZIG, "ziglang==0.17.1", "cargo-zigbuild==0.24.1")
    os.environ["PATH"] = os.pathsep.join([str(ZIG / "bin"), str(ZIG / "ziglang"), os.environ["PATH"]])
    os.environ["CARGO_ENCODED_RUSTFLAGS"] = f"-Clinker={ROOT / 'packaging/link-old-glibc.sh'}"
    os.environ["MATURIN_PEP517_ARGS"] = "--compatibility manylinux2014 --auditwheel check"


def archive_program(target: str, version: str) -> None:
    program, archive_format = ("gliderlab.exe", "zip") if "windows" in target else ("gliderlab", "gztar")
    name = f"gliderlab-{version}-{target}"
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, name)
        folder.mkdir()
        shutil.copy(ROOT / "target" / target / "release" / program, folder)
        shutil.copy(ROOT / "LICENSE", folder)
        shutil.make_archive(str(PACKAGES / name), archive_format, scratch, name)


def main() -> None:
    target = subprocess.check_output(["rustc", "--print", "host-tuple"], text=True).strip()
    # With a target named, the flags below do not reach build scripts and macros.
    os.environ["CARGO_BUILD_TARGET"] = target
    os.environ["CARGO_TARGET_DIR"] = str(ROOT / "target")
    if "linux" in target:
        link_for_old_glibc()
    if "windows" in target:
        # Otherwise users would need the DLLs of Visual C++.
        os.environ["CARGO_ENCODED_RUSTFLAGS"] = "-Ctarget-feature=+crt-static"

    shutil.rmtree(PACKAGES, ignore_errors=True)
    pip("wheel", "--no-deps", "--wheel-dir", PACKAGES, ROOT)
    [wheel] = PACKAGES.glob("*.whl")
    archive_program(target, version=wheel.name.split("-")[1])


if __name__ == "__main__":
    main()
