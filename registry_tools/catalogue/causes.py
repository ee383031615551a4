"""A reproducer and its fix, with only those claims that a run supports."""

import re
from collections.abc import Sequence
from functools import cached_property

from registry_tools.catalogue.evidence import Evidence, ScriptEnding, Span
from registry_tools.catalogue.exactness import Exactness, exactness_of
from registry_tools.corpus.reader import Case
from registry_tools.corpus.scripts import changed_lines
from registry_tools.corpus.survey import Model
from registry_tools.verify.results import Environment


class Cause:
    """An example of a page, as seen from the release of the reader."""

    def __init__(self, case: Case, evidence: Evidence, seen_in: Sequence[Model] = ()) -> None:
        self._case, self.evidence = case, evidence
        self.script, self.title = case.script, case.script.title.rstrip(".")
        self.gb_id = case.gb_id
        """The id that it gives, or None for a scenario."""
        self.seen_in = seen_in
        """The models of the survey that meet this cause."""
        runs = ((each.environment, each.of(case)) for each in evidence.nearest_first)
        self._seen = {where: run for where, run in runs if run and run.shows(case)}
        self.environment = next(iter(self._seen), None)
        """The nearest one in which it gave its break. None where it has not run as it stands."""
        self.release = self.environment.release if self.environment else None
        self.recorded = self._seen[self.environment] if self.environment else None
        self.line = next((run.line for run in self._seen.values() if run.line), None)
        """The line of its code that breaks."""
        self.fixed_on = self._fixed_on()
        self.fix = case.fix if self.fixed_on else None
        """The fix is None unless it was verified."""

    def _fixed_on(self) -> Environment | None:
        """Return the nearest environment that ran the fix as it stands, if it passed there."""
        fix = self._case.fix
        # Outside its range a fix may pass on its example's backend, and still fail under Inductor.
        if not (fix and fix.applies_to(self.release)):
            return None
        tried = next((where for where, run in self._seen.items() if run.has_tried(fix)), None)
        return tried if tried and self._seen[tried].verifies(fix) else None

    @property
    def is_shown(self) -> bool:
        """Whether a page has it. One that is faulty, or ran and gave no break, is left out."""
        if self.environment:
            return True
        return not self.script.fault and all(x.ending.state == "stale" for x in self.spans)

    @property
    def where(self) -> str:
        """The environment, as far as it matters: `2.13.0`, or `2.13.0, Python 3.12`."""
        return self.evidence.label(self._case, self.environment) if self.environment else ""

    @property
    def fixed_where(self) -> str:
        return self.evidence.label(self._case, self.fixed_on) if self.fixed_on else ""

    @cached_property
    def fixed_releases(self) -> list[str]:
        """The releases in the fix's declared range on which it passed, the oldest first."""
        if not (fix := self.fix):
            return []
        passed = {where.release for where, run in self._seen.items() if run.verifies(fix)}
        return [x for x in self.evidence.releases if x in passed and fix.applies_to(x)]

    @cached_property
    def exactness(self) -> Exactness | None:
        if self.fixed_on is None:
            return None
        return exactness_of(self._case, self._seen[self.fixed_on], self.evidence)

    @property
    def is_exact(self) -> bool:
        return self.exactness is not None and self.exactness.state == "exact"

    @property
    def is_mistake(self) -> bool:
        return self.recorded is not None and self.recorded.eager == "fails"

    @property
    def message(self) -> str | None:
        """What torch printed, where the script was run just now in its environment."""
        ran_on, where = self.evidence.ran_on, self.environment
        ran_there = ran_on and where and where[:2] == ran_on[:2]
        return self.evidence.messages.get(self.script.name) if ran_there else None

    @cached_property
    def spans(self) -> list[Span]:
        return self.evidence.spans(self._case)

    def endings_on(self, release: str | None) -> list[ScriptEnding]:
        """Return how it ended on a release, but only in the Pythons in which it ever broke.

        In another Python it compiles to other bytecode, and so says nothing of this break.
        """
        pythons = {where.python for where in self._seen}
        endings = self.evidence.endings(self._case).items()
        return [x for where, x in endings if where.release == release and where.python in pythons]

    def _compiles_on(self, release: str) -> bool:
        return {ending.state for ending in self.endings_on(release)} == {"compiles"}

    @cached_property
    def compiles_from(self) -> str | None:
        """The release from which on the reproducer has no break."""
        clean = None
        for release in reversed(self.evidence.releases if self.gb_id else []):
            if self._compiles_on(release):
                clean = release
            elif self.endings_on(release):
                break
        return clean

    @property
    def upgrade(self) -> str | None:
        """What another release does for it, in a sentence or two."""
        if not (self.compiles_from and self.release):
            return None
        words = f"From torch {self.compiles_from} on, the first script compiles as it is."
        earlier = self.evidence.releases[: self.evidence.releases.index(self.release)]
        if before := next(filter(self._compiles_on, reversed(earlier)), None):
            words += f" So it did on {before}: the break came in between."
        return words

    @property
    def anchor(self) -> str:
        slug = re.sub(r"[^a-z0-9]+", "-", self.script.path.stem.lower()).strip("-")
        return f"cause-{slug}" if self.gb_id else f"scenario-{slug}"

    @property
    def rank(self) -> tuple[int, ...]:
        """Pages sort by this: exact fixes first, then common, fixed, valid and short examples."""
        declared = self.script.declared
        return (
            not self.is_exact,
            -len(self.seen_in),
            not declared.first,
            declared.contrived,
            not self.fix,
            self.is_mistake,
            len(self.script.code),
        )

    @cached_property
    def changed_lines(self) -> tuple[list[int], list[int]]:
        return changed_lines(self.script, self.fix or self.script)
