"""Running the rules that read one call at a time.

They run while the scan has the call's file parsed, and what they find is cached with the scan.
"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import registry_tools.lint.rules  # noqa: F401
from registry_tools.callsites.model import FlaggedLine, Flaw, Review
from registry_tools.callsites.written import WrittenCall
from registry_tools.lint.findings import MendAt, Violation
from registry_tools.lint.rule import RULES, Rule, in_source
from registry_tools.lint.rules.wording.prose import prose, words
from registry_tools.registry.links import LinkedRegistry
from registry_tools.support.cache import code_digest

_CALL_RULES = [each for each in RULES.values() if "call" in each.needs]


def call_review() -> Review:
    """Return what a scan must be given, if rules are to be run on it."""
    return Review(code_digest(Path(__file__).parent), _review)


def _review(call: WrittenCall) -> tuple[list[Flaw], str]:
    """Return the call's flaws, and its words. A malformed call is judged by its `faults` alone."""
    path, hint_classes = call.module.path, call.module.definitions.hint_classes

    def judged(gb_type: str | None, **values: object) -> Iterator[Flaw]:
        for each in _CALL_RULES:
            if each.parameters[0] in values:
                for message in each.check(*(values[name] for name in each.parameters)):
                    can_mend = bool(each.mend and call.sites and any(each.mend(call)))
                    at = FlaggedLine(path, call.call.lineno, message)
                    yield Flaw(each.name, gb_type, at, can_mend)

    if call.faults:
        return list(judged(call.sites[0].gb_type if call.sites else None, faults=call.faults)), ""
    flaws: list[Flaw] = []
    used: list[str] = []
    for site in call.sites:
        texts = [x for x in prose(site) if not any(x in each for each in hint_classes.values())]
        alone = call if len(call.sites) == 1 else replace(call, sites=[site])
        flaws += judged(site.gb_type, call=alone, site=site, texts=texts, hint_classes=hint_classes)
        used += dict.fromkeys(word for text in texts for word in words(text))
    return [] if flaws and call.module.is_waived(call.call) else flaws, " ".join(used)


def reviewed(rule: Rule, linked: LinkedRegistry) -> Iterator[Violation]:
    """Yield what the rule found during the scan.

    Each is known by its id, which outlasts a rename, or else by its type.
    """
    assert linked.scan.definitions.review, "the source was scanned without `call_review()`"
    for flaw in (x for file in linked.scan.files for x in file.flaws if x.rule == rule.name):
        gb_id, at = linked.registry.id_of_type.get(flaw.gb_type or ""), flaw.at
        subject = "" if gb_id else flaw.gb_type or ""
        mends = [MendAt(at.path, at.line)] if flaw.can_mend else []
        yield Violation(gb_id, at.detail, in_source(linked.scan, at), (), subject, mends=mends)
