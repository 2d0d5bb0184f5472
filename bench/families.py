#!/usr/bin/env python3
"""Races hexagonal, Hensel and Generations rules against Golly's best algorithm for each, on one thread.

Usage: bench/families.py [path of gliderlab]. Whole processes are timed, and their populations must agree.
The exit status is 1 if a target is missed.
"""

import json
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

PROGRAM = sys.argv[1] if len(sys.argv) > 1 else "target/release/gliderlab"
ROUNDS = 3
SOUP = "1024x1024"
LEAD = {"wrap": 10.0, "none": 2.0}


@dataclass(frozen=True)
class Workload:
    rule: str
    edges: str
    generations: int
    algorithms: tuple[str, ...]


TWO_STATE = ("QuickLife", "HashLife")
WORKLOADS = [
    Workload("B2/S34H", "wrap", 1000, TWO_STATE),
    Workload("B3/S2-i34q", "wrap", 1000, TWO_STATE),
    Workload("345/2/4", "wrap", 30, ("Generations",)),
    Workload("B2/S34H", "none", 10_000, TWO_STATE),
    Workload("B3/S2-i34q", "none", 10_000, TWO_STATE),
    Workload("B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e", "none", 1000, TWO_STATE),
    Workload("345/2/4", "none", 100, ("Generations",)),
]


def timed(*command: object, limit: float | None = None) -> tuple[float, str]:
    start = time.perf_counter()
    output = subprocess.check_output([str(word) for word in command], text=True, timeout=limit)
    return time.perf_counter() - start, output


def golly(work: Workload, soup: Path) -> tuple[float, int]:
    """The seconds and the population of the quickest algorithm. A slower one is cut short."""
    best: tuple[float, str] | None = None
    for algorithm in work.algorithms:
        flags = ("-a", algorithm, "-M", 4000, "-m", work.generations, "-i", work.generations)
        try:
            best = timed("bgolly", *flags, soup, limit=best[0] if best else None)
        except subprocess.TimeoutExpired:
            continue
    assert best is not None
    return best[0], int(re.sub(r"\D", "", best[1].rsplit(":", 1)[1]))


def ours(work: Workload, soup: Path) -> tuple[float, int]:
    seconds, output = timed(PROGRAM, "run", soup, "--gens", work.generations, "--threads", 1, "--json")
    return seconds, int(json.loads(output)["population"])


def race(work: Workload, soup: Path) -> bool:
    timed(PROGRAM, "run", "--random", SOUP, "--rule", work.rule, "--edges", work.edges, "--gens", 0, "--out", soup)
    rounds = [(ours(work, soup), golly(work, soup)) for _ in range(ROUNDS)]
    (our_seconds, our_cells), (golly_seconds, golly_cells) = (min(results) for results in zip(*rounds, strict=True))
    if our_cells != golly_cells:
        sys.exit(f"{work}: gliderlab has {our_cells} cells and Golly {golly_cells}")
    lead, target = float(golly_seconds / our_seconds), LEAD[work.edges]
    print(
        f"{work.rule:34}{'torus' if work.edges == 'wrap' else 'plane'} {work.generations:5} generations  "
        f"{our_seconds:6.3f} s, Golly {golly_seconds:6.2f} s: {lead:5.1f}x, "
        f"target {target:.0f}x {'met' if lead >= target else 'MISSED'}",
        flush=True,
    )
    return lead >= target


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        results = [race(work, Path(folder) / "soup.rle") for work in WORKLOADS]
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
