"""A file to be rewritten. It is read as `ast`, and changed with LibCST, which keeps its layout."""

import ast
from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

import libcst as cst
from libcst import matchers
from libcst.metadata import MetadataWrapper, PositionProvider

from registry_tools.support.patches import split_lines
from registry_tools.usercode.tree import Tree

LAYOUT = "its layout, such as a shared line, cannot be kept"

_Span = tuple[int, int, int, int]


class Edit(NamedTuple):
    """`lines[start:end] = new`."""

    path: Path
    start: int
    end: int
    new: tuple[str, ...]
    rank: int = 2
    """Of lines that are inserted at one place, those of a lower rank come first."""

    def collides_with(self, other: "Edit") -> bool:
        overlap = self.start < other.end and other.start < self.end
        return self != other and self.path == other.path and overlap


class UnsafeError(Exception):
    """The rewrite is meant for such a line, but would be wrong on this one. It says why."""


def _alike(first: list[str], second: list[str]) -> int:
    """How many lines at their start are the same."""
    return sum(takewhile(bool, map(str.__eq__, first, second)))


class Source:
    def __init__(self, path: Path, text: str) -> None:
        self.path, self.text = path, text
        self.tree = Tree(text)
        self._lines = split_lines(text)

    @cached_property
    def _module(self) -> cst.Module:
        return cst.parse_module("".join(self._lines))

    @cached_property
    def _nodes(self) -> dict[_Span, list[cst.CSTNode]]:
        found: dict[_Span, list[cst.CSTNode]] = {}
        wrapper = MetadataWrapper(self._module, unsafe_skip_copy=True)
        for node, at in wrapper.resolve(PositionProvider).items():
            span = at.start.line, at.start.column, at.end.line, at.end.column
            found.setdefault(span, []).append(node)
        return found

    def _twin(self, node: ast.expr | ast.stmt) -> cst.CSTNode | None:
        def column(line: int, offset: int | None) -> int:
            return len(self._lines[line - 1].encode()[:offset].decode())  # `ast` counts bytes

        last = node.end_lineno or node.lineno
        span = (
            node.lineno,
            column(node.lineno, node.col_offset),
            last,
            column(last, node.end_col_offset),
        )
        kind = cst.BaseExpression if isinstance(node, ast.expr) else cst.BaseStatement
        return next((each for each in self._nodes.get(span, ()) if isinstance(each, kind)), None)

    def code(self, node: ast.expr) -> str:
        """As its author wrote it, where that fits on a line."""
        if getattr(node, "lineno", 0) == getattr(node, "end_lineno", None):
            written = self._lines[node.lineno - 1].encode()[node.col_offset : node.end_col_offset]
            return written.decode()
        return ast.unparse(node)

    def whole(self, node: ast.stmt) -> cst.BaseStatement:
        """A statement that has its lines to itself. An `elif` is given as an `if`."""
        twin = self._twin(node)
        if twin is None:
            raise UnsafeError(LAYOUT)
        assert isinstance(twin, cst.BaseStatement)
        return twin.with_changes(leading_lines=())

    def code_of(self, node: cst.CSTNode) -> str:
        return self._module.code_for_node(node)

    def statement_code(self, node: ast.stmt) -> str:
        """Without indentation."""
        return self.code_of(self.whole(node))

    @property
    def first_definition(self) -> ast.stmt:
        """The first statement of the module that holds a function."""
        holding = (
            x for x in self.tree.root.body for y in ast.walk(x) if isinstance(y, ast.FunctionDef)
        )
        return next(holding)

    def is_elif(self, node: ast.stmt) -> bool:
        return self._lines[node.lineno - 1].lstrip().startswith("elif")

    def replace_expression(self, node: ast.expr, code: str) -> Edit | None:
        if (twin := self._twin(node)) is None:
            return None
        assert isinstance(twin, cst.BaseExpression)
        new = cst.parse_expression(code)
        if not new.lpar:
            new = new.with_changes(lpar=twin.lpar, rpar=twin.rpar)
        if self._comments(twin) - self._comments(new):
            return None
        return self._edit({twin: new})

    def replace_statements(
        self, nodes: Sequence[ast.stmt], code: str, moved: str = ""
    ) -> Edit | None:
        """The comments in and between them move above the new code, unless it has them, or the
        code that is `moved` elsewhere does."""
        twins = [twin for twin in map(self._twin, nodes) if twin]
        if len(twins) < len(nodes) or (self.is_elif(nodes[0]) and len(nodes) > 1):
            return None
        first, *rest = cst.parse_module(code).body
        comments = [
            cst.EmptyLine(comment=comment)
            for twin in (twins[0].with_changes(leading_lines=()), *twins[1:])
            for comment in matchers.findall(twin, matchers.Comment())
            if isinstance(comment, cst.Comment) and comment.value not in code + moved
        ]
        above = getattr(twins[0], "leading_lines", ())
        if self.is_elif(nodes[0]):
            block = cst.IndentedBlock([first.with_changes(leading_lines=comments), *rest])
            return self._edit({twins[0]: cst.Else(block, leading_lines=above)})
        new = cst.FlattenSentinel([first.with_changes(leading_lines=[*above, *comments]), *rest])
        return self._edit({twins[0]: new} | dict.fromkeys(twins[1:], cst.RemoveFromParent()))

    @staticmethod
    def _comments(node: cst.CSTNode) -> set[str]:
        found = matchers.findall(node, matchers.Comment())
        return {each.value for each in found if isinstance(each, cst.Comment)}

    def _edit(self, replacements: dict[cst.CSTNode, object]) -> Edit:
        class Replace(cst.CSTTransformer):
            def on_leave(self, original_node, updated_node):  # type: ignore[no-untyped-def]
                return replacements.get(original_node, updated_node)

        return self.changed_to(self._module.visit(Replace()).code)

    def changed_to(self, text: str) -> Edit:
        old, new = split_lines(self.text), split_lines(text)
        start = _alike(old, new)
        same_end = _alike(old[start:][::-1], new[start:][::-1])
        return Edit(self.path, start, len(old) - same_end, tuple(new[start : len(new) - same_end]))

    def insert_above(self, node: ast.stmt, code: str) -> Edit:
        """Above a statement of the module, its decorators and its comments."""
        line = min(each.lineno for each in (node, *getattr(node, "decorator_list", ()))) - 1
        while (
            line > 1
            and self._lines[line - 1].startswith("#")
            and "coding" not in self._lines[line - 1]
        ):
            line -= 1
        return Edit(self.path, line, line, tuple(split_lines(code)))

    def importing_torch(self, above: ast.stmt) -> tuple[Edit, ...]:
        """Nothing, where the module has the name `torch` by then."""
        earlier = [each for each in self.tree.root.body if each.lineno < above.lineno]
        aliases = (
            alias
            for each in earlier
            for node in ast.walk(each)
            if isinstance(node, ast.Import) and not isinstance(each, ast.FunctionDef | ast.ClassDef)
            if "TYPE_CHECKING" not in ast.unparse(getattr(each, "test", node))
            for alias in node.names
        )
        if any((alias.asname or alias.name.partition(".")[0]) == "torch" for alias in aliases):
            return ()
        imports = [each for each in earlier if isinstance(each, ast.Import | ast.ImportFrom)]
        if not imports:
            return (self.insert_above(above, "import torch\n\n\n")._replace(rank=0),)
        line = imports[-1].end_lineno or 0
        return (Edit(self.path, line, line, ("import torch\n",), rank=0),)
