"""Working out the call sites of one call: its types, and the messages that it can give."""

import ast
import zlib
from collections.abc import Iterator
from itertools import product

from registry_tools.callsites.expressions import Evaluator, is_never_text
from registry_tools.callsites.model import CallSite, Wording
from registry_tools.callsites.module import Module, Place, parameters
from registry_tools.callsites.signatures import Arguments
from registry_tools.callsites.values import STRING_FOR_LIST, Environment, Text
from registry_tools.callsites.written import WrittenCall

_MAX_CALLER_DEPTH = 3
_TEXTS = ("context", "explanation", "hints")


def evaluate(written: WrittenCall) -> list[ast.Call]:
    """Fill in a call's `sites` and `repeated_hints`, and add to its `faults`.

    Return the call, or those of its callers, for which the type is no constant.
    """
    module, place, fields, dynamic = written.module, written.place, written.fields, []
    found: dict[tuple[int, str], dict[Wording, bool]] = {}
    # Most calls are all literals, and need nothing from around them.
    evaluator = module.evaluator(place if written.variables else None)
    exact = evaluator._replace(inline_all=True)
    for origin, known in _situations(written) if written.variables else [(written.call, {})]:
        hints = evaluator.hints(fields["hints"], known)
        written.faults += [*hints.faults, *_kind_faults(fields, evaluator, known)]
        written.repeated_hints += hints.repeated
        contexts = evaluator.texts(fields["context"], known)
        explanations = evaluator.texts(fields["explanation"], known)
        for gb_type in exact.texts(fields["gb_type"], known):
            if not gb_type.exact or not gb_type.template:
                dynamic.append(origin)
                continue
            wordings = found.setdefault((origin.lineno, gb_type.template), {})
            for context, explanation in product(contexts, explanations):
                wording = Wording(context.template, explanation.template, hints.items)
                wordings[wording] = hints.complete
    written.sites += (_site(written, *key, wordings) for key, wordings in found.items())
    return dynamic


def _site(written: WrittenCall, line: int, gb_type: str, wordings: dict[Wording, bool]) -> CallSite:
    """Return one call site. `wordings` says of each wording whether all of its hints are known."""
    module, texts = written.module, [written.fields[name] for name in _TEXTS]
    named = (x for x in written.place.around if isinstance(x, ast.FunctionDef | ast.ClassDef))
    sources = (module.segment(each) if hasattr(each, "lineno") else "" for each in texts)
    return CallSite(
        module.path,
        line,
        ".".join(node.name for node in named),
        gb_type,
        tuple(wordings),
        context_code=_code(texts[0]),
        explanation_code=_code(texts[1]),
        hints_code=_code(texts[2]),
        hints_complete=all(wordings.values()),
        malformed=bool(written.faults),
        written=[zlib.crc32(_unformatted(each)) for each in sources],
        is_inferred=bool(written.variables),
        catches_all=written.catches_all,
    )


def _situations(written: WrittenCall) -> Iterator[tuple[ast.Call, Environment]]:
    """Yield each set of values with which the call is reached, and the call that sets its type."""
    module, place, call, fields = written.module, written.place, written.call, written.fields
    tracked = module.inputs(place, written.variables)
    evaluator = module.evaluator(place)
    own = module.paths(place, evaluator, tracked)
    exact = evaluator._replace(inline_all=True)
    types = [text for known in own for text in exact.texts(fields["gb_type"], known)]
    callers_decide = not all(text.exact for text in types)
    given = list(_given(module, place, tracked, callers_decide, _MAX_CALLER_DEPTH))
    if not given:
        yield from ((call, known) for known in own)
    for caller, arguments in given:
        for known in module.paths(place, evaluator, tracked, arguments):
            yield (caller if callers_decide else call), known


def _given(
    module: Module, place: Place, tracked: set[str], inline: bool, depth: int
) -> Iterator[tuple[ast.Call, Environment]]:
    """Yield the arguments that callers in this file pass to the function around the place."""
    if not place.functions or not depth:
        return
    function = place.functions[-1]
    if not (wanted := parameters(function) & tracked - {"self", "cls"}):
        return
    # Other files may call a public function with other text, so only its type is taken.
    if not inline and len(place.functions) == 1 and not function.name.startswith("_"):
        return
    for site, call in module.callers(function):
        passed = module.inputs(site, [*call.args, *(k.value for k in call.keywords)])
        evaluator = module.evaluator(site)
        outer = list(_given(module, site, passed, inline, depth - 1)) if inline else []
        outer = [each for each in outer if any(isinstance(v, Text) for v in each[1].values())]
        for origin, arguments in outer or [(call, {})]:
            for known in module.paths(site, evaluator, passed, arguments):
                bound = evaluator.arguments(function, call, known, inline=inline)
                yield origin, {name: bound.get(name) for name in wanted}


def _kind_faults(fields: Arguments, evaluator: Evaluator, known: Environment) -> Iterator[str]:
    """Yield a message for each argument of the wrong kind, which crashes torch or garbles text."""
    for name, node in fields.items():
        if name == "hints":
            if isinstance(node, ast.JoinedStr):
                yield STRING_FOR_LIST
            elif isinstance(node, ast.Constant) and not isinstance(node.value, str):
                yield f"`hints` must be a list of strings, and is `{node.value!r}`."
        elif is_never_text(node):
            yield f"`{name}` must be a string, and is `{ast.unparse(node)}`."
        elif evaluator.can_be_list(node, known):
            yield f"`{name}` must be a string, and is a tuple or a list. Look for a stray comma."


def _unformatted(source: str) -> bytes:
    """Return the source less what a formatter changes, such as the `f` of each wrapped line."""
    return f" {source}".encode().replace(b' f"', b"").translate(None, b" \t\n\\\"'(),")


def _code(node: ast.expr) -> str | None:
    return None if isinstance(node, ast.Constant | ast.JoinedStr | ast.List) else ast.unparse(node)
