"""Several releases in one site. The newest has the theme, and the others have light pages."""

import re
from collections.abc import Mapping, Sequence

from packaging.version import InvalidVersion, Version

from registry_tools.catalogue.blocks import Block, Paragraph, Words, page_name
from registry_tools.catalogue.pages import Catalogue
from registry_tools.support.errors import RegtoolError


def _name(catalogue: Catalogue) -> str:
    return re.sub(r"[^\w.+-]", "-", catalogue.evidence.release or "checkout").lstrip(".")


def _age(catalogue: Catalogue) -> tuple[bool, Version]:
    """Return the key by which they sort. A checkout with no version is newer than any release."""
    try:
        return False, Version(catalogue.evidence.release or "")
    except InvalidVersion:
        return True, Version("0")


class Releases:
    def __init__(self, catalogues: Sequence[Catalogue]) -> None:
        self.newest, *self.older = self._all = sorted(catalogues, key=_age, reverse=True)
        if len(set(map(_name, catalogues))) < len(catalogues):
            raise RegtoolError("--torch names one release twice. Name each once.")
        owners = {gb_id: each for each in reversed(self._all) for gb_id in each.entries}
        self.owners = dict(sorted(owners.items()))
        """Each id maps to the newest release that has it."""

    def page_of(self, catalogue: Catalogue, gb_id: str | None = None) -> str:
        """Return the name of a release's page for an id, or with no id of its first page."""
        is_at_top = catalogue is (self.owners[gb_id] if gb_id else self.newest)
        page = page_name(gb_id) if gb_id else "index"
        return page if is_at_top else f"{_name(catalogue)}/{page}"

    def switcher(self, shown: Catalogue, gb_id: str | None = None) -> list[Block]:
        """Return the links to the same page in each release, where the site has several."""
        links = [
            Words(_name(x), "strong") if x is shown else Words(_name(x), "", self.page_of(x, gb_id))
            for x in self._all
            if not gb_id or gb_id in x.entries
        ]
        return [Paragraph(["For torch", *links], "switcher")] if self.older else []

    def list_of(self, owners: Mapping[str, Catalogue]) -> Paragraph:
        """Return a list with a link to each id's page in the given release."""
        items = []
        for gb_id, owner in owners.items():
            title = f"{gb_id}: {owner.entries[gb_id].current.gb_type}"
            retired = "" if gb_id in owner.linked.live else Words("retired", "tag")
            items.append(Paragraph([Words(title, link=self.page_of(owner, gb_id)), retired]))
        return Paragraph([], items=items)
