"""What differs between two versions of a Python file, function by function."""

import ast
import importlib.util
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from registry_tools.callsites.expressions import last_name
from registry_tools.callsites.signatures import ENTRY_POINTS, FIELDS
from registry_tools.support.syntax import UNPARSABLE, parse_quietly

MODULE = "<module>"

_Function = ast.FunctionDef | ast.AsyncFunctionDef
_PLAIN_DECORATORS = ("staticmethod", "classmethod", "override")


class FileChange(NamedTuple):
    functions: dict[str, list[int]]
    """Those that behave otherwise, each with its first lines in the old version. `MODULE`, at line
    0, is all that runs on import: class attributes, signatures and decorators too."""
    reworded: set[str]
    """The types of the breaks whose text differs."""
    reworked: set[str]
    """Those of them where more than prose differs: the type, or code such as a placeholder."""
    added: set[str]
    """The new functions and methods, which matter only to code that looks for their names."""


class _Text(NamedTuple):
    gb_type: str
    whole: str
    code: list[str]


@dataclass
class _Scope:
    """A function, or all that share its name, as a property's getter and setter do."""

    lines: list[int] = field(default_factory=list)
    bodies: list[str] = field(default_factory=list)
    texts: list[_Text] = field(default_factory=list)


def compare(old: bytes, new: bytes) -> FileChange:
    try:
        old_tree, new_tree = (parse_quietly(importlib.util.decode_source(x)) for x in (old, new))
        added = _take_additions(new_tree, old_tree)
        _drop_unmoved_bodies(old_tree, new_tree, old, new)
        before, after = _outline(old_tree), _outline(new_tree)
    except UNPARSABLE:
        return FileChange({MODULE: [0]}, set(), set(), set())
    edit = FileChange({}, set(), set(), added)
    for name in before.keys() | after.keys():
        was, now = before.get(name, _Scope()), after.get(name, _Scope())
        if was.bodies != now.bodies:
            edit.functions[name] = was.lines
            edit.reworded.update(text.gb_type for text in was.texts if text not in now.texts)
            edit.reworded.update(text.gb_type for text in now.texts if text not in was.texts)
            continue
        for first, second in zip(was.texts, now.texts, strict=True):
            if first != second:
                edit.reworded.update((first.gb_type, second.gb_type))
            if (first.gb_type, first.code) != (second.gb_type, second.code):
                edit.reworked.update((first.gb_type, second.gb_type))
    return edit


def first_lines(data: bytes, names: set[str]) -> set[int]:
    """Where the functions of these names start, as their code objects have it."""
    lines = {0} if MODULE in names else set()

    def read(node: ast.AST, owner: str) -> None:
        if isinstance(node, _Function) and owner + node.name in names:
            lines.add(_first_line(node))
        if isinstance(node, _Function | ast.ClassDef):
            owner += f"{node.name}."
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, ast.expr):
                read(child, owner)

    try:
        read(parse_quietly(importlib.util.decode_source(data)), "")
    except UNPARSABLE:
        return {0}
    return lines


def _first_line(node: _Function) -> int:
    return node.decorator_list[0].lineno if node.decorator_list else node.lineno


def is_plain(node: _Function) -> bool:
    """Whether no decorator stands between a call and its body."""
    return all(ast.unparse(each) in _PLAIN_DECORATORS for each in node.decorator_list)


def yields(node: _Function) -> bool:
    return any(isinstance(each, ast.Yield | ast.YieldFrom) for each in ast.walk(node))


def _take_additions(
    new: ast.Module | ast.ClassDef, old: ast.Module | ast.ClassDef, owner: str = ""
) -> set[str]:
    """Cut out the new functions and methods whose `def` does nothing but bind a name."""

    def is_addition(node: _Function) -> bool:
        defaults = filter(None, (*node.args.defaults, *node.args.kw_defaults))
        is_inert = is_plain(node) and all(isinstance(each, ast.Constant) for each in defaults)
        return is_inert and not node.name.startswith("__") and node.name not in taken

    taken = set(_names_in(old))
    added = [node for node in new.body if isinstance(node, _Function) and is_addition(node)]
    new.body = [node for node in new.body if node not in added]
    names = {owner + node.name for node in added}
    classes = ([x for x in each.body if isinstance(x, ast.ClassDef)] for each in (new, old))
    for now, was in zip(*classes, strict=False):  # where they do not pair up, the module differs
        if not now.decorator_list or all(map(_is_dataclass, now.decorator_list)):
            names |= _take_additions(now, was, f"{owner}{now.name}.")
    return names


