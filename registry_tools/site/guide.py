"""The guide to what is not a graph break, made from the scenarios."""

from typing import NamedTuple

from registry_tools.catalogue.evidence import Span
from registry_tools.catalogue.pages import Catalogue
from registry_tools.corpus.scripts import Script

# A scenario's file name starts with its topic.
_TOPICS = {
    "guard_": "Guards and recompiles",
    "limit_": "The recompile limit",
    "mark_dynamic_": "`mark_dynamic`",
    "error_": "Errors that are no graph break",
    "precompile_": "Precompile",
    "": "Other outcomes",
}


class Scenario(NamedTuple):
    script: Script
    spans: list[Span]
    recompile_reasons: list[str]


def guide_sections(catalogue: Catalogue) -> dict[str, list[Scenario]]:
    evidence = catalogue.evidence
    sections: dict[str, list[Scenario]] = {title: [] for title in _TOPICS.values()}
    for case in catalogue.cases.get(None, ()):
        script = case.script
        title = next(
            title for prefix, title in _TOPICS.items() if script.path.name.startswith(prefix)
        )
        reasons = evidence.recompile_reasons.get(script.name, [])
        if not script.fault:
            sections[title].append(Scenario(script, evidence.spans(case), reasons))
    return {title: scenarios for title, scenarios in sections.items() if scenarios}
