#!/usr/bin/env python3
"""Compares two builds of gliderlab on the race's workloads, a census and a sweep, on one thread.

Build each with `cargo build --release --bins --examples`. They take turns, and each keeps its best time. The exit
status is 1 if the new build is more than 5% slower on any row.
"""

import argparse
import sys
import time
from collections.abc import Callable
from functools import partial

from contestants import LEAST_SECONDS, OURS, run, timed, verdict
from race import GROUPS
from workloads import CACHE, Workload

MOST_SLOWDOWN = 1.05
RESEARCH = {
    "census": "census --soups 10000 --root check_",
    "sweep": "sweep --rules B/S..B012345/S012345678 --size 50x50 --runs 4 --gens 200",
}


def race_seconds(work: Workload, binary: str) -> float:
    outcome = run(OURS, binary, work)
    return outcome.seconds if outcome else sys.exit(f"{work.name} failed in {binary}")


def command_seconds(line: str, binary: str) -> float:
    return timed(binary, *line.split(), "--threads", 1)[0]


def compare(name: str, seconds: Callable[[str], float], binaries: tuple[str, str], rounds: int) -> bool:
    times: list[list[float]] = []
    enough = time.perf_counter() + LEAST_SECONDS
    while len(times) < rounds or time.perf_counter() < enough:
        times.append([seconds(binary) for binary in binaries])
    old, new = (min(column) for column in zip(*times, strict=True))
    return verdict(f"{name:44}{old:9.4f} s {new:9.4f} s {new / old:6.2f}", new <= MOST_SLOWDOWN * old)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("old", help="the path of the build to compare with")
    parser.add_argument("--binary", default="target/release/gliderlab")
    parser.add_argument("--only", default="", help="a part of the names of the rows to run")
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()
    CACHE.mkdir(parents=True, exist_ok=True)

    rows: list[tuple[str, Callable[[str], float]]] = [
        *((work.name, partial(race_seconds, work)) for _, works in GROUPS.values() for work in works(args.old)),
        *((name, partial(command_seconds, line)) for name, line in RESEARCH.items()),
    ]
    met = [compare(name, seconds, (args.old, args.binary), args.rounds) for name, seconds in rows if args.only in name]
    return int(not met or not all(met))


if __name__ == "__main__":
    sys.exit(main())
