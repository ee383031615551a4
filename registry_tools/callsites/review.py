"""Reading one call as a reviewer would: all the source that its text comes from."""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from registry_tools.callsites import slips
from registry_tools.callsites.arguments import undefined_hint_classes
from registry_tools.callsites.model import CallSite, Definitions
from registry_tools.callsites.module import Module
from registry_tools.callsites.written import WrittenCall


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

    def slips(self, written: WrittenCall, site: CallSite) -> slips.Found:
        texts = [text for text in slips.prose(site) if text not in self._shared]
        self.words += dict.fromkeys(word for text in texts for word in slips.words(text))
        for text in texts:
            yield from slips.in_text(text)
        yield from slips.in_hint_classes(site, self._definitions.hint_classes)
        alone = replace(written, sites=[site])
        for items in alone.lists:
            yield from slips.in_list(items.elts)
        for node in alone.literals:
            yield from slips.in_literal(node, self._module.segment(node), written.is_variable)
