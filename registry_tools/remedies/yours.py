"""`fix --try`: the user's own patch or settings, put through the same trial and drills."""

import ast
import difflib
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from registry_tools.remedies.faults import TrialReference
from registry_tools.remedies.model import Aim, Plan, Remedy, Tests
from registry_tools.remedies.objections import Examined, Examiner
from registry_tools.remedies.reporting import Result
from registry_tools.remedies.trials import Trial, Trials
from registry_tools.support.errors import RegtoolError
from registry_tools.support.files import read_text, short_path
from registry_tools.support.syntax import UNPARSABLE, parse_quietly
from registry_tools.triage.runs.reference import IncomparableError
from registry_tools.usercode.diffs import FileDiff, applied, file_diffs
from registry_tools.usercode.editing import Edit
from registry_tools.usercode.files import Originals, text_of
from registry_tools.usercode.operands import markable, operands_in
from registry_tools.usercode.places import display_path


def _parsed(text: str, name: object, remedy: str) -> ast.Module:
    try:
        return parse_quietly(text)
    except UNPARSABLE as error:
        raise RegtoolError(f"{name} is not valid Python: {error}. {remedy}") from error


def read(file: Path, originals: Originals, torch_root: Path) -> Remedy:
    text = re.sub(r"\r\n?", "\n", read_text(file))
    remedy = Remedy("your change", "yours", Aim(), subject=short_path(file))
    edits: list[Edit] = []
    for diff in file_diffs(text):
        path = _file_of(diff, torch_root.parent)
        if any(each.path == path for each in edits):
            raise RegtoolError(f"{file} changes {diff.new_name} twice. Join the two patches.")
        old = [each.text for each in originals[path].lines]
        new = applied(diff, old)
        _parsed("".join(new), f"With {file}, {short_path(path)}", "Correct the patch.")
        changes = difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        edits += [Edit(path, a, b, (*new[c:d],)) for tag, a, b, c, d in changes if tag != "equal"]
    if edits:
        remedy = replace(remedy, edits=tuple(edits))
        return replace(remedy, tests=tuple(_touched_tests(remedy, originals)))
    how = "Give a unified diff, or statements for the top of the program."
    body = [] if any(file_diffs(text)) else _parsed(text, f"{file} is no patch, and", how).body
    if not body:
        raise RegtoolError(f"{file} changes nothing. {how}")
    return replace(remedy, statements=tuple(map(ast.unparse, body)))


def _file_of(diff: FileDiff, packages: Path) -> Path:
    names = [each for each in (diff.old_name, diff.new_name) if each != "/dev/null"]
    places = [Path(x) for each in names for x in (each.partition("/")[2], each) if x]
    found = (top / each for top in (Path(), packages, packages.parent) for each in places)
    path = next((x.resolve() for x in found if x.suffix == ".py" and x.is_file()), None)
    if path is None or len(names) < 2:
        raise RegtoolError(
            f"--try changes only Python files that exist, and the patch names {names[-1]}. Run it "
            "in the folder that the patch was made in, and add any new file first."
        )
    return path


def _touched_statements(node: ast.AST, edits: Sequence[Edit]) -> Iterator[ast.stmt]:
    """Yield each outermost `if` or simple statement in which a line changes."""
    for part in ast.iter_child_nodes(node):
        if not isinstance(part, ast.stmt) or (hasattr(part, "body") and type(part) is not ast.If):
            yield from _touched_statements(part, edits)
        elif any(x.start < (part.end_lineno or 0) and part.lineno <= x.end for x in edits):
            is_main = "__name__" in ast.unparse(getattr(part, "test", ast.Pass()))
            yield from _touched_statements(part, edits) if is_main else [part]


def _touched_tests(change: Remedy, originals: Originals) -> Iterator[Tests]:
    """Yield the tests that a patch touches. Only an operand that it keeps can be forced."""
    for path, lines in Plan().extended(change, originals).lines.items():
        old = _parsed(text_of(originals[path].lines), path, "Correct it.")
        new = [(ast.unparse(operand), line) for operand, line in markable(lines)]
        for node in _touched_statements(old, [x for x in change.edits if x.path == path]):
            span = range(node.lineno, (node.end_lineno or 0) + 1)
            codes = {ast.unparse(each) for each in operands_in(node)}
            kept = codes & {code for code, line in new if line.authors or line.origin in span}
            yield from Plan().tests_in(node, kept, path)
            for tests in Plan().tests_in(node, codes - kept, path):
                yield tests._replace(ways=())


def _new_lines(plan: Plan) -> dict[Path, set[int]]:
    """Return the first line of each statement that the change wrote, where that is code to run."""
    found = {}
    for path, lines in plan.lines.items():
        found[path] = {
            node.lineno
            for node in ast.walk(parse_quietly(text_of(lines)))
            if isinstance(node, ast.Assign | ast.AugAssign | ast.Return | ast.Raise | ast.Expr)
            if not isinstance(getattr(node, "value", None), ast.Constant)
            if any(each.authors for each in lines[node.lineno - 1 : node.end_lineno])
        }
    return found


def _gaps(plan: Plan, examined: Examined, examiner: Examiner) -> Iterator[str]:
    for path, lines in _new_lines(plan).items():
        unrun = sorted(x for x in lines if (path, x) not in examined.lines_run)
        runs = ([x for _, x in g] for _, g in groupby(enumerate(unrun), lambda x: x[1] - x[0]))
        if spans := [f"{x[0]} to {x[-1]}" if x[1:] else str(x[0]) for x in runs]:
            name = display_path(str(path))
            yield f"These new lines of {name} never ran in eager: {', '.join(spans)}"
    for number, code in examiner.marks.numbers(*plan.remedies).items():
        if number not in examined.both_ways:
            yield f"`{code}` was never both true and false"


def judge(
    change: Remedy, plain: Trial, reference: TrialReference, trials: Trials, result: Result
) -> None:
    """Fill in the result. Its status becomes 1 for a difference, and 0 where none is seen."""
    if change.statements and not trials.scripts:
        raise IncomparableError("no file of yours starts the program, so none can take a setting")
    trial = trials.trial(Plan().extended(change, trials.originals), 0)
    if (moved := reference.first.units - trial.units) and not trial.ending.status:
        trials.tell(f"{change.title}: it no longer compiles {', '.join(sorted(moved))} itself")
        change = replace(change, uncompiled=frozenset(moved))
        trial = trials.run(Plan().extended(change, trials.originals))
        if lost := reference.first.units - trial.units:
            raise IncomparableError(f"with the change, no call of {min(lost)} could be watched")
    number, fault = trials.count, reference.fault_of(trial)
    words = fault.words if fault else "no difference seen"
    trials.progress(f"Run {number}: {change.title}: {words}.")
    result.best, faults = trial, [fault] if fault else []
    examiner = Examiner(trials, plain, reference.first)
    if not faults:
        result.examined = examiner.examine(trial)
        faults = result.examined.objections
    if not faults:
        lines = _new_lines(trial.plan)
        uncompiled = examiner.examine(trial, uncompiled_lines=lines)
        faults = [x._replace(words=f"uncompiled and {x.words}") for x in uncompiled.objections]
        result.not_covered = list(_gaps(trial.plan, uncompiled, examiner))
        if any(lines.values()) and not (uncompiled.lines_run or change.statements):
            raise IncomparableError("no new line of the patch was seen to run")
    numbers = examiner.marks.numbers(change)
    result.operands = {change: [x for n, x in numbers.items() if n in result.examined.both_ways]}
    result.differences = [each.words for each in faults]
    result.is_verified, result.status = not faults, 1 if faults else 0
