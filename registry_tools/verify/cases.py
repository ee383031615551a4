"""Judging a reproducer and its fix by their runs."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from registry_tools.corpus.reader import Case
from registry_tools.corpus.scripts import OUTCOME_WORDS, Script
from registry_tools.verify.behaviour import differences
from registry_tools.verify.drills import Drill
from registry_tools.verify.runs import Run, Sighting

_MEND = "Mend that, or declare it with `changes`."


class Shortfall(NamedTuple):
    """How a script fails to do what it is filed as doing, and the lint rule that reports it."""

    rule: Literal["no-break", "wrong-break", "case-error"]
    why: str


@dataclass
class CaseResult:
    """A case with those of its runs that were made, and the judgement that follows from them."""

    case: Case
    skipped: str | None = None
    compiled: Run | None = None
    eager: Run | None = None
    uncompiled: Run | None = None
    fix: Run | None = None
    fix_eager: Run | None = None
    drill: Drill | None = None
    """The drill on the fix's own backend, made only where it has to do with messages or errors."""
    inductor_drill: Drill | None = None

    @property
    def sighting(self) -> Sighting | None:
        """Return the break that the reproducer is filed under, as its user saw it."""
        gb_id = self.case.gb_id
        return self.compiled.sighting(gb_id) if self.compiled and gb_id else None

    @property
    def reproduced(self) -> bool:
        return self.sighting is not None and self.shortfall is None

    @property
    def breaking_line(self) -> int | None:
        """Return the script's innermost line at the break, counted from the start of its code."""
        if not (self.sighting and self.compiled and self.reproduced):
            return None
        lines = self._named_lines(self.sighting) or self.compiled.error_lines
        return lines[-1] if lines else None

    def _named_lines(self, sighting: Sighting) -> list[int]:
        """Return the lines of the script that a break's record names, the innermost last."""
        frames = [*sighting.record.frames, sighting.record.named_place]
        return [each.line for each in frames if each and each.path == self.case.script.path.name]

    @property
    def fixed(self) -> bool:
        is_shown = self.reproduced if self.case.gb_id else self.shortfall is None
        return is_shown and self.fix is not None and self.fix_fault is None

    @property
    def has_failed(self) -> bool:
        return bool(self.shortfall or self.fix_fault or self.undeclared_change)

    @cached_property
    def shortfall(self) -> Shortfall | None:
        """Return why the script does not do what it is filed as doing."""
        script, run = self.case.script, self.compiled
        if script.fault:
            return Shortfall("case-error", script.fault)
        if run is None:
            return None
        if fault := _departure(script, run, is_scenario=self.case.gb_id is None):
            return Shortfall("case-error", fault)
        if self.case.gb_id is None:
            return None
        if run.outcome in ("crash", "timeout") or self._fails_by_itself(run):
            return Shortfall("case-error", f"It {run.describe()}.")
        if self.sighting:
            return None
        if run.sightings or run.outcome.startswith("break"):
            return Shortfall(
                "wrong-break", f"It does not show {self.case.gb_id}: it {run.describe()}."
            )
        rule: Literal["case-error", "no-break"] = "case-error" if run.error else "no-break"
        return Shortfall(rule, f"It shows no graph break: it {run.describe()}.")

    def _fails_by_itself(self, run: Run) -> bool:
        """Return whether the run ends in an error that has nothing to do with its break."""
        error = run.error
        if error is None or run.outcome == "break-raised":
            return False
        if self.sighting is None:
            return True
        if not error.through_dynamo and not error.from_torch:
            return True
        fails_in_eager = self.eager is not None and self.eager.error is not None
        return fails_in_eager and not self.eager_fails_at_break

    @property
    def runs_in_eager(self) -> bool:
        return bool(self.eager and self.eager.report.status == "finished" and not self.eager.error)

    @property
    def is_users_error(self) -> bool:
        """Return whether the code that breaks is itself wrong, as its eager run shows.

        Export runs Dynamo even in eager, and failing there shows nothing of the user's code.
        """
        exports = re.search(r"\.export\b|import export\b", self.case.script.code)
        traced = self.eager and any(error.while_tracing for error in self.eager.report.exceptions)
        return self.eager_fails_at_break and not traced and not exports

    @property
    def is_valid_code(self) -> bool:
        """Return whether the script runs without its `torch.compile`.

        force_eager also turns off the checks of operators such as torch.cond, which compile their
        own arguments, so these must run with just the script's compile removed as well.
        """
        return self.runs_in_eager and not (self.uncompiled and self.uncompiled.error)

    @property
    def eager_fails_at_break(self) -> bool:
        """Return whether the eager run fails on a line that the break's record names."""
        if not (self.sighting and self.eager and self.eager.error):
            return False
        lines, failed = set(self._named_lines(self.sighting)), set(self.eager.error_lines)
        if not self.eager.error.through_dynamo and not failed and not self.eager.error.from_torch:
            return False
        return not lines or not failed or bool(lines & failed)

    @property
    def fix_fault(self) -> str | None:
        """Return why the fix is not verified, or None where it is, is absent or did not run."""
        if self.fault_on_example or not self.case.fix or self.case.fix.declared.changes:
            return self.fault_on_example
        if found := self._other_output or (self.drill and self.drill.other_messages):
            return f"{found}. {_MEND}"
        return None

    @property
    def undeclared_change(self) -> str | None:
        """Return what the drill under Inductor found, where the fix admits to no change."""
        if self.inductor_drill and self.case.fix and not self.case.fix.declared.changes:
            verdict, why = self.inductor_drill.judgement
            return f"{why}. {_MEND}" if verdict == "differs" else None
        return None

    @property
    def _other_output(self) -> str | None:
        if self.fix and self.eager and self.runs_in_eager:
            for each in differences(self.eager.behaviour, self.fix.behaviour):
                return f"Its output differs from that of the reproducer in eager: {each.words}"
        return None

    @cached_property
    def fault_on_example(self) -> str | None:
        """Return a fault of the fix on its own example, which no declaration excuses."""
        if self.case.fix and self.case.fix.fault:
            return self.case.fix.fault
        run = self.fix
        if run is None:
            return None
        if run.outcome != "compiled":
            masked = self.case.fix is not None and "fullgraph" in self.case.fix.code
            return f"{'Without fullgraph=True it' if masked else 'It'} {run.describe()}."
        if self.case.fix and (fault := _departure(self.case.fix, run, is_scenario=False)):
            return fault
        reference = self.eager if self.runs_in_eager else self.fix_eager
        whose = "the reproducer" if self.runs_in_eager else "the fix itself"
        if reference is None or reference.error or reference.report.status != "finished":
            return f"In eager it {reference.describe() if reference else 'did not run'}."
        expected, actual = reference.report.result, run.report.result
        if actual is None or expected is None:
            return f"{'It' if actual is None else 'The reproducer'} leaves no `result` to compare."
        found_all = differences(reference.behaviour, run.behaviour)
        of_values = (each.words for each in found_all if each.aspect != "output")
        if found := reference.unreadable or run.unreadable or next(of_values, None):
            return f"Its result differs from that of {whose} in eager: {found}."
        return None


def _departure(script: Script, run: Run, *, is_scenario: bool) -> str | None:
    """Return how the run departs from what the script declares."""
    outcome = script.declared.outcome or ("compiled" if is_scenario else None)
    if outcome and run.outcome != outcome:
        return f"It declares that it {OUTCOME_WORDS[outcome]}, but it {run.describe()}."
    if script.declared.compiles not in (None, run.report.compiles):
        reasons = "".join(f" Recompiled for: {each}" for each in run.report.recompile_reasons)
        declared, actual = script.declared.compiles, run.report.compiles
        return f"It declares {declared} compiles, but had {actual}.{reasons}"
    return None
