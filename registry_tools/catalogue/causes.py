"""A reproducer and its fix, with only those claims that a run supports."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from registry_tools.catalogue.evidence import Evidence, Span
from registry_tools.catalogue.exactness import Exactness, exactness_of
from registry_tools.corpus.reader import Case
from registry_tools.corpus.scripts import Script, changed_lines
from registry_tools.corpus.survey import Model
from registry_tools.verify.results import Environment, ScriptResult


@dataclass
class Cause:
    script: Script
    environment: Environment | None
    """Where it was seen to give its break; None where it has not been run as it stands."""
    where: str
    """That environment, as far as it matters: `2.13.0`, or `2.13.0, Python 3.12`."""
    recorded: ScriptResult | None
    fix: Script | None
    """Only a fix that was verified: there or, if it has not been run there, nearest to there."""
    message: str | None
    spans: list[Span]
    compiles_from: str | None
    """The release from which on it compiles as it is."""
    compiled_before: str | None = None
    """The last earlier release on which it did."""
    seen_in: Sequence[Model] = ()
    """The models of the survey that meet this cause."""
    fixed_on: Environment | None = None
    fixed_where: str = ""
    """As `environment` and `where`, for the fix."""
    exactness: Exactness | None = None
    line: int | None = None
    """The line of its code that breaks."""

    @property
    def is_exact(self) -> bool:
        return self.exactness is not None and self.exactness.state == "exact"

    @property
    def anchor(self) -> str:
        return "cause-" + re.sub(r"[^a-z0-9]+", "-", self.script.path.stem.lower()).strip("-")

    @property
    def upgrade(self) -> str | None:
        """What another release does for it, in a sentence or two."""
        if not self.compiles_from:
            return None
        words = f"From torch {self.compiles_from} on, the first script compiles as it is."
        if self.compiled_before:
            words += f" So it did on {self.compiled_before}: the break came in between."
        return words

    @property
    def is_mistake(self) -> bool:
        return self.recorded is not None and self.recorded.eager == "fails"

    @property
    def rank(self) -> tuple[int, ...]:
        """Its place on the page: an exact fix, the commonest, any fix, valid code, the shortest."""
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

    @property
    def release(self) -> str | None:
        return self.environment.release if self.environment else None

    @property
    def changed_lines(self) -> tuple[list[int], list[int]]:
        return changed_lines(self.script, self.fix or self.script)


def cause_of(case: Case, evidence: Evidence, seen_in: Sequence[Model] = ()) -> Cause | None:
    """None for a script that was run, and gave its break nowhere."""
    spans = evidence.spans(case)
    runs = ((record.environment, record.of(case)) for record in evidence.nearest_first)
    seen = {where: run for where, run in runs if run and run.shows(case)}
    if not seen:
        was_run = any(span.ending.state in ("compiles", "other") for span in spans)
        unusable = was_run or case.script.fault
        return None if unusable else Cause(case.script, None, "", None, None, None, spans, None)
    where, recorded = next(iter(seen.items()))
    fixed_on = _fixed_on(case.fix, where, seen) if case.fix else None
    ran_now = evidence.ran_on is not None and where[:2] == evidence.ran_on[:2]
    message = evidence.messages.get(case.script.name) if ran_now else None
    label, clean = evidence.label(case, where), case.gb_id and _compiles_from(case, evidence, where)
    compiled = (
        each for each, ending in evidence.endings(case).items() if ending.state == "compiles"
    )
    before = [each.release for each in compiled if each.order[0] < where.order[0]]
    return Cause(
        case.script,
        where,
        label,
        recorded,
        case.fix if fixed_on else None,
        message,
        spans,
        clean,
        before[-1] if before else None,
        seen_in,
        fixed_on,
        evidence.label(case, fixed_on) if fixed_on else "",
        exactness_of(case, seen[fixed_on], evidence) if fixed_on else None,
        next((run.line for run in seen.values() if run.line), None),
    )


def _fixed_on(
    fix: Script, nearest: Environment, seen: Mapping[Environment, ScriptResult]
) -> Environment | None:
    """The nearest environment that ran the fix as it stands, if it was verified there."""
    tried = next((where for where, run in seen.items() if run.has_tried(fix)), None)
    # Outside its range a fix may pass on its example's backend, and still fail under Inductor.
    holds = fix.applies_to(nearest.release)
    return tried if tried and holds and seen[tried].verifies(fix) else None


def _compiles_from(case: Case, evidence: Evidence, broken: Environment) -> str | None:
    """A release counts only if the script compiles there in every Python in which it broke."""
    endings = evidence.endings(case)
    pythons = {where.python for where, ending in endings.items() if ending.state == "breaks"}
    clean = None
    for release in reversed(dict.fromkeys(where.release for where in endings)):
        states = {
            ending.state
            for where, ending in endings.items()
            if where.release == release and where.python in pythons
        }
        if states - {"compiles"} or release == broken.release:
            break
        clean = release if states else clean
    return clean
