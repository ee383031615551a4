"""Trying hints: looking up the names in them, and applying the settings that they give."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from registry_tools.callsites.hint_names import names_in
from registry_tools.errors import RegtoolError
from registry_tools.linking import LinkedRegistry
from registry_tools.messages.identify import Identifier
from registry_tools.placeholders import squash
from registry_tools.runner.jobs import Job
from registry_tools.runner.pool import Pool
from registry_tools.torch_settings import Assignment, Setting, settings_in
from registry_tools.verify.cases import CaseResult
from registry_tools.verify.records import Effect
from registry_tools.verify.running import job_for
from registry_tools.verify.runs import Run


class Trial(NamedTuple):
    result: CaseResult
    setting: Setting
    run: Run
    instead_of: Setting | None = None
    """The hint's own setting, where this one has the nearest real name in its place."""

    @property
    def effect(self) -> Effect:
        """`moves`: this break is gone, but the script breaks or fails in another way."""
        if self.result.case.gb_id in self.run.ids or _was_refused(self.run):
            return "no-effect"
        return "works" if self.run.outcome == "compiled" else "moves"


def _was_refused(run: Run) -> bool:
    """Whether making the assignment raised, so that the script never started."""
    return run.error is not None and not run.report.compiles and run.error.name == "AttributeError"


@dataclass
class HintChecks:
    pool: Pool
    results: Sequence[CaseResult]
    linked: LinkedRegistry

    def _only_stored(self, gb_id: str) -> list[str]:
        """The entry's hints that are no part of any hint in the source."""
        written = squash(
            "".join(h.text for site in self.linked.live.get(gb_id, ()) for h in site.hints)
        )
        stored = self.linked.registry.entries[gb_id].current.hints
        return [hint for hint in stored if squash(hint) not in written]

    @cached_property
    def names(self) -> dict[str, list[str]]:
        """The `torch.*` names in each live entry's hints."""
        found = {}
        for gb_id, sites in self.linked.live.items():
            hints = [hint.text for site in sites for hint in site.hints] + self._only_stored(gb_id)
            found[gb_id] = list(dict.fromkeys(name for hint in hints for name in names_in(hint)))
        return found

    @cached_property
    def nearest(self) -> dict[str, str | None]:
        """Each name that does not exist, with the nearest real one."""
        wanted = sorted({name for names in self.names.values() for name in names})
        if not wanted:
            return {}
        job = Job(mode="names", text=" ".join(wanted), slow=True)
        report = self.pool.run([job], "Looking up names")[job]
        if report.status != "finished":
            raise RegtoolError(f"Looking up the names in hints {report.detail}. Raise --timeout.")
        return {name: real for name, real in report.names.items() if real != name}

    @cached_property
    def trials(self) -> list[Trial]:
        """Each reproducer, run again with each setting that its hints give."""
        printed = self._try(
            (result, setting, None) for result in self.results for setting in self._settings(result)
        )
        corrected = self._try(
            (trial.result, trial.setting._replace(name=real), trial.setting)
            for trial in printed
            if trial.effect == "no-effect" and (real := self.nearest.get(trial.setting.name))
        )
        return printed + corrected

    def _settings(self, result: CaseResult) -> list[Setting]:
        if not (result.reproduced and result.sighting and result.case.gb_id):
            return []
        hints = result.sighting.message.hints + self._only_stored(result.case.gb_id)
        settings = dict.fromkeys(setting for hint in hints for setting in settings_in(hint))
        # A script that sets the same option itself would undo the hint, and prove nothing.
        code = result.case.script.code
        options = (each.option for each in settings if isinstance(each, Assignment))
        undone = any(re.search(rf"\b{option}\s*=", code) for option in options)
        return [] if undone else list(settings)

    def _try(self, wanted: Iterable[tuple[CaseResult, Setting, Setting | None]]) -> list[Trial]:
        jobs = [(each, job_for(each[0].case, "compiled").with_setting(each[1])) for each in wanted]
        reports = self.pool.run([job for _, job in jobs], "Applying hints")
        identifier = Identifier(self.linked.registry.id_of_type)
        return [
            Trial(result, setting, Run(reports[job], identifier), instead_of)
            for (result, setting, instead_of), job in jobs
            if reports[job].status == "finished"
        ]
