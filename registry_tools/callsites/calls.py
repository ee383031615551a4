"""Reading one call of an entry point: its call sites, and what is wrong with it."""

import ast

from registry_tools.callsites.expressions import last_name
from registry_tools.callsites.model import FileScan, FlaggedLine, Flaw
from registry_tools.callsites.module import Module, Place
from registry_tools.callsites.review import Reviewer
from registry_tools.callsites.signatures import FIELDS, Signature, bind
from registry_tools.callsites.sites import evaluate, variables_in
from registry_tools.callsites.values import MALFORMED
from registry_tools.callsites.written import HINTS_MODULE, WrittenCall, written_nodes


def read_call(
    module: Module, place: Place, call: ast.Call, callee: str
) -> tuple[FileScan, WrittenCall | None]:
    """Return what was found in a call, and the call as it is written where it gives a type."""
    found, written = FileScan.empty(), None

    def flag(lines: list[FlaggedLine], node: ast.Call, detail: str, can_mend: bool = True) -> None:
        if not module.is_waived(node):
            lines.append(FlaggedLine(module.path, node.lineno, detail, can_mend))

    def note(gb_type: str | None, flaws: list[tuple[str, str]]) -> None:
        for rule, detail in flaws:
            can_mend = bool(written and written.sites and written.can_mend(rule))
            at = FlaggedLine(module.path, call.lineno, detail)
            found.flaws.append(Flaw(rule, gb_type, at, can_mend))

    arguments, faults = bind(callee, call, _signature(module, callee, call))
    if "gb_type" not in arguments:
        note(None, [(MALFORMED, fault) for fault in faults])
        if "**" in arguments and not call.args and not place.is_in_entry_point:
            flag(found.dynamic_types, call, "**" + ast.unparse(arguments["**"]))
        return found, None
    if not isinstance(arguments["gb_type"], ast.Constant) and place.is_in_entry_point:
        return found, None
    fields = {name: arguments.get(name) or _empty(name) for name in FIELDS}
    nodes = written_nodes(module, place, fields, variables_in(fields))
    written = WrittenCall(module, place, call, fields, nodes, found.sites)
    faults += written.undefined_hints()
    if written.lacks_hints_import:
        faults.append(f"`{HINTS_MODULE}` is not imported.")
    sites, flaws, dynamic = evaluate(module, place, call, fields)
    for origin in dynamic:
        flag(found.dynamic_types, origin, ast.unparse(fields["gb_type"]))
    errors = [(MALFORMED, fault) for fault in faults] + [x for x in flaws if x[0] == MALFORMED]
    written.sites += (
        site._replace(malformed=bool(errors), catches_all=written.catches_all) for site in sites
    )
    if errors:
        note(sites[0].gb_type if sites else None, errors)
        return found, written
    reviewer = Reviewer(module, module.definitions)
    chains = "from_exc" in arguments or not callee.endswith(("unimplemented", "_v2"))
    for site in sites:
        slips = [*flaws, *reviewer.slips(written, site)]
        if slips and not module.is_waived(call):
            note(site.gb_type, slips)
        if not chains and written.handler:
            flag(found.unchained, call, site.gb_type, written.catches_users_error)
    return found._replace(words=" ".join(reviewer.words)), written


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
