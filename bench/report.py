"""Turns the results of a race into the table in docs/performance.md, and the README's chart."""

import math
import re
import statistics
from dataclasses import dataclass
from html import escape
from pathlib import Path

from workloads import Workload

DOCS = Path(__file__).parent.parent / "docs"
HEADER = "| Work | Generations | Fastest peer | Its ms | gliderlab, ms | Lead | With AVX2, ms | Lead |"
PEERS = {"lifelib-torus": "lifelib tiles", "lifelib-hash": "lifelib HashLife"}

WIDTH, LEFT, RIGHT, TOP, LINE = 760, 180, 600, 68, 36
TICKS = (1, 2, 3, 5, 10, 30, 100, 300, 1000)
INK, FAINT = "#1f2933", "#dde2e7"
# For each of our times: its name, its colour, and the right end of its column of means.
SERIES = (("best kernel", "#1769aa", WIDTH - 70), ("AVX2", "#c2410c", WIDTH - 16))


@dataclass(frozen=True)
class Row:
    work: Workload
    # With the best kernel, and then with AVX2.
    seconds: list[float]
    peer: str
    peer_seconds: float

    @property
    def leads(self) -> list[float]:
        return [self.peer_seconds / seconds for seconds in self.seconds]

    @property
    def is_met(self) -> bool:
        return self.leads[0] >= self.work.target


def mean_leads(rows: list[Row]) -> list[float]:
    return [statistics.geometric_mean(leads) for leads in zip(*(row.leads for row in rows), strict=True)]


def figure(number: float) -> str:
    return f"{number:.1f}" if number < 10 else f"{number:,.0f}"


def table(results: dict[str, list[Row]]) -> str:
    lines = [HEADER, "|---|--:|---|--:|--:|--:|--:|--:|"]
    for title, rows in results.items():
        lines.append(f"| **{title}** | | | |" + "".join(f" | **{figure(mean)}x** |" for mean in mean_leads(rows)))
        for row in rows:
            peer = PEERS.get(row.peer, row.peer.replace("-", " ").replace("golly", "Golly"))
            ours = "".join(f" {figure(1000 * time)} | {figure(row.peer_seconds / time)}x |" for time in row.seconds)
            lines.append(
                f"| {row.work.name} | {row.work.generations:,} | {peer} | {figure(1000 * row.peer_seconds)} |{ours}"
            )
    return "\n".join(lines) + "\n"


def chart(results: dict[str, list[Row]]) -> str:
    leads = [*TICKS, *(lead for rows in results.values() for row in rows for lead in row.leads)]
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
        text(16, 46, "One dot for each workload, on one thread, and the means. The scale is logarithmic.", ""),
        *(text(x, TOP - 4, name, f'text-anchor="end" fill="{colour}"') for name, colour, x in SERIES),
    ]
    for tick in TICKS:
        parts.append(f'<path d="M{x_of(tick)} {TOP}V{bottom}" stroke="{INK if tick == 1 else FAINT}"/>')
        parts.append(text(x_of(tick), bottom + 20, f"{tick}x", 'text-anchor="middle"'))
    for y, (title, rows) in zip(range(TOP + LINE // 2, bottom, LINE), results.items(), strict=True):
        parts.append(text(16, y + 4, title, ""))
        for index, (mean, (_, colour, x)) in enumerate(zip(mean_leads(rows), SERIES, strict=False)):
            parts.append(text(x, y + 4, f"{figure(mean)}x", f'text-anchor="end" font-weight="bold" fill="{colour}"'))
            parts.extend(
                f'<circle cx="{x_of(row.leads[index])}" cy="{y - 5 + 10 * index}" r="4.5" fill="{colour}" opacity="0.6">'
                f"<title>{escape(row.work.name)}: {figure(row.leads[index])}x</title></circle>"
                for row in rows
            )
    return "\n".join([*parts, "</svg>\n"])


def publish(results: dict[str, list[Row]]) -> None:
    page = DOCS / "performance.md"
    before, after = re.split(re.escape(HEADER) + r"\n(?:\|.*\n)*", page.read_text())
    page.write_text(before + table(results) + after)
    (DOCS / "speed.svg").write_text(chart(results))
