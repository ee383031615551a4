"""Reducing a run of the corpus to the facts that may be stored, and comparing it with them."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from registry_tools.corpus.reader import Case
from registry_tools.corpus.scripts import drill_fingerprint
from registry_tools.execution.pool import Pool
from registry_tools.registry.links import LinkedRegistry
from registry_tools.support.errors import RegtoolError
from registry_tools.torches.source import TorchSource
from registry_tools.verify.cases import CaseResult
from registry_tools.verify.corpus_run import Observations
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


def results_of(observed: Observations, linked: LinkedRegistry) -> list[EnvironmentResults]:
    """Return the run's results on the CPU, then those on each device where a script ran."""
    settings: dict[str, list[SettingResult]] = {}
    for applied in observed.applied_settings:
        instead_of = str(applied.instead_of) if applied.instead_of else None
        found = SettingResult(
            setting=str(applied.setting), effect=applied.effect, instead_of=instead_of
        )
        settings.setdefault(applied.result.case.script.name, []).append(found)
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


def undrilled(cases: Iterable[Case], stored: Sequence[EnvironmentResults]) -> list[Case]:
    """Return the cases whose fix, as it stands, has a drill in no environment."""
    return [
        case
        for case in cases
        if case.fix and not any((run := each.of(case)) and run.drill_of(case) for each in stored)
    ]


def recorded(
    cases: Iterable[Case],
    stored: Sequence[EnvironmentResults],
    pool: Pool,
    to_drill: Collection[Case],
) -> set[Case]:
    """Return the cases that have a result in this environment, and were not edited since."""
    by_environment = {each.environment: each for each in stored}

    def is_recorded(case: Case) -> bool:
        results = by_environment.get(
            environment_of(pool.torch, pool.interpreter.python_version, device_of(case))
        )
        found = results.of(case) if results else None
        if found is None or (case.gb_id and not found.reproduced):
            return found is not None
        if case in to_drill and found.verifies(case.fix):
            return found.drill_of(case) is not None
        return found.verifies(case.fix) if case.fix else found.verified_fix is None

    return set(filter(is_recorded, cases))


def without_stale(results: EnvironmentResults, cases: Sequence[Case]) -> EnvironmentResults:
    """Return the results that still hold for these cases, with the hashes of version 1 replaced.

    What a reproducer did outlives an edit of its fix.
    """
    kept = {}
    for case in cases:
        if found := results.of(case):
            fix = case.fix
            current = {
                "hash": case.script.fingerprint,
                "verified_fix": fix.fingerprint if fix and found.verifies(fix) else None,
                "fix_not_run": fix is not None and not found.has_tried(fix),
                "drill": found.drill_of(case),
            }
            kept[case.script.name] = found.model_copy(update=current)
    return results.model_copy(update={"scripts": kept})


def completed(
    run: EnvironmentResults, stored: Iterable[EnvironmentResults], cases: Sequence[Case]
) -> EnvironmentResults:
    """Return the run's results, with the stored ones that still hold for what did not run."""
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
    """Yield each way in which the stored results are untrue of the corpus, or of its runs."""
    for each in stored:
        for name in each.stale_scripts(cases):
            yield f"{each.environment}: {name} has changed or is gone."
    by_environment = {each.environment: each for each in stored}
    for run in runs:
        if (earlier := by_environment.get(run.environment)) is None:
            yield f"{run.environment}: there are no recorded results."
            continue
        if earlier.live != run.live:
            yield f"{run.environment}: other entries are live than were recorded."
        current = without_stale(earlier, cases).scripts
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
        facts = ScriptResult(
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
            facts.eager = "runs" if result.is_valid_code else "fails"
        if case.fix and result.inductor_drill:
            facts.drill = DrillResult(
                hash=drill_fingerprint(case.script, case.fix),
                verdict=result.inductor_drill.judgement.verdict,
                needs=list(result.inductor_drill.needs),
            )
        yield case.script.name, facts
