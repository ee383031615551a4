"""Evaluating one expression to the texts or hint lists that it can have."""

import ast
import itertools
import re
import string
import textwrap
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from registry_tools.callsites.model import HintText
from registry_tools.callsites.values import (
    MAX_PATHS,
    Environment,
    Hints,
    Text,
    Value,
    concatenate,
    extend,
    join_hints,
    malformed,
    placeholder,
)

Function = ast.FunctionDef | ast.AsyncFunctionDef

_MAX_HELPER_DEPTH = 3
_PERCENT_FIELD = re.compile(r"%[-+ #0]*\d*(?:\.\d+)?[sdrfi]")
_STRING_METHODS: dict[str, Callable[[str], str]] = {
    "strip": str.strip,
    "lstrip": str.lstrip,
    "rstrip": str.rstrip,
}


def last_name(node: ast.expr) -> str | None:
    """Return `c` for `c` and for `a.b.c`."""
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else None


def _code(node: ast.expr) -> str:
    """Return what `ast.unparse` does, which is slow for the dotted names that most are."""
    if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name | ast.Attribute):
        return f"{_code(node.value)}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ast.unparse(node)


def is_never_text(node: ast.expr) -> bool:
    if isinstance(node, ast.Constant):
        return not isinstance(node.value, str)
    return isinstance(node, ast.Dict | ast.Set | ast.ListComp | ast.GeneratorExp | ast.Lambda)


def _bind_arguments(function: Function, call: ast.Call) -> dict[str, ast.expr]:
    """Return the expression that a call gives for each parameter, defaults included."""
    signature = function.args
    names = [parameter.arg for parameter in signature.posonlyargs + signature.args]
    bound = dict(zip(reversed(names), reversed(signature.defaults), strict=False))
    for parameter, default in zip(signature.kwonlyargs, signature.kw_defaults, strict=True):
        if default:
            bound[parameter.arg] = default
    if isinstance(call.func, ast.Attribute) and names[:1] in (["self"], ["cls"]):
        names = names[1:]
    plain = itertools.takewhile(lambda argument: not isinstance(argument, ast.Starred), call.args)
    bound.update(zip(names, plain, strict=False))
    bound.update((keyword.arg, keyword.value) for keyword in call.keywords if keyword.arg)
    return bound


