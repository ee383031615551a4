"""The guide to what is not a graph break, made from the scenarios."""

from typing import NamedTuple

from registry_tools.catalogue.evidence import Evidence, Span
from registry_tools.catalogue.exactness import Exactness, exactness_of
from registry_tools.catalogue.pages import Catalogue
from registry_tools.corpus.reader import Case
from registry_tools.corpus.scripts import Script

# A scenario's file name starts with its part of the guide, and an `error_` goes by its outcome.
_PARTS = {
    "guard_": "recompiles",
    "limit_": "recompile-limit",
    "mark_dynamic_": "mark-dynamic",
    "data_": "data-dependent-guards",
    "precompile_": "precompile",
}
_PARTS_BY_OUTCOME = {
    "internal-error": "internal-errors",
    "backend-failure": "backend-failures",
    "user-error": "your-own-errors",
}


class Scenario(NamedTuple):
    script: Script
    spans: list[Span]
    message: str | None
    fix: Script | None = None
    fixed_on: str | None = None
    exactness: Exactness | None = None


def _part(script: Script) -> str:
    named = (part for prefix, part in _PARTS.items() if script.path.name.startswith(prefix))
    return next(named, _PARTS_BY_OUTCOME.get(script.declared.outcome or "", "other"))


def _scenario(case: Case, evidence: Evidence) -> Scenario:
    shown = case.script, evidence.spans(case), evidence.messages.get(case.script.name)
    for record in evidence.nearest_first:
        if (run := record.of(case)) and run.verifies(case.fix):
            return Scenario(*shown, case.fix, record.release, exactness_of(case, run, evidence))
    return Scenario(*shown)


def guide_parts(catalogue: Catalogue) -> dict[str, list[Scenario]]:
    """By the anchor of each part. Those that have a fix come first."""
    parts: dict[str, list[Scenario]] = {}
    cases = (case for case in catalogue.corpus.cases_of(None) if not case.script.fault)
    for each in sorted(
        (_scenario(case, catalogue.evidence) for case in cases), key=lambda x: not x.fix
    ):
        parts.setdefault(_part(each.script), []).append(each)
    return parts
