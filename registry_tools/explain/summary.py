"""A break's page, for programs."""

from pydantic import BaseModel

from registry_tools.catalogue.exactness import Exactness
from registry_tools.catalogue.pages import Page


class CauseSummary(BaseModel):
    title: str
    reproducer: str
    fix: str | None
    fix_verified_on: str | None
    exactness: Exactness | None
    verified_on: str | None
    python: str | None
    device: str | None
    compiles_from: str | None
    seen_in: list[str]


class PageSummary(BaseModel):
    gb_id: str
    gb_type: str
    live: bool
    explanations: list[str]
    verdict: str
    hints: list[str]
    causes: list[CauseSummary]


class Explained(BaseModel):
    """The output of `regtool explain --format json`. The best match comes first."""

    version: int = 1
    matches: list[PageSummary]


def page_summary(page: Page) -> PageSummary:
    causes = [
        CauseSummary(
            title=cause.script.title,
            reproducer=cause.script.text,
            fix=cause.fix.text if cause.fix else None,
            fix_verified_on=cause.fixed_on.release if cause.fixed_on else None,
            exactness=cause.exactness,
            verified_on=cause.release,
            python=cause.environment.python if cause.environment else None,
            device=cause.environment.device if cause.environment else None,
            compiles_from=cause.compiles_from,
            seen_in=list(map(str, cause.seen_in)),
        )
        for cause in page.causes
    ]
    return PageSummary(
        gb_id=page.gb_id,
        gb_type=page.gb_type,
        live=page.is_live,
        explanations=page.explanations,
        verdict=page.blame.kind,
        hints=[hint.text for hint in page.hints],
        causes=causes,
    )
