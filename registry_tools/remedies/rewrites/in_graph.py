"""A check or a message moves into a function that the graph calls, as an operator.

    if x.isnan().any():                      @_in_graph
        raise ValueError(f"NaN: {x}")   ->   def _check_step(x):
                                                 if x.isnan().any():
                                                     raise ValueError(f"NaN: {x}")

The statement stays the Python that it was, so it raises its own error, logs its own numbers, and
evaluates no operand that it did not. A plain test in front of it stays outside.
"""

import ast
import re
from dataclasses import replace
from typing import NamedTuple

import libcst as cst

from registry_tools.inprocess.conditions import operands_of
from registry_tools.remedies.rewrites import reports
from registry_tools.remedies.rewrites.catching import require_outside_try
from registry_tools.remedies.rewrites.conditions import is_tensor, plain_and_rest
from registry_tools.remedies.rewrites.target import Rewrite, Target, call_code
from registry_tools.usercode.arms import failure_of, is_logging
from registry_tools.usercode.editing import Edit, UnsafeError
from registry_tools.usercode.operands import operands_in

_PRICE = "A GPU still waits there, if the statement reads a tensor."
_DECORATOR = "_in_graph"
# Without the effect Inductor drops the call, and without the tag a CUDA graph would not repeat it.
_DEFINITION = '''\
def _in_graph(function):
    """Has a compiled graph call the function untraced, so that it causes no graph break."""
    from ast import literal_eval

    def run(tensors, numbers, layout):
        parts = iter(tensors), iter(numbers)
        function(*[next(parts[x]) if type(x) is int else x for x in literal_eval(layout)])

    operator = torch.library.custom_op(
        "in_graph::in_" + __name__.replace(".", "_") + function.__name__,
        run,
        schema="(Tensor[] tensors, Scalar[] numbers, str layout) -> ()",
        mutates_args=(),
        tags=[torch.Tag.cudagraph_unsafe],
    )
    operator.register_fake(lambda *_: None)
    operator.register_effect(torch.library.EffectType.ORDERED)

    def call(*values):
        tensors = [x for x in values if isinstance(x, torch.Tensor)]
        numbers = [x for x in values if type(x) in (int, float)]
        plain = [x for x in values if x is None or type(x) in (bool, str)]
        if not torch.compiler.is_compiling() or len(tensors + numbers + plain) < len(values):
            return function(*values)
        layout = [
            0 if isinstance(x, torch.Tensor) else 1 if type(x) in (int, float) else x
            for x in values
        ]
        operator([*tensors, torch.empty(0)], numbers, repr(layout))

    return call


'''


class _Parts(NamedTuple):
    report: cst.BaseStatement
    guard: ast.expr | None = None
    """The plain operands that its test starts with."""
    rest: tuple[ast.stmt, ...] = ()
    """The arm that runs where the other does not raise."""


def rewrite(target: Target) -> Rewrite | None:
    target = _with_its_tests(target)
    statement, source = target.statement, target.source
    if (parts := _parts_of(statement, target)) is None:
        return None
    before = ast.parse(source.code_of(parts.report)).body[0]
    reports.require_self_contained(before, target)
    can_fail = any(
        isinstance(x, ast.Raise) or reports.is_check(x)
        for x in ast.walk(before)
        if isinstance(x, ast.stmt)
    )
    if can_fail:
        require_outside_try(target)
    names = _parameters(reports.inputs_of(before, target), target)
    report = parts.report.visit(_Renaming(names))
    assert isinstance(report, cst.BaseStatement)
    after = ast.parse(source.code_of(report)).body[0]
    if _constants(before, names) != _constants(after, {}):
        raise UnsafeError("its message spells out the name of an attribute")

    # By its line, so that two statements that are rewritten together get different names.
    verb = "check" if can_fail else "log"
    helper = target.source.tree.fresh_name(
        f"_{verb}_{target.function.name.strip('_')}_{statement.lineno}"
    )
    head = cst.parse_statement(
        f"@{_DECORATOR}\ndef {helper}({', '.join(names.values())}):\n    pass"
    )
    definition = source.code_of(head.with_changes(body=cst.IndentedBlock([report]))) + "\n\n"
    lines = call_code(helper, *names).split("\n")
    if parts.guard:
        lines = [f"if {source.code(parts.guard)}:", *(f"    {each}" for each in lines)]
    code = "\n".join(lines) + "\n" + "".join(map(source.statement_code, parts.rest))
    edits = [source.insert_above(target.top, definition), *_decorator(target)]
    plain = operands_of(parts.guard) if parts.guard else []
    pairs = [*zip(operands_in(before), operands_in(after), strict=True), *((x, x) for x in plain)]
    found = target.rewrite(source.replace_statements([statement], code, definition), _PRICE, *edits)
    return found.touching(statement, pairs)


