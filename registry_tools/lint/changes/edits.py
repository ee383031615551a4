"""What differs between two versions of a Python file, function by function."""

import ast
import importlib.util
from collections.abc import Iterator
from typing import NamedTuple

from registry_tools.callsites.expressions import last_name
from registry_tools.callsites.signatures import ENTRY_POINTS, FIELDS
from registry_tools.support.syntax import UNPARSABLE, parse_quietly

MODULE = "<module>"

_Function = ast.FunctionDef | ast.AsyncFunctionDef
_PLAIN_DECORATORS = ("staticmethod", "classmethod", "override")


class FileChange(NamedTuple):
    """What differs between two versions of a file."""

    functions: dict[str, list[int]]
    """The functions that behave otherwise, each with its first lines in the old version. `MODULE`,
    at line 0, is all that runs on import: class attributes, signatures and decorators too."""
    reworded: set[str]
    """The types of the breaks whose text differs."""
    reworked: set[str]
    """The types for which more than prose differs: the type, or code such as a placeholder."""
    added: set[str]
    """The new functions and methods, which matter only to code that looks for their names."""


class _Text(NamedTuple):
    """The text arguments of one call that raises a break."""

    gb_type: str
    whole: str
    code: list[str]


class _Scope(NamedTuple):
    """The module, a function, or all that share its name, as a property's getter and setter do."""

    lines: list[int]
    sources: list[list[bytes]]
    bodies: list[ast.Module]
    """What each one's own frame executes: the functions in it have lost their bodies."""


def compare(old: bytes, new: bytes) -> FileChange:
    try:
        old_tree, new_tree = _parse(old), _parse(new)
        edit = FileChange({}, set(), set(), _take_additions(new_tree, old_tree))
        before, after, absent = _scopes(old_tree, old), _scopes(new_tree, new), _Scope([], [], [])
        for name in before.keys() | after.keys():
            was, now = before.get(name, absent), after.get(name, absent)
            if name == MODULE or was.sources != now.sources:
                _compare_scopes(edit, name, was, now)
    except UNPARSABLE:
        return FileChange({MODULE: [0]}, set(), set(), set())
    return edit


def _compare_scopes(edit: FileChange, name: str, was: _Scope, now: _Scope) -> None:
    # A generator is made, or not, before its first line runs, so no run notes that call.
    if any(yields(x) != yields(y) for x, y in zip(was.bodies, now.bodies, strict=False)):
        edit.functions[MODULE] = [0]
    old, new = _take_texts(was), _take_texts(now)
    if list(map(ast.dump, was.bodies)) != list(map(ast.dump, now.bodies)):
        edit.functions[name] = was.lines
        edit.reworded.update(x.gb_type for x in old + new if x not in old or x not in new)
        return
    for first, second in zip(old, new, strict=True):
        if first != second:
            edit.reworded.update((first.gb_type, second.gb_type))
        if (first.gb_type, first.code) != (second.gb_type, second.code):
            edit.reworked.update((first.gb_type, second.gb_type))


def first_lines(data: bytes, names: set[str]) -> set[int]:
    """Return where the functions of these names start, as their code objects have it."""
    try:
        scopes = _scopes(_parse(data), data)
    except UNPARSABLE:
        return {0}
    return {line for name in names & scopes.keys() for line in scopes[name].lines}


def _parse(data: bytes) -> ast.Module:
    return parse_quietly(importlib.util.decode_source(data))


def _scopes(tree: ast.Module, data: bytes) -> dict[str, _Scope]:
    """Take the tree apart, and return its scopes by their qualified names."""
    scopes, lines = {MODULE: _Scope([0], [], [tree])}, data.splitlines()

    def read(node: ast.AST, owner: str) -> None:
        inner = f"{owner}{node.name}." if isinstance(node, _Function | ast.ClassDef) else owner
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, ast.expr):
                read(child, inner)
        if isinstance(node, _Function):
            scope = scopes.setdefault(owner + node.name, _Scope([], [], []))
            scope.lines.append(min(x.lineno for x in (node, *node.decorator_list)))
            scope.sources.append(lines[node.lineno - 1 : node.end_lineno])
            scope.bodies.append(ast.Module(node.body, []))
            node.body = []

    read(tree, "")
    return scopes


def is_plain(node: _Function) -> bool:
    """Return whether no decorator stands between a call and its body."""
    return all(ast.unparse(each) in _PLAIN_DECORATORS for each in node.decorator_list)


def yields(node: ast.AST) -> bool:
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
    """Yield the names that the body of a module or a class binds or reads."""
    for node in ast.iter_child_nodes(scope):
        if isinstance(node, _Function | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.alias):
            yield node.asname or node.name.partition(".")[0]
        elif isinstance(node, ast.Name):
            yield node.id
        else:
            yield from _names_in(node)


def _take_texts(scope: _Scope) -> list[_Text]:
    """Cut the docstrings and the breaks' texts out of a scope, and return those texts."""
    texts = []
    for node in (each for body in scope.bodies for each in ast.walk(body)):
        if isinstance(node, ast.Module | ast.ClassDef) and ast.get_docstring(node) is not None:
            del node.body[0]
        elif isinstance(node, ast.Call) and last_name(node.func) in ENTRY_POINTS:
            given = [each for each in node.keywords if each.arg in FIELDS]
            gb_type = next((each.value for each in given if each.arg == "gb_type"), None)
            if isinstance(gb_type, ast.Constant):  # or it is not known whose text it is
                code = [piece for each in given for piece in _code_in(each.value)]
                texts.append(_Text(str(gb_type.value), "".join(map(ast.dump, given)), code))
                for each in given:
                    each.value = ast.Constant("text")
    return texts


def _code_in(node: ast.expr) -> list[str]:
    match node:
        case ast.Constant(str()) | ast.Starred(ast.Attribute(ast.Name("graph_break_hints"))):
            return []
        case ast.List(parts) | ast.JoinedStr(parts):
            return [piece for part in parts for piece in _code_in(part)]
    return [ast.dump(node)]
