"""Choosing the runs that the judgement of each case needs."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from registry_tools.corpus.reader import Case
from registry_tools.corpus.scripts import Script, changed_lines
from registry_tools.execution.jobs import DrillPlan, Job, ScriptMode
from registry_tools.execution.pool import Pool
from registry_tools.messages.identify import Identifier
from registry_tools.support.errors import RegtoolError
from registry_tools.verify.cases import CaseResult
from registry_tools.verify.drills import Drill
from registry_tools.verify.results import SAME_RANDOM_NUMBERS
from registry_tools.verify.runs import Run

DRILL_BACKEND = "inductor"

_SPEAKS = re.compile(
    r"\b(print|warn\w*|logger|logging|\w+_logg\w+|std(out|err)|raise|_?assert\w*|_check\w*)\b"
)


class CannotDrillError(RegtoolError):
    """Inductor does not work here, so every fix would be blamed for that."""


def job_for(case: Case, mode: ScriptMode, *, of_fix: bool = False) -> Job:
    """Return the job that runs the case's script, or its fix.

    A script runs as its page shows it, so the site can quote the same run's line numbers.
    A fix has the needs of its reproducer, beside any of its own.
    """
    script = case.fix if of_fix and case.fix else case.script
    own, inherited = script.declared, case.script.declared
    return Job(
        mode=mode,
        text=script.code,
        file_name=script.path.name,
        device=own.device or inherited.device,
        slow=own.slow or inherited.slow,
        hidden_packages=tuple(own.without or inherited.without),
    )


def run_cases(
    cases: Iterable[Case], pool: Pool, identifier: Identifier, *, any_version: bool = False
) -> list[CaseResult]:
    """Run each case, with the eager runs and the fix that its judgement needs.

    `any_version` runs scripts outside their declared torch and Python ranges too.
    """

    def unmet(script: Script) -> str | None:
        return script.unmet_need(pool.interpreter, any_version=any_version)

    def run_all(jobs: dict[tuple[int, str], Job], label: str) -> None:
        reports = pool.run(jobs.values(), label)
        for (index, role), job in jobs.items():
            if reports[job].status != "no-device":
                setattr(results[index], role, Run(reports[job], identifier))
            elif role == "compiled":
                results[index].skipped = f"needs the device {job.device}"

    results = [CaseResult(case, skipped=unmet(case.script)) for case in cases]
    run_all(
        {
            (index, "compiled"): job_for(result.case, "compiled")
            for index, result in enumerate(results)
            if not result.skipped and not result.case.script.fault
        },
        "Running reproducers",
    )
    checks: dict[tuple[int, str], Job] = {}
    for index, result in enumerate(results):
        case, run = result.case, result.compiled
        if run is None or run.outcome in ("crash", "timeout"):
            continue
        has_fix = case.fix is not None and not case.fix.fault and not unmet(case.fix)
        # Outside its range a script that gives no break has nothing left to fix.
        has_fix &= bool(result.sighting) or not case.script.unmet_need(pool.interpreter)
        if result.sighting or has_fix:
            checks[index, "eager"] = job_for(case, "eager")
        if result.sighting and run.involves_operator:
            checks[index, "uncompiled"] = job_for(case, "uncompiled")
        if has_fix:
            checks[index, "fix"] = job_for(case, "fix", of_fix=True)
    run_all(checks, "Checking eager runs and fixes")
    run_all(
        {
            (index, "fix_eager"): job_for(result.case, "eager", of_fix=True)
            for index, result in enumerate(results)
            if result.fix and not result.runs_in_eager
        },
        "Checking fixes in eager",
    )
    speaking = [each for each in results if _may_lose_a_message(each)]
    for result, drill in zip(speaking, _drills(speaking, pool, None), strict=True):
        result.drill = drill
    release = pool.interpreter.torch_release
    return results if any_version else [_excused(each, release) for each in results]


def _excused(result: CaseResult, release: str | None) -> CaseResult:
    """Return the result without the failures that a development build excuses.

    What is claimed of only one of the releases around that build need not be true of it.
    """
    script, fix = result.case.script, result.case.fix
    if result.has_failed and not script.fault and not script.must_hold_on(release):
        if result.shortfall:
            return CaseResult(
                result.case, f"needs torch{script.torch_range}, and this build differs"
            )
    elif not (fix and result.fix_fault and not fix.fault and not fix.must_hold_on(release)):
        return result
    return replace(result, fix=None, drill=None)


def _may_lose_a_message(result: CaseResult) -> bool:
    """Return whether the fix has to do with output or errors, and so is worth a drill.

    A drill of every fix would double the time of a run.
    """
    script, fix = result.case.script, result.case.fix
    if not (fix and result.eager and result.runs_in_eager and result.fixed) or fix.declared.changes:
        return False
    sides = zip((script, fix), changed_lines(script, fix), strict=True)
    lines = (each.code.split("\n")[number - 1] for each, numbers in sides for number in numbers)
    return any(result.eager.report.texts.values()) or any(map(_SPEAKS.search, lines))


def drill_under_inductor(results: Iterable[CaseResult], pool: Pool) -> None:
    """Give each result whose fix is verified its `inductor_drill`.

    A fix is drilled with torch's defaults, as its reader runs it. One that differs there may only
    draw other random numbers, so it is drilled again with those of eager, and then needs that.
    """
    chosen = [result for result in results if result.fixed]
    if not chosen:
        return
    with pool.for_backend(DRILL_BACKEND) as warm:
        for error in warm.compile_trivially(DRILL_BACKEND).exceptions[:1]:
            raise CannotDrillError(
                "No fix was drilled. Inductor, which needs a C++ compiler, fails here with "
                f"{error.summary}"
            )
        for result, drill in zip(chosen, _drills(chosen, warm, DRILL_BACKEND), strict=True):
            result.inductor_drill = drill
        differing = [result for result in chosen if result.undeclared_change]
        again = _drills(differing, warm, DRILL_BACKEND, needs=(SAME_RANDOM_NUMBERS,))
        for result, drill in zip(differing, again, strict=True):
            if drill.judgement.verdict == "same":
                result.inductor_drill = drill


def _drills(
    results: Sequence[CaseResult], pool: Pool, backend: str | None, needs: tuple[str, ...] = ()
) -> list[Drill]:
    firsts = [_reference_job(result) for result in results]
    references = pool.run(firsts, "Drilling reproducers")
    seconds = [
        _inlined_job(result.case, first, tuple(references[first].variations), backend, needs)
        for result, first in zip(results, firsts, strict=True)
    ]
    reports = pool.run(seconds, "Drilling fixes")
    return [
        Drill(references[first], reports[second], not result.runs_in_eager, needs)
        for result, first, second in zip(results, firsts, seconds, strict=True)
    ]


def _reference_job(result: CaseResult) -> Job:
    """Return the job that drills the reproducer in eager, or the fix itself where that fails."""
    case, fix = result.case, result.case.fix
    assert fix is not None
    script = case.script if result.runs_in_eager else fix
    plan = DrillPlan(
        counterpart=fix.code,
        changed_lines=tuple(changed_lines(script, fix)[0]),
        other_data=tuple((k, x) for k, others in fix.declared.other_data.items() for x in others),
    )
    # An operator such as torch.cond compiles its own branches. Under force_eager it cannot, and
    # then gives other gradients than it does to a program without torch.compile.
    is_uncompiled = result.uncompiled and (script is fix or result.is_valid_code)
    job = job_for(case, "uncompiled" if is_uncompiled else "eager", of_fix=script is fix)
    return job.model_copy(update={"drill": plan})


def _inlined_job(
    case: Case, reference: Job, played: tuple[str, ...], backend: str | None, needs: tuple[str, ...]
) -> Job:
    assert case.fix and reference.drill
    plan = DrillPlan(
        counterpart=reference.text,
        other_data=reference.drill.other_data,
        only=played,
        backend=backend,
    )
    changes: dict[str, object] = {"drill": plan}
    if backend:
        changes |= {"slow": True, "prelude": ("import torch._inductor.config", *needs)}
    return job_for(case, "fix", of_fix=True).model_copy(update=changes)
