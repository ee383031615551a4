"""How much of a registry the corpus covers, as measured by running it."""

from collections.abc import Sized

from pydantic import BaseModel, Field

from registry_tools.verify.corpus_run import CorpusRun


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


def measure_coverage(live: set[str], run: CorpusRun, release: str | None) -> Coverage:
    elsewhere, exemptions = run.elsewhere, run.corpus.exemptions_for(release)
    hits = [result for result in run.results if result.reproduced]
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


def coverage_text(coverage: Coverage, label: str) -> str:
    def row(name: str, ids: Sized) -> str:
        return f"  {name:<28}{len(ids):>5}  {len(ids) / max(len(coverage.live), 1):>6.1%}"

    lines = [
        f"{len(coverage.live)} live entries in {label}",
        row("reproduced here", coverage.reproduced),
        row("  with a fix", coverage.fixed),
        row("on another Python or device", coverage.elsewhere),
        row("exempt", coverage.exempt),
        *(row(f"  {kind}", ids) for kind, ids in sorted(coverage.exempt_by_kind.items())),
        row("uncovered", coverage.uncovered),
    ]
    if coverage.uncovered:
        lines.append(f"Start on one with `regtool corpus new {coverage.uncovered[0]}`.")
    return "\n".join(lines)
