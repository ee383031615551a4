"""Reading the shared hints and the signatures that the calls of every file are read against."""

import ast
from contextlib import suppress
from importlib.util import decode_source

from registry_tools.callsites.expressions import Evaluator
from registry_tools.callsites.flow import Flow, defined_names, statements, written_names
from registry_tools.callsites.model import Definitions
from registry_tools.callsites.signatures import read_signatures
from registry_tools.callsites.values import Hints
from registry_tools.support.syntax import UNPARSABLE, parse_quietly

HINTS_FILE = "graph_break_hints.py"
DEFINING_FILES = (HINTS_FILE, "exc.py")


def read_definitions(hints: bytes, exc: bytes) -> Definitions:
    """Return what the two `DEFINING_FILES` tell. One that does not parse is reported elsewhere."""
    classes, names, signatures = {}, None, {}
    with suppress(*UNPARSABLE):
        body = parse_quietly(decode_source(hints)).body
        classes, names = _hint_classes(body), defined_names(body)
    with suppress(*UNPARSABLE):
        signatures = read_signatures(parse_quietly(decode_source(exc)).body)
    return Definitions(classes, names or [], signatures)


def _hint_classes(body: list[ast.stmt]) -> dict[str, list[str]]:
    """Return the lists of strings that a module defines."""
    names = {name for each in statements(body) for name in written_names(each)[0]}
    known, *_ = Flow(Evaluator({}, lambda _: None, inline_all=True), names, None).run(body, [{}])
    return {
        name: [hint.text for hint in value.items]
        for name, value in known.items()
        if isinstance(value, Hints) and not name.startswith("__")
    }
