"""What scripts did in each environment: in this run, or as recorded."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import Literal, NamedTuple

from packaging.version import InvalidVersion, Version

from registry_tools.corpus.reader import Case
from registry_tools.corpus.scripts import OUTCOME_WORDS
from registry_tools.verify.recording import completed
from registry_tools.verify.results import CPU, Environment, EnvironmentResults, device_of

State = Literal["breaks", "compiles", "other", "stale", "not-run"]


class ScriptEnding(NamedTuple):
    """How a script ended, in a reader's words."""

    state: State
    words: str
    ids: tuple[str, ...] = ()
    """The other ids that it gave."""


class Span(NamedTuple):
    """Neighbouring environments in which a script ended alike."""

    label: str
    ending: ScriptEnding


def version_of(release: str | None) -> Version | None:
    try:
        return Version(Version(release or "").base_version)
    except InvalidVersion:
        return None


def _range(names: list[str]) -> str:
    return names[0] if len(names) == 1 else f"{names[0]} to {names[-1]}"


@dataclass
class Evidence:
    release: str | None
    """The release that the reader has."""
    python: str
    """The reader's Python."""
    records: list[EnvironmentResults]
    ran_on: Environment | None = None
    """Where the scripts were run just now, if they were."""
    messages: dict[str, str] = field(default_factory=dict)
    """What torch printed for each script there."""

    @cached_property
    def nearest_first(self) -> list[EnvironmentResults]:
        """The reader's release, then earlier ones, then later ones; in each, by Python."""
        releases = list(dict.fromkeys(record.release for record in self.records))
        ranked = [each for each in reversed(releases) if not self.is_later(each)]
        ranked += filter(self.is_later, releases)
        if self.ran_on:
            ranked.insert(0, self.ran_on.release)
        minor = Version(self.python).minor
        return sorted(
            self.records,
            key=lambda record: (
                ranked.index(record.release),
                record.device != CPU,
                abs(Version(record.python).minor - minor),
            ),
        )

    @property
    def nearest(self) -> Environment | None:
        return self.nearest_first[0].environment if self.records else None

    @property
    def order(self) -> tuple[bool, Version]:
        """A checkout with no version is newer than any release."""
        with suppress(InvalidVersion):
            return False, Version(self.release or "")
        return True, Version("0")

    def is_later(self, release: str) -> bool:
        own, other = version_of(self.release), version_of(release)
        return own is not None and other is not None and other > own

    def endings(self, case: Case) -> dict[Environment, ScriptEnding]:
        """Oldest release first."""
        return {
            record.environment: _ending(case, record)
            for record in self.records
            if record.device == device_of(case)
        }

    def depends_on_python(self, case: Case) -> bool:
        known = {
            (where.release, ending)
            for where, ending in self.endings(case).items()
            if ending.state not in ("stale", "not-run")
        }
        differs = len(known) > len({release for release, _ in known})
        return differs or bool(case.script.python_range)

    def label(self, case: Case, where: Environment) -> str:
        """Its release, with its Python and device only where these change the outcome."""
        python = f"Python {where.python}" * self.depends_on_python(case)
        device = where.device.upper() * (where.device != CPU)
        return ", ".join(filter(None, [where.release, python, device]))

    def spans(self, case: Case) -> list[Span]:
        rows = list(self._by_release(case))
        # With the Pythons of each release listed apart, like must be brought together with like.
        if self.depends_on_python(case):
            first_seen = list(dict.fromkeys(pythons for _, pythons, _ in rows))
            rows.sort(key=lambda row: first_seen.index(row[1]))
        device = device_of(case).upper() * (device_of(case) != CPU)
        return [
            Span(
                ", ".join(filter(None, [_range([row[0] for row in run]), pythons, device])), ending
            )
            for (pythons, ending), run in groupby(rows, key=lambda row: row[1:])
        ]

    def _by_release(self, case: Case) -> Iterator[tuple[str, str, ScriptEnding]]:
        named = self.depends_on_python(case)
        for release, members in groupby(self.endings(case).items(), lambda each: each[0].release):
            found = list(members)
            found = [each for each in found if each[1].state not in ("stale", "not-run")] or found[
                :1
            ]
            for ending, run in groupby(found, key=lambda each: each[1]):
                pythons = _range([where.python for where, _ in run])
                yield release, f"Python {pythons}" * named, ending


def _ending(case: Case, record: EnvironmentResults) -> ScriptEnding:
    recorded = record.of(case)
    if recorded is None:
        if case.script.name in record.scripts:
            return ScriptEnding("stale", "stale: the script has changed since")
        return ScriptEnding("not-run", "not run")
    words = OUTCOME_WORDS[recorded.outcome]
    if case.gb_id is None:
        count = f", {recorded.compiles} in all" * (recorded.outcome == "compiled")
        return ScriptEnding("compiles" if count else "other", words + count)
    if recorded.reproduced:
        return ScriptEnding("breaks", "breaks")
    if recorded.outcome == "compiled":
        return ScriptEnding("compiles", "compiles")
    others = tuple(gb_id for gb_id in recorded.ids if gb_id != case.gb_id)[:1]
    if not others and recorded.outcome.startswith("break"):
        words = "breaks, with no id"
    if recorded.outcome == "user-error":  # it was not run in eager, and may well be valid
        words = "fails with another error"
    return ScriptEnding("other", "gives" if others else words, others)


def fresh_evidence(
    release: str | None,
    stored: Iterable[EnvironmentResults],
    runs: Sequence[EnvironmentResults],
    cases: Sequence[Case],
    messages: dict[str, str],
) -> Evidence:
    """The records, with a run of the corpus in place of those of the environment that ran."""
    records = {record.environment: record for record in stored}
    records |= {run.environment: completed(run, records.values(), cases) for run in runs}
    ordered = sorted(records.values(), key=lambda record: record.environment.order)
    return Evidence(release, runs[0].python, ordered, runs[0].environment, messages)
