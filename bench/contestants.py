"""Runs one workload in gliderlab, Golly or lifelib, and says what it took."""

import itertools
import json
import re
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from workloads import CACHE, Workload

HERE = Path(__file__).parent
GOLLY_RULES = "/usr/share/golly/Rules/"
LIFELIB_MODULUS = 2**31 - 1
OURS = "gliderlab-auto"
OUR_PAGE = "page"
# Short workloads get more rounds, because noise counts for more in them.
LEAST_SECONDS = 2.0


@dataclass(frozen=True, order=True)
class Outcome:
    seconds: float
    # lifelib counts only modulo a prime.
    population: int


def output(*command: object, cwd: Path | None = None) -> str:
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, cwd=cwd, check=False)
    if done.returncode:
        sys.exit(f"{command[0]} exited {done.returncode}: {done.stderr.strip()[-300:]}")
    return done.stdout


def lifelib_driver(name: str = "lifelib_driver") -> Path:
    driver, site = CACHE / name, CACHE / "site"
    if not site.exists():
        output(sys.executable, "-m", "pip", "install", "-q", "--target", site, "python-lifelib==2.5.6", "numpy")
    if not driver.exists():
        output(sys.executable, "-c", "import lifelib; lifelib.set_rules('b3s23', 'b3678s34678')", cwd=site)
        flags = ("-std=c++11", "-O3", "-march=native", "-I", site / "lifelib")
        output("g++", *flags, HERE / f"{name}.cpp", "-o", driver)
    return driver


def timed(*command: object) -> tuple[float, str]:
    """The seconds that a whole process takes, and its output."""
    start = time.perf_counter()
    text = output(*command)
    return time.perf_counter() - start, text


def command_for(contestant: str, binary: str, work: Workload) -> list[object]:
    """A contestant is a program and a mode, such as `golly-HashLife` or `gliderlab-auto`."""
    program, _, mode = contestant.partition("-")
    if program == "golly":
        step = 1 if work.stepwise else max(work.generations, 1)
        return ["bgolly", "-a", mode, "-s", GOLLY_RULES, "-M", 4000, "-m", work.generations, "-i", step, work.file]
    if program == "lifelib":
        source = (work.file.with_suffix(".bits"), *work.torus) if work.torus else (work.file,)
        return [lifelib_driver(), mode, work.rule.lower().replace("/", ""), work.generations, *source]
    if program == OUR_PAGE:
        return ["node", HERE / "browser" / "jump.js", work.file, work.generations]
    if work.stepwise:
        return [Path(binary).parent / "examples" / "populations", work.file, work.generations]
    flags = ("--engine", mode, "--threads", 1, "--memory", "4G", "--json")
    return [binary, "run", work.file, "--gens", work.generations, *flags]


def run(contestant: str, binary: str, work: Workload, limit: float | None = None) -> Outcome | None:
    """There is no outcome if the contestant passes the limit, in seconds, or gives up."""
    command = [str(word) for word in command_for(contestant, binary, work)]
    start = time.perf_counter()
    try:
        text = subprocess.run(command, capture_output=True, text=True, timeout=limit, check=True).stdout
    except (subprocess.TimeoutExpired, subprocess.CalledProcessError):
        return None
    seconds = time.perf_counter() - start
    if contestant.startswith("golly") or work.stepwise:
        stepping, population = "0", re.sub(r"\D", "", text.strip().rsplit(":", 1)[1])
    elif contestant.startswith(("lifelib", OUR_PAGE)):
        stepping, population = text.split()[-2:]
    else:
        summary = json.loads(text)
        stepping, population = summary["step_seconds"], summary["population"]
    is_self_timed = work.torus or contestant == OUR_PAGE
    return Outcome(float(stepping) if is_self_timed else seconds, int(population) % LIFELIB_MODULUS)


def head_to_head(
    binary: str, work: Workload, rivals: tuple[str, ...], rounds: int, ours: str = OURS
) -> tuple[float, str, float]:
    """Our best time, the fastest rival and its best time. A rival that is plainly slower than another is cut short."""
    best: dict[str, Outcome] = {}
    enough = time.perf_counter() + LEAST_SECONDS
    for played in itertools.count():
        if played >= rounds and time.perf_counter() >= enough:
            break
        for contestant in (ours, *rivals):
            leading = min((best[rival].seconds for rival in rivals if rival in best), default=None)
            limit = 1.5 * leading if leading and contestant in rivals and not work.torus else None
            if outcome := run(contestant, binary, work, limit):
                best[contestant] = min(outcome, best.get(contestant, outcome))
        rivals = tuple(rival for rival in rivals if rival in best)
    if ours not in best or not rivals or len({outcome.population for outcome in best.values()}) > 1:
        sys.exit(f"{work.name}: a run failed, or the populations differ: {best}")
    fastest = min(rivals, key=lambda rival: best[rival])
    return best[ours].seconds, fastest, best[fastest].seconds


def with_peak_megabytes(*command: object) -> tuple[str, float]:
    """A command's output and its peak resident memory. Python's own figure for a child would include Python."""
    report = CACHE / "peak"
    text = output("/usr/bin/time", "--format", "%M", "--output", report, *command)
    return text, int(report.read_text()) / 1024


def verdict(line: str, met: bool) -> bool:
    print(line + ("" if met else "  MISSED"), flush=True)
    return met
