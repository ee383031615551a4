"""Rules on how a break is raised, and whether it still is."""

import ast
import re
from collections.abc import Iterator

from registry_tools.callsites.flow import names_in
from registry_tools.callsites.model import CallSite, SourceScan
from registry_tools.callsites.written import WrittenCall
from registry_tools.lint.findings import Violation
from registry_tools.lint.mending.edits import TextEdit
from registry_tools.lint.mending.splices import append, insert, span
from registry_tools.lint.rule import about_entry, in_source, quoted, rule
from registry_tools.registry.links import LinkedRegistry

# Not the errors of a lookup, nor NotImplementedError: Dynamo steers itself with those.
_USERS_ERRORS = {"ImportError", "ModuleNotFoundError", "RuntimeError", "TypeError", "ValueError"}
_USERS_CALL = r"__import__|importlib\.import_module|torch\.(ops\.[\w.]+|[a-z]\w*)"
_NAMES_FOR_AN_ERROR = ("e", "err", "error", "caught_error")


@rule("error", "source")
def dynamic_type(scan: SourceScan) -> Iterator[Violation]:
    """A `gb_type` cannot be resolved to constants.

    torch finds the id by the exact type, so one that is built at run time never has a link:

        unimplemented(gb_type=f"Unsupported call of {name}", ...)

    A helper is fine where every caller in its file passes a constant.

    Fix: make the type a literal, and put what varies into `context`.
    """
    for line in (each for file in scan.files for each in file.dynamic_types):
        message = f"The type is not a constant: {line.detail}"
        yield Violation(None, message, in_source(scan, line), subject=line.path + line.detail)


@rule("error", "source")
def raw_unsupported(scan: SourceScan) -> Iterator[Violation]:
    """Dynamo raises `Unsupported` directly.

    Such a break has no type, so no id, no page and no hints.

    Fix: call `unimplemented(...)`, or put `# noqa: GB_REGISTRY` on the statement or above it.
    """
    for line in (each for file in scan.files for each in file.raw_raises):
        yield Violation(None, line.detail, in_source(scan, line), subject=line.path + line.detail)


@rule("note", "call")
def unchained_exception(call: WrittenCall, site: CallSite) -> Iterator[str]:
    """A break is raised inside `except` with no `from_exc`.

    The break does not take over the caught exception's user stack, nor name it as its cause.

    Fix: pass `from_exc=error`, or `from_exc=None` where the caught exception says nothing.
    `--unsafe-fixes` does the first, but only where the `try` does nothing but run the user's import
    or call an operator. An error of Dynamo's own would be noise at the top of the traceback.
    """
    if call.lacks_cause and call.handler:
        yield f"{quoted(site.gb_type)} has no from_exc."


@unchained_exception.mended_by(is_unsafe=True)
def _pass_cause(call: WrittenCall) -> Iterator[TextEdit]:
    handler = call.handler
    if not (call.lacks_cause and handler and handler.type and _catches_users_error(call, handler)):
        return
    if name := handler.name or _free_name(call, handler):
        if not handler.name:
            yield insert(call.module.text.index(":", span(call, handler.type)[1]), f" as {name}")
        yield append(call, call.call, f"from_exc={name}")


def _catches_users_error(call: WrittenCall, handler: ast.ExceptHandler) -> bool:
    """Return whether what it caught can only have come from the user's import, or an operator."""
    tried = next(x for x in call.place.around if handler in getattr(x, "handlers", ()))
    nodes = [node for statement in getattr(tried, "body", ()) for node in ast.walk(statement)]
    calls = [ast.unparse(node.func) for node in nodes if isinstance(node, ast.Call)]
    return (
        {*map(ast.unparse, getattr(handler.type, "elts", [handler.type]))} <= _USERS_ERRORS
        and len(calls) == 1
        and bool(re.fullmatch(_USERS_CALL, calls[0]))
        and not any(isinstance(node, ast.Raise | ast.Import | ast.ImportFrom) for node in nodes)
    )


def _free_name(call: WrittenCall, handler: ast.ExceptHandler) -> str | None:
    """Return a name for the error that no variable has: Python deletes it when the handler ends.

    A name will do that only other handlers have, which neither hold this one nor lie in it.
    """
    taken, own = set(), set(ast.walk(handler))
    waiting: list[ast.AST] = [next(iter(call.place.functions), call.module.tree)]
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.ExceptHandler) and node.name and own.isdisjoint(ast.walk(node)):
            taken |= names_in(node) - {node.name}
        else:
            taken |= {getattr(node, key, "") for key in ("id", "arg", "name", "asname")}
            waiting += ast.iter_child_nodes(node)
    others = (x for node in call.place.around for x in getattr(node, "handlers", ()))
    kept_for_outer = sum(not x.name and handler in ast.walk(x) for x in others) - 1
    return next(iter([x for x in _NAMES_FOR_AN_ERROR if x not in taken][kept_for_outer:]), None)


@rule("error", "source")
def unparsable_source(scan: SourceScan) -> Iterator[Violation]:
    """A file that could hold call sites does not parse, or a file or folder cannot be read.

    Its call sites are unknown, so `retired-entry` is skipped and `--fix` changes nothing.

    Fix: mend the syntax or the permissions, or run regtool with a Python that is new enough for it.
    """
    for line in scan.unparsable:
        message = f"Cannot be read: {line.detail}"
        yield Violation(None, message, in_source(scan, line), subject=line.path)


@rule("note", "entries", "source", "all-source")
def retired_entry(linked: LinkedRegistry) -> Iterator[Violation]:
    """An entry has no call site left.

    That is how a break ends when Dynamo learns to trace the code. Older releases still link to it.

    Fix: nothing; keep the entry, so that its page stays.
    """
    for gb_id in linked.registry.entries:
        if gb_id not in linked.live:
            yield about_entry(linked, gb_id, "has no call site.")._replace(repair="drop-drafts")