def _decorator(target: Target) -> list[Edit]:
    """Once in a file, above all that may use it."""
    source = target.source
    if _DEFINITION.split("\n")[1].strip() in source.text:
        return []
    if _DECORATOR in source.tree.names:
        raise UnsafeError(f"the file has another use for the name `{_DECORATOR}`")
    return [source.insert_above(source.first_definition, _DEFINITION)._replace(rank=1)]


def _with_its_tests(target: Target) -> Target:
    """A test of a tensor that only decides on the statement breaks too, so it moves along."""
    branch = target.source.tree.parent(target.statement)
    if isinstance(branch, ast.If) and is_tensor(branch.test, target) and _is_report(branch):
        return _with_its_tests(replace(target, statement=branch, needs_value=True))
    return target


def _is_report(branch: ast.If) -> bool:
    return all(reports.only_reports(arm) for arm in (branch.body, branch.orelse) if arm)


def _parts_of(statement: ast.stmt, target: Target) -> _Parts | None:
    is_check = reports.is_check(statement) and (
        target.needs_value or isinstance(statement, ast.Expr)
    )
    if isinstance(statement, ast.If) and target.needs_value:
        return _parts_of_branch(statement, target)
    return _Parts(target.source.whole(statement)) if is_check or is_logging(statement) else None


def _parts_of_branch(branch: ast.If, target: Target) -> _Parts | None:
    def raises(arm: list[ast.stmt]) -> bool:
        return bool(failure_of(arm)) and reports.only_reports(arm)

    is_whole = _is_report(branch)
    if not (is_whole or raises(branch.body) or raises(branch.orelse)):
        return None
    written = target.source.whole(branch)
    assert isinstance(written, cst.If)
    if is_whole and branch.orelse:
        return _Parts(written)
    if is_whole or raises(branch.body):
        guard, test = plain_and_rest(branch.test, target)
        if guard:
            written = written.with_changes(test=cst.parse_expression(ast.unparse(test)))
        return _Parts(written.with_changes(orelse=None), guard, tuple(branch.orelse))
    assert written.orelse
    negated = cst.parse_expression(ast.unparse(ast.UnaryOp(ast.Not(), branch.test)))
    return _Parts(cst.If(negated, written.orelse.body), None, tuple(branch.body))


def _parameters(inputs: list[str], target: Target) -> dict[str, str]:
    names: dict[str, str] = {}
    for code in inputs:
        name = code if code.isidentifier() else "_".join(re.findall(r"[^\W_]+", code))
        name = name if name == code else target.source.tree.fresh_name(name)
        names[code] = name + "_" * [each.rstrip("_") for each in names.values()].count(name)
    return names


class _Renaming(cst.CSTTransformer):
    def __init__(self, names: dict[str, str]) -> None:
        self._names = names

    def _renamed(
        self, original: cst.BaseExpression, updated: cst.BaseExpression
    ) -> cst.BaseExpression:
        code = ast.unparse(ast.parse(f"({cst.Module([]).code_for_node(original)})"))
        name = self._names.get(code)
        return cst.Name(name, original.lpar, original.rpar) if name else updated

    leave_Attribute = leave_Subscript = _renamed  # type: ignore[assignment]


def _constants(node: ast.AST, inputs: dict[str, str]) -> list[object]:
    """`f"{self.step=}"` has the name in its text."""
    if isinstance(node, ast.Subscript) and ast.unparse(node) in inputs:
        return []
    own = [node.value] if isinstance(node, ast.Constant) else []
    return [*own, *(x for each in ast.iter_child_nodes(node) for x in _constants(each, inputs))]
