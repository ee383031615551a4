"""Choosing the runs that the judgement of each case needs."""

from collections.abc import Iterable

from registry_tools.corpus.reader import Case
from registry_tools.corpus.scripts import Script
from registry_tools.messages.identify import Identifier
from registry_tools.runner.jobs import Job, ScriptMode
from registry_tools.runner.pool import Pool
from registry_tools.verify.cases import CaseResult
from registry_tools.verify.runs import Run


def job_for(case: Case, mode: ScriptMode, *, of_fix: bool = False) -> Job:
    """A fix has the needs of its reproducer, beside any of its own."""
    script = case.fix if of_fix and case.fix else case.script
    own, inherited = script.declared, case.script.declared
    return Job(
        mode=mode,
        text=script.text,
        file_name=script.path.name,
        device=own.device or inherited.device,
        slow=own.slow or inherited.slow,
        hidden_packages=tuple(own.without or inherited.without),
    )


def run_cases(
    cases: Iterable[Case], pool: Pool, identifier: Identifier, *, any_version: bool = False
) -> list[CaseResult]:
    """`any_version` runs scripts outside their declared torch and Python ranges too."""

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
    return results
