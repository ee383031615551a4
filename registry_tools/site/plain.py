"""The site for programs: each page as plain Markdown, `llms.txt` and `breaks.json`."""

from collections.abc import Callable, Iterable, Mapping

from registry_tools.catalogue.causes import Cause
from registry_tools.catalogue.pages import ABOUT_FIX, Catalogue
from registry_tools.catalogue.plain import cause_parts
from registry_tools.catalogue.summary import AllBreaks, page_summary
from registry_tools.site.health import Health
from registry_tools.support.files import to_json
from registry_tools.support.markdown import prose

Address = Callable[[str], str]
"""Where a page's Markdown is published, by that page's name, such as `gb/gb0170`."""


def scenarios_markdown(scenarios: Iterable[Cause]) -> str:
    return "".join(f"{part}\n\n" for each in scenarios for part in cause_parts(each, None) if part)


def elsewhere_markdown(gb_id: str, releases: Iterable[str], causes: Iterable[Cause]) -> str:
    opening = [f"# {gb_id}: not in this release", f"torch {', '.join(releases)} can raise it."]
    parts = (part for each in causes for part in cause_parts(each, gb_id) if part)
    return "\n\n".join([*opening, *parts]) + "\n"


def list_of_breaks(owners: Mapping[str, Catalogue], link: Address) -> str:
    """`owners` has the release that describes each id."""
    pages = (catalogue.page(gb_id) for gb_id, catalogue in owners.items())
    return "".join(
        f"- [{page.gb_id}]({link(f'gb/{page.gb_id.lower()}')}): {prose(page.gb_type)}"
        + " (retired)" * (not page.is_live)
        + "\n"
        for page in pages
    )


def health_markdown(health: Health, label: str) -> str:
    shares = "".join(f"- {each.title}: {len(each.ids)}\n" for each in health.shares)
    rows = (
        f"- {x.rule.name} ({x.severity}): {len(x.findings)}. {' '.join(x.ids)}\n"
        for x in health.rows
    )
    skipped = "".join(f"- {each.rule}: not checked\n" for each in health.skipped)
    return (
        f"# Registry health\n\n{prose(label)} has {health.live} live entries and {health.retired} "
        f"retired ones.\n\n{shares}\n## Findings\n\n{''.join(rows)}{skipped}"
    )


def llms_text(
    label: str, owners: Mapping[str, Catalogue], others: Mapping[str, str], address: Address
) -> str:
    """In the form of llmstxt.org. `others` has the title of each further page."""
    pages = "".join(f"- [{prose(title)}]({address(name)})\n" for name, title in others.items())
    return (
        "# Graph breaks\n\n"
        f"> What each `torch.compile` graph break of {prose(label)} means, with examples and fixes "
        "that were run. A break's message ends with its id, such as GB0170.\n\n"
        "Each page opens with a table of causes. Prefer a fix that is marked exact; any other says "
        f"what it changes. {ABOUT_FIX}\n\n"
        "## Data\n\n- [breaks.json](breaks.json): every break, with its examples and fixes\n"
        "- [breaks.schema.json](breaks.schema.json): its schema\n\n"
        f"## Graph breaks\n\n{list_of_breaks(owners, address)}\n## Optional\n\n{pages}"
    )


def data_files(owners: Mapping[str, Catalogue], release: str | None) -> dict[str, bytes]:
    breaks = [page_summary(each.page(gb_id), each) for gb_id, each in owners.items()]
    schema = AllBreaks.model_json_schema(mode="serialization")
    return {
        "breaks.json": AllBreaks(release=release, breaks=breaks).model_dump_json().encode(),
        "breaks.schema.json": to_json(schema).encode(),
    }
