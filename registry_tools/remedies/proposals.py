"""For each break of a run, the next remedy to try."""

import ast
from collections.abc import Collection, Hashable, Iterator, Sequence
from pathlib import Path

import libcst

from registry_tools.callsites.hint_names import ConfigModules
from registry_tools.errors import RegtoolError
from registry_tools.remedies.model import Declined, Plan, Remedy, SeenBreak, Tests
from registry_tools.remedies.recompiles import remedies_for
from registry_tools.remedies.rewrites import REWRITES
from registry_tools.remedies.rewrites.inputs import Program
from registry_tools.remedies.rewrites.target import Rewrite, Target
from registry_tools.remedies.settings import settings_for
from registry_tools.syntax import UNPARSABLE
from registry_tools.triage.compiles import Change
from registry_tools.usercode.editing import Source, UnsafeError
from registry_tools.usercode.files import Originals, text_of
from registry_tools.usercode.operands import paths_through
from registry_tools.usercode.places import origin_of, portable_path

_NO_SCRIPT = "no file of yours starts the program, so there is none to paste it into"


class Proposer:
    def __init__(
        self, torch_root: Path, originals: Originals, scripts: Sequence[Path], *, unsafe: bool
    ) -> None:
        """`scripts` are the user's files that start the program."""
        self._settings = ConfigModules(torch_root)
        self._originals, self._scripts, self._unsafe = originals, scripts, unsafe
        self._sources: dict[tuple[Path, str], Source] = {}
        self._choices: dict[Hashable, list[Remedy | Declined]] = {}

    def propose(
        self, breaks: Sequence[SeenBreak], plan: Plan, rejected: Collection[Hashable]
    ) -> list[Remedy]:
        """Remedies that can be tried together."""
        in_use = {each.key for each in plan.remedies if each.statements}
        chosen: list[Remedy] = []
        for seen_break in breaks:
            open_ones = (x for x in self._choices_at(seen_break, plan) if isinstance(x, Remedy))
            remedy = next(
                (x for x in open_ones if x.key not in rejected and x.key not in in_use), None
            )
            edits = [edit for each in chosen for edit in each.edits]
            is_rival = remedy and any(_are_rivals(remedy, each) for each in chosen)
            if (
                remedy
                and not is_rival
                and not any(new.collides_with(old) for new in remedy.edits for old in edits)
            ):
                chosen.append(remedy)
        return [each for each in chosen if not each.is_last_resort] or chosen

    def declined_at(self, breaks: Sequence[SeenBreak], plan: Plan) -> list[Declined]:
        found = (
            x
            for seen_break in breaks
            for x in self._choices_at(seen_break, plan)
            if isinstance(x, Declined)
        )
        return list(
            {(each.seen_break.place, each.reason): each for each in reversed(list(found))}.values()
        )[::-1]

    def _choices_at(self, seen_break: SeenBreak, plan: Plan) -> list[Remedy | Declined]:
        if seen_break.change:
            found = remedies_for(seen_break, plan, self._program(seen_break.change, plan))
            return [*map(self._allowed, found)]
        key = (
            seen_break.gb_id,
            seen_break.place,
            plan.lines.get(Path(seen_break.place.path).resolve()),
        )
        if key not in self._choices:
            line = plan.line_at(seen_break.place.path, seen_break.place.line).origin
            choices = [
                *settings_for(seen_break, line, self._settings),
                *self._rewrites(seen_break, line, plan),
            ]
            self._choices[key] = [self._allowed(x) for x in sorted(choices, key=_rank)]
        return self._choices[key]

    def _program(self, change: Change, plan: Plan) -> Program:
        callers = (x for each in change.series.compiles.values() for x in each.callers)
        paths = [Path(each.path).resolve() for each in (change.series.function, *callers)]
        own = [
            each
            for each in dict.fromkeys([*paths, *self._scripts])
            if each.is_file() and origin_of(str(each)) == "user"
            if each.is_relative_to(Path.cwd().resolve())
        ]
        return Program(lambda path: self._source(path, plan), own)

    def _allowed(self, choice: Remedy | Declined) -> Remedy | Declined:
        if isinstance(choice, Remedy) and choice.statements and not self._scripts:
            return choice.declined(_NO_SCRIPT)
        if isinstance(choice, Remedy) and choice.changes and not self._unsafe:
            return choice.declined(choice.changes, is_unsafe=True)
        return choice

    def _rewrites(
        self, seen_break: SeenBreak, line: int, plan: Plan
    ) -> Iterator[Remedy | Declined]:
        if not seen_break.place.path.endswith(".py") or origin_of(seen_break.place.path) == "torch":
            return
        try:
            target = self._spot(seen_break, plan)
        except (UnsafeError, RegtoolError) as error:
            yield Declined("a rewrite", seen_break, line, str(error))
            return
        for name, rewrite in REWRITES.items() if target else ():
            try:
                if target and (found := rewrite(target)):
                    yield remedy_of(name, seen_break, line, found, plan)
            except UnsafeError as error:
                yield Declined(name, seen_break, line, str(error))
            except (libcst.ParserSyntaxError, libcst.CSTValidationError, RecursionError):
                yield Declined(name, seen_break, line, "LibCST cannot read this code")

    def _spot(self, seen_break: SeenBreak, plan: Plan) -> Target | None:
        path = Path(seen_break.place.path).resolve()
        is_own = origin_of(str(path)) == "user"
        if is_own and not path.is_relative_to(Path.cwd().resolve()):
            raise UnsafeError(
                "the file is outside the working directory, and in no installed package"
            )
        if not is_own and "/lib/python" in str(path) and "-packages" not in str(path):
            return None  # Python's own library
        source = self._source(path, plan)
        statement = source.tree.statement_at(seen_break.place.line)
        around = source.tree.around(statement) if statement else []
        function = next((each for each in around if isinstance(each, ast.FunctionDef)), None)
        if statement is None or function is None:
            return None
        others = {
            *self._scripts,
            *(Path(frame.path).resolve() for frame in seen_break.record.frames),
        }
        own = (each for each in others if each.is_file() and origin_of(str(each)) == "user")
        callers = [text_of(self._originals[each].lines) for each in own]
        stack = [
            x.function or "" for x in seen_break.record.frames if x.path == seen_break.place.path
        ]
        needs_value = "reads:value" in seen_break.clues.facts
        context = "".join(each.context or "" for each in seen_break.record.messages[:1])
        line = seen_break.place.line
        return Target(source, line, statement, function, needs_value, callers, stack, context)

    def _source(self, path: Path, plan: Plan) -> Source:
        text = text_of(plan.lines.get(path) or self._originals[path].lines)
        try:
            if (path, text) not in self._sources:
                self._sources[path, text] = Source(path, text)
        except UNPARSABLE as error:
            raise UnsafeError(f"this Python cannot read {portable_path(str(path))}") from error
        return self._sources[path, text]


