"""A file to be rewritten. It is read as `ast`, and changed with LibCST, which keeps its layout."""

import ast
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

import libcst as cst
from libcst import matchers
from libcst.metadata import MetadataWrapper, PositionProvider

from registry_tools.support.patches import split_lines
from registry_tools.usercode.tree import Tree, first_line

LAYOUT = "its layout, such as a shared line, cannot be kept"

_Span = tuple[int, int, int, int]


class Edit(NamedTuple):
    """An edit stands for `lines[start:end] = new` in one file."""

    path: Path
    start: int
    end: int
    new: tuple[str, ...]
    rank: int = 2
    """A lower rank comes first, among lines that are inserted at one place."""

    def collides_with(self, other: "Edit") -> bool:
        overlap = self.start < other.end and other.start < self.end
        return self != other and self.path == other.path and overlap


class UnsafeError(Exception):
    """The rewrite is meant for such a line, but would be wrong on this one. It says why."""


def _alike(first: list[str], second: list[str]) -> int:
    """Return how many lines at the start of two texts are the same."""
    return sum(takewhile(bool, map(str.__eq__, first, second)))


def _comments(node: cst.CSTNode) -> list[str]:
    found = matchers.findall(node, matchers.Comment())
    return [each.value for each in found if isinstance(each, cst.Comment)]


class Source:
    """A source makes edits of one file, or raises `UnsafeError` where its layout is in the way."""

    def __init__(self, path: Path, text: str) -> None:
        self.path, self.tree, self.lines = path, Tree(text), split_lines(text)

    @cached_property
    def _module(self) -> cst.Module:
        return cst.parse_module(self.tree.text)

    @cached_property
    def _nodes(self) -> dict[_Span, list[cst.CSTNode]]:
        found: dict[_Span, list[cst.CSTNode]] = {}
        wrapper = MetadataWrapper(self._module, unsafe_skip_copy=True)
        for node, at in wrapper.resolve(PositionProvider).items():
            span = at.start.line, at.start.column, at.end.line, at.end.column
            found.setdefault(span, []).append(node)
        return found

    def _twin(self, node: ast.expr | ast.stmt) -> cst.CSTNode:
        """Return the node of LibCST's that has the same place."""

        def column(line: int, offset: int | None) -> int:
            return len(self.lines[line - 1].encode()[:offset].decode())  # `ast` counts bytes

        last = node.end_lineno or node.lineno
        span = (
            node.lineno,
            column(node.lineno, node.col_offset),
            last,
            column(last, node.end_col_offset),
        )
        kind = cst.BaseExpression if isinstance(node, ast.expr) else cst.BaseStatement
        for each in self._nodes.get(span, ()):
            if isinstance(each, kind):
                return each
        raise UnsafeError(LAYOUT)

    def code(self, node: ast.expr) -> str:
        """Return an expression as its author wrote it, where that fits on a line."""
        if node.lineno == node.end_lineno:
            written = self.lines[node.lineno - 1].encode()[node.col_offset : node.end_col_offset]
            return written.decode()
        return ast.unparse(node)

    def statement_code(self, node: ast.stmt, head: str | None = None) -> str:
        """Return a statement unindented, or as the body of a `head`. An `elif` becomes an `if`."""
        found = self._twin(node).with_changes(leading_lines=())
        if head:
            assert isinstance(found, cst.BaseStatement)
            function = cst.parse_statement(f"{head}: pass")
            found = function.with_changes(body=cst.IndentedBlock([found]))
        return self._module.code_for_node(found)

    @property
    def first_definition(self) -> ast.stmt:
        """Return the first statement of the module that holds a function."""
        holding = (
            x for x in self.tree.root.body for y in ast.walk(x) if isinstance(y, ast.FunctionDef)
        )
        return next(holding)

    def replace_expression(self, node: ast.expr, code: str) -> Edit:
        twin, new = self._twin(node), cst.parse_expression(code)
        assert isinstance(twin, cst.BaseExpression)
        if not new.lpar:
            new = new.with_changes(lpar=twin.lpar, rpar=twin.rpar)
        if {*_comments(twin)} - {*_comments(new)}:
            raise UnsafeError(LAYOUT)
        return self._edit(twin, new)

    def replace_statement(self, node: ast.stmt, code: str, moved: str = "") -> Edit:
        """Replace a statement. Its comments go above the code, unless that or `moved` has them."""
        twin = self._twin(node)
        first, *rest = cst.parse_module(code).body
        lost = (x for x in _comments(twin.with_changes(leading_lines=())) if x not in code + moved)
        comments = [cst.EmptyLine(comment=cst.Comment(each)) for each in lost]
        above = getattr(twin, "leading_lines", ())
        if self.lines[node.lineno - 1].lstrip().startswith("elif"):
            block = cst.IndentedBlock([first.with_changes(leading_lines=comments), *rest])
            return self._edit(twin, cst.Else(block, leading_lines=above))
        first = first.with_changes(leading_lines=[*above, *comments])
        return self._edit(twin, cst.FlattenSentinel([first, *rest]))

    def _edit(self, node: cst.CSTNode, new: cst.CSTNode | cst.FlattenSentinel[cst.CSTNode]) -> Edit:
        changed = cst.ensure_type(self._module.deep_replace(node, new), cst.Module)  # type: ignore[type-var]
        old, lines = self.lines, split_lines(changed.code)
        start = _alike(old, lines)
        end = _alike(old[start:][::-1], lines[start:][::-1])
        return Edit(self.path, start, len(old) - end, tuple(lines[start : len(lines) - end]))

    def insert_above(self, node: ast.stmt, code: str) -> Edit:
        """Insert code above a statement of the module, its decorators and its comments."""
        line = first_line(node) - 1
        while (
            line > 1
            and self.lines[line - 1].startswith("#")
            and "coding" not in self.lines[line - 1]
        ):
            line -= 1
        return Edit(self.path, line, line, tuple(split_lines(code)))

    def importing_torch(self, above: ast.stmt) -> tuple[Edit, ...]:
        """Return the edit that imports torch above a statement, or none if that is done already."""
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
