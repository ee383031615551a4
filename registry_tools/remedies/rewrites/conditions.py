"""A test of Python's, as a boolean tensor."""

import ast
from typing import NamedTuple

from registry_tools.catalogue.shapes import callee
from registry_tools.remedies.rewrites.spot import Spot, UnsafeError, is_in_place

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


def is_tensor(node: ast.expr, spot: Spot, steps: int = _MAX_STEPS) -> bool:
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
            values = spot.source.tree.values_of(name, spot.statement)
            return any(is_tensor(each, spot, steps - 1) for each in values)
    parts = (each for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr))
    return any(is_tensor(each, spot, steps) for each in parts)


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


def condition_of(test: ast.expr, spot: Spot) -> Condition:
    for node in ast.walk(test):
        if isinstance(node, ast.NamedExpr) or is_in_place(callee(node).rpartition(".")[2]):
            raise UnsafeError("its test has a side effect")
    static: list[ast.expr] = []
    if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And):
        parts = list(test.values)
        while len(parts) > 1 and not is_tensor(parts[0], spot):
            static.append(parts.pop(0))
        while (
            len(parts) > 1
            and isinstance(parts[-1], ast.Name | ast.Attribute)
            and not is_tensor(parts[-1], spot)
        ):
            static.append(parts.pop())
        test = parts[0] if len(parts) == 1 else ast.BoolOp(ast.And(), parts)
    tensor = _boolean(test)
    is_negation = isinstance(tensor, ast.UnaryOp) and isinstance(tensor.op, ast.Invert)
    negated = tensor.operand if isinstance(tensor, ast.UnaryOp) and is_negation else _not(tensor)
    guard = ast.unparse(ast.BoolOp(ast.And(), static)) if static else None
    return Condition(guard, ast.unparse(tensor), ast.unparse(negated))


def _not(node: ast.expr) -> ast.expr:
    return ast.UnaryOp(ast.Invert(), node)  # not `<=` for `>`: they differ on NaN


def _method(owner: ast.expr, name: str) -> ast.expr:
    return ast.Call(ast.Attribute(owner, name), [], [])


def _boolean(node: ast.expr) -> ast.expr:
    node = _without_items(node)
    match node:
        case ast.UnaryOp(ast.Not(), operand):
            return _not(_boolean(operand))
        case ast.BoolOp(operator, [first, *rest]):
            if any(
                isinstance(x, ast.Subscript) and is_indexed_by_data(x)
                for each in rest
                for x in ast.walk(each)
            ):
                raise UnsafeError("the later part of its test may be valid only after the first")
            joined = _boolean(first)
            for each in rest:
                joined = ast.BinOp(
                    joined,
                    ast.BitAnd() if isinstance(operator, ast.And) else ast.BitOr(),
                    _boolean(each),
                )
            return joined
        case ast.Compare(left, [operator, *operators], [middle, *others]) if operators:
            halves: list[ast.expr] = [
                ast.Compare(left, [operator], [middle]),
                ast.Compare(middle, operators, others),
            ]
            return _boolean(ast.BoolOp(ast.And(), halves))
        case ast.Compare(_, [ast.In() | ast.NotIn() | ast.Is() | ast.IsNot()]):
            raise UnsafeError("its test is not one that tensors can compute")
        case ast.Compare():
            return node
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
    return _method(node, "bool")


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