def _is_dataclass(decorator: ast.expr) -> bool:
    return (
        last_name(decorator.func if isinstance(decorator, ast.Call) else decorator) == "dataclass"
    )


def _names_in(scope: ast.AST) -> Iterator[str]:
    """Those that the body of a module or a class binds or reads."""
    for node in ast.iter_child_nodes(scope):
        if isinstance(node, _Function | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.alias):
            yield node.asname or node.name.partition(".")[0]
        elif isinstance(node, ast.Name):
            yield node.id
        else:
            yield from _names_in(node)


def _drop_unmoved_bodies(
    old_tree: ast.Module, new_tree: ast.Module, old: bytes, new: bytes
) -> None:
    """For speed: empty the functions that have the same name and text in both versions."""

    def by_text(body: list[ast.stmt], lines: list[bytes], owner: str) -> dict[str, list[_Function]]:
        found: dict[str, list[_Function]] = {}
        for node in body:
            if isinstance(node, ast.ClassDef):
                found |= by_text(node.body, lines, f"{owner}{node.name}.")
            elif isinstance(node, _Function):
                text = lines[node.lineno - 1 : node.end_lineno]
                found.setdefault(f"{owner}{text}", []).append(node)
        return found

    before = by_text(old_tree.body, old.splitlines(), "")
    after = by_text(new_tree.body, new.splitlines(), "")
    for text in before.keys() & after.keys():
        for node in before[text] + after[text]:
            node.body = [ast.Expr(ast.Name(text))]


def _outline(tree: ast.Module) -> dict[str, _Scope]:
    """It takes the tree apart: each scope keeps only what its own frame executes."""
    scopes: dict[str, _Scope] = {}

    def read_scope(name: str, line: int, node: ast.Module | _Function) -> None:
        scope = scopes.setdefault(name, _Scope())
        _drop_docstring(node)
        for statement in node.body:
            read(statement, scope, "" if name == MODULE else f"{name}.")
        scope.lines.append(line)
        scope.bodies.append("\n".join(map(ast.dump, node.body)))
        node.body = []

    def read(node: ast.AST, scope: _Scope, owner: str) -> None:
        if isinstance(node, _Function):
            # A generator is made, or not, before its first line runs.
            node.type_comment = "yields" if yields(node) else None
            read_scope(owner + node.name, _first_line(node), node)
            return
        if isinstance(node, ast.ClassDef):
            _drop_docstring(node)
            owner += f"{node.name}."
        elif isinstance(node, ast.Call) and (text := _take_text(node)):
            scope.texts.append(text)
        for child in ast.iter_child_nodes(node):
            read(child, scope, owner)

    read_scope(MODULE, 0, tree)
    return scopes


def _drop_docstring(node: ast.Module | ast.ClassDef | _Function) -> None:
    if ast.get_docstring(node, clean=False) is not None:
        del node.body[0]


def _take_text(call: ast.Call) -> _Text | None:
    """Cut the text out of a call such as `unimplemented(...)`, where it says whose text it is."""
    given = [each for each in call.keywords if each.arg in FIELDS]
    gb_type = next((each.value for each in given if each.arg == "gb_type"), None)
    if not (last_name(call.func) in ENTRY_POINTS and isinstance(gb_type, ast.Constant)):
        return None
    whole = "".join(map(ast.dump, given))
    code = [piece for each in given for piece in _code_in(each.value)]
    for each in given:
        each.value = ast.Constant("text")
    return _Text(str(gb_type.value), whole, code)


def _code_in(node: ast.expr) -> list[str]:
    match node:
        case ast.Constant(str()) | ast.Starred(ast.Attribute(ast.Name("graph_break_hints"))):
            return []
        case ast.List(parts) | ast.JoinedStr(parts):
            return [piece for part in parts for piece in _code_in(part)]
    return [ast.dump(node)]
