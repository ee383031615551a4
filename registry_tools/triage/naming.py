"""A function's name as its user knows it, which that of a decorator's wrapper is not."""

import ast
import re
from typing import NamedTuple

from registry_tools.messages.model import Frame
from registry_tools.usercode.files import Sources
from registry_tools.usercode.places import library_path

TORCHS_WRAPPER = "what was passed to torch.compile"


class Named(NamedTuple):
    name: str
    is_wrapper: bool = False
    lines: int | None = None
    """The length of its body, less the docstring. None where the source is not at hand."""


def is_torchs_wrapper(path: str) -> bool:
    """Tell whether a file is that of the wrapper which torch puts around code of its own."""
    return library_path(path) == "torch/_dynamo/external_utils.py"


def is_comprehension(frame: Frame | None) -> bool:
    return bool(frame and re.fullmatch(r"<(list|dict|set)comp>|<genexpr>", frame.function or ""))


def _passes_all_on(node: ast.FunctionDef) -> bool:
    has_wraps = any("wraps(" in ast.unparse(each) for each in node.decorator_list)
    return has_wraps or bool(node.args.vararg and node.args.kwarg)


def name_of(frame: Frame, sources: Sources) -> Named:
    if is_torchs_wrapper(frame.path):
        return Named(TORCHS_WRAPPER, is_wrapper=True)
    tree = sources.tree(frame.path)
    if not (found := tree and tree.function_of(frame)):
        return Named(frame.function or "a function")
    name, node = found
    outer, _, own = name.rpartition(".<locals>.")
    if outer and own == node.name and _passes_all_on(node):
        maker = outer.partition(".<")[0]
        how = "that a class has wrapped" if maker.endswith("__") else f"under @{maker}"
        return Named(f"a function {how}", is_wrapper=True)
    body = node.body[1:] if ast.get_docstring(node) else node.body
    return Named(own, lines=(node.end_lineno or 0) - body[0].lineno + 1 if body else 0)
