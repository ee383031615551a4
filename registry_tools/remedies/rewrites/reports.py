"""A report is a statement that only checks or logs: nothing after it depends on what it does."""

import ast
import re
from collections.abc import Iterator, Sequence

from registry_tools.remedies.rewrites.branches import is_bound
from registry_tools.remedies.rewrites.target import Target
from registry_tools.usercode.arms import failure_of, is_logging, is_logging_call
from registry_tools.usercode.editing import UnsafeError
from registry_tools.usercode.effects import RANDOM, has_side_effect
from registry_tools.usercode.tree import callee

_CHECKS = re.compile(r"torch\.(_assert|_check\w*|testing\.assert_close)")
_PURE_BUILT_INS = set(
    """abs all any bool enumerate float format int isinstance len list max min range repr round set
    sorted str sum tuple type zip""".split()  # noqa: SIM905
)
_PURE_MODULES = {"torch", "F", "math", "np", "numpy"}
# These answer otherwise inside an operator.
_ABOUT_THE_MODE = re.compile(r"compiling|tracing|exporting|scripting|grad_enabled|autocast")
_OF_THE_TENSOR = {"shape", "dtype", "device", "ndim", "data", "T", "real", "imag"}


def is_check(node: ast.stmt) -> bool:
    is_call = isinstance(node, ast.Expr) and _CHECKS.fullmatch(callee(node.value))
    return bool(is_call) or isinstance(node, ast.Assert)


def only_reports(arm: Sequence[ast.stmt]) -> bool:
    """It may also give values to names, for its messages, and call anything before it raises."""

    def is_part(node: ast.stmt) -> bool:
        match node:
            case ast.If(_, one, other) | ast.For(_, _, one, other):
                return all(map(is_part, (*one, *other)))
            case ast.Assign([ast.Name() | ast.Tuple() as names]) | ast.AnnAssign(names):
                return all(isinstance(x, ast.Name) for x in getattr(names, "elts", [names]))
            case ast.Expr(ast.Call()) if failure_of(arm):
                return True
        return speaks(node) or isinstance(node, ast.Pass)

    def speaks(node: ast.AST) -> bool:
        is_statement = isinstance(node, ast.Expr | ast.Assert) and (
            is_logging(node) or is_check(node)
        )
        return is_statement or (isinstance(node, ast.Raise) and node.exc is not None)

    return all(map(is_part, arm)) and any(speaks(x) for each in arm for x in ast.walk(each))


def require_self_contained(report: ast.stmt, target: Target) -> None:
    """It must change nothing that the traced code reads, since Dynamo will not see that."""
    used_later = {x.id for x in target.later_nodes(target.statement) if isinstance(x, ast.Name)}
    for name in sorted(_assigned(report)):
        if (
            name in used_later
            or is_bound(name, target.statement, target)
            or name in target.outer_names
        ):
            raise UnsafeError(f"it gives `{name}` a value that other lines may read")
    arms = (getattr(x, name, []) for x in ast.walk(report) for name in ("body", "orelse"))
    ending = (each for arm in arms if isinstance(arm, list) and failure_of(arm) for each in arm)
    on_the_way_out = {node for each in ending for node in ast.walk(each)}
    foreign = _imported(target) - _PURE_MODULES
    for node in ast.walk(report):
        name = callee(node)
        if is_logging_call(node):
            continue
        is_known = name in _PURE_BUILT_INS or "." in name
        is_foreign = "." in name and name.partition(".")[0] in foreign
        may_act = has_side_effect(node) or RANDOM.search(name.rpartition(".")[2])
        if _ABOUT_THE_MODE.search(name) or name in ("super", "locals", "vars", "eval"):
            raise UnsafeError(f"`{ast.unparse(node)}` would give another answer in an operator")
        is_unknown = isinstance(node, ast.Call) and (not is_known or is_foreign or "save" in name)
        if may_act or (is_unknown and node not in on_the_way_out):
            raise UnsafeError(f"`{ast.unparse(node)}` may do more than give the message a value")


def _assigned(node: ast.AST) -> set[str]:
    """Without the names of comprehensions, which are their own."""
    own = {
        x
        for each in ast.walk(node)
        if isinstance(each, ast.comprehension)
        for x in ast.walk(each.target)
    }
    return {x.id for x in _stores(node) if x not in own}


def _stores(node: ast.AST) -> Iterator[ast.Name]:
    return (x for x in ast.walk(node) if isinstance(x, ast.Name) and isinstance(x.ctx, ast.Store))


def _imported(target: Target) -> set[str]:
    aliases = (x for x in ast.walk(target.source.tree.root) if isinstance(x, ast.alias))
    return {each.asname or each.name.partition(".")[0] for each in aliases}


def inputs_of(report: ast.stmt, target: Target) -> list[str]:
    """The code of each variable that it reads, such as `x` or `self.step`.

    A global variable is among them, since the graph may not have stored its new value yet.
    """
    tree = target.source.tree
    functions = [
        x for x in tree.around(target.statement) if isinstance(x, ast.FunctionDef | ast.Lambda)
    ]
    local = {x.arg for each in functions for x in ast.walk(each) if isinstance(x, ast.arg)}
    local |= {x.id for each in functions for x in _stores(each)}
    is_global = (x for x in _stores(tree.root) if tree.scope(x) is tree.root)
    variables = local | {x.id for x in is_global} | target.outer_names
    variables -= {x.id for x in _stores(report)}
    own = {x.id for x in _stores(target.function)} - target.outer_names
    parents = {child: node for node in ast.walk(report) for child in ast.iter_child_nodes(node)}
    found = []
    for name in sorted(
        (x for x in ast.walk(report) if isinstance(x, ast.Name) and x.id in variables),
        key=lambda x: (x.lineno, x.col_offset),
    ):
        value = _whole_variable(name, parents)
        user = parents[value]
        call = parents.get(user, user)
        if is_logging_call(call) and getattr(call, "func", None) is user:
            if name.id in local:
                raise UnsafeError("its logger is a local value, which an operator cannot take")
        elif ast.unparse(value) == "self":
            raise UnsafeError("it uses `self`, which an operator cannot take")
        elif name.id in own and not is_bound(name.id, target.statement, target):
            raise UnsafeError(f"`{name.id}` may have no value yet")
        else:
            found.append(ast.unparse(value))
    return list(dict.fromkeys(found))


def _whole_variable(node: ast.expr, parents: dict[ast.AST, ast.AST]) -> ast.expr:
    """From `self` to `self.limits["top"]`, but not into a tensor or one of its methods."""
    match user := parents[node]:
        case ast.Attribute(_, name) if name not in _OF_THE_TENSOR:
            is_method = getattr(parents[user], "func", None) is user
            return node if is_method else _whole_variable(user, parents)
        case ast.Subscript(owner, ast.Constant(str())) if owner is node:
            return _whole_variable(user, parents)
        case ast.Call(ast.Name("type"), [_]) if isinstance(parents[user], ast.Attribute):
            return _whole_variable(user, parents)
    return node
