"""The catalogue as Markdown files and their assets."""

import json
from pathlib import Path

import jinja2
import markupsafe

from registry_tools.catalogue.pages import Catalogue, Page
from registry_tools.lint.engine import all_rules
from registry_tools.lint.findings import LintReport
from registry_tools.lint.manual import rules_manual
from registry_tools.messages.identify import Identifier
from registry_tools.site import markup
from registry_tools.site.guide import guide_sections
from registry_tools.site.health import measure_health
from registry_tools.site.paste_data import paste_data

_HERE = Path(__file__).parent
# What users meet most, most common first: from a public sweep of 107 models, ten small
# workloads and 33 bug reports. It only orders the home page and the matches of its box.
_COMMON = (170, 33, 7, 36, 124, 55, 179, 59, 291, 156, 88, 206, 208, 98, 142, 125, 123, 67)


def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_HERE / "templates"),
        finalize=markup.escape,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        comment_start_string="{##",  # `{ #id }` and `{#id}` are Markdown
    )
    names = ("prose", "template", "paragraphs", "heading", "front_matter", "code_block", "slug")
    environment.filters |= {name: getattr(markup, name) for name in names}
    environment.filters["trusted"] = markupsafe.Markup
    return environment


def _finder_data(pages: list[Page], identifier: Identifier) -> bytes:
    """What the home page's box matches a paste against."""
    rows = [
        {
            "id": page.gb_id,
            "types": [page.gb_type, *page.former_types],
            "causes": " ".join(cause.script.title for cause in page.causes),
            "live": page.is_live,
        }
        for page in pages
    ]
    values = {"REGTOOL_BREAKS": rows, "REGTOOL_PASTE": paste_data(identifier)}
    return "".join(
        f"window.{name} = {json.dumps(value, separators=(',', ':'))};\n"
        for name, value in values.items()
    ).encode()


def generate_pages(
    catalogue: Catalogue, report: LintReport, *, with_rules: bool = True
) -> dict[str, bytes]:
    """Each file's path in the docs folder, with its content."""
    environment = _environment()
    environment.globals |= {
        "label": catalogue.label,
        "known": catalogue.entries,
        "nearest": catalogue.evidence.nearest,
    }
    pages = {gb_id: catalogue.page(gb_id) for gb_id in sorted(catalogue.entries)}
    listed = filter(None, (pages.get(f"GB{number:04}") for number in _COMMON))
    common = [page for page in listed if page.is_live and not page.why_no_example][:16]
    health = measure_health(catalogue, report, list(pages.values()))

    def render(name: str, **values: object) -> bytes:
        return environment.get_template(f"{name}.md.j2").render(values).encode()

    files = {
        f"gb/{gb_id.lower()}.md": render("break", page=page, related=catalogue.related(gb_id))
        for gb_id, page in pages.items()
    }
    classes = sorted({name for page in pages.values() for name in page.hint_classes})
    files["index.md"] = render("home", common=common, health=health)
    files["breaks.md"] = render("table", pages=list(pages.values()), classes=classes)
    files["health.md"] = render("health", health=health)
    files["not-a-break.md"] = render("guide", sections=guide_sections(catalogue))
    if with_rules:
        files["rules.md"] = rules_manual(all_rules()).encode()
    ranked = {page.gb_id: page for page in (*common, *pages.values())}
    files["assets/breaks.js"] = _finder_data(list(ranked.values()), catalogue.identifier)
    return files | {
        f"assets/{path.name}": path.read_bytes() for path in (_HERE / "assets").iterdir()
    }
