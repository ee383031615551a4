"""Reading one call of an entry point: its call sites, and what is wrong with it."""

import ast

from registry_tools.callsites.expressions import last_name
from registry_tools.callsites.model import FileScan, FlaggedLine
from registry_tools.callsites.module import Module, Place
from registry_tools.callsites.signatures import FIELDS, Signature, bind
from registry_tools.callsites.sites import evaluate
from registry_tools.callsites.written import HINTS_MODULE, WrittenCall


def read_call(
    module: Module, place: Place, call: ast.Call, callee: str
) -> tuple[FileScan, WrittenCall | None]:
    """Return what was found in a call, and the call as it is written where it gives a type."""
    found = FileScan.empty()

    def flag_dynamic(node: ast.Call, detail: str) -> None:
        if not module.is_waived(node):
            found.dynamic_types.append(FlaggedLine(module.path, node.lineno, detail))

    def reviewed(written: WrittenCall) -> FileScan:
        review = module.definitions.review
        flaws, words = review.of_call(written) if review else ([], "")
        return found._replace(flaws=flaws, words=words)

    arguments, faults = bind(callee, call, _signature(module, callee, call))
    if "gb_type" not in arguments:
        if "**" in arguments and not call.args and not place.is_in_entry_point:
            flag_dynamic(call, "**" + ast.unparse(arguments["**"]))
        return reviewed(WrittenCall(module, place, call, {}, faults)), None
    if not isinstance(arguments["gb_type"], ast.Constant) and place.is_in_entry_point:
        return found, None
    fields = {name: arguments.get(name) or _empty(name) for name in FIELDS}
    lacks_cause = "from_exc" not in arguments and callee.endswith(("unimplemented", "_v2"))
    written = WrittenCall(module, place, call, fields, faults, lacks_cause)
    faults += written.undefined_hints()
    if written.lacks_hints_import:
        faults.append(f"`{HINTS_MODULE}` is not imported.")
    for origin in evaluate(written):
        flag_dynamic(origin, ast.unparse(fields["gb_type"]))
    found.sites.extend(written.sites)
    return reviewed(written), written


def _signature(module: Module, callee: str, call: ast.Call) -> Signature | None:
    """Return the callee's signature, or None for a namesake such as a method."""
    if isinstance(call.func, ast.Attribute):
        is_dynamos = last_name(call.func.value) == "exc"
    else:
        is_dynamos = module.is_dynamos
    names_a_type = any(keyword.arg == "gb_type" for keyword in call.keywords)
    return module.definitions.signatures.get(callee) if is_dynamos or names_a_type else None


def _empty(field: str) -> ast.expr:
    return ast.List([]) if field == "hints" else ast.Constant("")
