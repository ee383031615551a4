"""The call sites of one file."""

import ast
import importlib.util
import re
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import product

from registry_tools.callsites.arguments import kind_faults
from registry_tools.callsites.expressions import Evaluator, last_name
from registry_tools.callsites.flow import Flow, defined_names, statements, written_names
from registry_tools.callsites.model import (
    CallSite,
    Definitions,
    FileScan,
    FlaggedLine,
    Flaw,
    HintText,
    Wording,
)
from registry_tools.callsites.module import Module, Place, parameters
from registry_tools.callsites.outline import Outline, parses
from registry_tools.callsites.review import Reviewer
from registry_tools.callsites.signatures import (
    ENTRY_POINTS,
    FIELDS,
    STEMS,
    Arguments,
    Signature,
    bind,
    read_signatures,
)
from registry_tools.callsites.values import Environment, Hints, Text
from registry_tools.callsites.written import HINTS_MODULE, WrittenCall, written_nodes
from registry_tools.support.syntax import UNPARSABLE, parse_quietly

_NOQA = re.compile(r"#\s*noqa:[\w\s,]*\bGB_REGISTRY\b")
_WORDS = [*STEMS, "Unsupported"]
_MAX_CALLER_DEPTH = 3
_MALFORMED = "malformed-call"

Flaws = list[tuple[str, str]]


def _parse(data: bytes) -> ast.Module:
    return parse_quietly(importlib.util.decode_source(data))


def unparsable(path: str, error: Exception) -> FileScan:
    detail = error.msg if isinstance(error, SyntaxError) else str(error) or "nested too deeply"
    return FileScan.empty()._replace(
        unparsable=[FlaggedLine(path, getattr(error, "lineno", 1) or 1, detail)]
    )


def read_hint_classes(data: bytes) -> dict[str, list[str]]:
    """The lists of strings that `graph_break_hints.py` defines."""
    tree = _parse(data)
    names = {name for each in statements(tree.body) for name in written_names(each)[0]}
    known = Flow(Evaluator({}, lambda _: None, inline_all=True), names, None).run(tree.body, [{}])[
        0
    ]
    return {
        name: [hint.text for hint in value.items]
        for name, value in known.items()
        if isinstance(value, Hints) and not name.startswith("__")
    }


def read_definitions(
    hint_classes: Mapping[str, list[str]], hints: bytes, exc: bytes
) -> Definitions:
    """From `graph_break_hints.py` and `exc.py`. That one does not parse is reported elsewhere."""
    names, signatures = None, {}
    with suppress(*UNPARSABLE):
        names = defined_names(_parse(hints).body)
    with suppress(*UNPARSABLE):
        signatures = read_signatures(_parse(exc), ENTRY_POINTS)
    return Definitions(hint_classes, names or [], signatures)


def extract(
    path: str, data: bytes, definitions: Definitions, parses: Callable[[str], bool] = parses
) -> FileScan:
    try:
        return _Extraction(path, data, definitions, parses).run()
    except UNPARSABLE as error:
        return unparsable(path, error)


def written_calls(path: str, data: bytes, definitions: Definitions) -> list[WrittenCall]:
    """Raises one of `UNPARSABLE`."""
    extraction = _Extraction(path, data, definitions, parses)
    extraction.run()
    return extraction.calls


