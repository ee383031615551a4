"""Reducing a run of the corpus to the facts that may be stored."""

from collections.abc import Iterable

from registry_tools.corpus.records import ReleaseRecord, ScriptRecord, SettingRecord
from registry_tools.errors import RegtoolError
from registry_tools.runner.cases import CaseResult
from registry_tools.runner.hints import HintChecks


def record_of(checks: HintChecks) -> ReleaseRecord:
    pool = checks.pool
    if pool.torch.version is None:
        raise RegtoolError(f"{pool.torch.root} has no version.py. Build or reinstall that torch.")
    settings: dict[str, list[SettingRecord]] = {}
    for trial in checks.trials:
        instead_of = str(trial.instead_of) if trial.instead_of else None
        found = SettingRecord(
            setting=str(trial.setting), effect=trial.effect, instead_of=instead_of
        )
        settings.setdefault(trial.result.case.script.name, []).append(found)
    return ReleaseRecord(
        version=1,
        release=pool.torch.version,
        python=pool.interpreter.python_version,
        live=sorted(checks.live),
        scripts=dict(_scripts(checks.results, settings)),
    )


def _scripts(
    results: Iterable[CaseResult], settings: dict[str, list[SettingRecord]]
) -> Iterable[tuple[str, ScriptRecord]]:
    for result in results:
        case, run = result.case, result.compiled
        if run is None:
            continue
        record = ScriptRecord(
            hash=case.script.fingerprint,
            outcome=run.outcome,
            ids=run.ids,
            compiles=None if case.gb_id else run.report.compiles,
            reproduced=result.reproduced,
            verified_fix=case.fix.fingerprint if case.fix and result.fixed else None,
            settings=settings.get(case.script.name, []),
        )
        if result.reproduced and (result.is_valid_code or result.is_users_error):
            record.eager = "runs" if result.is_valid_code else "fails"
        yield case.script.name, record
