"""The catalogue as Markdown files and their assets."""

import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import markupsafe

from registry_tools.catalogue import search
from registry_tools.catalogue.causes import Cause
from registry_tools.catalogue.guide import PARTS, RECOMPILE_TITLES, Part, scenarios_by_place
from registry_tools.catalogue.pages import ABOUT_BACKEND, Catalogue
from registry_tools.catalogue.plain import page_markdown
from registry_tools.corpus.survey import seen_words
from registry_tools.lint.findings import Finding, LintReport
from registry_tools.registry.models import parse_id
from registry_tools.site import functions, markup, plain
from registry_tools.site.health import measure_health
from registry_tools.site.paste_data import paste_data
from registry_tools.site.releases import Releases
from registry_tools.support.terminal import plural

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
    names: tuple[str, ...] = (
        "prose",
        "template",
        "paragraphs",
        "heading",
        "front_matter",
        "code_block",
        "slug",
    )
    names += ("description",)
    environment.filters |= {name: getattr(markup, name) for name in names}
    environment.filters |= {
        "trusted": markupsafe.Markup,
        "plural": plural,
        "seen_words": seen_words,
    }
    environment.tests["containing"] = lambda text, part: part in text
    return environment


def script_data(catalogue: Catalogue, titles: dict[str, str], guide: dict[str, Part]) -> bytes:
    """What the box, the table and the header's search work on."""
    index = search.build_index(catalogue)
    data = {
        "label": catalogue.label,
        "pages": titles,
        "paste": paste_data(catalogue.identifier) | {"limitId": catalogue.limit_id},
        "functions": functions.search_data(catalogue.functions),
        "guide": [
            {"location": location, "title": part.title, "text": part.meaning, "weight": 1}
            | {"terms": search.guide_terms(part)}
            for location, part in guide.items()
        ],
        "index": {
            "documents": [each._asdict() for each in index.documents],
            "names": index.names,
            "ignored": search.IGNORED,
            "synonyms": search.SYNONYMS,
            "maxWords": search.MAX_WORDS,
        },
    }
    return f"self.REGTOOL_SITE = {json.dumps(data, separators=(',', ':'))};\n".encode()


class Generated(NamedTuple):
    files: dict[str, bytes]
    """For the builder, by their paths in its folder of pages."""
    plain: dict[str, bytes]
    """Each page's plain Markdown, by its address."""


