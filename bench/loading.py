#!/usr/bin/env python3
"""Times whole processes that only load a file, beside bgolly, and checks that the cost grows in step with the file.

Usage: bench/loading.py [path of gliderlab]. The exit status is 1 if a target is missed.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

PROGRAM = sys.argv[1] if len(sys.argv) > 1 else "target/release/gliderlab"
CACHE = Path(tempfile.gettempdir()) / "gliderlab-loading"
ROUNDS = 3
LEAD_OVER_GOLLY = 2.0
MOST_GROWTH = 13.0


@dataclass(frozen=True)
class Workload:
    name: str
    extension: str
    side: int
    density: float
    algorithm: str


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    megabytes: float
    output: str


WORKLOADS = [
    Workload("RLE soup", "rle", 8900, 0.5, "QuickLife"),
    Workload("macrocell, dense", "mc", 6400, 0.5, "HashLife"),
    Workload("macrocell, sparse", "mc", 16000, 0.01, "HashLife"),
]


def soup(workload: Workload, side: int) -> Path:
    path = CACHE / f"{side}-{workload.density}.{workload.extension}"
    if not path.exists():
        CACHE.mkdir(exist_ok=True)
        cells = ["--random", f"{side}x{side}", "--density", str(workload.density), "--seed", "1"]
        measure(PROGRAM, "run", *cells, "--gens", "0", "--out", str(path))
    return path


def measure(*command: str) -> Cost:
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        output = "".join(process.stdout or [])
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{command} failed")
    return Cost(time.perf_counter() - start, usage.ru_maxrss / 1024, output)


def ours(path: Path) -> Cost:
    return measure(PROGRAM, "run", str(path), "--gens", "0", "--threads", "1", "--json")


def race(workload: Workload) -> bool:
    large, small = soup(workload, workload.side), soup(workload, round(workload.side / 10**0.5))
    command = ["bgolly", "-a", workload.algorithm, "-M", "4000", "-m", "0", str(large)]
    rounds = [(ours(large), ours(small), measure(*command)) for _ in range(ROUNDS)]
    whole, tenth, golly = (min(costs) for costs in zip(*rounds, strict=True))
    if json.loads(whole.output)["population"] != re.findall(r"0: ([\d,]+)", golly.output)[-1].replace(",", ""):
        sys.exit(f"{large}: the populations differ")

    lead = golly.seconds / whole.seconds
    time_growth, memory_growth = whole.seconds / tenth.seconds, whole.megabytes / tenth.megabytes
    met: bool = lead >= LEAD_OVER_GOLLY and max(time_growth, memory_growth) <= MOST_GROWTH
    print(
        f"{workload.name:18} {large.stat().st_size / 1e6:3.0f} MB  {whole.seconds:.3f} s {whole.megabytes:4.0f} MB  "
        f"bgolly {golly.seconds:.3f} s {golly.megabytes:4.0f} MB  {lead:4.1f}x  "
        f"10x the cells: {time_growth:.1f}x the time, {memory_growth:.1f}x the memory  {'met' if met else 'MISSED'}"
    )
    return met


if __name__ == "__main__":
    results = [race(workload) for workload in WORKLOADS]
    sys.exit(0 if all(results) else 1)
