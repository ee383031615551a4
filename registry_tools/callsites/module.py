"""One parsed file: finding calls in it, and what is known where they stand."""

import ast
import re
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from registry_tools.callsites.expressions import Evaluator, Function, last_name
from registry_tools.callsites.flow import Flow, Scope, blocks, names_in, statements, written_names
from registry_tools.callsites.outline import Outline
from registry_tools.callsites.values import Environment, Hints


class Place(NamedTuple):
    """A statement, with the statements around it from the outermost in."""

    statement: ast.stmt
    around: tuple[ast.stmt, ...]
    lines: list[int]

    @property
    def functions(self) -> list[Function]:
        return [node for node in self.around if isinstance(node, Function)]

    def calls(self) -> Iterator[ast.Call]:
        """The statement's own calls that stand on one of the lines that were searched for."""
        parts = ast.iter_child_nodes(self.statement)
        nodes: list[ast.AST] = [part for part in parts if isinstance(part, ast.expr | ast.withitem)]
        while nodes:
            node = nodes.pop()
            if not isinstance(node, ast.expr) or _covers_any(node, self.lines):
                nodes += ast.iter_child_nodes(node)
                if isinstance(node, ast.Call):
                    yield node


class _ScopeIndex(NamedTuple):
    sources: dict[str, list[ast.expr | None]]
    helpers: dict[str, Function]
    imports: list[ast.Import | ast.ImportFrom]
    writers: dict[str, list[ast.stmt]]
    """For each variable, the scope's outermost statements that set it."""


class Module:
    def __init__(self, text: str, outline: Outline, hint_classes: Mapping[str, Hints]) -> None:
        self.text = text
        self.lines = text.split("\n")
        self.outline, self.tree = outline, outline.tree
        self._hint_classes = hint_classes
        self._indexes: dict[Scope, _ScopeIndex] = {}
        self._names_in = cache(names_in)
        self._callers: dict[str, list[tuple[Place, ast.Call]]] = {}

    def places(self, words: Collection[str]) -> Iterator[Place]:
        """The statements that mention a word. The rest of the tree, nearly all, is not visited."""
        self.outline.fill_mentioning(words)
        offsets = sorted(
            found.start() for word in words for found in re.finditer(re.escape(word), self.text)
        )
        lines, line, counted = [], 1, 0
        for offset in offsets:
            line += self.text.count("\n", counted, offset)
            counted = offset
            lines.append(line)
        return _places(self.tree.body, (), lines)

    def callers(self, function: Function) -> list[tuple[Place, ast.Call]]:
        if function.name not in self._callers:
            self._callers[function.name] = [
                (place, call)
                for place in self.places([function.name])
                for call in place.calls()
                if last_name(call.func) == function.name
            ]
        return self._callers[function.name]

    def evaluator(self, place: Place | None) -> Evaluator:
        """One that knows the helper functions around the place."""
        scopes = self._scopes(place)[::-1] if place else []

        def helper(name: str) -> Function | None:
            found = [self._index(x).helpers[name] for x in scopes if name in self._index(x).helpers]
            self.outline.fill(found[:1])
            return found[0] if found else None

        return Evaluator(self._hint_classes, helper)

    def inputs(self, place: Place, nodes: Iterable[ast.expr]) -> set[str]:
        """The variables on which the text of these expressions can depend."""
        pending = {name for node in nodes for name in names_in(node)}
        indexes = [self._index(scope) for scope in self._scopes(place)]
        found: set[str] = set()
        while pending:
            name = pending.pop()
            found.add(name)
            for index in indexes:
                for value in index.sources.get(name, ()):
                    pending |= self._names_in(value) - found if value else set()
        return found

    def sources(self, place: Place, nodes: list[ast.expr]) -> list[ast.expr]:
        """What the variables of these expressions are set to, anywhere around the place."""
        names = sorted(self.inputs(place, nodes)) if nodes else []
        return [
            value
            for name in names
            for scope in self._scopes(place)
            for value in self._index(scope).sources.get(name, ())
            if value
        ]

    def imports(self, scope: Scope) -> list[ast.Import | ast.ImportFrom]:
        return self._index(scope).imports

    def segment(self, node: ast.expr) -> str:
        """As `ast.get_source_segment`, which splits the whole file anew each time."""
        lines = [line.encode() for line in self.lines[node.lineno - 1 : node.end_lineno]]
        lines[-1] = lines[-1][: node.end_col_offset]
        return b"\n".join(lines)[node.col_offset :].decode(errors="replace")

    def paths(
        self,
        place: Place,
        evaluator: Evaluator,
        tracked: set[str],
        arguments: Environment | None = None,
    ) -> list[Environment]:
        """What is known at the place, given the arguments of the function that it is in."""
        functions = place.functions
        # Of the module, only the statements that set these variables are run.
        writers = self._index(self.tree).writers
        block = {statement for name in tracked for statement in writers.get(name, ())}
        target = None if functions else place.statement
        if not functions:
            block.add(place.around[0] if place.around else place.statement)
        in_order = sorted(block, key=lambda each: (each.lineno, each.col_offset))
        paths = Flow(evaluator, tracked, target).run(in_order, [{}])
        if not functions:
            return paths
        for function, target in zip(functions, [*functions[1:], place.statement], strict=True):
            bound: Environment = dict.fromkeys(parameters(function) & tracked)
            if arguments and function is functions[-1]:
                bound |= arguments
            paths = [path | bound for path in paths]
            if not self._index(function).sources.keys().isdisjoint(tracked):
                paths = Flow(evaluator, tracked, target).run(function.body, paths)
        return paths

    def _scopes(self, place: Place) -> list[Scope]:
        return [self.tree, *place.functions]

    def _index(self, scope: Scope) -> _ScopeIndex:
        if scope not in self._indexes:
            index = self._indexes[scope] = _ScopeIndex({}, {}, [], {})
            for outer in scope.body:
                for statement in statements([outer]):
                    if isinstance(statement, Function):
                        index.helpers[statement.name] = statement
                    elif isinstance(statement, ast.Import | ast.ImportFrom):
                        index.imports.append(statement)
                    names, value = written_names(statement)
                    for name in names:
                        index.sources.setdefault(name, []).append(value)
                        index.writers.setdefault(name, []).append(outer)
        return self._indexes[scope]


def parameters(function: Function) -> set[str]:
    signature = function.args
    return {each.arg for each in signature.posonlyargs + signature.args + signature.kwonlyargs}


def _covers_any(node: ast.stmt | ast.expr, lines: list[int]) -> bool:
    index = bisect_left(lines, node.lineno)
    return index < len(lines) and lines[index] <= (node.end_lineno or node.lineno)


def _places(
    block: list[ast.stmt], around: tuple[ast.stmt, ...], lines: list[int]
) -> Iterator[Place]:
    done = 0
    for line in lines[bisect_left(lines, block[0].lineno) :] if block else ():
        done = bisect_left(block, line, done, key=_last_line)
        if done == len(block):
            break
        while done < len(block) and (statement := block[done]).lineno <= line:
            done += 1
            yield Place(statement, around, lines)
            for inner in blocks(statement):
                yield from _places(inner, (*around, statement), lines)


def _last_line(statement: ast.stmt) -> int:
    return statement.end_lineno or statement.lineno