class Evaluator(NamedTuple):
    """Evaluates expressions without running them, given what is known of their variables."""

    hint_classes: Mapping[str, Hints]
    helper: Callable[[str], Function | None]
    """It finds a function by its name."""
    inline_all: bool = False
    """Whether every known variable fills an f-string, as for a type. Prose keeps placeholders."""
    depth: int = 0

    def texts(self, node: ast.expr, known: Environment) -> list[Text]:
        """Return the values as texts, with a placeholder for each that is not known to be one."""
        return [
            value if isinstance(value, Text) else placeholder(_code(node))
            for value in self.values(node, known)
        ]

    def hints(self, node: ast.expr, known: Environment) -> Hints:
        return join_hints(self.values(node, known))

    def can_be_list(self, node: ast.expr, known: Environment) -> bool:
        return not isinstance(node, ast.Constant | ast.JoinedStr) and any(
            isinstance(value, Hints) for value in self.values(node, known)
        )

    def values(self, node: ast.expr, known: Environment) -> list[Value]:
        """Return each value that the expression can have, of which `a if test else b` has two."""
        found = list(dict.fromkeys(self._values(node, known)))
        return found if len(found) <= MAX_PATHS else [None]

    def _values(self, node: ast.expr, known: Environment) -> Iterable[Value]:
        match node:
            case ast.Constant(str(text)):
                return [Text(text)]
            case ast.JoinedStr(parts):
                return _product([self._part(part, known) for part in parts])
            case ast.Name(name):
                return [known.get(name, self.hint_classes.get(name))]
            case ast.Attribute(owner, name) if last_name(owner) not in ("self", "cls"):
                return [self.hint_classes.get(name)]
            case ast.List(items) | ast.Tuple(items):
                return [self._list(items, known)]
            case ast.IfExp(_, body, orelse):
                return [*self._branch(body, known), *self._branch(orelse, known)]
            case ast.BinOp(left, ast.Add(), right):
                return self._sum(left, right, known)
            case ast.BinOp(ast.Constant(str(pattern)), ast.Mod(), right):
                return [_percent_format(pattern, right)]
            case ast.Call():
                return self._call(node, known)
        return [None]

    def _branch(self, node: ast.expr, known: Environment) -> list[Value]:
        return [value or placeholder(_code(node)) for value in self.values(node, known)]

    def _part(self, part: ast.expr, known: Environment) -> list[Text]:
        if not isinstance(part, ast.FormattedValue):
            return self.texts(part, known)
        if part.conversion == ord("r") and (given := _given_constant(part.value, known)):
            return [Text(repr(given.template))]
        plain = part.conversion in (-1, ord("s")) and part.format_spec is None
        if plain and (self.inline_all or isinstance(part.value, ast.Name)):
            values = self.values(part.value, known)
            texts = [v for v in values if isinstance(v, Text) and (v.inline or self.inline_all)]
            if len(texts) == len(values):
                return texts
        return [placeholder(_code(part.value))]

    def _list(self, items: list[ast.expr], known: Environment) -> Hints:
        hints = Hints(())
        for item in items:
            if isinstance(item, ast.Starred):
                hints = extend(hints, self.hints(item.value, known))
            elif is_never_text(item):
                hints = extend(hints, malformed(f"`{ast.unparse(item)}` is no string, so no hint."))
            elif self.can_be_list(item, known):
                fault = f"`{ast.unparse(item)}` is a list, used as one hint. Unpack it with *."
                hints = extend(hints, malformed(fault))
            else:
                texts = self.texts(item, known)
                added = tuple(HintText(text.template, len(texts) > 1) for text in texts)
                hints = extend(hints, Hints(added))
        return hints

    def _sum(self, left: ast.expr, right: ast.expr, known: Environment) -> Iterable[Value]:
        for first, second in itertools.product(self.values(left, known), self.values(right, known)):
            if isinstance(first, Hints) or isinstance(second, Hints):
                yield extend(join_hints([first]), second)
            elif first or second:
                yield concatenate(
                    first or placeholder(_code(left)),
                    second or placeholder(_code(right)),
                )
            else:
                yield None

    def _call(self, call: ast.Call, known: Environment) -> Iterable[Value]:
        match call.func, call.args:
            case ast.Name("str"), [argument]:
                return self.texts(argument, known)
            case ast.Name("repr"), [argument] if given := _given_constant(argument, known):
                return [Text(repr(given.template))]
            case ast.Name("list" | "tuple"), [argument]:
                return [self.hints(argument, known)]
            case ast.Attribute(owner, "copy"), []:
                return self.values(owner, known)
            case ast.Attribute(owner, method), [] if method in _STRING_METHODS:
                return self._mapped(owner, known, _STRING_METHODS[method])
            case ((ast.Name("dedent") | ast.Attribute(_, "dedent")), [argument]):
                return self._mapped(argument, known, textwrap.dedent)
            case ast.Attribute(owner, "format"), _:
                return self._mapped(owner, known, lambda pattern: _format(pattern, call), False)
            case ast.Attribute(ast.Constant(str(glue)), "join"), [
                ast.List(items) | ast.Tuple(items)
            ]:
                parts = [part for item in items for part in ([Text(glue)], self.texts(item, known))]
                return _product(parts[1:])
            case ast.Name(name), _ if self.depth < _MAX_HELPER_DEPTH and (
                helper := self.helper(name)
            ):
                return self._helper_result(helper, call, known)
        return [None]

    def _mapped(
        self, node: ast.expr, known: Environment, change: Callable[[str], str], exact: bool = True
    ) -> list[Value]:
        return [
            Text(change(value.template), value.exact and exact) if isinstance(value, Text) else None
            for value in self.values(node, known)
        ]

    def _helper_result(self, helper: Function, call: ast.Call, known: Environment) -> list[Value]:
        """Return the values of a call of a function that is a single `return`."""
        match helper.body[1:] if ast.get_docstring(helper) else helper.body:
            case [ast.Return(ast.expr() as result)]:
                inner = known | dict.fromkeys(each.arg for each in helper.args.args)
                inner |= self.arguments(helper, call, known, inline=True)
                return self._replace(depth=self.depth + 1).values(result, inner)
        return [None]

    def arguments(
        self, function: Function, call: ast.Call, known: Environment, *, inline: bool
    ) -> Environment:
        """Return what is known of the function's parameters in this call."""
        bound: Environment = {}
        for name, node in _bind_arguments(function, call).items():
            value, *others = self.values(node, known)
            if isinstance(value, Text):
                bound[name] = None if others else value._replace(inline=inline and value.exact)
            else:
                bound[name] = join_hints([value, *others]) if value else None
        return bound


def _given_constant(node: ast.expr, known: Environment) -> Text | None:
    """Return the string that the caller passed, where the node is such a parameter."""
    value = known.get(node.id) if isinstance(node, ast.Name) else None
    return value if isinstance(value, Text) and value.inline else None


def _product(parts: list[list[Text]]) -> list[Value]:
    texts = [Text("")]
    for choices in parts:
        texts = [concatenate(text, choice) for text in texts for choice in choices]
        if len(texts) > MAX_PATHS:
            return [None]
    return list(texts)


def _percent_format(pattern: str, values: ast.expr) -> Text:
    codes = map(ast.unparse, values.elts if isinstance(values, ast.Tuple) else [values])
    filled = _PERCENT_FIELD.sub(lambda _: placeholder(next(codes, "value")).template, pattern)
    return Text(filled.replace("%%", "%"), exact=False)


def _format(pattern: str, call: ast.Call) -> str:
    arguments = {str(index): node for index, node in enumerate(call.args)}
    arguments |= {str(keyword.arg): keyword.value for keyword in call.keywords}
    automatic = map(str, itertools.count())
    filled = ""
    try:
        for literal, name, _, _ in string.Formatter().parse(pattern):
            filled += literal
            match None if name is None else arguments.get(name or next(automatic), name):
                case ast.Constant(str(text)):
                    filled += text
                case ast.expr() as node:
                    filled += placeholder(_code(node)).template
                case str(unbound):
                    filled += placeholder(unbound or "value").template
    except ValueError:
        return pattern
    return filled
