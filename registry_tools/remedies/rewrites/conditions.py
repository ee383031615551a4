"""A test of Python's, as a boolean tensor."""

import ast
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from registry_tools.inprocess.conditions import operands_of
from registry_tools.remedies.rewrites.target import Target
from registry_tools.usercode.editing import UnsafeError
from registry_tools.usercode.effects import is_in_place
from registry_tools.usercode.tree import callee

_BOOLEAN = {
    "any",
    "all",
    "isnan",
    "isinf",
    "isfinite",
    "isin",
    "isclose",
    "eq",
    "ne",
    "lt",
    "le",
    "gt",
    "ge",
    "bool",
}
_OF_TENSORS = _BOOLEAN | {
    "item",
    "sum",
    "mean",
    "max",
    "min",
    "norm",
    "abs",
    "std",
    "var",
    "amax",
    "amin",
    "equal",
    "allclose",
    "rand",
    "count_nonzero",
}
_STATIC = {
    "len",
    "isinstance",
    "hasattr",
    "size",
    "dim",
    "numel",
    "is_tensor",
    "is_floating_point",
    "is_compiling",
    "finfo",
}
_STATIC_ATTRIBUTES = {"shape", "ndim", "dtype", "device", "training", "requires_grad", "is_cuda"}
_MAX_STEPS = 4


class Condition(NamedTuple):
    """The test is `static and tensor`."""

    static: str | None
    tensor: str
    negated: str
    operands: list[tuple[ast.expr, ast.expr]]
    """Each as it was, and as it is now."""


def is_tensor(node: ast.expr, target: Target, steps: int = _MAX_STEPS) -> bool:
    """Whether the expression shows that it reads a tensor's data. A bare argument does not."""
    match node:
        case ast.Compare(_, [ast.Is() | ast.IsNot() | ast.In() | ast.NotIn(), *_]):
            return False
        case ast.Attribute(_, name) if name in _STATIC_ATTRIBUTES:
            return False
        case ast.Call(ast.Attribute(_, name) | ast.Name(name)) if name in _STATIC:
            return False
        case ast.Call(ast.Attribute(_, name)) if name in _OF_TENSORS:
            return True
        case ast.Name(name) if steps:
            values = target.source.tree.values_of(name, target.statement)
            return any(is_tensor(each, target, steps - 1) for each in values)
    parts = (each for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr))
    return any(is_tensor(each, target, steps) for each in parts)


def is_about_sizes(node: ast.expr) -> bool:
    """Such a test breaks where the size depends on data, but it gives no tensor."""
    match node:
        case ast.Compare(left, _, others):
            return all(map(is_about_sizes, (left, *others)))
        case ast.Call(ast.Attribute(_, name) | ast.Name(name)):
            return name in _STATIC
        case ast.Subscript(ast.Attribute(_, "shape")) | ast.Constant():
            return True
    return False


def plain_and_rest(test: ast.expr, target: Target) -> tuple[ast.expr | None, ast.expr]:
    """`a and b and c` as `a` and `b and c`, where `a` shows no sign of a tensor and `b` does."""
    parts = test.values if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And) else [test]
    first = next((n for n, each in enumerate(parts) if is_tensor(each, target)), len(parts) - 1)
    plain, rest = (
        each[0] if len(each) == 1 else ast.BoolOp(ast.And(), each)
        for each in (parts[:first], parts[first:])
    )
    return plain if first else None, rest


