#!/usr/bin/env python3
"""Times a sweep of every Life-like rule on one thread, beside the dense engine's rate for Life in cache.

Usage: bench/sweep.py [path of gliderlab]. The exit status is 1 if the target is missed.
"""

import json
import sys
import tempfile
from pathlib import Path

from contestants import timed

PROGRAM = sys.argv[1] if len(sys.argv) > 1 else "target/release/gliderlab"
ROUNDS = 3
LEAST_SHARE = 1 / 3

RULES, SIDE, RUNS, GENERATIONS = 2**18, 50, 4, 200
# A longer run would settle, and the engine would skip the rest of it.
LIFE_SIDE, LIFE_GENERATIONS, LIFE_ROUNDS = 1024, 3000, 10


def gliderlab(line: str, *more: object) -> tuple[float, str]:
    return timed(PROGRAM, *line.split(), *more, "--threads", 1)


def sweep_seconds() -> float:
    """The whole process: soups, steps, measures and the CSV file."""
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder) / "all.csv"
        plan = f"--rules all --size {SIDE}x{SIDE} --runs {RUNS} --gens {GENERATIONS}"
        seconds, _ = gliderlab(f"sweep {plan}", "--out", table)
        if len(table.read_text().splitlines()) != RULES + 1:
            sys.exit("the table does not have a row for each rule")
    return seconds


def life_seconds() -> float:
    """Only the steps."""
    board = f"--random {LIFE_SIDE}x{LIFE_SIDE} --edges wrap"
    _, summary = gliderlab(f"run {board} --gens {LIFE_GENERATIONS} --engine dense --json")
    return float(json.loads(summary)["step_seconds"])


def main() -> int:
    rounds = [(sweep_seconds(), min(life_seconds() for _ in range(LIFE_ROUNDS))) for _ in range(ROUNDS)]
    sweep, life = (min(times) for times in zip(*rounds, strict=True))
    sweep_rate = RULES * RUNS * SIDE**2 * GENERATIONS / sweep / 1e9
    life_rate = LIFE_SIDE**2 * LIFE_GENERATIONS / life / 1e9
    share = sweep_rate / life_rate
    print(f"sweep of all rules  {sweep_rate:5.0f} Gcell/s, {sweep:.2f} s")
    print(f"dense Life          {life_rate:5.0f} Gcell/s")
    print(f"share               {share:5.2f}, target {LEAST_SHARE:.2f}: {'met' if share >= LEAST_SHARE else 'MISSED'}")
    return int(share < LEAST_SHARE)


if __name__ == "__main__":
    sys.exit(main())
