"""What an operator must be given to run a statement, and the type of each.

Only plain names are passed. Reading one that has a value cannot fail, whereas `batch["id"]` may be
valid only once the check has failed.
"""

import ast
import builtins
import re
from collections.abc import Iterator
from typing import NamedTuple

from registry_tools.usercode.arms import is_logging_call
from registry_tools.usercode.editing import Source, UnsafeError
from registry_tools.usercode.operands import operands_in
from registry_tools.usercode.tree import Tree, callee

_TENSOR = "torch.Tensor"
_NUMBER = "torch.types.Number"  # `float` would turn 1 into 1.0, and `int` would refuse 0.5
_TYPES = {"Tensor": _TENSOR, "int": _NUMBER, "float": _NUMBER, "bool": "bool", "str": "str"}
_GIVES_A_TENSOR = re.compile(
    r"abs|all|amax|amin|any|clamp|detach|exp|float|isfinite|isinf|isnan|log|max|mean|min|norm|pow"
    r"|relu|sigmoid|softmax|sqrt|square|std|sum|tanh|var"
)
_DESCRIBES_A_TENSOR = re.compile(r"allclose|device|dim|dtype|equal|item|ndim|numel|shape|size")


class Target(NamedTuple):
    """A target is the statement at which a run broke."""

    source: Source
    statement: ast.stmt
    function: ast.FunctionDef
    needs_value: bool
    """The break came from reading a tensor's value, by a branch or by a call such as `item`."""


def parameters_of(target: Target) -> dict[str, str]:
    """Return each parameter's annotation, in the order in which the statement reads them."""
    tree, statement = target.source.tree, target.statement
    inside = set(ast.walk(statement))
    outermost = [x for x in tree.around(statement) if isinstance(x, ast.FunctionDef)][-1]
    outside = [each for each in ast.walk(outermost) if each not in inside]
    own = {name for each in inside for name in _bound_by(each)}
    local = {name for each in outside if each is not outermost for name in _bound_by(each)}
    for name in sorted(own & (local | {x.id for x in outside if isinstance(x, ast.Name)})):
        raise UnsafeError(f"it gives `{name}` a value, and other lines use that name")
    read = (each for each in inside if isinstance(each, ast.Name) and each.id not in own)
    parameters = {}
    for node in sorted(read, key=lambda each: (each.lineno, each.col_offset)):
        if node.id in local:
            parameters[node.id] = _annotation(node.id, target)
        elif not _is_steady_global(node, tree):
            raise UnsafeError(f"it reads the global `{node.id}`, which compiled code may change")
    return parameters


def _bound_by(node: ast.AST) -> list[str]:
    match node:
        case ast.Name(name, ast.Store() | ast.Del()) | ast.arg(name):
            return [name]
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return [name]
        case ast.ExceptHandler(_, str(name)) | ast.MatchAs(_, str(name)):
            return [name]
        case ast.alias(name, alias):
            return [alias or name.partition(".")[0]]
        case ast.Global(names) | ast.Nonlocal(names):
            return names
    return []


def _is_steady_global(node: ast.Name, tree: Tree) -> bool:
    """Tell whether a global never changes. Dynamo stores one only after its graph has run."""
    call = tree.parent(tree.parent(node))
    if is_logging_call(call) and callee(call).startswith(f"{node.id}."):
        return True
    bindings = [
        each
        for each in ast.walk(tree.root)
        if node.id in _bound_by(each)
        if isinstance(each, ast.Global) or tree.scope(each) is tree.root
    ]
    return bool(bindings or hasattr(builtins, node.id)) and all(
        isinstance(each, ast.alias | ast.FunctionDef | ast.ClassDef)
        or isinstance(getattr(tree.parent(each), "value", None), ast.Constant)
        for each in bindings
    )


def _annotation(name: str, target: Target) -> str:
    if name == "self":
        raise UnsafeError("it uses `self`, which an operator cannot take")
    if not _has_value(name, target):
        raise UnsafeError(f"`{name}` may have no value there")
    if (kind := _type_of_name(name, target, frozenset())) is None:
        raise UnsafeError(f"the code does not show that `{name}` is a tensor, a number or a string")
    # Only the first operand of a test is sure to be evaluated.
    first = next(iter(operands_in(target.statement)), target.statement)
    is_always_read = any(isinstance(x, ast.Name) and x.id == name for x in ast.walk(first))
    beside_none = re.search(rf"\b{name}\b[^,\n]*\bNone\b", ast.unparse(target.function))
    return kind if is_always_read and not beside_none else f"{kind} | None"


