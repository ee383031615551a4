"""The site for programs: each page as plain Markdown, `llms.txt` and `breaks.json`."""

from collections.abc import Callable, Mapping

from registry_tools.catalogue.cause_text import ABOUT_FIX, FIX_COMMAND
from registry_tools.catalogue.pages import Catalogue
from registry_tools.catalogue.summary import AllBreaks, page_summary
from registry_tools.site.health import Health
from registry_tools.support.files import to_json
from registry_tools.support.markdown import prose

Address = Callable[[str], str]
"""It returns the address of a page's Markdown, given a name such as `gb/gb0170`."""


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


def llms_text(label: str, breaks: str, others: Mapping[str, str], address: Address) -> str:
    """Return the index in the form of llmstxt.org. `others` has each further page's title."""
    pages = "".join(f"- [{prose(title)}]({address(name)})\n" for name, title in others.items())
    return (
        "# Graph breaks\n\n"
        f"> What each `torch.compile` graph break of {prose(label)} means, with examples and fixes "
        "that were run. A break's message ends with its id, such as GB0170.\n\n"
        "A page with several causes opens with a table of them. Each fix passed on its example, "
        "and names the oldest torch on which it did. It is marked as exact, as changing behaviour, "
        "or as not shown exact. Of the last kind nothing more is known, so "
        "check it on your own program. Prefer an exact fix, and heed any condition that it names. "
        f"{FIX_COMMAND} {ABOUT_FIX}\n\n"
        "For another release of torch, follow the link at the top of a page where there is one, "
        "or run `regtool explain GB0170 --torch RELEASE --format markdown`.\n\n"
        "## Data\n\n- [breaks.json](breaks.json): every break, with its examples and fixes\n"
        "- [breaks.schema.json](breaks.schema.json): its schema\n\n"
        f"## Graph breaks\n\n{breaks}\n## Optional\n\n{pages}"
    )


def data_files(owners: Mapping[str, Catalogue], release: str | None) -> dict[str, bytes]:
    breaks = [page_summary(each.page(gb_id)) for gb_id, each in owners.items()]
    schema = AllBreaks.model_json_schema(mode="serialization")
    return {
        "breaks.json": AllBreaks(release=release, breaks=breaks).model_dump_json().encode(),
        "breaks.schema.json": to_json(schema).encode(),
    }
