"""Trials: runs of the user's command under a plan."""

import os
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from itertools import dropwhile
from pathlib import Path
from typing import Any

from registry_tools.messages.model import Frame
from registry_tools.remedies.model import Aim, Plan
from registry_tools.remedies.timing import Cost
from registry_tools.triage.naming import is_comprehension
from registry_tools.triage.runs.outcome import Outcome, SeenBreak
from registry_tools.triage.runs.runner import OutOfRunsError, Ran, Runner
from registry_tools.usercode.files import Line, Originals
from registry_tools.usercode.handover import Handover, with_decorator
from registry_tools.usercode.places import is_the_users


@dataclass(kw_only=True)
class Trial(Outcome):
    """A trial is the outcome of a run, with the plan that was in force."""

    plan: Plan

    def aim_at(self, place: Frame, gb_id: str | None = None) -> Aim:
        return Aim(place.path, self.plan.origin(place.path, place.line), gb_id)

    @property
    def break_aims(self) -> set[Aim]:
        return {self.aim_at(each.place, each.gb_id) for each in self.breaks}

    @property
    def root_breaks(self) -> list[SeenBreak]:
        """Return the breaks as they came, less those that only follow from an earlier one.

        A comprehension is a frame of its own only where a break has left its function in eager.
        """
        if not any(each.record.skipped_function for each in self.breaks):
            return self.breaks
        own = (x for x in self.breaks if not is_comprehension(x.place))
        return list(own) or self.breaks

    def stack_of(self, seen: SeenBreak) -> list[Frame]:
        """Return the break's frames from the compiled function on."""
        return [*dropwhile(lambda x: (x.path, x.function) in self.callers, seen.record.frames)]

    @property
    def cost(self) -> Cost:
        work = (self.report.frames_compiled or 0, self.nodes)
        measured = [each for each in self.measured if "ratios" in each]
        steady = [*filter(None, self.seconds)]
        return Cost(self.report.compile_seconds, self.compile_cpu_seconds, work, steady, measured)


@dataclass
class Trials(Runner):
    """This runner takes plans, and puts their patches and settings in place for a run."""

    originals: Originals = field(default_factory=Originals)
    scripts: list[Path] = field(default_factory=list)
    """The files into which settings are pasted."""
    _trials: dict[object, Trial] = field(default_factory=dict)

    def _handover(self, plan: Plan, lines: Mapping[Path, Sequence[Line]]) -> Handover:
        units = {x: with_decorator(lines[x], plan.uncompiled, "_regtool_unit") for x in lines}
        return Handover(units, plan.settings, self.scripts, self.originals)

    def running(
        self, plan: Plan, lines: Mapping[Path, Sequence[Line]], kernels: Path | None, **orders: Any
    ) -> AbstractContextManager[Ran]:
        """Launch a run under a plan. `lines` are the plan's, with any marks of a drill."""
        handover = self._handover(plan, lines)
        return self.launch(handover, kernels, uncompiled=plan.uncompiled, **orders)

    def run(self, plan: Plan, **orders: Any) -> Trial:
        handover = self._handover(plan, plan.lines)
        outcome = self.observe(handover, plan.texts, uncompiled=plan.uncompiled, **orders)
        return Trial(**vars(outcome), plan=plan)

    def first(self) -> Trial:
        """Run the program as it is, and learn which files start it."""
        self.announce("the program as it is")
        plain = self.run(Plan())
        found = (next(filter(self._is_script, files), None) for files in plain.running_files)
        self.scripts = sorted({Path(each) for each in found if each})
        return plain

    def _is_script(self, path: str) -> bool:
        """Tell whether a file is the user's source, which a program such as `pytest` is not."""
        arguments = map(os.path.realpath, self.launcher.command[1:])
        is_source = path.endswith(".py") or path in arguments
        return is_source and is_the_users(path)

    def trial(self, plan: Plan, spare: int) -> Trial:
        """Return a plan's trial. It is run only once, and only if `spare` runs are then left."""
        key = frozenset(plan.texts.items()), frozenset(plan.settings)
        if key not in self._trials:
            if self.count + spare >= self.limits.max_runs:
                raise OutOfRunsError
            self._trials[key] = self.run(plan)
        return replace(self._trials[key], plan=plan)
