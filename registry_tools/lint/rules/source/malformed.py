"""The rule for a call that would not work at all."""

import ast
from collections.abc import Iterator

from registry_tools.callsites.expressions import last_name
from registry_tools.callsites.written import HINTS_MODULE, WrittenCall
from registry_tools.lint.mending.edits import TextEdit
from registry_tools.lint.mending.splices import import_hints, insert, span
from registry_tools.lint.rule import rule


@rule("error", "call")
def malformed_call(faults: list[str]) -> Iterator[str]:
    """A call would crash torch, or garble its message.

    The arguments are checked against the function's signature in the source that is being linted,
    and each must be of the right kind. This list lacks a `*`:

        hints=[graph_break_hints.SUPPORTABLE]

    Until the call is right, its entry is not judged.

    Fix: correct the call. `--fix` adds a lost `*`, and a lost import of `graph_break_hints`.
    """
    yield "\n".join(dict.fromkeys(faults))


@malformed_call.mended_by()
def _add_star_and_import(call: WrittenCall) -> Iterator[TextEdit]:
    for node in dict.fromkeys(call.nodes):
        for item in node.elts if isinstance(node, ast.List) else ():
            if isinstance(item, ast.Attribute) and last_name(item.value) == HINTS_MODULE:
                yield insert(span(call, item)[0], "*")
    yield from import_hints(call)
