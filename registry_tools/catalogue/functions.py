"""What the sweep saw of each function's valid samples, and no more than that."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from pathlib import Path

from pydantic import BaseModel, Field

from registry_tools.corpus.samples import Sample, SampleOutcome, Sweep, read_sweeps, sweep_of
from registry_tools.support.terminal import plural

CONDITIONS = "CPU, default mode"
ABOUT_SAMPLES = (
    "A sample is one call from the tests of torch or CPython, and is valid if it runs in eager. "
    'Each was traced with `backend="eager"`, so Inductor was not tried. Other arguments, dtypes '
    "or devices may do otherwise."
)
SHORTHANDS = {"f.": "nn.functional.", "torch.tensor.": "tensor."}

# For one sample, and for several.
_MISHAPS: dict[SampleOutcome, tuple[str, str]] = {
    "breaks": ("breaks", "break"),
    "raises": ("raises an error", "raise an error"),
    "crashes": ("crashes Dynamo", "crash Dynamo"),
    "not-traced": ("is not traced", "are not traced"),
}


class Tally(BaseModel):
    """The valid samples of one function on one release, on the CPU and in default mode."""

    function: str
    release: str
    valid: int = Field(description="How many samples run in eager.")
    outcomes: dict[SampleOutcome, int] = Field(description="How many of those ended in each way.")
    ids: dict[str, int] = Field(description="How many of those gave each id.")
    lost: int = Field(description="Further samples, whose process hung or died.")
    example: str | None = Field(description="One that did not compile, for `regtool corpus sweep`.")

    @property
    def falls_short(self) -> bool:
        return self.outcomes.get("compiles", 0) < self.valid

    @property
    def words(self) -> str:
        """The counts in words, such as `2 of 5 valid samples break`."""
        of_all = f" of {plural(self.valid, 'valid sample')}"
        parts: list[str] = []
        for outcome, (one, several) in _MISHAPS.items():
            if count := self.outcomes.get(outcome):
                parts.append(f"{count}{'' if parts else of_all} {one if count == 1 else several}")
        if not parts:
            parts = [f"{self.valid}{of_all} compiled" if self.valid else "no valid sample ran"]
        if self.lost:
            parts.append(f"{plural(self.lost, 'other')} gave no result")
        return ", ".join(parts)

    @property
    def sentence(self) -> str:
        ids = f" ({', '.join(self.ids)})" if self.ids else ""
        return f"{self.words}{ids}, on torch {self.release}, {CONDITIONS}."


def _torch_first(name: str) -> tuple[bool, bool, str, str]:
    return not name.startswith("torch."), not name.startswith("Tensor."), name.lower(), name


def _tally(function: str, release: str, samples: Iterable[Sample]) -> Tally:
    tried = [each for each in samples if not each.fails_in_eager]
    valid = [each for each in tried if each.outcome != "lost"]
    return Tally(
        function=function,
        release=release,
        valid=len(valid),
        outcomes=Counter(each.outcome for each in valid),
        ids=dict(Counter(x for each in valid for x in dict.fromkeys(each.ids)).most_common()),
        lost=len(tried) - len(valid),
        example=next((each.name for each in valid if each.outcome != "compiles"), None),
    )


class Functions:
    """The sweeps, as the reader of one release needs them. Each is read when it is needed."""

    def __init__(
        self, roots: Sequence[Path], release: str | None, is_later: Callable[[str], bool]
    ) -> None:
        self._roots, self._release, self._is_later = roots, release, is_later

    @cached_property
    def sweeps(self) -> list[Sweep]:
        return read_sweeps(*self._roots)

    @cached_property
    def nearest(self) -> Sweep | None:
        """The sweep of the reader's release, or else the last before it, or else the first."""
        if own := sweep_of(self._release, self._roots):
            return own
        earlier = [each for each in self.sweeps if not self._is_later(each.release)]
        return next(iter(earlier[-1:] or self.sweeps), None)

    @property
    def is_swept(self) -> bool:
        return self.nearest is not None and self.nearest.release == self._release

    @property
    def caveat(self) -> str:
        if self.is_swept:
            return ""
        release = f"torch {self._release}" if self._release else "This checkout"
        return f"{release} was not swept, and may do otherwise."

    @cached_property
    def names(self) -> list[str]:
        return sorted({name for each in self.sweeps for name in each.by_function}, key=_torch_first)

    def named(self, query: str) -> list[str]:
        """Return those whose name ends so. site/assets/search.js matches in the same way."""
        wanted = query.strip().lower().removesuffix("()").removeprefix(".")
        for short, full in SHORTHANDS.items():
            if wanted.startswith(short):
                wanted = full + wanted.removeprefix(short)
        return [name for name in self.names if f".{name.lower()}".endswith(f".{wanted}")]

    def tallies(self, function: str) -> list[Tally]:
        """Return one for each swept release, the oldest first."""
        return [_tally(function, x.release, x.by_function.get(function, ())) for x in self.sweeps]

    def ids_of(self, functions: Iterable[str]) -> list[str]:
        return [gb_id for name in functions for each in self.tallies(name) for gb_id in each.ids]

    @cached_property
    def _by_id(self) -> dict[str, list[Tally]]:
        found: dict[str, list[Tally]] = {}
        if sweep := self.nearest:
            for name in sorted({x.function for x in sweep.samples if x.ids}, key=_torch_first):
                tally = _tally(name, sweep.release, sweep.by_function[name])
                for gb_id in tally.ids:
                    found.setdefault(gb_id, []).append(tally)
        return found

    def giving(self, gb_id: str) -> list[Tally]:
        """Return the functions of which a valid sample shows this id, in the nearest sweep."""
        return self._by_id.get(gb_id, [])

    @property
    def about_giving(self) -> str:
        where = f"torch {self.nearest.release}" if self.nearest else "no release"
        opening = f"How many of each function's valid samples give it, on {where}, {CONDITIONS}."
        return f"{opening} {self.caveat}".strip()
