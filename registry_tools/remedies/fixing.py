"""The library's entry point: from a command to the remedies that work on it."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from registry_tools.catalogue.pages import Catalogue
from registry_tools.errors import RegtoolError
from registry_tools.execution.containment.choosing import choose_containment
from registry_tools.files import short_path
from registry_tools.remedies.choosing import Chooser
from registry_tools.remedies.handover import patch_of
from registry_tools.remedies.judging import IncomparableError, Reference
from registry_tools.remedies.model import Declined, Plan, Remedy
from registry_tools.remedies.outcome import Outcome
from registry_tools.remedies.proposals import Proposer
from registry_tools.remedies.proving import Proof, Prover
from registry_tools.remedies.report import FixReport, Kept, Rejected
from registry_tools.remedies.search import Search
from registry_tools.remedies.timing import Timing, measure_gain
from registry_tools.remedies.trials import Limits, OutOfRunsError, Trials
from registry_tools.terminal import one_line, plural
from registry_tools.triage.report import Break
from registry_tools.triage.triaging import why_silent
from registry_tools.usercode.files import Originals
from registry_tools.usercode.places import library_path, origin_of, portable_path
from registry_tools.writing import write_together

_MAX_NAMED = 5


@dataclass
class Fix:
    report: FixReport
    own_files: dict[Path, tuple[bytes, bytes]]
    """Each as it was, and patched."""

    def write(self) -> None:
        if (self.report.before or self.report.recompiles_before) and not self.report.verified:
            raise RegtoolError("Nothing was written, as nothing could be verified.")
        write_together(self.own_files)
        self.report.written = sorted(map(short_path, self.own_files))


@dataclass
class _Result:
    best: Outcome
    proof: Proof = field(default_factory=Proof)
    is_verified: bool = False
    differences: list[str] = field(default_factory=list)
    tried: list[Declined] = field(default_factory=list)
    timing: Timing | None = None
    remarks: list[str] = field(default_factory=list)


def fix(
    command: Sequence[str],
    catalogue: Catalogue,
    limits: Limits,
    progress: Callable[[str], None],
    *,
    unsafe: bool = False,
    uncontained: bool = False,
) -> Fix:
    containment = choose_containment(allow_none=uncontained)
    progress(
        f"The command will run several times, at most {limits.max_runs} (--max-runs), and also "
        "take branches that its data does not."
        + " --steps N ends each run early."
        * (not limits.steps)
    )
    progress(containment.notice)
    with tempfile.TemporaryDirectory(prefix="regtool-", ignore_cleanup_errors=True) as name:
        scratch, originals = Path(name).resolve(), Originals()
        trials = Trials(command, catalogue, limits, containment, scratch, originals, progress)
        plain = trials.first()
        _require_usable(plain, limits)
        assert catalogue.linked.scan.root
        proposer = Proposer(catalogue.linked.scan.root, originals, trials.scripts, unsafe=unsafe)
        result = _result(plain, trials, proposer, unsafe)
    return _fix_of(plain, result, proposer, trials)


def _require_usable(plain: Outcome, limits: Limits) -> None:
    status, timed_out, error, _ = plain.ending
    if timed_out:
        raise RegtoolError(
            f"The command did not end in {limits.timeout:g} s. Add --steps N, or raise --timeout."
        )
    for each in plain.report.other:
        if each.kind == "unwatched":
            raise RegtoolError(each.message)
    if not plain.report.saw_compile:
        failure = f"The command failed ({status}): {one_line(error)}"
        cause = failure if status else why_silent(plain.report, is_run=True)
        raise RegtoolError(" ".join([cause, *_refusals(plain)]))


def _refusals(plain: Outcome) -> Iterator[str]:
    if plain.refused:
        more = len(plain.refused) - _MAX_NAMED
        names = ", ".join(plain.refused[:_MAX_NAMED]) + f" and {more} more" * (more > 0)
        yield f"These writes could not be diverted, and were refused: {names}."


def _result(plain: Outcome, trials: Trials, proposer: Proposer, unsafe: bool) -> _Result:
    result = _Result(plain, remarks=[*plain.report.remarks, *_refusals(plain)])
    search, is_cut_short = None, False
    try:
        reference = _reference(plain, trials, result.remarks)
        search = Search(plain, reference, proposer, trials, unsafe)
        best, proof = Chooser(search, Prover(trials, plain, reference.first)).choose()
        if plain.breaks and not best.plan.remedies:
            reference.require_repeatable()
        elif best.plan.remedies:
            seen = [each.words for each in reference.differences(best)]
            result.differences = seen + [each.fault.words for each in proof.objections]
            result.timing = _timing(plain, reference, best)
        result.best, result.proof, result.is_verified = best, proof, True
    except IncomparableError as error:
        result.remarks.append(f"Nothing can be verified: {one_line(str(error), 400)}.")
    except OutOfRunsError:
        is_cut_short = True
    if is_cut_short or (search and search.was_cut_short):
        runs = plural(trials.count, "run")
        result.remarks.append(f"It stopped at {runs}. More may help: --max-runs.")
    result.tried = list(search.rejected.values()) if search else []
    return result


def _reference(plain: Outcome, trials: Trials, remarks: list[str]) -> Reference:
    in_eager = plain.died_of_a_break
    again = "the same again, to see whether it repeats itself"
    first = plain
    if in_eager:
        remarks.append("The command dies of a graph break, so it is compared with its eager run.")
        first = trials.run(Plan(), "the program in eager", in_eager=True)
    return Reference(first, lambda: trials.run(Plan(), again, in_eager=in_eager))


def _timing(plain: Outcome, reference: Reference, best: Outcome) -> Timing | None:
    if not plain.died_of_a_break and measure_gain(plain.seconds, plain.seconds, best.seconds):
        with suppress(OutOfRunsError):
            return measure_gain(plain.seconds, reference.second.seconds, best.seconds)
    return None


def _fix_of(plain: Outcome, result: _Result, proposer: Proposer, trials: Trials) -> Fix:
    best, originals = result.best, trials.originals
    lines = best.plan.lines
    own = [path for path in lines if origin_of(str(path)) == "user"]

    def patch(paths: set[Path]) -> str:
        names = sorted((library_path(str(x)) or portable_path(str(x)), x) for x in paths)
        patches = [(name, patch_of(name, originals[x], lines[x]), x) for name, x in names]
        result.remarks += [
            f"To apply the patch for {name} by hand, save it as {originals[path].encoding}."
            for name, text, path in patches
            if originals[path].encoding != "utf-8" and not text.isascii()
        ]
        return "".join(text for _, text, _ in patches)

    def at(each: Remedy | Declined) -> dict[str, Any]:
        path, line = each.seen_break.place.path or None, each.line or None
        change = each.seen_break.change
        aim = {"gb_id": each.seen_break.gb_id, "recompile": change.subject if change else None}
        return {"remedy": each.name, "path": path, "line": line} | aim

    def kept(remedy: Remedy) -> Kept:
        found = (x.fault.words for x in result.proof.objections if x.suspects[0].key == remedy.key)
        return Kept(
            **at(remedy),
            kind="rewrite" if remedy.edits else "setting",
            price=remedy.price,
            changes=remedy.changes or next(found, ""),
            **result.proof.exercised[remedy.key]._asdict(),
        )

    refused = [*result.tried, *proposer.declined_at(best.troubles, best.plan)]
    report = FixReport(
        before=plain.report.breaks,
        after=[_without_refuted_advice(each, best, refused) for each in best.report.breaks],
        other=best.report.other,
        functions=best.report.functions,
        compiles_before=plain.report.frames_compiled or 0,
        compiles_after=best.report.frames_compiled or 0,
        recompiles_before=plain.recompiles_for(),
        compile_seconds_before=plain.compile_seconds,
        compile_seconds_after=best.compile_seconds,
        verified=result.is_verified,
        differences=list(dict.fromkeys(result.differences))[:_MAX_NAMED],
        runs=trials.count,
        settings=best.plan.settings,
        scripts=[short_path(each) for each in trials.scripts if best.plan.settings],
        patch=patch(set(own)),
        library_patch=patch(lines.keys() - own),
        kept=[kept(each) for each in {(x.key, x.edits): x for x in best.plan.remedies}.values()],
        rejected=[
            Rejected(
                **at(x), reason=x.reason, was_run=number < len(result.tried), unsafe=x.is_unsafe
            )
            for number, x in enumerate(refused)
        ],
        calls_compared=len(best.seconds),
        scenarios_compared=result.proof.scenarios,
        timing=result.timing,
        remarks=result.remarks,
    )
    return Fix(report, {x: (originals[x].data, originals[x].encode(lines[x])) for x in own})


def _without_refuted_advice(found: Break, best: Outcome, refused: Sequence[Declined]) -> Break:
    """What was wrong as a remedy at this line is no better when done by hand."""
    if not (found.advice and found.advice.mended_by):
        return found
    here = found.path, best.plan.line_at(found.path or "", found.line or 0).origin
    names = (each.name for each in refused if (each.seen_break.place.path, each.line) == here)
    if any(each in name for name in names for each in found.advice.mended_by.split(", ")):
        return found.model_copy(update={"advice": None})
    return found
