"""Chooses the parts of a call that are worth compiling in place of the whole."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from registry_tools.remedies.outcome import SeenBreak

_LEAST_SHARE = 0.5
_LEAST_SHARE_OF_ONE = 0.03
_LEAST_OPERATORS = 2
_MOST_TRACED = 0.6
_MOST_PARTS = 4
# torch gives up at eight graphs, and training and evaluating each need their own.
_MOST_GRAPHS = 4


class Part(NamedTuple):
    """A part is all calls of one function, or of one class of modules, within a call."""

    kind: Literal["module", "function"]
    module: str
    name: str
    path: str
    calls: int
    graphs: int
    """How many it needs if it is compiled alone. Its calls share them."""
    size: int
    """The operators in its largest graph."""
    operators: float
    """These three are fractions of the whole call: of its operators, twice, and of their time."""
    traced: float
    share: float
    inside: list[str]
    functions: list[list[str]]
    """The file and the name of each function that ran within it."""

    @property
    def reuse(self) -> float:
        return round(self.operators / self.traced, 1)

    def holds(self, seen: SeenBreak) -> bool:
        return [seen.place.path, seen.place.function] in self.functions


class Region(NamedTuple):
    parts: tuple[Part, ...]

    @property
    def share(self) -> float:
        return sum(each.share for each in self.parts)

    @property
    def traced(self) -> float:
        return sum(each.traced for each in self.parts)


def _outermost(parts: Sequence[Part]) -> Region:
    chosen: list[Part] = []
    for part in sorted(parts, key=lambda each: (-round(each.operators, 6), len(each.inside))):
        if not any(x.name in part.inside or part.name in x.inside for x in chosen):
            chosen.append(part)
    return Region(tuple(sorted(chosen, key=lambda each: -each.share)[:_MOST_PARTS]))


def _regions(parts: Sequence[Part], breaks: Sequence[SeenBreak]) -> Iterator[Region]:
    unbroken = [each for each in parts if not any(map(each.holds, breaks))]
    for pool in (parts, unbroken):
        for least_reuse in sorted({each.reuse for each in pool}):
            region = _outermost([each for each in pool if each.reuse >= least_reuse])
            avoids = any(not any(x.holds(seen) for x in region.parts) for seen in breaks)
            if region.share >= _LEAST_SHARE and (avoids or region.traced <= _MOST_TRACED):
                yield region


def regions_of(found: Sequence[dict[str, Any]], breaks: Sequence[SeenBreak]) -> list[Region]:
    """Returns those that trace less than the whole or avoid a break, the most promising first."""
    parts = [
        each
        for each in (Part(**x) for x in found)
        if each.inside and each.size >= _LEAST_OPERATORS and each.graphs <= _MOST_GRAPHS
        if each.share >= _LEAST_SHARE_OF_ONE
    ]
    by_names = {tuple(sorted(x.name for x in each.parts)): each for each in _regions(parts, breaks)}
    # Each graph costs about as much as ten operators, and each call of one slows the step.
    whole = max((each.size / each.traced for each in parts if each.graphs == 1), default=100)

    def cost(region: Region) -> float:
        return region.traced + sum(10 * each.graphs for each in region.parts) / whole

    return sorted(by_names.values(), key=lambda each: cost(each) / each.share**3)
