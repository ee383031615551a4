"""The shape of a statement in the user's code: a check that raises, a branch that only logs."""

import ast
import re
from collections.abc import Iterator

from registry_tools.usercode.arms import always_raises, is_logging, is_logging_call
from registry_tools.usercode.tree import FEEDING_STEPS, Tree, callee, header_nodes

_ZERO = re.compile(r"(^|\* )0(\.0*)?$|^[\w.]*(zeros(_like)?\(|tensor\(0(\.0)?[,)])")
_STATEMENTS = {
    ast.Assign: "assigns",
    ast.If: "if",
    ast.Assert: "assert",
    ast.While: "while",
    ast.For: "for",
    ast.With: "with",
}
_READS_A_NUMBER = re.compile(r".*\.(item|tolist)|float|int|bool")
_STORES = re.compile(r"(?!torch\.)(.*\.)?(append|update|log|add_scalar)")
_TAKES_A_SIZE = re.compile(
    r"(new_)?(zeros|ones|full|empty)|arange|range|view|reshape|split|repeat|expand|topk|one_hot|pad"
)
_REDUCES = re.compile(r"mean|sum|\w+_loss|\w*cross_entropy\w*")
_AFTER_ARITHMETIC = ("sized", "sliced", "tested", "reduced", "indexes")


def shapes_of(statement: ast.stmt, tree: Tree) -> Iterator[str]:
    if tree.is_in_loop(statement):
        yield "in-loop"
    if is_logging(statement):
        yield "logs"
    elif any(isinstance(each, ast.IfExp) for each in header_nodes(statement)):
        yield "chooses"
    elif isinstance(statement, ast.If):
        yield _shape_of_branch(statement, tree)
        yield from _contents_of_branch(statement, tree)
    if kind := _STATEMENTS.get(type(statement)):
        yield kind
    yield from _uses(statement, tree)


def _shape_of_branch(branch: ast.If, tree: Tree) -> str:
    last = branch.body[-1]
    rest = branch.orelse
    if always_raises(branch.body) or always_raises(rest):
        return "raises"
    if isinstance(last, ast.Break | ast.Continue):
        return "stops" if isinstance(last, ast.Break) else "skips"
    if isinstance(last, ast.Return):
        if last.value is None or isinstance(last.value, ast.Constant) or _is_zero(last):
            return "leaves"
        block = tree.block_of(branch)
        rest = rest or block[block.index(branch) + 1 :]
    arms = [each for each in branch.body + rest if not is_logging(each)]
    if not all(map(_only_computes, arms)):
        return "acts"
    calls = (callee(x) for each in arms for x in ast.walk(each) if isinstance(x, ast.Call))
    is_heavy = any(
        re.fullmatch(r"(self\.)?\w+", name) and name not in ("len", "float", "int", "max", "min")
        for name in calls
    )
    return "runs-layers" if is_heavy else "chooses"


def _is_partial(node: ast.AST) -> bool:
    """Tell whether a node is an operation that is not valid on all data."""
    if isinstance(node, ast.BinOp):
        return isinstance(node.op, ast.Div) and not isinstance(node.right, ast.Constant)
    return callee(node).endswith((".log", "sqrt"))


def _is_zero(statement: ast.stmt) -> bool:
    value = statement.value if isinstance(statement, ast.Return | ast.Assign) else None
    return value is not None and bool(_ZERO.search(ast.unparse(value)))


def _contents_of_branch(branch: ast.If, tree: Tree) -> Iterator[str]:
    block = tree.block_of(branch)
    after = block[block.index(branch) + 1 :] if isinstance(branch.body[-1], ast.Return) else []
    called = (callee(node) for each in branch.body for node in ast.walk(each))
    if any(name.endswith(("clamp", "clamp_", "nan_to_num")) for name in called):
        yield "clamps"
    arms = (*branch.body, *branch.orelse, *after)
    if any(_is_partial(node) for each in arms for node in ast.walk(each)):
        yield "divides"
    if any(map(_is_zero, [branch.body[-1], *branch.orelse[-1:], *after[-1:]])):
        yield "gives-zero"
    match branch.body:
        case [ast.Assign([ast.Name()], ast.Constant(None))] | [ast.Return(ast.Constant(None))]:
            if "mask" in ast.unparse(branch.test) or isinstance(branch.body[0], ast.Assign):
                yield "drops-mask"


def _only_computes(statement: ast.stmt) -> bool:
    match statement:
        case ast.Assign(targets):
            return all(isinstance(each, ast.Name | ast.Tuple) for each in targets)
        case ast.AugAssign(ast.Name()) | ast.Return() | ast.Pass():
            return True
    return False


def _uses(statement: ast.stmt, tree: Tree) -> Iterator[str]:
    """Yield what becomes of a value that is read from a tensor, or selected by a mask."""
    for node in header_nodes(statement):
        if isinstance(node, ast.Slice) and any(
            isinstance(x, ast.Name | ast.Call) for x in ast.walk(node)
        ):
            yield "slices"
        if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store):
            yield "updates"
        is_item = _READS_A_NUMBER.fullmatch(callee(node))
        is_pick = (
            isinstance(node, ast.Subscript)
            and isinstance(node.ctx, ast.Load)
            and not isinstance(node.slice, ast.Constant | ast.Slice)
        )
        if _is_partial(node):
            yield "divides"
        if is_pick:
            yield "looks-up"
        if is_item or is_pick or callee(node).endswith(".masked_select"):
            what = "number" if is_item else "picked"
            yield from (f"{what}-{use}" for use in _fates(node, tree, FEEDING_STEPS))


def _fates(node: ast.AST, tree: Tree, steps: int) -> Iterator[str]:
    user = tree.parent(node)
    user = tree.parent(user) if isinstance(user, ast.keyword) else user
    call = tree.parent(user) if isinstance(user, ast.Attribute) else user
    name = callee(call).rpartition(".")[2]
    match user:
        case ast.Assign([ast.Name(target)]) if steps:
            later = (
                x for x in ast.walk(tree.scope(user)) if isinstance(x, ast.Name) and x.id == target
            )
            for each in later:
                if isinstance(each.ctx, ast.Load) and each.lineno > (user.end_lineno or 0):
                    yield from _fates(each, tree, steps - 1)
        case ast.Assign() | ast.Dict() | ast.Return() | ast.List():
            yield "returned" if isinstance(user, ast.Return) else "stored"
        case ast.AugAssign():
            yield "added-up"
        case ast.BinOp() | ast.UnaryOp(ast.USub()):
            yield "computed"
            yield from (x for x in _fates(user, tree, steps) if x in _AFTER_ARITHMETIC)
        case ast.Compare() | ast.If() | ast.IfExp() | ast.BoolOp() | ast.While() | ast.UnaryOp():
            yield "tested"
        case ast.Slice():
            yield "sliced"
        case ast.Subscript() if user.slice is node:
            yield "indexes"
        case ast.FormattedValue():
            yield "shown"
        case ast.Tuple():
            yield from _fates(user, tree, steps)
        case _ if name:
            if is_logging_call(call) or name == "format":
                yield "shown"
            elif _STORES.fullmatch(callee(call)):
                yield "stored"
            elif _TAKES_A_SIZE.fullmatch(name):
                yield "sized"
            elif _REDUCES.fullmatch(name):
                yield "reduced"
            else:
                yield "passed"
                yield from (x for x in _fates(call, tree, steps) if x != "computed")
