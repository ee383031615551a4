"""Whether the program may catch an error that a rewrite would move into the graph."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from registry_tools.remedies.rewrites.target import Target
from registry_tools.syntax import UNPARSABLE, parse_quietly
from registry_tools.usercode.editing import UnsafeError
from registry_tools.usercode.places import origin_of
from registry_tools.usercode.tree import callee

_NO_ERRORS = {"StopIteration", "SystemExit", "KeyboardInterrupt", "GeneratorExit"}
_BUILT_IN_BASES = {
    "FloatingPointError": "ArithmeticError",
    "OverflowError": "ArithmeticError",
    "ZeroDivisionError": "ArithmeticError",
    "IndexError": "LookupError",
    "KeyError": "LookupError",
}


def require_outside_try(target: Target) -> None:
    if any(isinstance(each, ast.Try) for each in target.source.tree.around(target.statement)):
        raise UnsafeError("it is inside `try`, which an error in the graph would not reach")


def require_uncaught(error: str, target: Target) -> None:
    if error in _NO_ERRORS:
        raise UnsafeError(f"{error} steers the program, and is no error")
    require_outside_try(target)
    texts = [target.source.text, *target.callers]
    names = {error, *(base for text in texts for base in _bases_of(error, text))}
    names |= {_BUILT_IN_BASES.get(name, "RuntimeError") for name in names} | {"RuntimeError"}
    caught = {each for text in (_own_callers(target), *target.callers) for each in _caught(text)}
    for name in sorted((names - {"Exception"}) & caught):
        raise UnsafeError(f"the program catches {name}, and a failed assertion is not the same")
    # A caller's `except Exception` is how a loop skips a bad batch, which a GPU would not survive.
    if any({"Exception", "BaseException"} & _caught(text) for text in target.callers):
        raise UnsafeError("the program catches every error, and cannot go on after an assertion")


def _own_callers(target: Target) -> str:
    """The code of its own file that may lead to it. A library's file has much that never does."""
    if not target.stack or origin_of(str(target.source.path)) == "user":
        return target.source.text
    leading = {"self", target.function.name, *target.stack}
    functions = (x for x in ast.walk(target.source.tree.root) if isinstance(x, ast.FunctionDef))
    return "\n".join(
        ast.unparse(each)
        for each in functions
        if each.name in leading or any(callee(x).split(".")[-1] in leading for x in ast.walk(each))
    )


@lru_cache(maxsize=64)
def _caught(text: str) -> frozenset[str]:
    """The errors that are caught around code that may call a model."""
    try:
        root = parse_quietly(text)
    except UNPARSABLE:
        return frozenset({"BaseException"})
    kinds: list[ast.AST] = []
    for node in ast.walk(root):
        if isinstance(node, ast.Try | ast.With) and any(map(_may_run_a_model, node.body)):
            if isinstance(node, ast.Try):
                kinds += [each.type or ast.Name("BaseException") for each in node.handlers]
            else:
                kinds += [
                    x for x in node.items if re.search("suppress|[rR]aises", callee(x.context_expr))
                ]
    return frozenset(name for each in kinds for name in re.findall(r"\w+", ast.unparse(each)))


def _may_run_a_model(statement: ast.stmt) -> bool:
    names = {callee(node) for node in ast.walk(statement) if isinstance(node, ast.Call)}
    return not names <= {"setattr", "getattr", "int", "float", "open", "print", "len"}


def _bases_of(name: str, text: str) -> Iterator[str]:
    with suppress(*UNPARSABLE):
        for node in ast.walk(parse_quietly(text)) if name in text else ():
            if isinstance(node, ast.ClassDef) and node.name == name:
                yield from (ast.unparse(base).rpartition(".")[2] for base in node.bases)
