"""Rewrites of what a compiled function is given, so that one graph serves more calls.

step(tokens)          ->    torch._dynamo.maybe_mark_dynamic(tokens, 1)
                            step(tokens)
step(x, beta)         ->    step(x, torch.tensor(beta, dtype=torch.float64))
self.beta = 0.1       ->    self.beta = torch.as_tensor(0.1, dtype=torch.float64)
"""

import ast
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from registry_tools.messages.model import Frame
from registry_tools.remedies.model import ARGUMENT
from registry_tools.remedies.rewrites.target import Rewrite
from registry_tools.triage.compiles import Change
from registry_tools.triage.recompiles import caller_of
from registry_tools.usercode.calling import argument_for, call_at, function_at
from registry_tools.usercode.editing import LAYOUT, Edit, Source, UnsafeError
from registry_tools.usercode.tree import callee

_SLOWER = "A graph for any size may be slower than one for a fixed size."
DIMENSION = re.compile(r"(.+)\.size\(\)\[(\d+)\]")
_STORED = re.compile(r"(?:\.(\w+)|\['(\w+)'\])$")
_SIMPLE = (ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Expr, ast.Return)
_CONDITIONAL = (ast.IfExp, ast.BoolOp, ast.Lambda, ast.NamedExpr, ast.comprehension)


@dataclass
class Program:
    source: Callable[[Path], Source]
    """A file as the plan has it."""
    own_files: list[Path]
    """Those of the user's that are known to lead to the function, and may be rewritten."""

    def nodes(self) -> Iterator[tuple[Source, ast.AST]]:
        sources = map(self.source, self.own_files)
        return ((source, node) for source in sources for node in ast.walk(source.tree.root))


def _calls(change: Change, program: Program) -> Iterator[tuple[Source, ast.Call]]:
    callers = filter(None, map(caller_of, change.series.compiles.values()))
    for path, line in dict.fromkeys((Path(x.path).resolve(), x.line) for x in callers):
        if path not in program.own_files:
            raise UnsafeError("it is called from a file outside the working directory")
        source = program.source(path)
        if not (call := call_at(source.tree, line, change.series.function.function)):
            raise UnsafeError(f"it is not clear which call of line {line} is the compiled one")
        yield source, call


def _argument(
    name: str, place: Frame, program: Program, call: ast.Call
) -> tuple[ast.expr, str] | None:
    function = function_at(program.source(Path(place.path).resolve()).tree, place.line)
    return argument_for(name, function, call) if function else None


def _with_torch(changed: Iterable[tuple[Source, Edit | None]]) -> tuple[Edit, ...]:
    edits: list[Edit] = []
    for source, edit in changed:
        if edit is None or any(edit.collides_with(other) for other in edits):
            raise UnsafeError(LAYOUT)
        top = next(x for x in source.tree.root.body if (x.end_lineno or 0) > edit.start)
        edits += [edit, *source.importing_torch(top)]
    return tuple(dict.fromkeys(edits))


def _is_plain_lookup(node: ast.expr) -> bool:
    """Evaluating it once more gives the same tensor, and does nothing else."""
    match node:
        case ast.Attribute(owner, name):
            return name not in ("T", "mT", "data") and _is_plain_lookup(owner)
        case ast.Subscript(owner, ast.Constant(str())):
            return _is_plain_lookup(owner)
    return isinstance(node, ast.Name)


def _may_be_none(parameter: str, argument: ast.expr, program: Program) -> bool:
    """Marking None would raise, also in a run other than the one that was tried."""
    names = {parameter, ast.unparse(argument)}
    for _, node in program.nodes():
        match node:
            case ast.Compare(one, [_], [other]) | ast.Assign([one], other):
                if ast.unparse(one) in names and "None" in ast.unparse(other):
                    return True
    return False


def mark_dynamic(change: Change, program: Program) -> Rewrite | None:
    """`maybe_mark_dynamic`, since the plain mark raises where other data fixes the size."""
    changed = []
    for source, call in _calls(change, program):
        statement = source.tree.statement_at(call.lineno)
        if not isinstance(statement, _SIMPLE):
            return None
        if any(isinstance(each, _CONDITIONAL) for each in ast.walk(statement)):
            return None
        marks = []
        for name, dimension in (x.groups() for x in map(DIMENSION.fullmatch, change.symbols) if x):
            found = _argument(name, change.series.function, program, call)
            if not (found and _is_plain_lookup(found[0])) or _may_be_none(name, found[0], program):
                return None
            tensor = source.code(found[0]) + found[1].replace("'", '"')
            marks.append(f"torch._dynamo.maybe_mark_dynamic({tensor}, {dimension})\n")
        code = "".join(marks) + source.statement_code(statement)
        changed += [(source, source.replace_statements([statement], code))] * bool(marks)
    return Rewrite(_with_torch(changed), _SLOWER) if changed else None


