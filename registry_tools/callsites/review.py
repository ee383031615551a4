"""Reading one call as a reviewer would: all the source that its text comes from."""

from dataclasses import replace

from registry_tools.callsites import slips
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
