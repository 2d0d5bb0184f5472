"""Turns the results of a race into the table in docs/performance.md, and the README's chart."""

import math
import re
import statistics
from dataclasses import dataclass
from html import escape
from pathlib import Path

from workloads import Workload

DOCS = Path(__file__).parent.parent / "docs"
HEADER = "| Work | Generations | gliderlab, ms | Fastest peer | Its ms | Lead |"
PEERS = {"lifelib-torus": "lifelib tiles", "lifelib-hash": "lifelib HashLife"}

WIDTH, LEFT, RIGHT, TOP, LINE = 760, 170, 670, 64, 34
TICKS = (0.5, 1, 2, 3, 5, 10, 30, 100, 300, 1000)
INK, FAINT, WIN, LOSS = "#1f2933", "#dde2e7", "#1769aa", "#c2410c"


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
    return f"{number:.1f}" if number < 10 else f"{number:,.0f}"


def table(results: dict[str, list[Row]]) -> str:
    lines = [HEADER, "|---|--:|--:|---|--:|--:|"]
    for title, rows in results.items():
        lines.append(f"| **{title}** | | | | | **{figure(mean_lead(rows))}x** |")
        for row in rows:
            peer = PEERS.get(row.peer, row.peer.replace("-", " ").replace("golly", "Golly"))
            times = f"{figure(1000 * row.seconds)} | {peer} | {figure(1000 * row.peer_seconds)}"
            lines.append(f"| {row.work.name} | {row.work.generations:,} | {times} | {figure(row.lead)}x |")
    return "\n".join(lines) + "\n"


def chart(results: dict[str, list[Row]]) -> str:
    leads = [*TICKS, *(row.lead for rows in results.values() for row in rows)]
    bottom = TOP + LINE * len(results)

    def x_of(lead: float) -> int:
        return round(LEFT + (RIGHT - LEFT) * math.log(lead / min(leads)) / math.log(max(leads) / min(leads)))

    def text(x: int, y: int, words: str, style: str) -> str:
        return f'<text x="{x}" y="{y}" {style}>{escape(words)}</text>'

    frame = f'viewBox="0 0 {WIDTH} {bottom + 36}" width="{WIDTH}" font-family="sans-serif" font-size="13" fill="{INK}"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>',
        '<rect width="100%" height="100%" fill="white"/>',
        text(16, 26, "Times faster than the faster of Golly and lifelib", 'font-size="16" font-weight="bold"'),
        text(16, 46, "One dot for each workload, on one thread. The scale is logarithmic.", ""),
        text(WIDTH - 16, TOP - 4, "mean", 'text-anchor="end"'),
    ]
    for tick in TICKS:
        parts.append(f'<path d="M{x_of(tick)} {TOP}V{bottom}" stroke="{INK if tick == 1 else FAINT}"/>')
        parts.append(text(x_of(tick), bottom + 20, f"{tick}x", 'text-anchor="middle"'))
    for y, (title, rows) in zip(range(TOP + LINE // 2, bottom, LINE), results.items(), strict=True):
        parts.append(text(16, y + 4, title, ""))
        parts.append(text(WIDTH - 16, y + 4, f"{figure(mean_lead(rows))}x", 'text-anchor="end" font-weight="bold"'))
        parts.extend(
            f'<circle cx="{x_of(row.lead)}" cy="{y}" r="6" fill="{WIN if row.lead > 1 else LOSS}" fill-opacity="0.6">'
            f"<title>{escape(row.work.name)}: {figure(row.lead)}x</title></circle>"
            for row in rows
        )
    return "\n".join([*parts, "</svg>\n"])


def publish(results: dict[str, list[Row]]) -> None:
    page = DOCS / "performance.md"
    before, after = re.split(re.escape(HEADER) + r"\n(?:\|.*\n)*", page.read_text())
    page.write_text(before + table(results) + after)
    (DOCS / "speed.svg").write_text(chart(results))