def _are_rivals(one: Remedy, other: Remedy) -> bool:
    """Two values for one setting, or two remedies for one function, where one may do."""
    if one.seen_break.change and other.seen_break.change:
        is_one_function = one.seen_break.place == other.seen_break.place
        is_one_setting = one.name.partition(" = ")[0] == other.name.partition(" = ")[0]
        return is_one_function or bool(one.statements and is_one_setting and one.name != other.name)
    return False


def remedy_of(name: str, seen_break: SeenBreak, line: int, found: Rewrite, plan: Plan) -> Remedy:
    tests = Tests()
    if (node := found.tested) and found.operands:
        first, last = (
            plan.line_at(found.edits[0].path, number).origin
            for number in (node.lineno, node.end_lineno or node.lineno)
        )
        paths = paths_through(node, {old for old, _ in found.operands})
        tests = Tests(range(first, last + 1), found.operands, tuple(paths))
    return Remedy(
        name,
        seen_break,
        line,
        found.price,
        found.changes,
        edits=found.edits,
        tests=tests,
        may_move_break=found.may_move_break,
        may_slow=found.may_slow,
        is_last_resort=found.is_last_resort,
    )


def _rank(choice: Remedy | Declined) -> tuple[bool, int]:
    """What is unsafe comes last. A setting needs no edit, so it comes first, unless it may move
    breaks: a rewrite changes one line, and it changes every line."""
    if isinstance(choice, Declined):
        return True, 9
    if choice.changes:  # of one's own code, change one line; of a library's, patch nothing
        return True, bool(choice.statements) == (origin_of(choice.seen_break.place.path) == "user")
    return False, 1 if choice.edits else 2 * choice.may_move_break
