"""The call sites of one file."""

import ast
import importlib.util
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product

from registry_tools.callsites.expressions import Evaluator, last_name
from registry_tools.callsites.flow import Flow, statements, written_names
from registry_tools.callsites.model import CallSite, FileScan, FlaggedLine, HintText, Wording
from registry_tools.callsites.module import Module, Place, parameters
from registry_tools.callsites.values import Environment, Hints, Text
from registry_tools.syntax import UNPARSABLE

_FIELDS = ("gb_type", "context", "explanation", "hints")
# Each function that builds a break's message, and the parameters that it takes by position.
_ENTRY_POINTS = {
    "unimplemented": (),
    "_unimplemented": (),
    "unimplemented_with_warning": (),
    "unimplemented_v2": _FIELDS,
    "unimplemented_v2_with_warning": ("e", "code", *_FIELDS),
    "format_graph_break_message": _FIELDS,
}
_NOQA = re.compile(r"#\s*noqa:[\w\s,]*\bGB_REGISTRY\b")
_MAX_CALLER_DEPTH = 3

Arguments = dict[str, ast.expr]


def parse_module(data: bytes, hint_classes: Mapping[str, Hints]) -> Module:
    return Module(importlib.util.decode_source(data), hint_classes)


def unparsable(path: str, error: Exception) -> FileScan:
    detail = error.msg if isinstance(error, SyntaxError) else str(error) or "nested too deeply"
    return FileScan([], [], [], [], [FlaggedLine(path, getattr(error, "lineno", 1) or 1, detail)])


def read_hint_classes(data: bytes) -> dict[str, list[str]]:
    """The lists of strings that `graph_break_hints.py` defines."""
    tree = parse_module(data, {}).tree
    names = {name for each in statements(tree.body) for name in written_names(each)[0]}
    known = Flow(Evaluator({}, {}, inline_all=True), names, None).run(tree.body, [{}])[0]
    return {
        name: [hint.text for hint in value.items]
        for name, value in known.items()
        if isinstance(value, Hints) and not name.startswith("__")
    }


def extract(path: str, data: bytes, hint_classes: Mapping[str, list[str]]) -> FileScan:
    classes = {name: Hints(tuple(map(HintText, texts))) for name, texts in hint_classes.items()}
    try:
        return _Extraction(path, parse_module(data, classes)).run()
    except UNPARSABLE as error:
        return unparsable(path, error)


