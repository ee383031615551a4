"""A check or a message moves into a custom operator, which the graph calls as plain Python.

The statement moves word for word. So it raises its own error, logs its own numbers, and evaluates
no operand that it did not.
"""

import ast
import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from registry_tools.remedies.model import Declined, Remedy
from registry_tools.remedies.situation import Situation
from registry_tools.triage.runs.outcome import SeenBreak
from registry_tools.usercode.arms import always_raises, is_logging_call
from registry_tools.usercode.editing import UnsafeError
from registry_tools.usercode.operands import operands_in
from registry_tools.usercode.parameters import Target, parameters_of
from registry_tools.usercode.places import is_changeable
from registry_tools.usercode.tree import callee

_FIRST_RELEASE = (2, 10)
_PRICE = "A GPU still waits there, if the statement reads a tensor."
_CHANGES = (
    "a scripted model can no longer be saved, an export loads only where the operator is defined, "
    "and `vmap` and `func.grad` can fail on it; an argument of another type than the operator "
    "declares is an error; it sees the attributes of classes and modules as before the graph ran; "
    "before torch 2.10, Inductor drops the call in silence"
)
_CHANGES_OF_A_CHECK = (
    "; Inductor may run later lines before the check, so that their error comes first; the check's "
    "error passes any `except` in compiled code, and skips Python's own work in that graph, such "
    "as raising a counter"
)
_CHANGES_OF_A_MESSAGE = (
    "; a message names another line as its source and may show no `grad_fn`; in training, Inductor "
    "makes two calls with the same arguments into one"
)

# Inductor drops a call that has no side effect, and a CUDA graph would not repeat one with no tag.
_DEFINITION = """\
@torch.library.custom_op("in_graph::{operator}", mutates_args=(), tags=[torch.Tag.cudagraph_unsafe])
{function}

{name}.register_fake(lambda *_: None)
torch.fx.node.has_side_effect(torch.ops.in_graph.{operator}.default)


"""

_CHECK = re.compile(r"torch\.(_assert|_check\w*|testing\.assert_close)")
_PURE_FUNCTION = re.compile(
    r"abs|all|any|bool|enumerate|float|format|int|isinstance|len|list|max|min|range|repr|round|set"
    r"|sorted|str|sum|tuple|type|zip|(torch|torch\.linalg|math|)\.\w+"
)
_ACTS = re.compile(r"[^_]_$|rand|dropout|bernoulli|multinomial|normal$|seed|backward|save|set_")
_ASKS_FOR_THE_MODE = re.compile(
    r"compiling|tracing|exporting|scripting|grad|autocast|inference|^(super|locals|vars|eval)$"
)


def propose(situation: Situation) -> Iterator[Remedy | Declined]:
    for seen in situation.best.root_breaks:
        remedy = Remedy("in-graph", "rewrite", situation.best.aim_at(seen.place, seen.gb_id))
        try:
            if (target := _target(seen, situation)) and (found := rewrite(remedy, target)):
                if situation.release and situation.release.release < _FIRST_RELEASE:
                    raise UnsafeError("before torch 2.10, Inductor drops such a call")
                operands = map(ast.unparse, operands_in(target.statement))
                tests = situation.best.plan.tests_in(target.statement, operands, target.source.path)
                yield replace(found, tests=tests)
        except UnsafeError as error:
            yield Declined(remedy, str(error))


def _target(seen: SeenBreak, situation: Situation) -> Target | None:
    if not is_changeable(seen.place.path):
        return None
    source = situation.source(seen.place.path)
    statement = source.tree.statement_at(seen.place.line)
    function = statement and source.tree.scope(statement)
    if not (statement and isinstance(function, ast.FunctionDef)):
        return None
    return Target(source, statement, function, "reads:value" in seen.clues.facts)


