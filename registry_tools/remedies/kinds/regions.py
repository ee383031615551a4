"""Chooses the parts of a call that are worth compiling in place of the whole."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from registry_tools.triage.runs.outcome import SeenBreak

_LEAST_SHARE = 0.5
_LEAST_BESIDE_LARGEST = 0.1
_LEAST_OPERATORS = 2
_MOST_TRACED = 0.6
_MOST_PARTS = 4
_WRAPPERS = ("DataParallel", "DistributedDataParallel", "OptimizedModule")
# torch gives up at eight graphs, and training and evaluating each need their own.
_MOST_GRAPHS = 4


class Part(NamedTuple):
    """A part is all calls of one function, or of one class of modules, within a call."""

    kind: Literal["module", "function"]
    module: str
    name: str
    path: str
    function: str
    """The name of a module's `forward`, which it may have inherited."""
    calls: int
    graphs: int
    """How many it needs if it is compiled alone. Its calls share them."""
    size: int
    """The operators in its largest graph."""
    operators: float
    """The part has this fraction of the whole call's operators."""
    traced: float
    """The operators in its graphs, likewise."""
    share: float
    """The part takes this fraction of the time of all operators."""
    inside: list[str]
    functions: list[list[str]]
    """The file and the name of each function that ran within it."""

    @property
    def reuse(self) -> float:
        return round(self.operators / self.traced, 1)

    @property
    def is_torchs(self) -> bool:
        return self.module.startswith("torch.")

    def holds(self, seen: SeenBreak) -> bool:
        return [seen.place.path, seen.place.function] in self.functions


class Region(NamedTuple):
    """A region is the parts that one remedy compiles."""

    parts: tuple[Part, ...]

    @property
    def share(self) -> float:
        return sum(each.share for each in self.parts)

    @property
    def operators(self) -> float:
        return sum(each.operators for each in self.parts)

    @property
    def traced(self) -> float:
        return sum(each.traced for each in self.parts)

    def breaks_among(self, breaks: Sequence[SeenBreak]) -> int:
        return sum(any(each.holds(seen) for each in self.parts) for seen in breaks)


def _outermost(parts: Sequence[Part]) -> Region:
    """Return the parts that are in no other, less any that are small beside the largest."""
    chosen: list[Part] = []
    for part in sorted(parts, key=lambda each: (-round(each.operators, 6), len(each.inside))):
        if not any(x.name in part.inside or part.name in x.inside for x in chosen):
            chosen.append(part)
    first, *rest = sorted(chosen, key=lambda each: -each.share)[:_MOST_PARTS]
    return Region((first, *(x for x in rest if x.share >= _LEAST_BESIDE_LARGEST * first.share)))


def _regions(parts: Sequence[Part], breaks: Sequence[SeenBreak]) -> Iterator[Region]:
    yield from (Region((each,)) for each in parts)
    modules = [each for each in parts if each.kind == "module"]
    for pool in (modules, [each for each in modules if not any(map(each.holds, breaks))]):
        for least_reuse in sorted({each.reuse for each in pool}):
            yield _outermost([each for each in pool if each.reuse >= least_reuse])


def regions_of(found: Sequence[dict[str, Any]], breaks: Sequence[SeenBreak]) -> list[Region]:
    """Return the regions that trace less than the whole or avoid a break, the best first."""
    parts = [
        each
        for each in (Part(**x) for x in found)
        if each.inside or each.calls > 1 or each.operators < 1  # else it is the whole
        if each.size >= _LEAST_OPERATORS and each.graphs <= _MOST_GRAPHS
        if not (each.is_torchs and each.name in _WRAPPERS)
    ]

    def cost(region: Region) -> float:
        """Return a cost in which a graph counts as ten operators, and a break as all graphs."""
        traced = sum(each.traced * (1 + 10 / each.size) for each in region.parts)
        return traced * (1 + region.breaks_among(breaks)) / region.share**2

    # Of those that differ only by a wrapper around them, one is enough.
    best: dict[tuple[int, int], Region] = {}
    for each in sorted(_regions(parts, breaks), key=cost):
        is_less = each.traced <= _MOST_TRACED * each.operators
        if each.share >= _LEAST_SHARE and (is_less or each.breaks_among(breaks) < len(breaks)):
            best.setdefault((each.breaks_among(breaks), round(each.operators / each.traced)), each)
    return list(best.values())
