"""The catalogue as Markdown files and their assets."""

import json
from pathlib import Path

import jinja2
import markupsafe

from registry_tools.catalogue.pages import Catalogue
from registry_tools.corpus.survey import seen_words
from registry_tools.explain import search
from registry_tools.lint.engine import all_rules
from registry_tools.lint.findings import Finding, LintReport
from registry_tools.lint.manual import rules_manual
from registry_tools.registry.models import parse_id
from registry_tools.site import markup
from registry_tools.site.guide import guide_parts
from registry_tools.site.health import measure_health
from registry_tools.site.paste_data import paste_data
from registry_tools.terminal import plural

_HERE = Path(__file__).parent
_COMMON_SHOWN = 12


def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([_HERE / "templates", _HERE / "theme"]),
        finalize=markup.escape,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        comment_start_string="{##",  # `{ #id }` and `{#id}` are Markdown
    )
    names = ("prose", "template", "paragraphs", "heading", "front_matter", "code_block", "slug")
    environment.filters |= {name: getattr(markup, name) for name in names}
    environment.filters |= {
        "trusted": markupsafe.Markup,
        "plural": plural,
        "seen_words": seen_words,
    }
    return environment


def script_data(catalogue: Catalogue, titles: dict[str, str]) -> bytes:
    """What the box, the table and the header's search work on."""
    index = search.build_index(catalogue)
    data = {
        "label": catalogue.label,
        "pages": titles,
        "paste": paste_data(catalogue.identifier),
        "index": {
            "documents": [each._asdict() for each in index.documents],
            "names": index.names,
            "ignored": search.IGNORED,
            "synonyms": search.SYNONYMS,
            "maxWords": search.MAX_WORDS,
        },
    }
    return f"self.REGTOOL_SITE = {json.dumps(data, separators=(',', ':'))};\n".encode()


def generate_pages(
    catalogue: Catalogue, report: LintReport, *, with_rules: bool = True
) -> dict[str, bytes]:
    """Each file's path in the docs folder, with its content."""
    pages = {gb_id: catalogue.page(gb_id) for gb_id in sorted(catalogue.entries)}
    elsewhere = {
        k: each for k, each in catalogue.releases.items() if k not in pages and parse_id(k) == k
    }
    titles = {gb_id: page.gb_type for gb_id, page in pages.items()}
    titles |= {
        gb_id: f"Not in this release, but in {each[-1]}" for gb_id, each in elsewhere.items()
    }
    findings: dict[str | None, list[Finding]] = {}
    for finding in report.findings:
        findings.setdefault(finding.gb_id, []).append(finding)

    @jinja2.pass_context
    def linked(context: jinja2.runtime.Context, html: str) -> markupsafe.Markup:
        return markup.with_links(html, titles, context["to_pages"])

    environment = _environment()
    environment.filters["linked"] = linked
    environment.globals |= {
        "label": catalogue.label,
        "known": titles,
        "nearest": catalogue.evidence.nearest,
        "surveyed": catalogue.prevalence.total,
        "seen": catalogue.prevalence.count,
    }

    def render(name: str, **values: object) -> bytes:
        to_pages = "" if name in ("break", "elsewhere") else "gb/"
        return environment.get_template(f"{name}.md.j2").render(values, to_pages=to_pages).encode()

    files = {
        f"gb/{gb_id.lower()}.md": render(
            "break", page=page, related=catalogue.related(gb_id), findings=findings.get(gb_id, [])
        )
        for gb_id, page in pages.items()
    }
    for gb_id, releases in elsewhere.items():
        facts = {"releases": releases, "is_newer": catalogue.evidence.is_later(releases[-1])}
        files[f"gb/{gb_id.lower()}.md"] = render(
            "elsewhere", gb_id=gb_id, causes=catalogue.causes(gb_id), **facts
        )
    met = (page for page in pages.values() if page.is_live and (page.seen_in or page.causes[1:]))
    common = sorted(met, key=lambda page: (-len(page.seen_in), -len(page.causes)))[:_COMMON_SHOWN]
    health = measure_health(catalogue, report, list(pages.values()))
    classes = sorted({name for page in pages.values() for name in page.hint_classes})
    files["index.md"] = render("home", common=common, health=health)
    files["breaks.md"] = render("table", pages=list(pages.values()), classes=classes)
    files["health.md"] = render("health", health=health)
    files["not-a-break.md"] = render("guide", scenarios=guide_parts(catalogue))
    if with_rules:
        files["rules.md"] = rules_manual(all_rules()).encode()
    files["assets/breaks.js"] = script_data(catalogue, titles)
    return files | {
        f"assets/{path.name}": path.read_bytes() for path in (_HERE / "assets").iterdir()
    }
