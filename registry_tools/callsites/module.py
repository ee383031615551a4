"""One parsed file: finding calls in it, and what is known where they stand."""

import ast
import re
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from registry_tools.callsites.expressions import Evaluator, Function, last_name
from registry_tools.callsites.flow import Flow, Scope, blocks, names_in, statements, written_names
from registry_tools.callsites.model import Definitions, HintText
from registry_tools.callsites.outline import Outline
from registry_tools.callsites.signatures import ENTRY_POINTS, read_signatures
from registry_tools.callsites.values import Environment, Hints

_NOQA = re.compile(r"#\s*noqa:[\w\s,]*\bGB_REGISTRY\b")

Import = ast.Import | ast.ImportFrom


class Place(NamedTuple):
    """A statement, with the statements around it from the outermost in."""

    statement: ast.stmt
    around: tuple[ast.stmt, ...]
    lines: list[int]

    @property
    def functions(self) -> list[Function]:
        return [node for node in self.around if isinstance(node, Function)]

    @property
    def is_in_entry_point(self) -> bool:
        """Return whether the place is in one of the functions that build a break's message."""
        return any(isinstance(x, Function) and x.name in ENTRY_POINTS for x in self.around[:1])

    def calls(self) -> Iterator[ast.Call]:
        """Yield the statement's own calls that stand on one of the lines that were searched for."""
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
    imports: dict[str, list[Import]]
    """Each name, and `*`, maps to the statements that import it."""
    writers: dict[str, list[ast.stmt]]
    """Each variable maps to the scope's outermost statements that set it."""


class Module:
    """One file. Its `tree` has stubs for functions, and its methods give the real ones."""

    def __init__(self, path: str, outline: Outline, definitions: Definitions) -> None:
        self.path, self.outline = path, outline
        self.text, self.tree = outline.text, outline.tree
        self.lines = self.text.split("\n")
        named = (x for x in self.tree.body if getattr(x, "name", None) in ENTRY_POINTS)
        own = read_signatures(outline.whole(each, ()) for each in named)
        self.definitions = definitions._replace(signatures={**definitions.signatures, **own})
        self.is_dynamos = path.startswith("_dynamo/") or "_dynamo.exc" in self.text
        """Whether a plain name such as `unimplemented` is Dynamo's function here."""
        shared = definitions.hint_classes.items()
        self._hint_classes = {name: Hints(tuple(map(HintText, texts))) for name, texts in shared}
        self._indexes: dict[Scope, _ScopeIndex] = {}
        self._names_in = cache(names_in)

    def places(self, words: Collection[str], stub: Place | None = None) -> Iterator[Place]:
        """Yield the statements that mention a word, of the frame or else of one stub's function.

        The rest of the tree, which is nearly all of it, is not visited.
        """
        block = [self.outline.whole(stub.statement, ())] if stub else self.tree.body
        return _places(block, stub.around if stub else (), self.outline.lines_with(words))

    def mentions(self, word: str) -> Iterator[Place]:
        """Yield the statements that mention a word, in the frame and in every function."""
        self.outline.asked.add(word)
        for place in self.places([word]):
            yield place
            if place.statement in self.outline.stubs:
                yield from self.places([word], place)

    def callers(self, function: Function) -> list[tuple[Place, ast.Call]]:
        return [
            (place, call)
            for place in self.mentions(function.name)
            for call in place.calls()
            if last_name(call.func) == function.name
        ]

    def evaluator(self, place: Place | None) -> Evaluator:
        """Return an evaluator that knows the helper functions around the place."""
        scopes = self._scopes(place)[::-1] if place else []

        def helper(name: str) -> Function | None:
            for scope in scopes:
                if found := self._index(scope).helpers.get(name):
                    return self.outline.whole(found, [name])
            return None

        return Evaluator(self._hint_classes, helper)

    def inputs(self, place: Place, nodes: Iterable[ast.expr]) -> set[str]:
        """Return the variables on which the text of these expressions can depend."""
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
        """Return what the variables of these expressions are set to, anywhere around the place."""
        names = sorted(self.inputs(place, nodes)) if nodes else []
        return [
            value
            for name in names
            for scope in self._scopes(place)
            for value in self._index(scope).sources.get(name, ())
            if value
        ]

    def import_of(self, place: Place, name: str) -> Import | None:
        """Return the import that gives a name at the place."""
        for scope in reversed(self._scopes(place)):
            imports = self._index(scope).imports
            found = imports.get(name, []) + imports.get("*", [])
            for node in sorted(found, key=lambda each: each.lineno):
                if scope is self.tree or node.lineno < place.statement.lineno:
                    return node
        return None

    def segment(self, node: ast.expr) -> str:
        """Return the source of a node. `ast.get_source_segment` splits the whole file each time."""
        lines = [line.encode() for line in self.lines[node.lineno - 1 : node.end_lineno]]
        lines[-1] = lines[-1][: node.end_col_offset]
        return b"\n".join(lines)[node.col_offset :].decode(errors="replace")

    def is_waived(self, node: ast.stmt | ast.expr) -> bool:
        """Return whether `# noqa: GB_REGISTRY` stands on the node's lines, or alone above them."""
        above = self.lines[max(node.lineno - 2, 0) : node.lineno - 1]
        lines = [line for line in above if line.lstrip().startswith("#")]
        return any(map(_NOQA.search, lines + self.lines[node.lineno - 1 : node.end_lineno]))

    def paths(
        self,
        place: Place,
        evaluator: Evaluator,
        tracked: set[str],
        arguments: Environment | None = None,
    ) -> list[Environment]:
        """Return what is known at the place, given the arguments of the function that it is in."""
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
            index = self._indexes[scope] = _ScopeIndex({}, {}, {}, {})
            for outer in scope.body:
                for statement in statements([outer]):
                    if isinstance(statement, Function):
                        index.helpers[statement.name] = statement
                    elif isinstance(statement, Import):
                        for each in statement.names:
                            bound = each.asname or each.name.partition(".")[0]
                            index.imports.setdefault(bound, []).append(statement)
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
