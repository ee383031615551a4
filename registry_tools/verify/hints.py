"""Trying hints: looking up the names in them, and applying the settings that they give."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from registry_tools.callsites.hint_names import names_in
from registry_tools.callsites.placeholders import squash
from registry_tools.execution.jobs import Job
from registry_tools.execution.pool import Pool
from registry_tools.messages.identify import Identifier
from registry_tools.registry.links import LinkedRegistry
from registry_tools.support.errors import RegtoolError
from registry_tools.torches.config import Assignment, Setting, settings_in
from registry_tools.verify.cases import CaseResult
from registry_tools.verify.results import Effect
from registry_tools.verify.running import job_for
from registry_tools.verify.runs import Run

UnknownNames = dict[str, dict[str, str | None]]
"""Each id maps to its hints' `torch.*` names that do not exist, each with the nearest real one."""


class AppliedSetting(NamedTuple):
    """A reproducer's run with a setting that one of its hints gives."""

    result: CaseResult
    setting: Setting
    run: Run
    instead_of: Setting | None = None
    """The hint's own setting, where this one has the nearest real name in its place."""

    @property
    def effect(self) -> Effect:
        """Return what the setting did. It `moves` where the script then fails in another way."""
        if self.result.case.gb_id in self.run.ids or _was_refused(self.run):
            return "no-effect"
        return "works" if self.run.outcome == "compiled" else "moves"


def _was_refused(run: Run) -> bool:
    """Return whether making the assignment raised, so that the script never started."""
    return run.error is not None and not run.report.compiles and run.error.name == "AttributeError"


def _only_stored(linked: LinkedRegistry, gb_id: str) -> list[str]:
    """Return the entry's hints that are no part of any hint in the source."""
    written = squash("".join(h.text for site in linked.live.get(gb_id, ()) for h in site.hints))
    stored = linked.registry.entries[gb_id].current.hints
    return [hint for hint in stored if squash(hint) not in written]


def look_up_names(linked: LinkedRegistry, pool: Pool) -> UnknownNames:
    names = {}
    for gb_id, sites in linked.live.items():
        hints = [hint.text for site in sites for hint in site.hints] + _only_stored(linked, gb_id)
        names[gb_id] = [name for hint in hints for name in names_in(hint)]
    if not (wanted := sorted({name for each in names.values() for name in each})):
        return {}
    job = Job(mode="names", text=" ".join(wanted), slow=True)
    report = pool.run([job], "Looking up names")[job]
    if report.status != "finished":
        raise RegtoolError(f"Looking up the names in hints {report.detail}. Raise --timeout.")
    real = report.names
    return {gb_id: {x: real[x] for x in each if real[x] != x} for gb_id, each in names.items()}


def try_hints(
    results: Iterable[CaseResult], linked: LinkedRegistry, unknown: UnknownNames, pool: Pool
) -> list[AppliedSetting]:
    """Run each reproducer again with each setting that its hints give."""
    identifier = Identifier(linked.registry.id_of_type)
    nearest = {name: real for each in unknown.values() for name, real in each.items()}

    def run(wanted: Iterable[tuple[CaseResult, Setting, Setting | None]]) -> list[AppliedSetting]:
        jobs = [(each, job_for(each[0].case, "compiled").with_setting(each[1])) for each in wanted]
        reports = pool.run([job for _, job in jobs], "Applying hints")
        return [
            AppliedSetting(result, setting, Run(reports[job], identifier), instead_of)
            for (result, setting, instead_of), job in jobs
            if reports[job].status == "finished"
        ]

    printed = run((x, setting, None) for x in results for setting in _settings(x, linked))
    return printed + run(
        (each.result, each.setting._replace(name=real), each.setting)
        for each in printed
        if each.effect == "no-effect" and (real := nearest.get(each.setting.name))
    )


def _settings(result: CaseResult, linked: LinkedRegistry) -> list[Setting]:
    if not (result.reproduced and result.sighting and result.case.gb_id):
        return []
    hints = result.sighting.message.hints + _only_stored(linked, result.case.gb_id)
    settings = dict.fromkeys(setting for hint in hints for setting in settings_in(hint))
    # A script that sets the same option itself would undo the hint, and prove nothing.
    code = result.case.script.code
    options = (each.option for each in settings if isinstance(each, Assignment))
    undone = any(re.search(rf"\b{option}\s*=", code) for option in options)
    return [] if undone else list(settings)
