"""How much of a registry the corpus covers, as measured by running it."""

from collections.abc import Iterable, Mapping

from pydantic import BaseModel, Field

from registry_tools.corpus.exemptions import Exemption
from registry_tools.verify.cases import CaseResult
from registry_tools.verify.results import EnvironmentResults


class Coverage(BaseModel):
    """The output of `regtool corpus coverage --format json`."""

    version: int = 1
    live: list[str]
    reproduced: list[str]
    fixed: list[str]
    elsewhere: dict[str, str] = Field(
        description="Not reproduced here, but recorded for this release, and in which environment."
    )
    exempt: dict[str, str]
    exempt_by_kind: dict[str, list[str]]
    uncovered: list[str]


def reproduced_elsewhere(
    results: Iterable[CaseResult], stored: Iterable[EnvironmentResults], release: str | None
) -> dict[str, str]:
    """The ids of scripts that need another Python or device, and were recorded as working there."""
    skipped = [result.case for result in results if result.skipped]
    return {
        case.gb_id: str(each.environment)
        for each in stored
        if each.release == release
        for case in skipped
        if case.gb_id and (found := each.of(case)) and found.reproduced
        if case.script.applies_to(release)
    }


def measure_coverage(
    live: set[str],
    results: Iterable[CaseResult],
    elsewhere: Mapping[str, str],
    exemptions: Mapping[str, Exemption],
) -> Coverage:
    hits = [result for result in results if result.reproduced]
    reproduced = {gb_id for result in hits if (gb_id := result.case.gb_id) in live and gb_id}
    fixed = {result.case.gb_id for result in hits if result.fixed}
    missing = live - reproduced - elsewhere.keys()
    exempt = {gb_id: exemptions[gb_id] for gb_id in sorted(missing & exemptions.keys())}
    by_kind: dict[str, list[str]] = {}
    for gb_id, exemption in exempt.items():
        by_kind.setdefault(exemption.kind, []).append(gb_id)
    return Coverage(
        live=sorted(live),
        reproduced=sorted(reproduced),
        fixed=sorted(gb_id for gb_id in reproduced if gb_id in fixed),
        elsewhere={gb_id: elsewhere[gb_id] for gb_id in sorted(live - reproduced - missing)},
        exempt={gb_id: exemption.reason for gb_id, exemption in exempt.items()},
        exempt_by_kind=by_kind,
        uncovered=sorted(missing - exempt.keys()),
    )