class _Extraction:
    def __init__(
        self, path: str, data: bytes, definitions: Definitions, parses: Callable[[str], bool]
    ) -> None:
        shared = definitions.hint_classes.items()
        classes = {name: Hints(tuple(map(HintText, texts))) for name, texts in shared}
        text = importlib.util.decode_source(data)
        self._path = path
        self._module = module = Module(text, Outline(text, _WORDS, parses), classes)
        self.calls: list[WrittenCall] = []
        self._lines = module.lines
        self._scan = FileScan.empty()
        self._reviewer = Reviewer(module, definitions)
        self._signatures = {**definitions.signatures, **read_signatures(module.tree, ENTRY_POINTS)}

    def run(self) -> FileScan:
        places = list(self._module.places(_WORDS))
        aliases = dict(pair for place in places for pair in _aliases(place.statement))
        if unseen := [name for name in aliases if not any(word in name for word in _WORDS)]:
            places = list(self._module.places(_WORDS + unseen))
        for place in places:
            if isinstance(place.statement, ast.Raise):
                self._read_raise(place.statement)
            for call in place.calls():
                name = last_name(call.func) or ""
                if (callee := aliases.get(name, name)) in ENTRY_POINTS:
                    self._read_call(place, call, callee)
        return self._scan._replace(
            dynamic_types=list(dict.fromkeys(self._scan.dynamic_types)),
            flaws=list(dict.fromkeys(self._scan.flaws)),
            words=" ".join(self._reviewer.words),
        )

    def _flag(
        self,
        flagged: list[FlaggedLine],
        node: ast.stmt | ast.expr,
        detail: str,
        can_mend: bool = True,
    ) -> None:
        if not self._is_waived(node):
            flagged.append(FlaggedLine(self._path, node.lineno, detail, can_mend))

    def _is_waived(self, node: ast.stmt | ast.expr) -> bool:
        """By a comment on the statement, or alone above it."""
        above = self._lines[max(node.lineno - 2, 0) : node.lineno - 1]
        lines = [line for line in above if line.lstrip().startswith("#")]
        return any(map(_NOQA.search, lines + self._lines[node.lineno - 1 : node.end_lineno]))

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
            and top.name in ENTRY_POINTS
            and top.lineno <= node.lineno <= (top.end_lineno or 0)
            for top in self._module.tree.body
        )

    def _read_call(self, place: Place, call: ast.Call, callee: str) -> None:
        arguments, faults = bind(callee, call, self._signature(callee, call))
        if "gb_type" not in arguments:
            self._note(call, None, [(_MALFORMED, fault) for fault in faults])
            if "**" in arguments and not call.args and not self._inside_entry_point(call):
                self._flag(self._scan.dynamic_types, call, "**" + ast.unparse(arguments["**"]))
            return
        fields = {name: arguments.get(name, _empty(name)) for name in FIELDS}
        if not isinstance(fields["gb_type"], ast.Constant) and self._inside_entry_point(call):
            return
        variables = [] if isinstance(fields["gb_type"], ast.Constant) else [fields["gb_type"]]
        variables += [node for field in fields.values() for node in _variable_parts(field)]
        nodes = written_nodes(self._module, place, fields, variables)
        self.calls.append(written := WrittenCall(self._module, place, call, fields, nodes, []))
        faults += self._reviewer.undefined_hints(nodes)
        faults += [f"`{HINTS_MODULE}` is not imported."] * written.lacks_hints_import
        flaws = [(_MALFORMED, each) for each in faults]
        sites = list(self._sites(place, call, fields, variables, flaws))
        errors = [flaw for flaw in flaws if flaw[0] == _MALFORMED]
        is_blanket = written.catches_all
        written.sites += (x._replace(malformed=bool(errors), catches_all=is_blanket) for x in sites)
        self._scan.sites.extend(written.sites)
        if errors:
            self._note(call, sites[0].gb_type if sites else None, errors, written)
            return
        for site in sites:
            slips = [*flaws, *self._reviewer.slips(written, site)]
            if slips and not self._is_waived(call):
                self._note(call, site.gb_type, slips, written)
        chains = "from_exc" in arguments or not callee.endswith(("unimplemented", "_v2"))
        if not chains and written.handler:
            for site in sites:
                self._flag(self._scan.unchained, call, site.gb_type, written.catches_users_error)

    def _signature(self, callee: str, call: ast.Call) -> Signature | None:
        """None for a namesake: a method, or a function of another part of torch."""
        if isinstance(call.func, ast.Attribute):
            is_dynamos = last_name(call.func.value) == "exc"
        else:
            is_dynamos = self._path.startswith("_dynamo/") or "_dynamo.exc" in self._module.text
        names_a_type = any(keyword.arg == "gb_type" for keyword in call.keywords)
        return self._signatures.get(callee) if is_dynamos or names_a_type else None

    def _note(
        self, call: ast.Call, gb_type: str | None, flaws: Flaws, written: WrittenCall | None = None
    ) -> None:
        for name, detail in flaws:
            can_mend = bool(written and written.sites and written.can_mend(name))
            at = FlaggedLine(self._path, call.lineno, detail)
            self._scan.flaws.append(Flaw(name, gb_type, at, can_mend))

    def _sites(
        self, place: Place, call: ast.Call, fields: Arguments, nodes: list[ast.expr], flaws: Flaws
    ) -> Iterator[CallSite]:
        """Adds to `flaws` what the values of the arguments show."""
        found: dict[tuple[int, str], dict[Wording, bool]] = {}
        # Nine calls in ten are all literals, and need nothing from around them.
        evaluator = self._module.evaluator(place if nodes else None)
        exact = replace(evaluator, inline_all=True)
        situations = (
            self._situations(place, call, fields["gb_type"], nodes) if nodes else [(call, {})]
        )
        for origin, known in situations:
            hints = evaluator.hints(fields["hints"], known)
            flaws += hints.flaws
            flaws += ((_MALFORMED, fault) for fault in kind_faults(fields, evaluator, known))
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
        texts = (x for name, x in fields.items() if name != "gb_type")
        sources = (self._module.segment(x) if hasattr(x, "lineno") else "" for x in texts)
        written = [zlib.crc32(_unformatted(each)) for each in sources]
        for (line, name), wordings in found.items():
            codes = _code(fields["context"]), _code(fields["explanation"]), _code(fields["hints"])
            complete = all(wordings.values())
            said = tuple(wordings), *codes, complete
            yield CallSite(self._path, line, function, name, *said, False, written, bool(nodes))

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
        case ast.Assign([ast.Name(alias)], value) if (name := last_name(value)) in ENTRY_POINTS:
            yield alias, str(name)
        case ast.ImportFrom(_, names):
            for each in names:
                if each.asname and each.name in ENTRY_POINTS:
                    yield each.asname, each.name


def _unformatted(source: str) -> bytes:
    """Without what a formatter changes, and the `f` that each line of a wrapped string has."""
    return f" {source}".encode().replace(b' f"', b"").translate(None, b" \t\n\\\"'(),")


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
