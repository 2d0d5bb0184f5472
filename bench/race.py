#!/usr/bin/env python3
"""Races gliderlab against Golly and lifelib, and against itself. The exit status is 1 if a target is missed.

    dense, plane, hashlife, wide   how many times faster than the fastest peer, on one thread
    auto                           auto beside our own best engine, and peak memory beside Golly's
    scale                          instruction sets, the gate limit, threads, a huge board and a tight budget

Build with `cargo build --release --bins --examples` first.
It needs Debian's golly, g++ and time. The first run installs python-lifelib into a cache folder and compiles a driver
for it. Contestants take turns, each keeps its best time, and their populations must agree.
"""

import argparse
import json
import os
import statistics
import sys
from pathlib import Path

import workloads
from contestants import Outcome, command_for, gate_limit, output, run, with_peak_megabytes
from workloads import CACHE, Workload

OURS = "gliderlab-auto"
RACES = {"dense": workloads.dense, "plane": workloads.plane, "hashlife": workloads.hashlife, "wide": workloads.wide}
HASHLIFE_MEAN_TARGET = 1.5
METACATACRYST_POPULATION = "20887725428455"


def verdict(line: str, met: bool) -> bool:
    print(line + ("" if met else "  MISSED"), flush=True)
    return met


def head_to_head(binary: str, work: Workload, rivals: tuple[str, ...], rounds: int) -> tuple[float, str, float]:
    """Our best time, the fastest rival and its best time. A rival that is plainly slower than another is cut short."""
    best: dict[str, Outcome] = {}
    for _ in range(rounds):
        for contestant in (OURS, *rivals):
            leading = min((best[rival].seconds for rival in rivals if rival in best), default=None)
            limit = 1.5 * leading if leading and contestant != OURS and not work.torus else None
            if outcome := run(contestant, binary, work, limit):
                best[contestant] = min(outcome, best.get(contestant, outcome))
        rivals = tuple(rival for rival in rivals if rival in best)
    if OURS not in best or not rivals or len({outcome.population for outcome in best.values()}) > 1:
        sys.exit(f"{work.name}: a run failed, or the populations differ: {best}")
    fastest = min(rivals, key=lambda rival: best[rival])
    return best[OURS].seconds, fastest, best[fastest].seconds


def race(binary: str, group: str, rounds: int) -> bool:
    leads, met = [], True
    for work in RACES[group]():
        ours, peer, theirs = head_to_head(binary, work, work.peers, rounds)
        leads.append(theirs / ours)
        line = f"{work.name:32}{work.generations:>15,}  {ours:7.4f} s  {peer:16}{theirs:7.3f} s  {leads[-1]:6.1f}x"
        met &= verdict(f"{line}  (target {work.target}x)", leads[-1] >= work.target)
    mean = statistics.geometric_mean(leads)
    return verdict(
        f"{group}: geometric mean {mean:.1f}x", met and (group != "hashlife" or mean >= HASHLIFE_MEAN_TARGET)
    )


def auto(binary: str, rounds: int) -> bool:
    met = True
    for work in workloads.plane() + workloads.hashlife():
        ours, engine, best = head_to_head(binary, work, ("gliderlab-hashlife", "gliderlab-tiles"), rounds)
        golly = "golly-QuickLife" if "golly-QuickLife" in work.peers else "golly-HashLife"
        our_peak, golly_peak = (with_peak_megabytes(*command_for(name, binary, work))[1] for name in (OURS, golly))
        line = f"{work.name:32}{ours / best:5.2f}x {engine:19}{our_peak:5.0f} MB, {golly} {golly_peak:.0f} MB"
        met &= verdict(line, ours <= 1.3 * best and our_peak <= golly_peak + 32)
    return met


def torus_command(binary: str, size: tuple[int, int], generations: int, *flags: object) -> list[object]:
    board = ("--random", f"{size[0]}x{size[1]}", "--seed", 1, "--edges", "wrap")
    return [binary, "run", *board, "--gens", generations, "--json", *flags]


def rate(binary: str, size: tuple[int, int], generations: int, *flags: object) -> float:
    """Cell updates a second on a random torus."""
    summary = json.loads(output(*torus_command(binary, size, generations, *flags)))
    return size[0] * size[1] * generations / float(summary["step_seconds"])


def scale(binary: str, rounds: int) -> bool:
    small, large, huge = (896, 1408), (7168, 11264), (65536, 65536)
    features = Path("/proc/cpuinfo").read_text()
    for isa in [name for name, feature in (("avx512", "avx512bw"), ("avx2", "avx2")) if feature in features]:
        os.environ["GLIDERLAB_ISA"] = isa
        rows = [(small, 4000, workloads.LIFE), (large, 200, workloads.LIFE), (small, 2000, workloads.DAY_NIGHT)]
        tries = [
            [gate_limit(isa), *(rate(binary, size, gens, "--rule", rule, "--threads", 1) for size, gens, rule in rows)]
            for _ in range(rounds)
        ]
        limit, *rates = (max(column) for column in zip(*tries, strict=True))
        for (size, _, rule), best in zip(rows, rates, strict=True):
            share = f", {best / limit:.0%} of the gate limit of {limit / 1e9:.0f}" if rule == workloads.LIFE else ""
            print(f"{isa}: {rule} torus {size[0]}x{size[1]}: {best / 1e9:.0f} Gcell/s{share}", flush=True)
        del os.environ["GLIDERLAB_ISA"]

    pairs = [[rate(binary, large, 800, "--threads", threads) for threads in (1, 2)] for _ in range(rounds)]
    one, gain = statistics.median(pair[0] for pair in pairs), statistics.median(two / one for one, two in pairs)
    met = verdict(f"two threads on the large torus: {gain:.2f}x", gain >= 1.6)

    jump = (workloads.golly_pattern("broken-lines"), "--gens", "2^20", "--json", "--threads")
    seconds = [[json.loads(output(binary, "run", *jump, n))["step_seconds"] for n in (1, 2)] for _ in range(rounds)]
    print(f"two threads in HashLife: {statistics.median(one / two for one, two in seconds):.2f}x")

    text, peak = with_peak_megabytes(*torus_command(binary, huge, 64, "--threads", 1))
    cells = huge[0] * huge[1]
    huge_rate, bits = cells * 64 / float(json.loads(text)["step_seconds"]), peak * 2**23 / cells
    line = (
        f"torus 65536x65536: {huge_rate / 1e9:.0f} Gcell/s, {huge_rate / one:.0%} of the large, {bits:.2f} bits a cell"
    )
    met &= verdict(line, huge_rate >= one * 2 / 3 and bits <= 4)

    capped = ("--gens", "2^36", "--memory", "256M", "--json")
    text, peak = with_peak_megabytes(binary, "run", workloads.golly_pattern("metacatacryst"), *capped)
    summary = json.loads(text)
    line = f"metacatacryst to 2^36 in 256M: {summary['step_seconds']:.1f} s, peak {peak:.0f} MB"
    return verdict(line, summary["population"] == METACATACRYST_POPULATION and peak <= 1.25 * 256) and met


def main() -> int:
    alone = {"auto": auto, "scale": scale}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("groups", nargs="+", choices=[*RACES, *alone])
    parser.add_argument("--binary", default="target/release/gliderlab")
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    CACHE.mkdir(parents=True, exist_ok=True)
    results = [
        race(args.binary, group, args.rounds) if group in RACES else alone[group](args.binary, args.rounds)
        for group in args.groups
    ]
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