def condition_of(test: ast.expr, target: Target) -> Condition:
    for node in ast.walk(test):
        if isinstance(node, ast.NamedExpr) or is_in_place(callee(node).rpartition(".")[2]):
            raise UnsafeError("its test has a side effect")
    plain, rest = plain_and_rest(test, target)
    old = operands_of(rest)
    for earlier, later in pairwise(old):
        # `&` and `|` evaluate both sides, and the first may be there to protect the second.
        looks_up = any(
            isinstance(x, ast.Subscript) and is_indexed_by_data(x) for x in ast.walk(later)
        )
        if looks_up or not is_tensor(earlier, target):
            raise UnsafeError("the later part of its test may be valid only after the first")
    new = {each: _boolean(each, is_tensor(each, target)) for each in old}
    tensor = _joined(rest, new)
    is_negation = isinstance(tensor, ast.UnaryOp) and isinstance(tensor.op, ast.Invert)
    negated = tensor.operand if isinstance(tensor, ast.UnaryOp) and is_negation else _not(tensor)
    operands = [*new.items(), *((each, each) for each in (operands_of(plain) if plain else ()))]
    return Condition(
        ast.unparse(plain) if plain else None, ast.unparse(tensor), ast.unparse(negated), operands
    )


def _not(node: ast.expr) -> ast.expr:
    return ast.UnaryOp(ast.Invert(), node)  # not `<=` for `>`: they differ on NaN


def _method(owner: ast.expr, name: str) -> ast.expr:
    return ast.Call(ast.Attribute(owner, name), [], [])


def _joined(test: ast.expr, operands: dict[ast.expr, ast.expr]) -> ast.expr:
    match test:
        case ast.UnaryOp(ast.Not(), operand):
            return _not(_joined(operand, operands))
        case ast.BoolOp(word, parts):
            sign = ast.BitAnd() if isinstance(word, ast.And) else ast.BitOr()
            joined = (_joined(each, operands) for each in parts)
            return reduce(lambda left, right: ast.BinOp(left, sign, right), joined)
    return operands.get(test) or _boolean(test, shows_tensor=False)


def _boolean(node: ast.expr, shows_tensor: bool) -> ast.expr:
    """What may be a plain value is made a tensor, since `~True` is -2."""

    def as_tensor(value: ast.expr) -> ast.expr:
        return (
            value
            if shows_tensor
            else ast.Call(ast.Attribute(ast.Name("torch"), "as_tensor"), [value], [])
        )

    node = _without_items(node)
    match node:
        case ast.Compare(left, [operator, *operators], [middle, *others]) if operators:
            first = _boolean(ast.Compare(left, [operator], [middle]), shows_tensor)
            rest = _boolean(ast.Compare(middle, operators, others), shows_tensor)
            return ast.BinOp(first, ast.BitAnd(), rest)
        case ast.Compare(_, [ast.In() | ast.NotIn() | ast.Is() | ast.IsNot()]):
            raise UnsafeError("its test is not one that tensors can compute")
        case ast.Compare():
            return as_tensor(node)
        case ast.Call(_, arguments, keywords) if callee(node) == "torch.allclose":
            return _method(
                ast.Call(ast.Attribute(ast.Name("torch"), "isclose"), arguments, keywords), "all"
            )
        case ast.Call(ast.Attribute(ast.Name("math" | "np"), name), [value]) if name in _BOOLEAN:
            return ast.Call(ast.Attribute(ast.Name("torch"), name), [value], [])
        case ast.Call(ast.Attribute(_, "equal")):
            raise UnsafeError("`torch.equal` also compares shapes, which `==` would broadcast")
        case ast.Call(ast.Attribute(_, name)) if name in _BOOLEAN:
            return node
    return _method(as_tensor(node), "bool")


def is_indexed_by_data(node: ast.Subscript) -> bool:
    return any(isinstance(each, ast.Name | ast.Call) for each in ast.walk(node.slice))


class _DropItems(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        match node:
            case ast.Call(ast.Attribute(value, "item"), []) | ast.Call(ast.Name("bool"), [value]):
                return value
            case ast.Call(ast.Name("float"), [value]) if not isinstance(value, ast.Constant):
                return value
        return node


def _without_items(node: ast.expr) -> ast.expr:
    copy = ast.parse(f"({ast.unparse(node)})", mode="eval").body
    dropped: ast.expr = _DropItems().visit(copy)
    return dropped
