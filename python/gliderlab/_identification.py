"""The answer to what a pattern is."""

from __future__ import annotations

import json
from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class Identification:
    """What a pattern is, with the fields of `gliderlab identify --json`. It prints as its `summary`, a sentence.

    `kind` is "empty", "still life", "oscillator", "spaceship", "gun", "growth", "dies", "settles" or "unknown".
    `objects` counts, by apgcode, what the pattern is or leaves, or what its growth adds in one period. Objects that
    need the edges of their grid have no apgcode, and count under None.
    """

    kind: str
    name: str | None
    apgcode: str | None
    period: int | None
    dx: int | None
    dy: int | None
    speed: str | None
    lifespan: int | None
    objects: dict[str | None, int] = field(hash=False)
    rule: str
    generations_run: int
    summary: str = field(repr=False)
    # Pickles of the first release lack the fields from here on, so these need defaults.
    growth: str | None = None
    from_far_away: bool | None = None
    min_population: int | None = None
    max_population: int | None = None
    mean_population: float | None = None
    width: int | None = None
    height: int | None = None
    heat: float | None = None
    temperature: float | None = None
    volatility: float | None = None
    strict_volatility: float | None = None
    mod: int | None = None
    transformation: str | None = None
    symmetry: str | None = None
    min_rule: str | None = None
    max_rule: str | None = None
    min_isotropic_rule: str | None = None
    max_isotropic_rule: str | None = None

    def __str__(self) -> str:
        return self.summary


def from_json(text: str, summary: str) -> Identification:
    fields = json.loads(text)
    objects: dict[str | None, int] = {}
    for row in fields.pop("objects"):
        objects[row["apgcode"]] = objects.get(row["apgcode"], 0) + row["count"]
    return Identification(**fields, objects=objects, summary=summary)
