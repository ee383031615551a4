"""What a rewrite is given, and what it answers."""

import ast
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from registry_tools.usercode.editing import LAYOUT, Edit, Source, UnsafeError
from registry_tools.usercode.effects import is_in_place

_WIDTH = 84


class Rewrite(NamedTuple):
    edits: tuple[Edit, ...]
    """The first is at the line itself."""
    price: str
    changes: str = ""
    """What the program would do otherwise. A rewrite that names anything here is unsafe."""
    tested: ast.stmt | ast.expr | None = None
    """What holds the tests that it touches."""
    operands: frozenset[tuple[str, str]] = frozenset()
    may_move_break: bool = False
    may_slow: bool = False
    is_last_resort: bool = False
    numbers: str = ""

    def touching(
        self, tested: ast.stmt | ast.expr, operands: Iterable[tuple[ast.expr, ast.expr]]
    ) -> "Rewrite":
        """Each operand is given as it was and as it has become, so that a drill can force both."""
        codes = frozenset((ast.unparse(old), ast.unparse(new)) for old, new in operands)
        return self._replace(tested=tested, operands=codes)


@dataclass
class Target:
    """The statement at which a run broke."""

    source: Source
    line: int
    statement: ast.stmt
    function: ast.FunctionDef
    needs_value: bool
    """The break came from reading a tensor's value, by a branch or by a call such as `item`."""
    callers: Sequence[str] = ()
    """The text of the program's other files that lead here."""
    stack: Sequence[str] = ()
    """The functions of its own file that were running."""
    context: str = ""
    """What torch's message says of the break for a developer."""

    @property
    def top(self) -> ast.stmt:
        """The statement of the module that holds it."""
        return [
            each for each in self.source.tree.around(self.statement) if isinstance(each, ast.stmt)
        ][-1]

    @property
    def outer_names(self) -> set[str]:
        """Those that the function declares `global` or `nonlocal`."""
        nodes = ast.walk(self.function)
        return {name for x in nodes if isinstance(x, ast.Global | ast.Nonlocal) for name in x.names}

    def rewrite(self, edit: Edit | None, price: str, *more: Edit, changes: str = "") -> Rewrite:
        if edit is None:
            raise UnsafeError(LAYOUT)
        is_new = any("torch." in line for each in (edit, *more) for line in each.new)
        imports = self.source.importing_torch(self.source.first_definition) if is_new else ()
        return Rewrite((edit, *imports, *more), price, changes)

    def later_nodes(self, after: ast.stmt) -> Iterator[ast.AST]:
        """All in the function that may run after the statement. In a loop, so may earlier lines."""
        around = self.source.tree.around(after)
        loops = [each for each in around if isinstance(each, ast.For | ast.While)]
        start = loops[-1].lineno if loops else (after.end_lineno or 0) + 1
        inside = set(ast.walk(after))
        nodes = ast.walk(self.function)
        return (x for x in nodes if getattr(x, "lineno", 0) >= start and x not in inside)

    def changed_in_place(self, after: ast.stmt) -> set[str]:
        """Names such as `x` in `x.add_(1)`, `x += 1` and `x[0] = 1`."""
        changed: list[ast.expr] = []
        for node in self.later_nodes(after):
            match node:
                case ast.AugAssign(tensor) | ast.Subscript(tensor, ctx=ast.Store()):
                    changed.append(tensor)
                case ast.Call(ast.Attribute(tensor, name)) if is_in_place(name):
                    changed += (
                        [tensor, *node.args[:1]] if ast.unparse(tensor) == "torch" else [tensor]
                    )
                case ast.Call(_, [tensor, *_], keywords) if any(
                    x.arg == "inplace" for x in keywords
                ):
                    changed.append(tensor)
                case ast.keyword("out", tensor):
                    changed.append(tensor)
        return {ast.unparse(each).removesuffix(".data") for each in changed}


def skipped_while_compiling(code: str) -> str:
    return "if not torch.compiler.is_compiling():\n" + indented(code)


def indented(code: str) -> str:
    if '"""' in code or "'''" in code or "\\\n" in code:
        raise UnsafeError("indenting its text could change it")
    return textwrap.indent(code, "    ")


def call_code(function: str, *arguments: str) -> str:
    """On one line where that is short."""
    if len(flat := f"{function}({', '.join(arguments)})") <= _WIDTH:
        return flat
    return f"{function}(\n" + "".join(f"    {each},\n" for each in arguments) + ")"