def allow_dynamic(change: Change, program: Program) -> Rewrite | None:
    """Without `dynamic=False`, torch makes a size dynamic once it has changed."""
    changed = [
        (source, source.replace_expression(node.value, "None"))
        for source, node in program.nodes()
        if isinstance(node, ast.keyword) and ast.unparse(node) == "dynamic=False"
        if callee(source.tree.parent(node)).endswith("compile")
    ]
    return Rewrite(_with_torch(changed), _SLOWER) if changed else None


def _in_calls(change: Change, program: Program, form: str) -> tuple[Edit, ...]:
    changed = []
    for source, call in _calls(change, program):
        found = _argument(change.guard.source, change.series.function, program, call)
        if not found or found[1]:
            return ()
        code = source.code(found[0])
        is_atom = isinstance(found[0], ast.Name | ast.Attribute | ast.Subscript | ast.Call)
        code = code if is_atom or not form.startswith("{}") else f"({code})"
        changed.append((source, source.replace_expression(found[0], form.format(code))))
    return _with_torch(changed)


def contiguous(change: Change, program: Program) -> Rewrite | None:
    changes = "the function may get a copy, so a change that it makes in place could be lost"
    edits = _in_calls(change, program, "{}.contiguous()")
    return Rewrite(edits, "A copy takes time and memory.", changes) if edits else None


def number_to_tensor(
    change: Change, program: Program, precision: str = "float64"
) -> Rewrite | None:
    """An argument becomes one at the call. What is stored becomes one wherever it is set."""
    dtype = f", dtype=torch.{precision}" * ("changed:float" in change.facts)
    price = "The number is now a tensor on the CPU" + f", of {precision}" * bool(dtype) + "."
    if not (stored := _STORED.search(change.guard.source)):
        edits = _in_calls(change, program, f"torch.tensor({{}}{dtype})")
        return Rewrite(edits, price, numbers=ARGUMENT) if edits else None
    name, is_global = stored[1] or stored[2], change.guard.source == f"G{stored[0]}"
    changed, readers = list[tuple[Source, Edit | None]](), list[int]()
    for source, node in program.nodes():
        parent = source.tree.parent(node)
        if name == "lr" and isinstance(node, ast.Assign) and _makes_an_optimizer(node):
            changed.append((source, _with_tensor_rates(node, source, dtype)))
        elif not _names(node, name, is_global):
            continue
        elif isinstance(parent, ast.Assign | ast.AnnAssign) and node is not parent.value:
            if parent.value:
                code = f"torch.as_tensor({source.code(parent.value)}{dtype})"
                changed.append((source, source.replace_expression(parent.value, code)))
        elif not _may_be_a_tensor(node, name, source, change.series.function):
            readers.append(getattr(node, "lineno", 0))
    if not changed:
        return None
    changes = f"line {readers[0]} also reads `{name}`, and would get a tensor" if readers else ""
    price += " A checkpoint that holds it holds a tensor."
    return Rewrite(_with_torch(changed), price, changes, numbers=re.escape(name))


def _makes_an_optimizer(statement: ast.Assign) -> bool:
    has_rate = any(each.arg == "lr" for each in getattr(statement.value, "keywords", ()))
    is_torchs = re.search(r"\boptim\.[A-Z]\w*$", callee(statement.value))
    return bool(has_rate or is_torchs) and _is_plain_lookup(statement.targets[0])


def _with_tensor_rates(statement: ast.Assign, source: Source, dtype: str) -> Edit | None:
    """With `lr=torch.tensor(...)`, all groups would share the tensor that a schedule changes."""
    group = source.tree.fresh_name("group")
    loop = (
        f"for {group} in {source.code(statement.targets[0])}.param_groups:\n"
        f'    {group}["lr"] = torch.tensor({group}["lr"]{dtype})\n'
    )
    return source.replace_statements([statement], source.statement_code(statement) + loop)


def _names(node: ast.AST, name: str, is_global: bool) -> bool:
    match node:
        case ast.Name(found):
            return is_global and found == name
        case ast.Attribute(_, found) | ast.Subscript(_, ast.Constant(found)):
            is_setting = name == "lr" == found and isinstance(node, ast.Attribute)  # `args.lr`
            return found in (name, f"get_last_{name}") and not is_setting
    return False


def _may_be_a_tensor(node: ast.AST, name: str, source: Source, compiled: Frame) -> bool:
    """Whether this reading of it is drilled, feeds its own update, or is formatted as a number."""
    around = source.tree.around(node)
    for each in around:
        match each:
            case ast.FormattedValue(format_spec=ast.JoinedStr()) | ast.Call(ast.Name("float")):
                return True
            case ast.Assign([target]) | ast.AugAssign(target) if _names(target, name, True):
                return True
            case ast.FunctionDef(function) if function in (compiled.function, "forward"):
                return True
    return False
