"""A function's name as its user knows it, which that of a decorator's wrapper is not."""

import ast
from typing import NamedTuple

from registry_tools.catalogue.reading import SourceReader
from registry_tools.messages.model import Frame
from registry_tools.usercode.definitions import definitions, first_line
from registry_tools.usercode.places import library_path

TORCHS_WRAPPER = "what was passed to torch.compile"


class Named(NamedTuple):
    name: str
    is_wrapper: bool = False
    lines: int | None = None
    """Of its body, less the docstring. None where the source is not at hand."""


def is_torchs_wrapper(path: str) -> bool:
    """torch puts one around a module or function of its own, to have a frame to compile."""
    return library_path(path) == "torch/_dynamo/external_utils.py"


def _passes_all_on(node: ast.FunctionDef) -> bool:
    has_wraps = any("wraps(" in ast.unparse(each) for each in node.decorator_list)
    return has_wraps or bool(node.args.vararg and node.args.kwarg)


class Names:
    def __init__(self, reader: SourceReader) -> None:
        self._reader = reader
        self._functions: dict[str, list[tuple[str, ast.FunctionDef]]] = {}

    def _in_file(self, path: str) -> list[tuple[str, ast.FunctionDef]]:
        if path not in self._functions:
            tree = self._reader.tree(path)
            found = definitions(tree.root) if tree else ()
            self._functions[path] = [(n, x) for n, x in found if isinstance(x, ast.FunctionDef)]
        return self._functions[path]

    def of(self, frame: Frame) -> Named:
        if is_torchs_wrapper(frame.path):
            return Named(TORCHS_WRAPPER, is_wrapper=True)
        for name, node in reversed(self._in_file(frame.path)):
            end = node.end_lineno or 0
            if node.name == frame.function and first_line(node) <= frame.line <= end:
                outer, _, own = name.rpartition(".<locals>.")
                if outer and own == node.name and _passes_all_on(node):
                    maker = outer.partition(".<")[0]
                    how = "that a class has wrapped" if maker.endswith("__") else f"under @{maker}"
                    return Named(f"a function {how}", is_wrapper=True)
                body = node.body[1:] if ast.get_docstring(node) else node.body
                return Named(own, lines=end - body[0].lineno + 1 if body else 0)
        return Named(frame.function or "a function")
