"""Making the report of `regtool fix` from its runs, with the files that `--write` leaves."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from registry_tools.remedies.model import Declined, Remedy
from registry_tools.remedies.objections import Examined
from registry_tools.remedies.report import FixReport, Kept, Rejected
from registry_tools.remedies.trials import Trial, Trials
from registry_tools.remedies.weighing import gain_of
from registry_tools.support.errors import RegtoolError
from registry_tools.support.files import short_path
from registry_tools.support.terminal import one_line
from registry_tools.support.writing import write_together
from registry_tools.triage.report import Break
from registry_tools.usercode.files import Line, SourceFile
from registry_tools.usercode.handover import Handover, patch_of
from registry_tools.usercode.places import library_path, origin_of, portable_path

_MAX_DIFFERENCES = 5


@dataclass
class Result:
    """This is what a search, or the test of the user's own change, has found so far."""

    best: Trial
    is_verified: bool = False
    examined: Examined = field(default_factory=Examined)
    operands: Mapping[Remedy, list[str]] = field(default_factory=dict)
    differences: list[str] = field(default_factory=list)
    not_covered: list[str] = field(default_factory=list)
    declined: list[Declined] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    tried: str | None = None
    status: int = 0


@dataclass
class Fix:
    """This is the report of `regtool fix`, with the files that `--write` would change."""

    report: FixReport
    own_files: dict[Path, tuple[bytes, bytes]]
    """Each file as it was, and as the trials had it."""
    status: int = 0

    def write(self) -> None:
        if self.status or not self.report.verified:
            raise RegtoolError("Nothing was written, as nothing was verified to the end.")
        if self.report.library_patch:
            raise RegtoolError("Nothing was written, as --write changes no library.")
        write_together(self.own_files)
        self.report.written = sorted(map(short_path, self.own_files))


def _patch(files: Mapping[Path, Sequence[Line]], paths: Iterable[Path], trials: Trials) -> str:
    names = sorted((library_path(str(x)) or portable_path(str(x)), x) for x in paths)
    return "".join(patch_of(name, trials.originals[x], files[x]) for name, x in names)


def _named(remedy: Remedy) -> dict[str, Any]:
    path, line, gb_id, recompile = remedy.aim
    place = {"path": path or None, "line": line or None, "gb_id": gb_id, "recompile": recompile}
    return {"remedy": remedy.name, "subject": remedy.subject} | place


def _rejected(declined: Declined, trials: Trials) -> Rejected:
    offer = None
    if plan := declined.offered:
        whole = Handover(plan.lines, plan.settings, trials.scripts, trials.originals).files
        offer = _patch({x: SourceFile(data).lines for x, data in whole.items()}, whole, trials)
    return Rejected(
        **_named(declined.remedy),
        reason=declined.reason,
        was_run=declined.was_run,
        unsafe=declined.is_unsafe,
        offer=offer,
    )


def _without_refuted_advice(found: Break, result: Result) -> Break:
    """Return the break without advice that failed as a remedy, or that would undo one."""
    left_out = (x.subject for x in result.best.plan.remedies if x.name == "leave-out")
    if "disable" in (found.gb_type or "") and any(left_out):
        return found.model_copy(update={"advice": None})
    if found.advice and (claimed := found.advice.mended_by):
        here = found.path, result.best.plan.origin(found.path or "", found.line or 0)
        refuted = (x.remedy for x in result.declined if x.was_run or not x.is_unsafe)
        if any(claimed in each.name and each.aim[:2] == here for each in refuted):
            return found.model_copy(update={"advice": None})
    return found


def fix_of(plain: Trial, result: Result, trials: Trials) -> Fix:
    best, plan, originals = result.best, result.best.plan, trials.originals
    own = {path for path in plan.lines if origin_of(str(path)) == "user"}
    gain = gain_of(plain, best)
    # A later value of a setting holds the earlier ones.
    in_force = [x for x in plan.remedies if {*x.statements} <= {*plan.settings}]
    remarks = [
        f"To apply the patch for {short_path(path)} by hand, save it as {originals[path].encoding}."
        for path in plan.lines
        if originals[path].encoding != "utf-8" and not _patch(plan.lines, [path], trials).isascii()
    ]
    remarks += [
        one_line(f"The figures leave out {each.get('unit')}: {each['obstacle']}", 160)
        for each in best.measured
        if "obstacle" in each and not best.died_compiling
    ][:1]
    report = FixReport(
        before=plain.report.breaks,
        after=[_without_refuted_advice(each, result) for each in best.report.breaks],
        other=best.report.other,
        functions=best.report.functions,
        compiles_before=plain.report.frames_compiled or 0,
        compiles_after=best.report.frames_compiled or 0,
        recompiles_before=sum(len(each.compiles) for each in plain.recompiles),
        compile_seconds_before=gain.before.compile_seconds,
        compile_seconds_after=gain.after.compile_seconds,
        share_before=gain.before.share,
        share_after=gain.after.share,
        timing=gain.timing,
        break_even_steps=gain.break_even,
        crash=one_line(plain.ending.last_error_line) if plain.died_compiling else None,
        tried=result.tried,
        verified=result.is_verified,
        differences=list(dict.fromkeys(result.differences))[:_MAX_DIFFERENCES],
        covered=(best if best.calls else plain).covered,
        not_covered=result.not_covered,
        runs=trials.count,
        settings=plan.settings,
        scripts=[short_path(each) for each in trials.scripts if plan.settings],
        patch=_patch(plan.lines, own, trials),
        library_patch=_patch(plan.lines, plan.lines.keys() - own, trials),
        kept=[
            Kept(
                **_named(each),
                kind=each.kind,
                price=each.price,
                changes=each.changes,
                operands=result.operands.get(each, []),
                data=result.examined.data,
            )
            for each in in_force
            if result.is_verified
        ],
        rejected=[_rejected(each, trials) for each in result.declined],
        calls_compared=len(best.seconds),
        scenarios_compared=result.examined.variations,
        remarks=[*result.remarks, *remarks],
    )
    patched = {path: plan.lines[path] for path in own}
    files = Handover(patched, plan.settings, trials.scripts, originals).files
    return Fix(report, {x: (originals[x].data, data) for x, data in files.items()}, result.status)
