"""The catalogue as Markdown files and their assets."""

import posixpath
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import jinja2
import markupsafe

from registry_tools.catalogue.blocks import (
    Aside,
    Block,
    Heading,
    Paragraph,
    Verbatim,
    Words,
    callout,
    page_name,
)
from registry_tools.catalogue.cause_text import ABOUT_BACKEND, examples
from registry_tools.catalogue.causes import Cause
from registry_tools.catalogue.guide import RECOMPILE_TITLES, TOPICS, scenarios_by_place
from registry_tools.catalogue.page_text import elsewhere_blocks, page_blocks, recompile_blocks
from registry_tools.catalogue.pages import Catalogue, Page
from registry_tools.catalogue.plain import as_markdown
from registry_tools.lint.findings import LintReport
from registry_tools.registry.models import parse_id
from registry_tools.site import functions, markup, plain
from registry_tools.site.health import measure_health
from registry_tools.site.releases import Releases
from registry_tools.site.search_data import search_assets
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
    environment.filters |= {
        "prose": markup.prose,
        "heading": markup.heading,
        "front_matter": markup.front_matter,
        "description": markup.description,
        "trusted": markupsafe.Markup,
        "plural": plural,
    }
    environment.globals["about_backend"] = ABOUT_BACKEND
    return environment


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
        self._pages = {gb_id: page_name(gb_id) for gb_id in self._titles}
        self._environment = _environment()
        self.files: dict[str, bytes] = {}
        self.texts: dict[str, str] = {}

    def _render(self, template: str, **values: object) -> str:
        return self._environment.get_template(f"{template}.j2").render(values)

    def _add(self, template: str, name: str, text: str, **values: object) -> None:
        self.files[f"{name}.md"] = self._render(f"{template}.md", **values).encode()
        self.texts[name] = text

    def _layout(self, name: str) -> markup.Layout:
        return markup.ThemedLayout("../" * name.count("/"), self._pages)

    def _markdown(self, name: str, blocks: Iterable[Block]) -> str:
        folder = posixpath.dirname(f"/{self._address(name)}")
        return as_markdown(blocks, lambda to: posixpath.relpath(f"/{self._address(to)}", folder))

    def _with_sources(self, name: str, blocks: Sequence[Block]) -> list[Block]:
        """Return the blocks with a last line that leads to their forms for programs."""
        text = Words("this page as Markdown,", link=self._address(name))
        data = Words("all breaks as JSON.", link="breaks.json")
        return [*blocks, Paragraph(["For programs:", text, "or", data], "quiet")]

    def _add_page(self, name: str, blocks: list[Block], title: str, summary: str) -> None:
        self._add(
            "page",
            name,
            self._markdown(name, blocks),
            title=title,
            summary=summary,
            is_searched=not name.startswith("gb/"),
            body=self._layout(name).render(self._with_sources(name, blocks)),
        )

    def _offer_scripts(self, causes: Iterable[Cause]) -> None:
        scripts = (script for each in causes for script in (each.script, each.fix) if script)
        self.files |= {f"scripts/{each.name}": each.text.encode() for each in scripts}

    def _break_blocks(self, page: Page) -> list[Block]:
        self._offer_scripts(page.causes)
        title, *rest = page_blocks(page)
        blocks = [title, *self._releases.switcher(page.catalogue, page.gb_id)]
        if page.gb_id not in self._catalogue.entries:
            blocks.append(callout("quiet", f"{self._catalogue.label} does not have this id."))
        return blocks + rest

    def _findings(self, gb_id: str) -> list[Block]:
        body: list[Paragraph | Verbatim] = []
        for each in (x for x in self._report.findings if x.gb_id == gb_id):
            body += Paragraph([Words(each.rule, link=f"rules#{each.rule}")]), Verbatim(each.message)
        title = "For maintainers: what `regtool lint` finds in this entry"
        return [Aside(title, body, "findings")] if body else []

    def add_breaks(self) -> None:
        for gb_id, owner in self._releases.owners.items():
            page = owner.page(gb_id)
            causes = " ".join(cause.script.title for cause in page.causes[:3])
            summary = f"The torch.compile graph break {gb_id}, {page.gb_type}. {causes}"
            blocks = self._break_blocks(page) + self._findings(gb_id)
            self._add_page(page_name(gb_id), blocks, f"{gb_id}: {page.gb_type}", summary)
        for gb_id in self._elsewhere:
            self._offer_scripts(self._catalogue.causes(gb_id))
            blocks = list(elsewhere_blocks(gb_id, self._catalogue))
            self._add_page(page_name(gb_id), blocks, gb_id, f"{gb_id}: {self._titles[gb_id]}")

    def add_older_release(self, catalogue: Catalogue) -> None:
        releases = self._releases
        names = {gb_id: releases.page_of(catalogue, gb_id) for gb_id in sorted(catalogue.entries)}
        title, listing = f"The graph breaks of {catalogue.label}", dict.fromkeys(names, catalogue)
        index = [Heading(1, title), *releases.switcher(catalogue), releases.list_of(listing)]
        pages = {releases.page_of(catalogue): ("Graph breaks", index)}
        for gb_id, name in names.items():
            if releases.owners[gb_id] is not catalogue:
                pages[name] = gb_id, self._break_blocks(catalogue.page(gb_id))
        for name, (subject, blocks) in pages.items():
            layout = markup.Layout("../" * name.count("/"), self._pages | names)
            body = layout.render(self._with_sources(name, blocks))
            title = f"{subject} in {catalogue.label}"
            html = self._render("older.html", title=title, body=body, top=layout.top)
            self.files[f"{name}.html"] = html.encode()
            self.texts[name] = self._markdown(name, blocks)

    def add_guide(self) -> None:
        """Add the guide and the recompile pages. The guide's prose is plain Markdown already."""
        name, places = "not-a-break", self._scenarios
        self._offer_scripts(self._catalogue.scenarios)

        def as_html(place: str) -> str:
            return str(self._layout(name).render(examples(places.get(place, [])))) + "\n"

        def as_text(place: str) -> str:
            return self._markdown(name, examples(places.get(place, [])))

        values = {"scenarios": places, "recompile_pages": self._kinds, "topics": TOPICS}
        text = self._render("guide.md", examples=as_text, **values).split("---\n", 2)[2]
        text = re.sub(r"(?m)^(## .*) \{ #[\w-]+ \}$", r"\1", text).lstrip()
        self._add("guide", name, text, examples=as_html, **values)
        for kind, title in self._kinds.items():
            summary = f"Why torch.compile recompiles. {title}: examples that were run, with fixes."
            blocks = list(recompile_blocks(kind, title, places[kind]))
            self._add_page(f"recompile/{kind}", blocks, title, summary)
        self.files |= search_assets(self._catalogue, self._titles)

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
            short=functions.falling_short(rows),
            linked=self._layout("functions").linked,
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
        others |= {
            self._releases.page_of(x): f"The breaks of {x.label}" for x in self._releases.older
        }
        others |= {name: text.partition("\n")[0].lstrip("# ") for name, text in manual.items()}
        listing = [self._releases.list_of(owners)]
        start = plain.llms_text(
            catalogue.label, as_markdown(listing, self._address), others, self._address
        )
        listed = self._markdown("breaks", [Heading(1, "All breaks"), *listing])
        self._environment.globals |= {"label": catalogue.label, "survey": catalogue.prevalence}
        switcher = self._layout("index").render(self._releases.switcher(catalogue))
        self._add("home", "index", start, common=common, health=health, switcher=switcher)
        self._add("table", "breaks", listed, pages=pages, classes=classes)
        text = plain.health_markdown(health, catalogue.label)
        self._add("health", "health", text, health=health, known=self._titles)
        self.files |= plain.data_files(owners, catalogue.evidence.release)
        self.files["llms.txt"] = start.encode()
        self.texts |= manual


def generate_pages(
    releases: Releases, report: LintReport, manual: Mapping[str, str], address: plain.Address
) -> tuple[dict[str, bytes], dict[str, bytes]]:
    """Return the builder's input and the plain Markdown. `report` is of the newest release."""
    site = _Site(releases, report, address)
    site.add_breaks()
    for catalogue in releases.older:
        site.add_older_release(catalogue)
    site.add_guide()
    site.add_functions()
    site.add_overviews(manual)
    assets = {f"assets/{path.name}": path.read_bytes() for path in (_HERE / "assets").iterdir()}
    texts = {address(name): text.encode() for name, text in site.texts.items()}
    return site.files | assets, texts
