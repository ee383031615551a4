"""Working out the call sites of one call: its types, and the messages that it can give."""

import ast
import zlib
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from registry_tools.callsites.expressions import Evaluator, is_never_text
from registry_tools.callsites.model import CallSite, Wording
from registry_tools.callsites.module import Module, Place, parameters
from registry_tools.callsites.signatures import Arguments
from registry_tools.callsites.values import STRING_FOR_LIST, Environment, Text

_MAX_CALLER_DEPTH = 3
_TEXTS = ("context", "explanation", "hints")


class Evaluation(NamedTuple):
    """What the values of a call's arguments show."""

    sites: list[CallSite]
    faults: list[str]
    repeated_hints: list[str]
    dynamic: list[ast.Call]
    """The call, or those of its callers, for which the type is no constant."""


def variables_in(fields: Arguments) -> list[ast.expr]:
    """Return the parts of the arguments that cannot be read without following variables."""
    own = [] if isinstance(fields["gb_type"], ast.Constant) else [fields["gb_type"]]
    return own + [node for field in fields.values() for node in _variable_parts(field)]


def evaluate(module: Module, place: Place, call: ast.Call, fields: Arguments) -> Evaluation:
    result, variables = Evaluation([], [], [], []), variables_in(fields)
    found: dict[tuple[int, str], dict[Wording, bool]] = {}
    # Most calls are all literals, and need nothing from around them.
    evaluator = module.evaluator(place if variables else None)
    exact = evaluator._replace(inline_all=True)
    situations = _situations(module, place, call, fields) if variables else [(call, {})]
    for origin, known in situations:
        hints = evaluator.hints(fields["hints"], known)
        result.faults.extend([*hints.faults, *_kind_faults(fields, evaluator, known)])
        result.repeated_hints.extend(hints.repeated)
        contexts = evaluator.texts(fields["context"], known)
        explanations = evaluator.texts(fields["explanation"], known)
        for gb_type in exact.texts(fields["gb_type"], known):
            if not gb_type.exact or not gb_type.template:
                result.dynamic.append(origin)
                continue
            wordings = found.setdefault((origin.lineno, gb_type.template), {})
            for context, explanation in product(contexts, explanations):
                wording = Wording(context.template, explanation.template, hints.items)
                wordings[wording] = hints.complete
    named = (node for node in place.around if isinstance(node, ast.FunctionDef | ast.ClassDef))
    function = ".".join(node.name for node in named)
    texts = [fields[name] for name in _TEXTS]
    sources = (module.segment(each) if hasattr(each, "lineno") else "" for each in texts)
    written = [zlib.crc32(_unformatted(each)) for each in sources]
    context_code, explanation_code, hints_code = map(_code, texts)
    for (line, name), wordings in found.items():
        said = tuple(wordings), context_code, explanation_code, hints_code, all(wordings.values())
        site = CallSite(module.path, line, function, name, *said, False, written, bool(variables))
        result.sites.append(site)
    return result


def _situations(
    module: Module, place: Place, call: ast.Call, fields: Arguments
) -> Iterator[tuple[ast.Call, Environment]]:
    """Yield each set of values with which the call is reached, and the call that sets its type."""
    tracked = module.inputs(place, variables_in(fields))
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


def _variable_parts(node: ast.expr) -> list[ast.expr]:
    match node:
        case ast.Constant() | ast.JoinedStr() | ast.Starred(ast.Attribute()):
            return []
        case ast.Call(ast.Name("str"), [ast.Attribute() | ast.Name("self")]):
            return []
        case ast.List(items):
            return [part for item in items for part in _variable_parts(item)]
    return [node]
