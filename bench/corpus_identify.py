#!/usr/bin/env python3
"""Compares `identify` with what the comments of pattern files say of their class and period.

Usage: bench/corpus_identify.py FOLDER [path of gliderlab]. The exit status is 1 if under 99% agree, or if a difference
has no known reason.
"""

import json
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from contestants import output

PROGRAM = sys.argv[2] if len(sys.argv) > 2 else "target/release/gliderlab"
LEAST_AGREEMENT = 0.99
LEAST_CLAIMS = 300
CLASSES = "still life|oscillator|spaceship|gun|puffer|rake|wickstretcher"
# A comment that opens with what the pattern itself is, as in "A small period 30 glider gun that...".
ADJECTIVE = r"(?!(?:that|of|for|to|in|with|and|on|from|by|an?|\w+ing)\b)\S+ "
SEQUEL = "that|with|found|discovered|based|composed|which|by|in|on|to be|consisting|made|constructed"
CLAIM = re.compile(rf"(?:an? |the )?((?:{ADJECTIVE}){{0,7}}?)({CLASSES})(?:[.,]|$| (?:{SEQUEL})\b)")
PERIOD = re.compile(r"\b(?:period[- ]|p)(\d+)\b")
# Names that give the period: 30P5H2V0 is a spaceship, and 48P31 and "p23 honey farm hassler" are oscillators.
SPACESHIP_NAME = re.compile(r"\d+p(\d+)h\d+v\d+[.\d]*")
OSCILLATOR_NAME = re.compile(r"\d+p(\d+)[.\d]*|p(\d+)\D*(?:hassler|shuttle|loop)\d*")

REASONS = {
    "6enginecordershipgun.rle": "it fires every 784 generations, but some of its cells take twice as long to come back",
    "blinkerpuffer2.rle": "4 is the period of its front alone",
    "edgerepairherschel.rle": "the file also holds a Herschel, which the ship runs into",
    "slidegun.rle": "its streams slide away, so it never comes back in place",
}


def claim_of(path: Path) -> tuple[str, int | None] | None:
    """The class and the period, from the first comment that gives them, or else from the pattern's name."""
    lines = path.read_text(errors="replace").lower().splitlines()
    for line in lines:
        if line.startswith("#c") and (claim := CLAIM.match(line[2:].strip())):
            period = PERIOD.search(claim[1])
            # Such a period is that of the stream, and not of the gun.
            return claim[2], int(period[1]) if period and "pseudo" not in claim[1] else None
    name = next((line[2:].replace(" ", "").removesuffix(".rle") for line in lines if line.startswith("#n")), "")
    for kind, spelling in (("spaceship", SPACESHIP_NAME), ("oscillator", OSCILLATOR_NAME)):
        if named := spelling.fullmatch(name):
            return kind, int(named[1] or named[2])
    return None


def finding_of(path: Path) -> tuple[str, int | None, bool]:
    """The class and the period, and whether the file was saved with a spark that the oscillator then loses."""
    found = json.loads(output(PROGRAM, "identify", path, "--json", "--threads", 1))
    if (
        found["kind"] == "settles"
        and found["lifespan"] < found["period"]
        and [row["count"] for row in found["objects"]] == [1]
        and not found["speed"]
    ):
        return "oscillator", found["period"], True
    return found["growth"] or found["kind"], found["period"], False


def agree(claim: tuple[str, int | None], finding: tuple[str, int | None, bool]) -> bool:
    is_same_class = claim[0] == finding[0] or (claim[0], finding[0]) == ("puffer", "rake")
    return is_same_class and claim[1] in (None, finding[1])


def main() -> int:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    # The comments of a synthesis describe what it makes.
    paths = sorted(path for path in Path(sys.argv[1]).glob("*.rle") if "synth" not in path.name)
    claims = {path: claim for path in paths if (claim := claim_of(path))}
    with ThreadPoolExecutor(2) as pool:
        findings = dict(zip(claims, pool.map(finding_of, claims), strict=True))
    differences = [path for path, claim in claims.items() if not agree(claim, findings[path])]
    for path in differences:
        print(
            f"{path.name}: said {claims[path]}, found {findings[path][:2]}: {REASONS.get(path.name, 'NO KNOWN REASON')}"
        )
    early = [path.name for path in claims if findings[path][2] and path not in differences]
    print(f"{len(early)} agree only after their first few generations: {', '.join(early)}")
    share = 1 - len(differences) / max(len(claims), 1)
    print(f"{len(claims) - len(differences)} of {len(claims)} agree: {share:.1%}")
    is_explained = all(path.name in REASONS for path in differences)
    return 0 if len(claims) >= LEAST_CLAIMS and share >= LEAST_AGREEMENT and is_explained else 1


if __name__ == "__main__":
    sys.exit(main())
