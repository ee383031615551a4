"""Reducing a run of the corpus to the facts that may be stored, and comparing it with them."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from registry_tools.corpus.reader import Case
from registry_tools.corpus.scripts import drill_fingerprint
from registry_tools.execution.pool import Pool
from registry_tools.registry.links import LinkedRegistry
from registry_tools.support.errors import RegtoolError
from registry_tools.torches.source import TorchSource
from registry_tools.verify.cases import CaseResult
from registry_tools.verify.observing import Observations
from registry_tools.verify.results import (
    CPU,
    VERSION,
    DrillResult,
    Environment,
    EnvironmentResults,
    ScriptResult,
    SettingResult,
    device_of,
    minor_version,
)


def environment_of(torch: TorchSource, python: str, device: str = CPU) -> Environment:
    if torch.version is None:
        raise RegtoolError(f"{torch.root} has no version.py. Build or reinstall that torch.")
    return Environment(torch.version, minor_version(python), device)


def records_of(observed: Observations, linked: LinkedRegistry) -> list[EnvironmentResults]:
    """The CPU's record, then one for each device on which a script ran."""
    settings: dict[str, list[SettingResult]] = {}
    for trial in observed.trials:
        instead_of = str(trial.instead_of) if trial.instead_of else None
        found = SettingResult(
            setting=str(trial.setting), effect=trial.effect, instead_of=instead_of
        )
        settings.setdefault(trial.result.case.script.name, []).append(found)
    by_device: dict[str, list[CaseResult]] = {CPU: []}
    for result in observed.run.results:
        if result.compiled:
            by_device.setdefault(device_of(result.case), []).append(result)
    return [
        EnvironmentResults(
            version=VERSION,
            release=environment_of(observed.run.torch, observed.run.python).release,
            python=observed.run.python,
            device=device,
            live=sorted(linked.live),
            scripts=dict(_scripts(results, settings)),
        )
        for device, results in by_device.items()
    ]


def drilled_ids(cases: Iterable[Case], stored: Sequence[EnvironmentResults]) -> set[str]:
    """Those of which any environment has a drill on record, stale or not."""
    names = {name for record in stored for name, run in record.scripts.items() if run.drill}
    return {case.gb_id for case in cases if case.gb_id and case.script.name in names}


def unrecorded(
    cases: Iterable[Case],
    stored: Sequence[EnvironmentResults],
    pool: Pool,
    drilled: Collection[str],
) -> list[Case]:
    """The cases whose result in this environment is missing, or may have changed with an edit."""
    records = {record.environment: record for record in stored}

    def is_recorded(case: Case) -> bool:
        record = records.get(
            environment_of(pool.torch, pool.interpreter.python_version, device_of(case))
        )
        found = record.of(case) if record else None
        if found is None or (case.gb_id and not found.reproduced):
            return found is not None
        if case.gb_id in drilled and case.fix:
            return found.drill_of(case) is not None
        return found.verifies(case.fix) if case.fix else found.verified_fix is None

    return [case for case in cases if not is_recorded(case)]


def without_stale(record: EnvironmentResults, cases: Sequence[Case]) -> EnvironmentResults:
    """And with the hashes of version 1 replaced. What a reproducer did outlives its fix."""
    kept = {}
    for case in cases:
        if found := record.of(case):
            fix = case.fix
            current = {
                "hash": case.script.fingerprint,
                "verified_fix": fix.fingerprint if fix and found.verifies(fix) else None,
                "fix_not_run": fix is not None and not found.has_tried(fix),
                "drill": found.drill_of(case),
            }
            kept[case.script.name] = found.model_copy(update=current)
    return record.model_copy(update={"scripts": kept})


def completed(
    run: EnvironmentResults, stored: Iterable[EnvironmentResults], cases: Sequence[Case]
) -> EnvironmentResults:
    """The run, with what its environment's record still rightly says of what did not run."""
    earlier = next((each for each in stored if each.environment == run.environment), None)
    kept = without_stale(earlier, cases).scripts if earlier else {}
    drilled = {
        name: now.model_copy(update={"drill": kept[name].drill})
        for name, now in run.scripts.items()
        if name in kept and now.verified_fix and not now.drill
    }
    return run.model_copy(update={"scripts": kept | run.scripts | drilled})


def disagreements(
    runs: Iterable[EnvironmentResults], stored: Sequence[EnvironmentResults], cases: Sequence[Case]
) -> Iterator[str]:
    """Where the stored records do not describe the corpus as it is, and as it has just run."""
    for each in stored:
        for name in each.stale_scripts(cases):
            yield f"{each.environment}: {name} has changed or is gone."
    records = {record.environment: record for record in stored}
    for run in runs:
        if (record := records.get(run.environment)) is None:
            yield f"{run.environment}: there is no record."
            continue
        if record.live != run.live:
            yield f"{run.environment}: other entries are live than were recorded."
        current = without_stale(record, cases).scripts
        for name, now in completed(run, stored, cases).scripts.items():
            then = current.get(name)
            if then is None:
                yield f"{run.environment}: {name} is not recorded."
            elif then != (now := now if then.line else now.model_copy(update={"line": None})):
                fields = ", ".join(key for key, value in now if value != getattr(then, key))
                yield f"{run.environment}: {name} ran otherwise than recorded ({fields})."


def _scripts(
    results: Iterable[CaseResult], settings: dict[str, list[SettingResult]]
) -> Iterable[tuple[str, ScriptResult]]:
    for result in results:
        case, run = result.case, result.compiled
        # Of a script in a newer Python's syntax, nothing was tried.
        if run is None or (run.error and run.error.name == "SyntaxError"):
            continue
        record = ScriptResult(
            hash=case.script.fingerprint,
            outcome=run.outcome,
            ids=run.ids,
            compiles=None if case.gb_id else run.report.compiles,
            reproduced=result.reproduced,
            line=result.breaking_line,
            verified_fix=case.fix.fingerprint if case.fix and result.fixed else None,
            settings=settings.get(case.script.name, []),
        )
        if result.reproduced and (result.is_valid_code or result.is_users_error):
            record.eager = "runs" if result.is_valid_code else "fails"
        if case.fix and result.inductor_drill:
            verdict = result.inductor_drill.judgement.verdict
            record.drill = DrillResult(
                hash=drill_fingerprint(case.script, case.fix), verdict=verdict
            )
        yield case.script.name, record
