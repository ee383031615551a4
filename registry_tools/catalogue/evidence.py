"""What scripts did in each environment: in this run, or as recorded."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import Literal, NamedTuple

from packaging.version import InvalidVersion, Version

from registry_tools.corpus.reader import Case
from registry_tools.corpus.scripts import OUTCOME_WORDS
from registry_tools.verify.results import (
    CPU,
    Environment,
    EnvironmentResults,
    ScriptResult,
    device_of,
)


class ScriptEnding(NamedTuple):
    """How a script ended, in a reader's words."""

    state: Literal["breaks", "compiles", "other", "stale"]
    words: str
    ids: tuple[str, ...] = ()
    """The other ids that it gave."""

    def __str__(self) -> str:
        return " ".join([self.words, *self.ids])


_STALE = ScriptEnding("stale", "stale: the script has changed since")


class Span(NamedTuple):
    """Neighbouring environments in which a script ended alike."""

    label: str
    ending: ScriptEnding


def version_of(release: str | None) -> Version | None:
    try:
        return Version(Version(release or "").base_version)
    except InvalidVersion:
        return None


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def scenario_words(run: ScriptResult) -> str:
    """Return how a scenario ended, as the rest of a sentence that starts with "It"."""
    if run.outcome == "compiled" and run.compiles:
        return f"compiles {times(run.compiles)}"
    if run.outcome == "recompile-limit" and run.compiles:
        return f"compiles {times(run.compiles)}, and hits the recompile limit"
    # No eager run is on record, so the error may well be torch's.
    return "raises an error" if run.outcome == "user-error" else OUTCOME_WORDS[run.outcome]


def _range(names: list[str]) -> str:
    return names[0] if len(names) == 1 else f"{names[0]} to {names[-1]}"


def _label(case: Case, releases: str, pythons: str) -> str:
    device = "" if device_of(case) == CPU else device_of(case).upper()
    return ", ".join(filter(None, [releases, pythons and f"Python {pythons}", device]))


@dataclass
class Evidence:
    release: str | None
    """The release that the reader has."""
    python: str
    """The reader's Python."""
    results: list[EnvironmentResults]
    """The oldest release comes first."""
    ran_on: Environment | None = None
    """The scripts were run here just now. It is None where only stored results are used."""
    messages: dict[str, str] = field(default_factory=dict)
    """What torch printed for each script there."""
    _endings: dict[Case, dict[Environment, ScriptEnding]] = field(default_factory=dict, init=False)

    @cached_property
    def releases(self) -> list[str]:
        return list(dict.fromkeys(each.release for each in self.results))

    @cached_property
    def nearest_first(self) -> list[EnvironmentResults]:
        """The results of the reader's release, then of earlier ones, then of later ones."""
        ranked = [each for each in reversed(self.releases) if not self.is_later(each)]
        ranked += filter(self.is_later, self.releases)
        if self.ran_on:
            ranked.insert(0, self.ran_on.release)
        minor = Version(self.python).minor
        return sorted(
            self.results,
            key=lambda each: (
                ranked.index(each.release),
                each.device != CPU,
                abs(Version(each.python).minor - minor),
            ),
        )

    @property
    def nearest(self) -> Environment | None:
        return self.nearest_first[0].environment if self.results else None

    def is_later(self, release: str) -> bool:
        own, other = version_of(self.release), version_of(release)
        return own is not None and other is not None and other > own

    def range_of(self, releases: Collection[str]) -> str:
        """Return words such as `2.9.1 and 2.11.0 to 2.13.0`, which span no recorded gap."""
        runs = groupby(self.releases, key=lambda each: each in releases)
        return " and ".join(_range(list(run)) for is_among, run in runs if is_among)

    def endings(self, case: Case) -> dict[Environment, ScriptEnding]:
        """Return how it ended wherever it was run, the oldest release first."""
        if case not in self._endings:
            self._endings[case] = {
                each.environment: _ending(case, each.of(case))
                for each in self.results
                if each.device == device_of(case) and case.script.name in each.scripts
            }
        return self._endings[case]

    def _depends_on_python(self, case: Case) -> bool:
        known = {(where.release, x) for where, x in self.endings(case).items() if x != _STALE}
        return len(known) > len(dict(known)) or bool(case.script.python_range)

    def label(self, case: Case, where: Environment) -> str:
        """Return its release, with its Python and device only where these change the outcome."""
        return _label(case, where.release, where.python if self._depends_on_python(case) else "")

    def spans(self, case: Case) -> list[Span]:
        """Return its endings in few words: by Python where that matters, and then by release."""
        is_apart = self._depends_on_python(case)
        by_python: dict[str, dict[str, ScriptEnding]] = {}
        for where, ending in self.endings(case).items():
            by_release = by_python.setdefault(where.python if is_apart else "", {})
            if by_release.get(where.release, _STALE) == _STALE:
                by_release[where.release] = ending
        found = []
        pythons = sorted(by_python, key=lambda each: Version(each or "0"))
        for by_release, alike in groupby(pythons, key=by_python.__getitem__):
            names = _range(list(alike)) if is_apart else ""
            for ending, run in groupby(by_release, key=by_release.__getitem__):
                found.append(Span(_label(case, self.range_of(list(run)), names), ending))
        return found


def _ending(case: Case, run: ScriptResult | None) -> ScriptEnding:
    if run is None:
        return _STALE
    if case.gb_id is None:
        return ScriptEnding("other", scenario_words(run))
    if run.reproduced:
        return ScriptEnding("breaks", "breaks")
    if run.outcome == "compiled":
        return ScriptEnding("compiles", "compiles")
    if others := [gb_id for gb_id in run.ids if gb_id != case.gb_id]:
        return ScriptEnding("other", "gives", (others[0],))
    if run.outcome.startswith("break"):
        return ScriptEnding("other", "breaks, with no id")
    if run.outcome == "user-error":  # it was not run in eager, and may well be valid
        return ScriptEnding("other", "fails with another error")
    return ScriptEnding("other", OUTCOME_WORDS[run.outcome])
