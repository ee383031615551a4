"""Whether a call's arguments fit the function as the linted source defines it."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

FIELDS = ("gb_type", "context", "explanation", "hints")
# Each function that builds a break's message, and the parameters that it takes by position.
ENTRY_POINTS = {
    "unimplemented": (),
    "_unimplemented": (),
    "unimplemented_with_warning": (),
    "unimplemented_v2": FIELDS,
    "unimplemented_v2_with_warning": ("e", "code", *FIELDS),
    "format_graph_break_message": FIELDS,
}

# A text that has none of these names no entry point.
STEMS = tuple(x for x in ENTRY_POINTS if sum(other in x for other in ENTRY_POINTS) == 1)
Arguments = dict[str, ast.expr]


def is_raising(name: str | None) -> bool:
    """Return whether a function never returns. Such helpers are named after `unimplemented`."""
    return (name or "").lstrip("_").startswith("unimplemented")


class Signature(NamedTuple):
    positional: Sequence[str]
    keywords: Sequence[str]
    required: Sequence[str]
    more_positional: bool
    more_keywords: bool


def read_signatures(body: Iterable[ast.stmt]) -> dict[str, Signature]:
    """Return the signatures of the entry points among a module's statements."""
    return {
        node.name: _signature(node.args)
        for node in body
        if isinstance(node, ast.FunctionDef) and node.name in ENTRY_POINTS
    }


def _signature(declared: ast.arguments) -> Signature:
    positional = tuple(each.arg for each in declared.posonlyargs + declared.args)
    defaults = zip(declared.kwonlyargs, declared.kw_defaults, strict=True)
    return Signature(
        positional,
        tuple(each.arg for each in declared.args + declared.kwonlyargs),
        positional[: len(positional) - len(declared.defaults)]
        + tuple(each.arg for each, default in defaults if default is None),
        declared.vararg is not None,
        declared.kwarg is not None,
    )


def nearest(name: str, choices: list[str]) -> str | None:
    import difflib

    return next(iter(difflib.get_close_matches(name, choices, 1, 0.75)), None)


def suggestion(name: str, choices: list[str]) -> str:
    return f" Did you mean `{close}`?" if (close := nearest(name, choices)) else ""


def _mistyped_keywords(call: ast.Call, fields: tuple[str, ...]) -> dict[str, str]:
    """Return each field that the call lacks, with the keyword that was probably meant for it."""
    given = [keyword.arg for keyword in call.keywords if keyword.arg]
    absent = [name for name in fields if name not in given]
    others = (name for name in given if absent and name not in fields)
    return {meant: name for name in others if (meant := nearest(name, absent))}


def _binding_faults(callee: str, call: ast.Call, signature: Signature) -> Iterator[str]:
    """Yield each reason for which Python would raise a `TypeError`."""
    count = sum(not isinstance(argument, ast.Starred) for argument in call.args)
    by_position = signature.positional[:count]
    given = [keyword.arg for keyword in call.keywords if keyword.arg]
    absent = [name for name in signature.required if name not in (*by_position, *given)]
    if count > len(signature.positional) and not signature.more_positional:
        allowed = len(signature.positional) or "no"
        yield f"`{callee}` takes {allowed} arguments by position, and is given {count}."
    for name in given:
        if name in by_position and name in signature.keywords:
            yield f"`{name}` is given both by position and by name."
        elif name not in signature.keywords and not signature.more_keywords:
            unused = [each for each in signature.keywords if each not in given]
            yield f"`{callee}` has no parameter `{name}`.{suggestion(name, unused)}"
    unpacks = count < len(call.args) or len(given) < len(call.keywords)
    if absent and not unpacks:
        yield f"The call lacks {', '.join(f'`{name}`' for name in absent)}."


def bind(callee: str, call: ast.Call, signature: Signature | None) -> tuple[Arguments, list[str]]:
    """Return the arguments as meant, so that a malformed call keeps its entry, and the faults."""
    by_position = tuple(signature.positional if signature else ENTRY_POINTS[callee])
    faults = list(_binding_faults(callee, call, signature)) if signature else []
    if faults and call.args[len(by_position) :] and "gb_type" not in by_position:
        by_position += FIELDS if isinstance(call.args[len(by_position)], ast.Constant) else ()
    arguments: Arguments = dict(zip(by_position, call.args, strict=False))
    arguments |= {keyword.arg or "**": keyword.value for keyword in call.keywords}
    if faults or not signature:
        for meant, typed in _mistyped_keywords(call, FIELDS).items():
            arguments.setdefault(meant, arguments[typed])
            if not signature:
                faults.append(f"`{callee}` has no parameter `{typed}`. Did you mean `{meant}`?")
    return arguments, faults
