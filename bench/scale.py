#!/usr/bin/env python3
"""Measures gliderlab against itself and against the CPU. The exit status is 1 if a target is missed.

    auto      auto beside our own best engine, and peak memory beside Golly's
    gates     each instruction set's rate, beside the gate limit
    threads   two threads beside one
    families  peak memory beside Golly's, in rules with longer ranges and many states
    memory    a huge board, a tight budget, and files of ten times the size

It needs what bench/race.py needs.
"""

import argparse
import json
import os
import statistics
import sys

import workloads
from contestants import HERE, OURS, command_for, head_to_head, output, timed, verdict, with_peak_megabytes
from workloads import CACHE, cpu_has

SMALL, LARGE, HUGE = (896, 1408), (7168, 11264), (65536, 65536)
METACATACRYST_POPULATION = "20887725428455"
MOST_GROWTH = 13.0


def auto(binary: str, rounds: int) -> bool:
    met = True
    for work in workloads.plane() + workloads.hashlife() + workloads.hensel():
        ours, engine, best = head_to_head(binary, work, ("gliderlab-hashlife", "gliderlab-tiles"), rounds)
        golly = next((peer for peer in work.peers if peer.startswith("golly")), "golly-HashLife")
        our_peak, golly_peak = (with_peak_megabytes(*command_for(name, binary, work))[1] for name in (OURS, golly))
        line = f"{work.name:32}{ours / best:5.2f}x {engine:19}{our_peak:5.0f} MB, {golly} {golly_peak:.0f} MB"
        met &= verdict(line, (ours <= 1.25 * best or best < 0.05) and our_peak <= golly_peak + 32)
    return met


def families(binary: str, _rounds: int) -> bool:
    met = True
    for work in workloads.families():
        ours, golly = (with_peak_megabytes(*command_for(name, binary, work))[1] for name in (OURS, *work.peers))
        met &= verdict(f"{work.name:32}{ours:5.0f} MB, Golly {golly:.0f} MB", ours <= golly)
    return met


def torus_command(binary: str, size: tuple[int, int], generations: int, *flags: object) -> list[object]:
    board = ("--random", f"{size[0]}x{size[1]}", "--seed", 1, "--edges", "wrap")
    return [binary, "run", *board, "--gens", generations, "--json", *flags]


def rate(binary: str, size: tuple[int, int], generations: int, *flags: object) -> float:
    """Cell updates a second on a random torus."""
    summary = json.loads(output(*torus_command(binary, size, generations, *flags)))
    return size[0] * size[1] * generations / float(summary["step_seconds"])


def gates(binary: str, rounds: int) -> bool:
    program = CACHE / "gate_limit"
    output("g++", "-std=c++17", "-O2", HERE / "gate_limit.cpp", "-o", program)
    boards = [((256, 256), 16_000), (SMALL, 4000), ((4096, 2048), 400), (LARGE, 200)]
    for isa in filter(cpu_has, ("avx512", "avx2")):
        os.environ["GLIDERLAB_ISA"] = isa
        tries = [
            [*map(float, output(program, isa).split()), *(rate(binary, *board, "--threads", 1) for board in boards)]
            for _ in range(rounds)
        ]
        del os.environ["GLIDERLAB_ISA"]
        peak, fed, *rates = (max(column) for column in zip(*tries, strict=True))
        print(f"{isa}: the gate limit is {peak / 1e9:.0f} Gcell/s, or {fed / 1e9:.0f} when gates feed gates")
        for ((width, height), _), best in zip(boards, rates, strict=True):
            print(f"  {width}x{height}: {best / 1e9:.0f} Gcell/s, {best / peak:.0%} and {best / fed:.0%}", flush=True)
    return True


def threads(binary: str, rounds: int) -> bool:
    for work in workloads.hashlife():
        jump = (binary, "run", work.file, "--gens", work.generations, "--json", "--threads")
        seconds = [[json.loads(output(*jump, count))["step_seconds"] for count in (1, 2)] for _ in range(rounds)]
        print(f"{work.name:32}{statistics.median(one / two for one, two in seconds):5.2f}x", flush=True)
    rates = [[rate(binary, LARGE, 800, "--threads", count) for count in (1, 2)] for _ in range(rounds)]
    gain = statistics.median(two / one for one, two in rates)
    return verdict(f"{'the large torus':32}{gain:5.2f}x", gain >= 1.6)


def memory(binary: str, rounds: int) -> bool:
    large = statistics.median(rate(binary, LARGE, 800, "--threads", 1) for _ in range(rounds))
    text, peak = with_peak_megabytes(*torus_command(binary, HUGE, 64, "--threads", 1))
    cells = HUGE[0] * HUGE[1]
    share, bits = cells * 64 / float(json.loads(text)["step_seconds"]) / large, peak * 2**23 / cells
    line = f"torus 65536x65536: {share:.0%} of the large torus's rate, {bits:.2f} bits a cell"
    met = verdict(line, share >= 2 / 3 and bits <= 4)

    capped = ("--gens", "2^36", "--memory", "256M", "--json")
    text, peak = with_peak_megabytes(binary, "run", workloads.golly_pattern("metacatacryst"), *capped)
    summary = json.loads(text)
    line = f"metacatacryst to 2^36 in 256M: {summary['step_seconds']:.1f} s, peak {peak:.0f} MB"
    met &= verdict(line, summary["population"] == METACATACRYST_POPULATION and peak <= 1.25 * 256)

    for whole, tenth in zip(workloads.loading(binary), workloads.loading(binary, 0.1), strict=True):
        commands = [command_for(OURS, binary, work) for work in (whole, tenth)]
        seconds = [min(timed(*command)[0] for _ in range(rounds)) for command in commands]
        peaks = [with_peak_megabytes(*c)[1] for c in (*commands, command_for(whole.peers[0], binary, whole))]
        growth = (seconds[0] / seconds[1], peaks[0] / peaks[1])
        line = f"{whole.name}: {peaks[0]:.0f} MB, Golly {peaks[2]:.0f} MB; beside a tenth of the cells, "
        met &= verdict(f"{line}{growth[0]:.1f}x the time and {growth[1]:.1f}x the memory", max(growth) <= MOST_GROWTH)
    return met


def main() -> int:
    checks = {check.__name__: check for check in (auto, families, gates, threads, memory)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checks", nargs="+", choices=checks)
    parser.add_argument("--binary", default="target/release/gliderlab")
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()
    CACHE.mkdir(parents=True, exist_ok=True)
    results = [checks[name](args.binary, args.rounds) for name in args.checks]
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