class _Site:
    def __init__(self, releases: Releases, report: LintReport, address: plain.Address) -> None:
        self._releases, self._report, self._address = releases, report, address
        self._catalogue = catalogue = releases.newest
        self._scenarios = scenarios_by_place(catalogue)
        self._kinds = {k: title for k, title in RECOMPILE_TITLES.items() if k in self._scenarios}
        self._elsewhere = {
            gb_id: having
            for gb_id, having in catalogue.releases.items()
            if gb_id not in releases.owners and parse_id(gb_id) == gb_id
        }
        self._titles = {k: each.page(k).gb_type for k, each in releases.owners.items()}
        self._titles |= {
            k: f"Not in this release, but in {x[-1]}" for k, x in self._elsewhere.items()
        }
        self.files: dict[str, bytes] = {}
        self.texts: dict[str, str] = {}

        @jinja2.pass_context
        def linked(context: jinja2.runtime.Context, html: str) -> markupsafe.Markup:
            return markup.with_links(html, self._titles, context["top"] + "gb/")

        self._environment = _environment()
        self._environment.filters["linked"] = linked
        self._environment.globals |= {
            "label": catalogue.label,
            "newest": catalogue.label,
            "known": self._titles,
            "nearest": catalogue.evidence.nearest,
            "surveyed": catalogue.prevalence.total,
            "seen": catalogue.prevalence.count,
            "about_backend": ABOUT_BACKEND,
        }

    def _render(self, template: str, name: str, **values: object) -> str:
        found = self._environment.get_template(f"{template}.md.j2")
        return found.render(values, top="../" * name.count("/"))

    def _add(self, template: str, name: str, text: str, **values: object) -> None:
        self.files[f"{name}.md"] = self._render(template, name, **values).encode()
        self.texts[name] = text

    def _offer_scripts(self, causes: Iterable[Cause]) -> None:
        scripts = (script for each in causes for script in (each.script, each.fix) if script)
        self.files |= {f"scripts/{each.name}": each.text.encode() for each in scripts}

    def add_breaks(self) -> None:
        findings: dict[str | None, list[Finding]] = {}
        for finding in self._report.findings:
            findings.setdefault(finding.gb_id, []).append(finding)
        for gb_id, owner in self._releases.owners.items():
            page, name = owner.page(gb_id), f"gb/{gb_id.lower()}"
            self._offer_scripts(page.causes)
            self._add(
                "break",
                name,
                page_markdown(page, owner),
                page=page,
                label=owner.label,
                nearest=owner.evidence.nearest,
                related=owner.related(gb_id),
                giving=owner.functions.giving(gb_id),
                about_giving=owner.functions.about_giving,
                findings=findings.get(gb_id, []),
                choices=self._releases.choices(owner, gb_id),
                is_limit=gb_id == owner.limit_id,
                source_url=owner.source_url,
                markdown_at=self._address(name),
            )
        for gb_id, having in self._elsewhere.items():
            self._offer_scripts(causes := self._catalogue.causes(gb_id))
            self._add(
                "elsewhere",
                f"gb/{gb_id.lower()}",
                plain.elsewhere_markdown(gb_id, having, causes),
                gb_id=gb_id,
                causes=causes,
                releases=having,
                is_newer=self._catalogue.evidence.is_later(having[-1]),
            )
        files, texts = self._releases.older_pages(self._environment.get_template("older.html.j2"))
        self.files |= files
        self.texts |= texts

    def _add_guide_page(self, template: str, name: str, **values: object) -> None:
        """Its prose is plain Markdown already, so one template serves for both forms."""
        parts = self._environment.get_template("parts.j2")
        macros: Any = parts.make_module({"top": "../" * name.count("/")})
        values |= {"scenarios": self._scenarios, "recompile_pages": self._kinds}

        def as_html(place: str) -> object:
            return macros.scenarios(self._scenarios.get(place, []))

        def as_text(place: str) -> str:
            return plain.scenarios_markdown(self._scenarios.get(place, []))

        text = self._render(template, name, examples=as_text, **values).split("---\n", 2)[2]
        text = re.sub(r"(?m)^(## .*) \{ #[\w-]+ \}$", r"\1", text).lstrip()
        self._add(template, name, text, examples=as_html, **values)

    def add_guide(self) -> None:
        self._offer_scripts(self._catalogue.scenarios)
        self._add_guide_page("guide", "not-a-break")
        for kind, title in self._kinds.items():
            self._add_guide_page("recompile", f"recompile/{kind}", kind=kind, title=title)
        guide = {f"not-a-break.html#{anchor}": part for anchor, part in PARTS.items()}
        for kind, title in self._kinds.items():
            guide[f"recompile/{kind}.html"] = Part("A recompile", title, "")
        self.files["assets/breaks.js"] = script_data(self._catalogue, self._titles, guide)

    def add_functions(self) -> None:
        swept = self._catalogue.functions
        rows = functions.rows_of(swept)
        self._add(
            "functions",
            "functions",
            functions.table_markdown(rows, swept),
            title=functions.TITLE,
            introduction=functions.introduction(rows, swept),
            rows=rows,
        )

    def add_overviews(self, manual: Mapping[str, str]) -> None:
        catalogue, owners = self._catalogue, self._releases.owners
        pages = [catalogue.page(gb_id) for gb_id in sorted(catalogue.entries)]
        met = (page for page in pages if page.is_live and (page.seen_in or page.causes[1:]))
        common = sorted(met, key=lambda x: (-len(x.seen_in), -len(x.causes)))[:_COMMON_SHOWN]
        health = measure_health(catalogue, self._report, pages)
        classes = sorted({name for page in pages for name in page.hint_classes})
        others = {"not-a-break": "What is not a graph break", "health": "Registry health"}
        others["functions"] = functions.TITLE
        others |= {f"recompile/{kind}": f"Recompiles: {x}" for kind, x in self._kinds.items()}
        others |= {name: text.partition("\n")[0].lstrip("# ") for name, text in manual.items()}
        start = plain.llms_text(catalogue.label, owners, others, self._address)
        listed = f"# All breaks\n\n{plain.list_of_breaks(owners, self._address)}"
        choices = self._releases.choices(catalogue)
        self._add("home", "index", start, common=common, health=health, choices=choices)
        self._add("table", "breaks", listed, pages=pages, classes=classes)
        self._add("health", "health", plain.health_markdown(health, catalogue.label), health=health)
        self.files |= plain.data_files(owners, catalogue.evidence.release)
        self.files["llms.txt"] = start.encode()
        self.texts |= manual


def generate_pages(
    releases: Releases, report: LintReport, manual: Mapping[str, str], address: plain.Address
) -> Generated:
    """`report` is of the newest release, and `manual` has each of its pages by name."""
    site = _Site(releases, report, address)
    site.add_breaks()
    site.add_guide()
    site.add_functions()
    site.add_overviews(manual)
    assets = {f"assets/{path.name}": path.read_bytes() for path in (_HERE / "assets").iterdir()}
    texts = {address(name): text.encode() for name, text in site.texts.items()}
    return Generated(site.files | assets, texts)
