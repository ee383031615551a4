"""Several releases in one site. The newest has the theme, and the others have light pages."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import jinja2
import markdown
from markupsafe import Markup

from registry_tools.catalogue.pages import Catalogue
from registry_tools.catalogue.plain import page_markdown
from registry_tools.site.plain import list_of_breaks
from registry_tools.support.errors import RegtoolError


class Choice(NamedTuple):
    """One link of the switcher."""

    name: str
    address: str
    """From the top of the site."""
    is_shown: bool


def _name(catalogue: Catalogue) -> str:
    return re.sub(r"[^\w.+-]", "-", catalogue.evidence.release or "checkout").lstrip(".")


class Releases:
    def __init__(self, catalogues: Sequence[Catalogue]) -> None:
        self.all = sorted(catalogues, key=lambda each: each.evidence.order, reverse=True)
        self.newest = self.all[0]
        if len(set(map(_name, self.all))) < len(self.all):
            raise RegtoolError("--torch names one release twice. Name each once.")
        owners = {gb_id: each for each in reversed(self.all) for gb_id in each.entries}
        self.owners = dict(sorted(owners.items()))
        """For each id, the newest release that has it."""

    def _address(self, catalogue: Catalogue, gb_id: str | None) -> str:
        is_at_top = catalogue is (self.owners[gb_id] if gb_id else self.newest)
        page = f"gb/{gb_id.lower()}" if gb_id else "index"
        return page if is_at_top else f"{_name(catalogue)}/{page}"

    def choices(self, shown: Catalogue, gb_id: str | None = None) -> list[Choice]:
        having = (x for x in self.all if len(self.all) > 1 and (not gb_id or gb_id in x.entries))
        return [Choice(_name(x), f"{self._address(x, gb_id)}.html", x is shown) for x in having]

    def older_pages(self, template: jinja2.Template) -> tuple[dict[str, bytes], dict[str, str]]:
        """The files, and each page's Markdown by its name."""
        files, texts = {}, dict[str, str]()
        converter = markdown.Markdown(extensions=["fenced_code", "tables"])
        for catalogue in self.all[1:]:
            own = sorted(catalogue.entries)
            listed = list_of_breaks(dict.fromkeys(own, catalogue), lambda page: f"{page}.html")
            pages: dict[str | None, str] = {None: f"# The graph breaks of this release\n\n{listed}"}
            for gb_id in own:
                if self.owners[gb_id] is catalogue:
                    link = f"gb/{gb_id.lower()}.html"
                    pages[None] = pages[None].replace(f"({link})", f"(../{link})")
                else:
                    pages[gb_id] = page_markdown(catalogue.page(gb_id), catalogue)
            for shown, text in pages.items():
                name = self._address(catalogue, shown)
                files[f"{name}.html"] = template.render(
                    title=f"{shown or 'Graph breaks'} in {catalogue.label}",
                    body=Markup(converter.reset().convert(text)),
                    choices=self.choices(catalogue, shown),
                    top="../" * name.count("/"),
                ).encode()
                texts |= {name: text} if shown else {}
        return files, texts