class _Extraction:
    def __init__(self, path: str, module: Module) -> None:
        self._path = path
        self._module = module
        self._lines = module.text.split("\n")
        self._scan = FileScan([], [], [], [], [])

    def run(self) -> FileScan:
        words = ["unimplemented", "format_graph_break_message", "Unsupported"]
        places = list(self._module.places(words))
        aliases = dict(pair for place in places for pair in _aliases(place.statement))
        if unseen := [name for name in aliases if not any(word in name for word in words)]:
            places = list(self._module.places(words + unseen))
        for place in places:
            if isinstance(place.statement, ast.Raise):
                self._read_raise(place.statement)
            for call in place.calls():
                name = last_name(call.func) or ""
                if (callee := aliases.get(name, name)) in _ENTRY_POINTS:
                    self._read_call(place, call, callee)
        return self._scan._replace(dynamic_types=list(dict.fromkeys(self._scan.dynamic_types)))

    def _flag(self, flagged: list[FlaggedLine], node: ast.stmt | ast.expr, detail: str) -> None:
        """Note a fault, unless a comment on the statement or alone above it waives that."""
        above = self._lines[max(node.lineno - 2, 0) : node.lineno - 1]
        lines = [line for line in above if line.lstrip().startswith("#")]
        if not any(map(_NOQA.search, lines + self._lines[node.lineno - 1 : node.end_lineno])):
            flagged.append(FlaggedLine(self._path, node.lineno, detail))

    def _read_raise(self, statement: ast.Raise) -> None:
        raised = statement.exc.func if isinstance(statement.exc, ast.Call) else statement.exc
        # The functions that build a registered message have to raise it in the end.
        if (
            raised
            and last_name(raised) == "Unsupported"
            and not self._inside_entry_point(statement)
        ):
            self._flag(self._scan.raw_raises, statement, ast.unparse(statement))

    def _inside_entry_point(self, node: ast.stmt | ast.expr) -> bool:
        return any(
            isinstance(top, ast.FunctionDef)
            and top.name in _ENTRY_POINTS
            and top.lineno <= node.lineno <= (top.end_lineno or 0)
            for top in self._module.tree.body
        )

    def _read_call(self, place: Place, call: ast.Call, callee: str) -> None:
        arguments: Arguments = dict(zip(_ENTRY_POINTS[callee], call.args, strict=False))
        arguments |= {keyword.arg or "**": keyword.value for keyword in call.keywords}
        if "gb_type" not in arguments:
            if "**" in arguments and not call.args and not self._inside_entry_point(call):
                self._flag(self._scan.dynamic_types, call, "**" + ast.unparse(arguments["**"]))
            return
        fields = {name: arguments.get(name, _empty(name)) for name in _FIELDS}
        if not isinstance(fields["gb_type"], ast.Constant) and self._inside_entry_point(call):
            return
        sites = list(self._sites(place, call, fields))
        self._scan.sites.extend(sites)
        chains = "from_exc" in arguments or not callee.endswith(("unimplemented", "_v2"))
        if not chains and _in_handler(place):
            for site in sites:
                self._flag(self._scan.unchained, call, site.gb_type)

    def _sites(self, place: Place, call: ast.Call, fields: Arguments) -> Iterator[CallSite]:
        found: dict[tuple[int, str], dict[Wording, bool]] = {}
        nodes = [] if isinstance(fields["gb_type"], ast.Constant) else [fields["gb_type"]]
        nodes += [node for field in fields.values() for node in _variable_parts(field)]
        # Nine calls in ten are all literals, and need nothing from around them.
        evaluator = self._module.evaluator(place if nodes else None)
        exact = replace(evaluator, inline_all=True)
        situations = (
            self._situations(place, call, fields["gb_type"], nodes) if nodes else [(call, {})]
        )
        for origin, known in situations:
            hints = evaluator.hints(fields["hints"], known)
            contexts = evaluator.texts(fields["context"], known)
            explanations = evaluator.texts(fields["explanation"], known)
            for gb_type in exact.texts(fields["gb_type"], known):
                if not gb_type.exact or not gb_type.template:
                    self._flag(self._scan.dynamic_types, origin, ast.unparse(fields["gb_type"]))
                    continue
                wordings = found.setdefault((origin.lineno, gb_type.template), {})
                for context, explanation in product(contexts, explanations):
                    wording = Wording(context.template, explanation.template, hints.items)
                    wordings[wording] = hints.complete
        named = (node for node in place.around if isinstance(node, ast.FunctionDef | ast.ClassDef))
        function = ".".join(node.name for node in named)
        for (line, name), wordings in found.items():
            codes = _code(fields["context"]), _code(fields["explanation"]), _code(fields["hints"])
            complete = all(wordings.values())
            yield CallSite(self._path, line, function, name, tuple(wordings), *codes, complete)

    def _situations(
        self, place: Place, call: ast.Call, gb_type: ast.expr, nodes: list[ast.expr]
    ) -> Iterator[tuple[ast.Call, Environment]]:
        """Each set of values with which the call is reached, and the call that decides its type."""
        tracked = self._module.inputs(place, nodes)
        evaluator = self._module.evaluator(place)
        own = self._module.paths(place, evaluator, tracked)
        exact = replace(evaluator, inline_all=True)
        types = [text for known in own for text in exact.texts(gb_type, known)]
        callers_decide = not all(text.exact for text in types)
        given = list(self._given(place, tracked, callers_decide, _MAX_CALLER_DEPTH))
        if not given:
            yield from ((call, known) for known in own)
        for caller, arguments in given:
            for known in self._module.paths(place, evaluator, tracked, arguments):
                yield (caller if callers_decide else call), known

    def _given(
        self, place: Place, tracked: set[str], inline: bool, depth: int
    ) -> Iterator[tuple[ast.Call, Environment]]:
        """The arguments that callers in this file pass to the function around the place."""
        if not place.functions or not depth:
            return
        function = place.functions[-1]
        if not (wanted := parameters(function) & tracked - {"self", "cls"}):
            return
        # Other files may call a public function with other text, so only its type is taken.
        if not inline and len(place.functions) == 1 and not function.name.startswith("_"):
            return
        for site, call in self._module.callers(function):
            passed = self._module.inputs(site, [*call.args, *(k.value for k in call.keywords)])
            evaluator = self._module.evaluator(site)
            outer = list(self._given(site, passed, inline, depth - 1)) if inline else []
            outer = [each for each in outer if any(isinstance(v, Text) for v in each[1].values())]
            for origin, arguments in outer or [(call, {})]:
                for known in self._module.paths(site, evaluator, passed, arguments):
                    bound = evaluator.arguments(function, call, known, inline=inline)
                    yield origin, {name: bound.get(name) for name in wanted}


def _aliases(statement: ast.stmt) -> Iterator[tuple[str, str]]:
    match statement:
        case ast.Assign([ast.Name(alias)], value) if (name := last_name(value)) in _ENTRY_POINTS:
            yield alias, str(name)
        case ast.ImportFrom(_, names):
            for each in names:
                if each.asname and each.name in _ENTRY_POINTS:
                    yield each.asname, each.name


def _empty(field: str) -> ast.expr:
    return ast.List([]) if field == "hints" else ast.Constant("")


def _code(node: ast.expr) -> str | None:
    return None if isinstance(node, ast.Constant | ast.JoinedStr | ast.List) else ast.unparse(node)


def _variable_parts(node: ast.expr) -> list[ast.expr]:
    """The parts of an argument that cannot be read without following variables."""
    match node:
        case ast.Constant() | ast.JoinedStr() | ast.Starred(ast.Attribute()):
            return []
        case ast.Call(ast.Name("str"), [ast.Attribute() | ast.Name("self")]):
            return []
        case ast.List(items):
            return [part for item in items for part in _variable_parts(item)]
    return [node]


def _in_handler(place: Place) -> bool:
    line = place.statement.lineno
    for node in reversed(place.around):
        if isinstance(node, ast.FunctionDef):
            break
        for handler in getattr(node, "handlers", ()):
            if handler.lineno <= line <= handler.end_lineno:
                return True
    return False
