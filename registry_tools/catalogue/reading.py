"""Gathering the clues of a record. The user's source is only parsed, never imported."""

import ast
import re
from collections.abc import Iterator

from registry_tools.catalogue.clues import Clues
from registry_tools.messages.identify import printed_type
from registry_tools.messages.model import Frame, Record
from registry_tools.support.syntax import UNPARSABLE
from registry_tools.usercode.files import Sources
from registry_tools.usercode.places import library_path, origin_of
from registry_tools.usercode.shapes import shapes_of
from registry_tools.usercode.tree import Tree, callee, header_nodes

_NEAREST_FRAMES = 4
_MAX_TEXT = 3000
_DOTTED = re.compile(r"[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*")
_NEEDS_VALUE = re.compile(r"(?i)data.dependent|_local_scalar_dense|Tensor\.item|\bitem \(\)")


class SourceReader(Sources):
    """This reads the clues of a record, from its text and from the source at its place."""

    def clues(self, record: Record) -> Clues:
        facts, place = set(_told(record)), record.place
        if place is None:
            return Clues(frozenset(facts))
        facts |= {f"origin:{origin_of(place.path)}", f"file:{library_path(place.path)}"}
        facts |= {f"in:{frame.function}" for frame in (place, *record.frames[-_NEAREST_FRAMES:])}
        facts |= {f"under:{library_path(frame.path)}" for frame in record.frames}
        outside = [frame for frame in record.frames if origin_of(frame.path) != "torch"]
        if outside and origin_of(place.path) == "torch":
            facts |= {f"via:{name}" for name in _calls_in(outside[-1].code)}
            caller = self.tree(outside[-1].path)
            if caller and _is_step_alone(outside[-1].line, caller):
                facts.add("shape:step-alone")
        tree = self.tree(place.path)
        statement = tree.statement_at(place.line) if tree and _has_line(tree.text, place) else None
        if tree and statement:
            return Clues(frozenset({*facts, *_shown(statement, tree)}), tree.text)
        return Clues(frozenset({*facts, *_shown_by_line(place.code[:_MAX_TEXT])}))


def _has_line(text: str, place: Frame) -> bool:
    """Return whether the file has the frame's line. A log may be older, or from elsewhere."""
    lines = text.split("\n")
    return 0 < place.line <= len(lines) and lines[place.line - 1].strip().startswith(
        place.code.strip()[:80]
    )


def _is_step_alone(line: int, tree: Tree) -> bool:
    """Return whether the line calls an optimizer's `step` that was compiled by itself."""
    if (statement := tree.statement_at(line)) is None:
        return False
    called = set(map(callee, header_nodes(statement)))
    compiled: set[str] = set()
    for node in ast.walk(tree.root):
        if isinstance(node, ast.Call) and callee(node) == "torch.compile" and node.args:
            compiled.add(getattr(node.args[0], "id", ""))
            names = map(ast.unparse, getattr(tree.parent(node), "targets", ()))
            if getattr(node.args[0], "attr", "") == "step" and called.intersection(names):
                return True
    function = tree.scope(statement)
    if not isinstance(function, ast.FunctionDef):
        return False
    calls = {callee(x).rpartition(".")[2] for each in function.body for x in ast.walk(each)}
    decorators = (ast.unparse(each).partition("(")[0] for each in function.decorator_list)
    is_compiled = function.name in compiled or "torch.compile" in decorators
    return is_compiled and calls <= {"", "step", "zero_grad"}


def _with_parts(dotted: str) -> set[str]:
    return {dotted, *dotted.split(".")} - {""}


def _told(record: Record) -> Iterator[str]:
    for message in record.messages[:1]:
        parts = [
            printed_type(message),
            message.context,
            message.explanation,
            record.subject,
            *message.keywords,
        ]
        text = " ".join(part[:_MAX_TEXT] for part in parts if part)
        yield from (f"named:{each}" for name in _DOTTED.findall(text) for each in _with_parts(name))
        if re.search(r"== ['\"]", record.subject or ""):
            yield "named:quoted-text"
        if _NEEDS_VALUE.search(text):
            yield "reads:value"


def _calls_in(line: str) -> set[str]:
    names = re.findall(r"([\w.]+)\(", line[:_MAX_TEXT][:400])
    return {each for name in names for each in (name, name.rpartition(".")[2])}


def _named(kind: str, nodes: list[ast.AST]) -> Iterator[str]:
    for node in nodes:
        if name := callee(node):
            yield from (f"{kind}:{name}", f"{kind}:{name.rpartition('.')[2]}")
        if word := getattr(node, "id", None) or getattr(node, "attr", None):
            yield f"word:{word.lower()}"


def _shown(statement: ast.stmt, tree: Tree) -> Iterator[str]:
    own = list(header_nodes(statement))
    yield from _named("call", own)
    parts = [each for each in ast.iter_child_nodes(statement) if isinstance(each, ast.expr)]
    earlier = [value for part in parts for value in tree.feeding(part, statement)[1:]]
    yield from _named("fed", [node for value in earlier for node in ast.walk(value)])
    yield from (f"shape:{each}" for each in shapes_of(statement, tree))


def _shown_by_line(line: str) -> Iterator[str]:
    """Yield the facts of a lone line, which cannot show what a branch or a variable is for."""
    yield from (f"call:{name}" for name in _calls_in(line))
    yield from (f"word:{word.lower()}" for word in re.findall(r"[A-Za-z_]\w*", line))
    line = line.strip()
    if opening := re.match(r"(?:el)?(if|while|for|with|assert)\b", line):
        yield f"shape:{opening[1]}"
    try:
        tree = Tree(line)
    except UNPARSABLE:
        return
    for statement in tree.root.body[:1]:
        yield from (f"shape:{each}" for each in shapes_of(statement, tree))
