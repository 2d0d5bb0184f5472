#!/usr/bin/env python3
"""Races gliderlab against Golly and lifelib on one thread. The exit status is 1 if a target is missed.

With no groups named it runs them all, and rewrites its figures in docs/performance.md and the chart beside it.
On a CPU with AVX-512, run it again with GLIDERLAB_ISA=avx2 for the other figures.
With --browser, the page that `npm run build` wrote races in Chromium, against Golly alone.

Build with `cargo build --release --bins --examples` first. It needs Debian's golly, g++ and time. The first run
installs python-lifelib into a cache folder and compiles a driver for it. Contestants take turns, each keeps its best
time, and their populations must agree.
"""

import argparse
import os
import sys
from collections.abc import Callable
from dataclasses import replace

import workloads
from contestants import OUR_PAGE, OURS, head_to_head, verdict
from report import Row, mean_lead, publish
from workloads import CACHE, GOLLY, Workload, cpu_has

LEAST_MEAN_LEAD = 1.5
BROWSER_GROUPS = ("plane", "hashlife")
BROWSER_TARGET = 1.5

# By name: a title, and the workloads for a program.
GROUPS: dict[str, tuple[str, Callable[[str], list[Workload]]]] = {
    "dense": ("Bounded boards", lambda _: workloads.dense()),
    "plane": ("Chaos on the plane", lambda _: workloads.plane()),
    "hashlife": ("Far jumps", lambda _: workloads.hashlife()),
    "collection": ("Other Life patterns", lambda _: workloads.collection()),
    "sparse": ("Nearly empty grids", lambda _: workloads.sparse()),
    "soups": ("Soups in other rules", workloads.soups),
    "tori": ("Other tori", workloads.tori),
    "generations": ("Generations rules", workloads.generations),
    "families": ("Longer ranges and many states", lambda _: workloads.families()),
    "stepwise": ("Single steps", lambda _: workloads.stepwise()),
    "loading": ("Loading files", workloads.loading),
    "hensel": ("Set aside: Hensel rules", lambda _: workloads.hensel()),
    "aside": ("Set aside: Life", lambda _: workloads.set_aside()),
}


def race(binary: str, work: Workload, rounds: int, in_browser: bool) -> Row:
    if in_browser:
        # The algorithm that suits the work goes first, so that the other can be cut short.
        peers = sorted(GOLLY, key=lambda peer: peer not in work.peers)
        work = replace(work, peers=tuple(peers), target=BROWSER_TARGET)
    row = Row(work, *head_to_head(binary, work, work.peers, rounds, OUR_PAGE if in_browser else OURS))
    times = f"{row.seconds:8.4f} s {row.lead:6.1f}x"
    peer = f"{row.peer:18}{row.peer_seconds:8.4f} s"
    verdict(f"{work.name:40}{work.generations:>15,}  {peer}  {times}  (target {work.target}x)", row.is_met)
    return row


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(GROUPS))
    parser.add_argument("--binary", default="target/release/gliderlab")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--browser", action="store_true")
    args = parser.parse_args()
    known = BROWSER_GROUPS if args.browser else tuple(GROUPS)
    if unknown := set(args.groups) - set(known):
        parser.error(f"there is no group called {unknown.pop()}")
    CACHE.mkdir(parents=True, exist_ok=True)

    results, met = {}, True
    for title, works in (GROUPS[name] for name in args.groups or known):
        rows = results[title] = [race(args.binary, work, args.rounds, args.browser) for work in works(args.binary)]
        met &= verdict(f"{title}: geometric mean {mean_lead(rows):.1f}x", mean_lead(rows) >= LEAST_MEAN_LEAD)
        met &= all(row.is_met for row in rows)
    isa = os.environ.get("GLIDERLAB_ISA") or next((name for name in ("avx512", "avx2") if cpu_has(name)), None)
    if isa in ("avx512", "avx2") and not (args.groups or args.browser):
        publish(results, is_avx512=isa == "avx512")
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
