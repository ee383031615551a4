"""A break's page, for programs."""

from pydantic import BaseModel, Field

from registry_tools.catalogue.causes import Cause
from registry_tools.catalogue.exactness import Exactness
from registry_tools.catalogue.functions import Functions, Tally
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
    name: str = Field(description="The reproducer's file.")
    line: int | None = Field(description="The line of `reproducer` that breaks.")
    fix_title: str | None
    fix_passed_on: list[str] = Field(description="The releases on record, the oldest first.")
    fix_needs: str | None = Field(description="The range of torch that the fix declares.")
    results: dict[str, str] = Field(description="What the reproducer does, by release.")
    settings: dict[str, str] = Field(description="What those of torch's hints did to it.")


class PageSummary(BaseModel):
    gb_id: str
    gb_type: str
    live: bool
    explanations: list[str]
    verdict: str
    hints: list[str]
    causes: list[CauseSummary]
    release: str | None = Field(description="The release that it describes.")
    releases: list[str] = Field(description="The recorded ones that can raise it.")
    former_types: list[str]
    call_sites: list[str]
    remedy: str | None
    when_to_leave: str
    functions: list[Tally] = Field(description="Those that give it, on the nearest swept release.")


class FunctionSummary(BaseModel):
    name: str
    release_swept: bool = Field(description="Whether the reader's release is among `results`.")
    results: list[Tally] = Field(description="One for each swept release, the oldest first.")


class AllBreaks(BaseModel):
    """The site's `breaks.json`."""

    version: int = 1
    release: str | None
    breaks: list[PageSummary]


class TopicSummary(BaseModel):
    """A section of the guide to what is not a graph break."""

    address: str = Field(description="The page's address on the site.")
    title: str
    meaning: str
    advice: str = Field(description="What to do, as Markdown. It may be empty.")


class Explained(BaseModel):
    """The output of `regtool explain --format json`. The best match comes first."""

    version: int = 1
    matches: list[PageSummary]
    functions: list[FunctionSummary] = Field(description="The swept ones that the text names.")
    guide: list[TopicSummary] = Field(default=[], description="What fits, and is no graph break.")


def function_summary(name: str, functions: Functions) -> FunctionSummary:
    results = functions.tallies(name)
    return FunctionSummary(name=name, release_swept=functions.is_swept, results=results)


def _cause_summary(cause: Cause) -> CauseSummary:
    return CauseSummary(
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
        name=cause.script.name,
        line=cause.line and cause.line + cause.script.lines_above_code,
        fix_title=cause.fix.title if cause.fix else None,
        fix_passed_on=cause.fixed_releases,
        fix_needs=str(cause.fix.torch_range) or None if cause.fix else None,
        results={span.label: str(span.ending) for span in cause.spans},
        settings={x.setting: x.effect for x in cause.recorded.settings} if cause.recorded else {},
    )


def page_summary(page: Page) -> PageSummary:
    return PageSummary(
        gb_id=page.gb_id,
        gb_type=page.gb_type,
        live=page.is_live,
        explanations=page.explanations,
        verdict=page.blame.kind,
        hints=[hint.text for hint in page.hints],
        causes=list(map(_cause_summary, page.causes)),
        release=page.catalogue.evidence.release,
        releases=page.raised_by,
        former_types=page.former_types,
        call_sites=[f"torch/{site.path}:{site.line}" for site in page.sites],
        remedy=page.remedy,
        when_to_leave=page.when_to_leave,
        functions=page.catalogue.functions.giving(page.gb_id),
    )