def _has_value(name: str, target: Target) -> bool:
    tree, function = target.source.tree, target.function
    if any(isinstance(x, ast.Delete) and name in _names_in(x) for x in ast.walk(function)):
        return False
    binding: list[ast.AST] = [function.args]
    around = tree.around(target.statement)
    for outer in (target.statement, *around[: around.index(function)]):
        if isinstance(outer, ast.stmt):
            block, parent = tree.block_of(outer), tree.parent(outer)
            binding += [x for x in block[: block.index(outer)] if isinstance(x, ast.Assign)]
            if isinstance(parent, ast.For) and block is parent.body:
                binding.append(parent.target)
    return any(name in _names_in(each) for each in binding)


def _names_in(node: ast.AST) -> set[str]:
    """Return the names that a node binds or deletes, outside any comprehension or lambda."""
    if isinstance(node, ast.comprehension | ast.Lambda):
        return set()
    return set(_bound_by(node)).union(*map(_names_in, ast.iter_child_nodes(node)))


def _type_of_name(name: str, target: Target, asked: frozenset[str]) -> str | None:
    """Return a name's type, if all that the function shows of it agrees."""
    if name in asked:
        return None
    shown = set(_types_shown(name, target, asked | {name})) - {None}
    return shown.pop() if len(shown) == 1 else None


def _types_shown(name: str, target: Target, asked: frozenset[str]) -> Iterator[str | None]:
    given = target.function.args
    for parameter, default in (
        *zip(reversed(given.posonlyargs + given.args), reversed(given.defaults), strict=False),
        *zip(given.kwonlyargs, given.kw_defaults, strict=True),
    ):
        if parameter.arg == name and default:
            yield _type_of(default, target, asked)
    for node in ast.walk(target.function):
        match node:
            case ast.arg(found, ast.expr() as annotation) if found == name:
                plain = re.sub(r"Optional\[|\]| \| None|torch\.", "", ast.unparse(annotation))
                yield _TYPES.get(plain)
            case ast.Assign([ast.Name(found)], value) if found == name:
                yield _type_of(value, target, asked)
            case (
                ast.For(ast.Name(found), ast.Call(ast.Name("range")))
                | ast.For(ast.Tuple([ast.Name(found), _]), ast.Call(ast.Name("enumerate")))
                | ast.Compare(ast.Call(ast.Attribute(_, "item")), _, [ast.Name(found)])
            ) if found == name:
                yield _NUMBER
            case ast.Attribute(owner, method) if _is_of_tensors(method):
                if name in _subjects(owner):
                    yield _TENSOR
            case ast.Call(ast.Attribute(ast.Name("torch"), method), [first, *_]):
                if _is_of_tensors(method) and name in _subjects(first):
                    yield _TENSOR


def _is_of_tensors(method: str) -> bool:
    return bool(_GIVES_A_TENSOR.fullmatch(method) or _DESCRIBES_A_TENSOR.fullmatch(method))


def _subjects(node: ast.expr) -> list[str]:
    """Return the names that are tensors if this is one: `x` of `x[:, 0] < 0`, not of `x[0]`."""
    match node:
        case ast.Name(name):
            return [name]
        case ast.Subscript(owner, ast.Tuple()) | ast.Compare(owner, _, [ast.Constant()]):
            return _subjects(owner)
        case ast.Compare(ast.Subscript(owner, ast.Tuple())):
            return _subjects(owner)
    return []


def _type_of(value: ast.expr, target: Target, asked: frozenset[str]) -> str | None:
    match value:
        case ast.Constant(constant):
            return _TYPES.get(type(constant).__name__)
        case ast.Name(name):
            return _type_of_name(name, target, asked)
        case ast.BinOp(left, _, right):
            sides = {_type_of(each, target, asked) for each in (left, right)}
            return _TENSOR if _TENSOR in sides else None
        case ast.Call(ast.Attribute(ast.Name("math" | "np" | "numpy" | "self"))):
            return None
        case ast.Call(ast.Attribute(_, method)) if _GIVES_A_TENSOR.fullmatch(method):
            return _TENSOR
        case ast.Call(ast.Name("len")) | ast.Subscript(ast.Attribute(_, "shape"), ast.Constant()):
            return _NUMBER
    return None
