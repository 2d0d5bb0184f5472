#!/usr/bin/env python3
"""Checks the census: its shares against Catagolue's, its speed, scaling and memory, and its symmetries against lifelib.

Usage: bench/census.py shares|speed|symmetric [path of gliderlab]. The exit status is 1 if a target is missed.

apgsearch is not packaged, so Golly is the yardstick. On one core, apgsearch 5.2 does about 2,500 soups in the time
that `bgolly -a QuickLife` takes for 10,000 generations of a 1024x1024 soup.
"""

import json
import math
import sys
from collections import Counter

from contestants import lifelib_driver, output, timed, with_peak_megabytes
from workloads import CACHE, LIFE, soup

PROGRAM = sys.argv[2] if len(sys.argv) > 2 else "target/release/gliderlab"
ROUNDS = 3
SOUPS = 50_000
APGSEARCH_SOUPS = 2500
LEAST_LEAD = 4.0
LEAST_GAIN_FROM_TWO_THREADS = 1.7
MOST_MEMORY_GROWTH = 1.5
SYMMETRIES = ("C2_4", "C4_1", "D2_+1", "D4_x4", "D8_1")
SYMMETRIC_SOUPS = 3000
LEAST_LEAD_OVER_LIFELIB = 2.0
# lifelib is stopped by the population alone, and so now and then too early.
LEAST_AGREEMENT = 0.995

# Catagolue's census of B3/S23, symmetry C1, from the copy in ericbinnendyk/catagolue-backups on GitHub.
CATAGOLUE_TOTAL = 176_583_595_925_754
CATAGOLUE = {
    "xs4_33": 54_542_351_170_150,
    "xp2_7": 50_652_562_616_337,
    "xs6_696": 28_904_402_717_302,
    "xq4_153": 15_506_886_494_633,
    "xs7_2596": 8_527_892_554_852,
    "xs5_253": 7_884_290_530_650,
    "xs6_356": 5_432_101_480_322,
    "xs4_252": 1_716_787_560_229,
    "xs8_6996": 1_669_863_922_974,
    "xs7_25ac": 553_016_604_179,
    "xp2_7e": 386_458_786_393,
    "xs12_g8o653z11": 280_567_688_666,
    "xp2_318c": 120_853_499_185,
    "xs6_25a4": 116_151_500_602,
    "xs14_g88m952z121": 95_019_371_241,
    "xs8_69ic": 42_787_904_003,
    "xs7_178c": 27_561_142_232,
    "xq4_6frc": 22_663_614_980,
    "xs8_25ak8": 15_526_876_736,
    "xs6_39c": 13_414_890_278,
}
# Objects come in groups, such as four blinkers, so a share varies more than that of independent draws.
CLUMPING = 1.5
MOST_STANDARD_ERRORS = 2.5


def census(soups: int, *options: object) -> tuple[object, ...]:
    return (PROGRAM, "census", "--soups", soups, "--root", "check_", "--json", *options)


def shares() -> bool:
    objects = {row["apgcode"]: row for row in json.loads(output(*census(1_000_000)))["objects"]}
    total = sum(row["count"] for row in objects.values())
    worst = 0.0
    for apgcode, count in CATAGOLUE.items():
        expected, found = count / CATAGOLUE_TOTAL, objects[apgcode]["count"] / total
        errors = (found - expected) / (CLUMPING * math.sqrt(expected * (1 - expected) / total))
        worst = max(worst, abs(errors))
        print(f"{objects[apgcode]['name']:22} {found:9.4%}  Catagolue {expected:9.4%}  {errors:+.1f}")
    print(f"{total:,} objects; the worst share is {worst:.1f} standard errors out (at most {MOST_STANDARD_ERRORS})")
    return worst <= MOST_STANDARD_ERRORS


def speed() -> bool:
    CACHE.mkdir(parents=True, exist_ok=True)
    yardstick = ("bgolly", "-a", "QuickLife", "-M", 4000, "-m", 10_000, "-i", 10_000, soup(1024, 1024, LIFE, False))
    commands = (yardstick, census(SOUPS, "--threads", 1), census(SOUPS, "--threads", 2))
    rounds = [[timed(*command) for command in commands] for _ in range(ROUNDS)]
    (golly, _), (one, by_one), (two, by_two) = (min(runs) for runs in zip(*rounds, strict=True))
    if by_one != by_two:
        sys.exit("one thread and two disagree")
    per_yardstick = SOUPS * golly / one
    lead, gain = per_yardstick / APGSEARCH_SOUPS, one / two
    memory, later = (with_peak_megabytes(*census(soups, "--threads", 2))[1] for soups in (2 * SOUPS, 20 * SOUPS))
    print(f"one thread   {SOUPS / one:,.0f} soups/s, or {per_yardstick:,.0f} in Golly's {golly:.3f} s")
    print(f"             {lead:.2f}x apgsearch (target {LEAST_LEAD}x)")
    print(f"two threads  {gain:.2f}x one (target {LEAST_GAIN_FROM_TWO_THREADS}x)")
    print(f"memory       {memory:.1f} MB for {2 * SOUPS:,} soups, and {later:.1f} MB for ten times as many")
    return lead >= LEAST_LEAD and gain >= LEAST_GAIN_FROM_TWO_THREADS and later <= MOST_MEMORY_GROWTH * memory


def symmetric() -> bool:
    is_met = True
    for symmetry in SYMMETRIES:
        theirs = (lifelib_driver("lifelib_census"), symmetry, "check_", SYMMETRIC_SOUPS)
        ours = census(SYMMETRIC_SOUPS, "--symmetry", symmetry, "--threads", 1)
        rounds = [[timed(*theirs), timed(*ours)] for _ in range(ROUNDS)]
        (their_seconds, lines), (our_seconds, text) = (min(runs) for runs in zip(*rounds, strict=True))
        their_counts = Counter({code: int(count) for code, count in map(str.split, lines.splitlines())})
        our_counts = Counter({row["apgcode"]: row["count"] for row in json.loads(text)["objects"]})
        lead = their_seconds / our_seconds
        agreement = sum((our_counts & their_counts).values()) / sum((our_counts | their_counts).values())
        kinds = f"{len(our_counts.keys() & their_counts.keys())} of {len(our_counts | their_counts)} kinds"
        print(
            f"{symmetry:6} {SYMMETRIC_SOUPS / our_seconds:6,.0f} soups/s, {lead:.1f}x lifelib; {agreement:.2%} of the objects and {kinds} agree"
        )
        is_met &= lead >= LEAST_LEAD_OVER_LIFELIB and agreement >= LEAST_AGREEMENT
    return is_met


def main() -> int:
    check = {"shares": shares, "speed": speed, "symmetric": symmetric}.get(sys.argv[1] if len(sys.argv) > 1 else "")
    if check is None:
        sys.exit(__doc__)
    return 0 if check() else 1


if __name__ == "__main__":
    sys.exit(main())
