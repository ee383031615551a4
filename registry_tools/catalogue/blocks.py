"""The pieces that a page is made of. Writers choose their words, and renderers only lay them out.

All text here is plain, with `code` between backticks and ⟨blanks⟩ in angle brackets. Much of it is
foreign, so a renderer escapes everything but a `Note`.

A style is a few words. `good`, `warn`, `bad`, `quiet`, `strong` and `tag` mean the same to every
renderer, and any other is a class of the site's style sheet.
"""

from collections.abc import Sequence
from typing import NamedTuple

from registry_tools.corpus.scripts import Script


class Words(NamedTuple):
    text: str
    style: str = ""
    link: str | None = None
    """A URL, an `#anchor` on this page, or the name of one of the site's, such as `gb/gb0170`."""


Line = Sequence[str | Words]
"""A line's parts are written with a space between them."""


class Heading(NamedTuple):
    level: int
    text: str
    anchor: str = ""
    body: "Sequence[Block]" = ()
    """An example, which a renderer may fold under its heading."""


class Paragraph(NamedTuple):
    """A line of text, a list, or a line with a list under it."""

    line: Line
    style: str = ""
    items: "Sequence[Paragraph]" = ()


class Table(NamedTuple):
    head: Sequence[str]
    rows: Sequence[Sequence[Line]]


class Listing(NamedTuple):
    script: Script
    caption: str
    marked: Sequence[int]
    """The line that breaks, or the lines that a fix adds."""
    is_fix: bool = False


class Verbatim(NamedTuple):
    text: str


class Aside(NamedTuple):
    """Detail that most readers can skip."""

    title: str
    body: Sequence[Paragraph | Verbatim]
    anchor: str = ""
    is_open: bool = False


class Note(NamedTuple):
    """Markdown that is trusted."""

    markdown: str


Block = Heading | Paragraph | Table | Listing | Verbatim | Aside | Note


def parts_of(line: Line) -> list[Words]:
    return [Words(each) if isinstance(each, str) else each for each in line if each]


def callout(tone: str, title: str, *line: str | Words) -> Paragraph:
    return Paragraph([Words(title, "strong"), *line], f"callout {tone}")


def page_name(gb_id: str) -> str:
    return f"gb/{gb_id.lower()}"
