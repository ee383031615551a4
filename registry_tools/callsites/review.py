"""Reading one call as a reviewer would: all the source that its text comes from."""

import ast
import re
from collections.abc import Iterator, Mapping
from functools import cached_property

from registry_tools.callsites import slips
from registry_tools.callsites.arguments import undefined_hint_classes
from registry_tools.callsites.flow import names_in
from registry_tools.callsites.model import CallSite, Definitions
from registry_tools.callsites.module import Module, Place, parameters

_LEAVES = (ast.Constant, ast.JoinedStr, ast.Name)


class Reviewer:
    def __init__(self, module: Module, definitions: Definitions) -> None:
        self._module = module
        self._definitions = definitions
        self._shared = {text for texts in definitions.hint_classes.values() for text in texts}
        self.words: list[str] = []
        """Those of each call's text, once for each call."""

    @cached_property
    def _hint_module_names(self) -> set[str]:
        return {"graph_break_hints", *re.findall(r"graph_break_hints as (\w+)", self._module.text)}

    def undefined_hints(self, nodes: list[ast.AST]) -> Iterator[str]:
        if self._definitions.hint_names:
            yield from undefined_hint_classes(
                nodes, self._hint_module_names, self._definitions.hint_names
            )

    def slips(self, place: Place, site: CallSite, nodes: list[ast.AST]) -> slips.Found:
        texts = [text for text in slips.prose(site) if text not in self._shared]
        self.words += dict.fromkeys(word for text in texts for word in slips.words(text))
        for text in texts:
            yield from slips.in_text(text)
        yield from slips.in_hint_classes(site, self._definitions.hint_classes)
        hints = [hint.text for hint in site.hints]
        whole = "\n".join([site.gb_type, *site.contexts, *site.explanations, *hints])
        formats = any(isinstance(node, ast.Attribute) and node.attr == "format" for node in nodes)

        def is_variable(name: str) -> bool:
            self._module.outline.fill_mentioning([] if place.functions else [name])
            outermost = place.functions[0] if place.functions else self._module.tree
            return not formats and (
                any(name in parameters(function) for function in place.functions)
                or name in names_in(outermost)
                or bool(self._module.sources(place, [ast.Name(name)]))
            )

        for node in nodes:
            if isinstance(node, ast.List | ast.Tuple):
                if all(_is_part(item, "\n".join(hints)) for item in node.elts):
                    yield from slips.in_list(node.elts)
            elif isinstance(node, slips.Literal) and _is_part(node, whole):
                yield from slips.in_literal(node, self._module.segment(node), is_variable)


def _is_part(node: ast.expr, text: str) -> bool:
    """A variable may also hold strings that never reach this call."""
    parts = node.values if isinstance(node, ast.JoinedStr) else [node]
    constants = (part.value for part in parts if isinstance(part, ast.Constant))
    return all(isinstance(each, str) and each.strip() in text for each in constants)


def written_nodes(
    module: Module, place: Place, fields: Mapping[str, ast.expr], variables: list[ast.expr]
) -> list[ast.AST]:
    """Every node of the arguments and of what their variables are set to. A string is one node."""
    found: list[ast.AST] = [*fields.values(), *(module.sources(place, variables))]
    for node in found:
        if not isinstance(node, _LEAVES):
            found += ast.iter_child_nodes(node)
    return [node for node in found if hasattr(node, "lineno")]
