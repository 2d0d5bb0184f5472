"""Turns the results of a race into the table in docs/performance.md, and the README's chart.

The table holds two races: one with AVX2, and the leads of one with AVX-512. Each race replaces only its own figures.
"""

import math
import re
import statistics
from dataclasses import dataclass
from html import escape
from pathlib import Path

from workloads import Workload

DOCS = Path(__file__).parent.parent / "docs"
HEADER = """\
| Work | Generations | Fastest peer | Its ms | gliderlab, ms | Lead | Lead with AVX-512 |
|---|--:|---|--:|--:|--:|--:|
"""
AVX2_COLUMN, AVX512_COLUMN = 5, 6
PEERS = {"lifelib-torus": "lifelib tiles", "lifelib-hash": "lifelib HashLife"}

WIDTH, LEFT, RIGHT, TOP, LINE = 760, 220, 600, 68, 34
TICKS = (1, 2, 3, 5, 10, 30, 100, 300, 1000)
INK, FAINT = "#1f2933", "#dde2e7"
# For each race: its name, its column of leads, its colour, and the right end of its means in the chart.
SERIES = (("AVX2", AVX2_COLUMN, "#c2410c", WIDTH - 90), ("AVX-512", AVX512_COLUMN, "#1769aa", WIDTH - 16))

# The cells of each line. A group starts with a line in bold, which has its mean leads.
Table = list[list[str]]


@dataclass(frozen=True)
class Row:
    work: Workload
    seconds: float
    peer: str
    peer_seconds: float

    @property
    def lead(self) -> float:
        return self.peer_seconds / self.seconds

    @property
    def is_met(self) -> bool:
        return self.lead >= self.work.target


def mean_lead(rows: list[Row]) -> float:
    return statistics.geometric_mean(row.lead for row in rows)


def figure(number: float) -> str:
    return f"{number:.1f}" if round(number, 1) < 10 else f"{number:,.0f}"


def table_of(results: dict[str, list[Row]]) -> Table:
    """Its last column is that of the leads."""
    lines = []
    for title, rows in results.items():
        lines.append([f"**{title}**", "", "", "", "", f"**{figure(mean_lead(rows))}x**"])
        for row in rows:
            peer = PEERS.get(row.peer, row.peer.replace("-", " ").replace("golly", "Golly"))
            times = (figure(1000 * seconds) for seconds in (row.peer_seconds, row.seconds))
            lines.append([row.work.name, f"{row.work.generations:,}", peer, *times, f"{figure(row.lead)}x"])
    return lines


def chart(table: Table) -> str:
    def number(cell: str) -> float:
        return float(cell.strip("*x").replace(",", ""))

    leads = [*TICKS, *(number(cell) for line in table for cell in line[AVX2_COLUMN:] if cell)]
    bottom = TOP + LINE * sum(line[0].startswith("**") for line in table)

    def x_of(lead: float) -> int:
        return round(LEFT + (RIGHT - LEFT) * math.log(lead / min(leads)) / math.log(max(leads) / min(leads)))

    def text(x: int, y: int, words: str, style: str) -> str:
        return f'<text x="{x}" y="{y}" {style}>{escape(words)}</text>'

    frame = f'viewBox="0 0 {WIDTH} {bottom + 36}" width="{WIDTH}" font-family="sans-serif" font-size="13" fill="{INK}"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>',
        '<rect width="100%" height="100%" fill="white"/>',
        text(16, 26, "Times faster than the faster of Golly and lifelib", 'font-size="16" font-weight="bold"'),
        text(16, 46, "One dot for each workload, on one thread, and the means. The scale is logarithmic.", ""),
        *(text(x, TOP - 4, name, f'text-anchor="end" fill="{colour}"') for name, _, colour, x in SERIES),
    ]
    for tick in TICKS:
        parts.append(f'<path d="M{x_of(tick)} {TOP}V{bottom}" stroke="{INK if tick == 1 else FAINT}"/>')
        parts.append(text(x_of(tick), bottom + 20, f"{tick}x", 'text-anchor="middle"'))
    y = TOP - LINE // 2
    for line in table:
        if is_group := line[0].startswith("**"):
            y += LINE
            parts.append(text(16, y + 4, line[0].strip("*"), ""))
        for index, (_, column, colour, x) in enumerate(SERIES):
            lead = line[column].strip("*")
            if lead and is_group:
                parts.append(text(x, y + 4, lead, f'text-anchor="end" font-weight="bold" fill="{colour}"'))
            elif lead:
                dot = f'cx="{x_of(number(lead))}" cy="{y - 5 + 10 * index}" r="4.5" fill="{colour}" opacity="0.6"'
                parts.append(f"<circle {dot}><title>{escape(line[0])}: {lead}</title></circle>")
    return "\n".join([*parts, "</svg>\n"])


def publish(results: dict[str, list[Row]], is_avx512: bool) -> None:
    page = DOCS / "performance.md"
    before, body, after = re.split(re.escape(HEADER) + r"((?:\|.*\n)*)", page.read_text())
    old = [[cell.strip() for cell in line.split("|")[1:-1]] for line in body.splitlines()]
    new = table_of(results)
    with_avx2, with_avx512 = (old, new) if is_avx512 else (new, old)
    leads = {line[0]: line[-1] for line in with_avx512}
    table = [[*line[:AVX512_COLUMN], leads.get(line[0], "")] for line in with_avx2]
    page.write_text(before + HEADER + "".join(f"| {' | '.join(line)} |\n" for line in table) + after)
    (DOCS / "speed.svg").write_text(chart(table))