def rewrite(remedy: Remedy, target: Target) -> Remedy | None:
    """Return the remedy with its edits, or None for a statement that is no check or message."""
    statement, source = target.statement, target.source
    is_test = isinstance(statement, ast.If | ast.Assert)
    if (is_test and not target.needs_value) or not _only_reports([statement]):
        return None
    nodes = list(ast.walk(statement))
    can_fail, logs = any(map(_can_fail, nodes)), any(map(is_logging_call, nodes))
    if not (can_fail or logs):
        return None
    around = source.tree.around(statement)
    if can_fail and any(isinstance(each, ast.Try | ast.With) for each in around):
        raise UnsafeError("it is inside `try` or `with`, which an error in a graph would not reach")
    parameters = parameters_of(target)
    _require_no_other_effect(statement, set(parameters))

    verb = "check" if can_fail else "log"
    # The line keeps apart two statements that are rewritten together.
    name = source.tree.fresh_name(f"_{verb}_{target.function.name.strip('_')}_{statement.lineno}")
    definition = _definition(target, verb, name, parameters)
    call = source.replace_statement(statement, f"{name}({', '.join(parameters)})\n", definition)
    top = source.tree.top(statement)
    edits = [call, source.insert_above(top, definition)]
    if source.importing_torch(top):  # at one place for the whole file, so that it is added once
        edits += source.importing_torch(source.first_definition)
    changes = _CHANGES
    if can_fail:
        changes += _CHANGES_OF_A_CHECK
    if logs:
        changes += _CHANGES_OF_A_MESSAGE
    return replace(remedy, price=_PRICE, changes=changes, edits=tuple(edits))


def _definition(target: Target, verb: str, name: str, parameters: dict[str, str]) -> str:
    source = target.source
    signature = ", ".join(f"{each}: {kind}" for each, kind in parameters.items())
    function = source.statement_code(target.statement, f"def {name}({signature}) -> None")
    # All files share torch's operators, and a second one of a name silently replaces the first.
    digest = hashlib.sha256(repr((source.path.parts[-2:], function)).encode()).hexdigest()
    return _DEFINITION.format(operator=f"{verb}_{digest[:6]}", function=function, name=name)


def _can_fail(node: ast.AST) -> bool:
    return isinstance(node, ast.Raise | ast.Assert) or bool(_CHECK.fullmatch(callee(node)))


def _only_reports(arm: Sequence[ast.stmt], *, is_nested: bool = False) -> bool:
    """Tell whether statements only check or log. One that then raises may call anything."""

    def reports(statement: ast.stmt) -> bool:
        match statement:
            case ast.If(_, body, orelse):
                return all(_only_reports(each, is_nested=True) for each in (body, orelse))
            case ast.Assign([ast.Name()]):
                return is_nested
            case ast.Expr(ast.Call() as call):
                return is_logging_call(call) or _can_fail(call) or always_raises(arm)
            case ast.Raise(error):
                return is_nested and error is not None
        return isinstance(statement, ast.Assert | ast.Pass)

    return all(map(reports, arm))


def _require_no_other_effect(statement: ast.stmt, parameters: set[str]) -> None:
    """Decline a statement that could matter to the traced code, which cannot see into it."""
    branches = (each for each in ast.walk(statement) if isinstance(each, ast.If))
    failing = (arm for each in branches for arm in (each.body, each.orelse) if always_raises(arm))
    on_the_way_out = {node for arm in failing for each in arm for node in ast.walk(each)}
    for node in ast.walk(statement):
        name = node.attr if isinstance(node, ast.Attribute) else callee(node)
        if _ASKS_FOR_THE_MODE.search(name.rpartition(".")[2]):
            raise UnsafeError(f"`{ast.unparse(node)}` could give another answer in an operator")
        may_act = isinstance(node, ast.NamedExpr | ast.Yield | ast.YieldFrom)
        if isinstance(node, ast.Call) and not (is_logging_call(node) or _can_fail(node)):
            is_known = _PURE_FUNCTION.fullmatch(name) or name.partition(".")[0] in parameters
            writes = any(each.arg in ("out", "inplace") for each in node.keywords)
            may_act = node not in on_the_way_out and bool(
                not is_known or writes or _ACTS.search(name.rpartition(".")[2])
            )
        if may_act:
            raise UnsafeError(f"`{ast.unparse(node)}` may do more than compute a value")
