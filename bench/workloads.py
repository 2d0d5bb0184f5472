"""What is raced: the files, how far they run, against whom, and by how much gliderlab should win."""

import gzip
import os
import random
import subprocess
from dataclasses import dataclass
from pathlib import Path

CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "gliderlab-race"
LIFE, DAY_NIGHT = "B3/S23", "B3678/S34678"
GOLLY = ("golly-QuickLife", "golly-HashLife")
HASHLIFE = ("lifelib-hash", "golly-HashLife")
EVERYONE = (*HASHLIFE, "lifelib-tiles", "golly-QuickLife")


@dataclass(frozen=True)
class Workload:
    name: str
    file: Path
    generations: int
    target: float
    peers: tuple[str, ...]
    rule: str = LIFE
    # Set for the rows that compare only the time spent stepping.
    torus: tuple[int, int] | None = None
    # Whether the population is read after every generation.
    stepwise: bool = False


def cpu_has(isa: str) -> bool:
    return isa in Path("/proc/cpuinfo").read_text()


def soup(width: int, height: int, rule: str, wrap: bool) -> Path:
    """A soup of density 0.5 as RLE, with the same cells as raw bits beside it. The width is a multiple of 8."""
    path = CACHE / f"soup-{width}x{height}-{rule.replace('/', '')}-{wrap:d}-1.rle"
    if not path.exists():
        bits, stride = random.Random(1).randbytes(width * height // 8), width // 8
        letters = [f"{byte:08b}"[::-1].translate(str.maketrans("01", "bo")) for byte in range(256)]
        rows = ("".join(letters[byte] for byte in bits[at : at + stride]) for at in range(0, len(bits), stride))
        suffix = f":T{width},{height}" if wrap else ""
        path.with_suffix(".bits").write_bytes(bits)
        path.write_text(f"x = {width}, y = {height}, rule = {rule}{suffix}\n" + "$\n".join(rows) + "!\n")
    return path


def scatter(count: int, spacing: int) -> Path:
    """Soups of 8x8 cells, each somewhere in a band of its own."""
    path, chance = CACHE / f"scatter-{count}-{spacing}.rle", random.Random(1)
    bands = []
    for _ in range(count):
        indent = f"{chance.randrange(2, count * spacing)}b"
        bands.append("$".join(indent + "".join(chance.choices("bo", k=8)) for _ in range(8)) + f"{spacing}$\n")
    path.write_text(f"x = 0, y = 0, rule = {LIFE}\n{''.join(bands)}!\n")
    return as_macrocell(path, path.with_suffix(".mc"))


def golly_source(name: str) -> Path:
    """One of the patterns that Golly ships."""
    files = subprocess.check_output(["dpkg", "-L", "golly"], text=True).splitlines()
    return next(Path(file) for file in files if f"/{name}." in file)


def golly_pattern(name: str) -> Path:
    return as_macrocell(golly_source(name), CACHE / f"{name}.mc")


def as_macrocell(source: Path, path: Path) -> Path:
    """An uncompressed macrocell file, which every contestant reads."""
    if not path.exists():
        if ".mc" in source.suffixes:
            data = source.read_bytes()
            path.write_bytes(gzip.decompress(data) if source.suffix == ".gz" else data)
        else:
            subprocess.run(["bgolly", "-a", "HashLife", "-m", "0", "-o", path, source], check=True, capture_output=True)
    return path


def own_soup(binary: str, side: int, density: float, rule: str, edges: str, extension: str) -> Path:
    """A soup that gliderlab writes."""
    path = CACHE / f"own-{side}-{density}-{rule.replace('/', '_')}-{edges}.{extension}"
    if not path.exists():
        cells = f"--random {side}x{side} --density {density} --seed 1 --rule {rule} --edges {edges} --gens 0"
        subprocess.run([binary, "run", *cells.split(), "--out", path], check=True, capture_output=True)
    return path


def dense() -> list[Workload]:
    # lifelib's torus is right only when it spans a power of two of its tiles each way, hence the odd sizes.
    tall = 44 if cpu_has("avx512") else 28
    rows = [
        ("Life, small torus", 28 * 32, tall * 32, LIFE, 1000, 3.5),
        ("Life, large torus", 28 * 256, tall * 256, LIFE, 200, 12.0),
        ("Day & Night, small torus", 28 * 32, 28 * 32, DAY_NIGHT, 200, 7.0),
    ]
    return [
        Workload(name, soup(w, h, rule, True), gens, target, ("lifelib-torus",), rule, (w, h))
        for name, w, h, rule, gens, target in rows
    ]


def plane() -> list[Workload]:
    peers = ("lifelib-tiles", "golly-QuickLife")
    return [
        Workload("Lidka", golly_pattern("lidka-predecessor"), 30_000, 3.0, ("lifelib-tiles",)),
        Workload("Life soup 1024x1024", soup(1024, 1024, LIFE, False), 10_000, 3.0, peers),
        Workload("Day & Night soup 1024x1024", soup(1024, 1024, DAY_NIGHT, False), 4_000, 3.0, peers, DAY_NIGHT),
    ]


def jumps(exponents: dict[str, int], target: float, peers: tuple[str, ...]) -> list[Workload]:
    """Golly's patterns, each taken to a power of two."""
    return [Workload(name, golly_pattern(name), 2**power, target, peers) for name, power in exponents.items()]


def hashlife() -> list[Workload]:
    exponents = {
        "unlimited-novelty": 17,
        "hashlife-oddity2": 14,
        "broken-lines": 21,
        "metapixel-p216-gun": 18,
        "demonoid-c512-hashlife-friendly": 18,
        "Turing-Machine-3-state": 24,
    }
    return jumps(exponents, 2.0, HASHLIFE)


def on_grid(name: str, grid: str, generations: int, cells: str | None = None) -> Workload:
    """A pattern of Golly's, or the given runs of cells, in the middle of a grid."""
    path = CACHE / f"{name}-{grid}.rle"
    if cells is None:
        subprocess.run(["bgolly", "-m", "0", "-o", path, golly_source(name)], check=True, capture_output=True)
        cells = "".join(line for line in path.read_text().splitlines() if not line.startswith(("#", "x")))
    path.write_text(f"x = 9, y = 9, rule = {LIFE}:{grid}\n{cells}\n")
    return Workload(f"{name} on {grid}", path, generations, 2.0, GOLLY[:1])


def sparse() -> list[Workload]:
    glider, acorn = "bo$2bo$3o!", "bo$3bo$2o2b3o!"
    return [
        on_grid("glider", "T8000,8000", 40_000, glider),
        on_grid("acorn", "P10000,10000", 6000, acorn),
        on_grid("acorn", "K100000*,100000", 6000, acorn),
    ]


def large_soup(binary: str, rule: str, edges: str, generations: int, target: float) -> Workload:
    name = f"{rule} {'torus' if edges == 'wrap' else 'soup'} 1024x1024"
    peers = GOLLY if rule.startswith("B") else ("golly-Generations",)
    return Workload(name, own_soup(binary, 1024, 0.5, rule, edges, "rle"), generations, target, peers)


def soups(binary: str) -> list[Workload]:
    large = {"B2/S34H": 10_000, "B3/S2-i34q": 10_000, "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e": 1000}
    small = [("B36/S23", 512, 10_000), ("B2/S", 64, 1000), ("B35678/S5678", 512, 2000), ("B3/S12345", 256, 4000)]
    return [
        *(large_soup(binary, rule, "none", gens, 2.0) for rule, gens in large.items()),
        *(Workload(f"{r} soup {n}x{n}", soup(n, n, r, False), gens, 1.5, GOLLY) for r, n, gens in small),
    ]


def tori(binary: str) -> list[Workload]:
    """lifelib has none of these, and Golly is slow on any torus."""
    boards = [(32, 32, "B34/S34", 50_000), (65_536, 8, LIFE, 100), (8, 65_536, LIFE, 100)]
    return [
        *(large_soup(binary, rule, "wrap", 1000, 10.0) for rule in ("B2/S34H", "B3/S2-i34q")),
        *(Workload(f"{r} torus {w}x{h}", soup(w, h, r, True), gens, 10.0, GOLLY[:1]) for w, h, r, gens in boards),
    ]


def generations(binary: str) -> list[Workload]:
    return [large_soup(binary, "345/2/4", "wrap", 30, 10.0), large_soup(binary, "345/2/4", "none", 100, 2.0)]


def loading(binary: str, share_of_cells: float = 1) -> list[Workload]:
    rows = [
        ("RLE, 60 MB", "rle", 8900, 0.5, "golly-QuickLife"),
        ("dense macrocell, 48 MB", "mc", 6400, 0.5, "golly-HashLife"),
        ("sparse macrocell, 18 MB", "mc", 16_000, 0.01, "golly-HashLife"),
    ]
    return [
        Workload(name, own_soup(binary, round(side * share_of_cells**0.5), density, LIFE, "none", kind), 0, 2, (peer,))
        for name, kind, side, density, peer in rows
    ]


def collection() -> list[Workload]:
    lengths = {
        "ark1": 700_000,
        "breeder": 10**9,
        "c2-Cordership-rake": 8000,
        "catacryst": 2**26,
        "Cambrian-Explosion": 100_000,
        "DRH-oscillators": 100_000,
        "gotts-dots": 2**36,
        "hexadecimal": 100_000,
        "jagged": 2**20,
        "line-puffer-unstable": 20_000,
        "loafer-mwss-signal-loop": 30_000,
        "metapixel-galaxy": 200_000,
        "twinprimes": 200_000,
    }
    return [
        *(Workload(name, golly_pattern(name), gens, 1.5, EVERYONE) for name, gens in lengths.items()),
        # lifelib gives another population for this one than Golly and gliderlab do.
        Workload("wolfram22", golly_pattern("wolfram22"), 2**30, 1.5, ("golly-HashLife",)),
        Workload("1,000 scattered soups", scatter(1000, 500), 4000, 1.5, EVERYONE),
    ]


def stepwise() -> list[Workload]:
    return [
        Workload("Life soup 512x512, stepwise", soup(512, 512, LIFE, False), 5000, 1.5, GOLLY, stepwise=True),
        Workload("golly-ticker, stepwise", golly_pattern("golly-ticker"), 5000, 1.5, GOLLY, stepwise=True),
    ]


def families() -> list[Workload]:
    rows = (
        ("GunCollection", 12, "Larger than Life"),
        ("R100-NN-bug", 9, "Larger than Life"),
        ("R500-alien-bug", 7, "Larger than Life"),
        ("WireWorld/primes", 20, "RuleLoader"),
        ("Loops/Evoloop", 14, "RuleLoader"),
        ("Turmites/LangtonsAnt_LLRR", 19, "RuleLoader"),
        ("CrittersCircle", 10, "RuleLoader"),
        ("Hutton-replicator", 15, "JvN"),
        ("JvN-loop-replicator", 11, "JvN"),
    )
    return [Workload(Path(name).name, golly_source(name), 2**power, 1.5, (f"golly-{by}",)) for name, power, by in rows]


# The last two groups were drawn by lot from Golly's collection. No tuning may use them.


def hensel() -> list[Workload]:
    exponents = {
        "p384drifter": 30,
        "p137loop": 30,
        "p42-knightship": 30,
        "infinite-binary-ruler-generator": 29,
        "Sierpinski-builder": 27,
        "p8256c4dirtyrake": 24,
        "intergalactic-cruise-ship-factory": 30,
        "pondpuffer-spaceship": 12,
        "limited-spacefiller": 14,
    }
    return jumps(exponents, 1.5, GOLLY[::-1])


def set_aside() -> list[Workload]:
    exponents = {
        "mosquito5": 20,
        "linear-propagator-p237228340": 19,
        "wedge-grow": 20,
        "logarithmic-width": 20,
        "ruler": 23,
    }
    methuselahs = ("natural-LWSS", "justyna", "iwona")
    return [
        *jumps(exponents, 2.0, HASHLIFE),
        *(Workload(name, golly_pattern(name), 30_000, 3.0, EVERYONE) for name in methuselahs),
        on_grid("blom", "T4000,4000", 12_000),
        on_grid("ark2", "P3000,3000", 12_000),
        on_grid("rabbits-relation-17423", "C5000,5000", 12_000),
    ]
