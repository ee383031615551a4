"""Laying blocks out as HTML, in which foreign text stays text."""

import json
import re
import textwrap
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from urllib.parse import quote

import markdown
import markupsafe
from markupsafe import Markup

from registry_tools.catalogue import blocks as b
from registry_tools.catalogue.blanks import BLANK
from registry_tools.support.markdown import fenced
from registry_tools.support.terminal import printable

_CODE_SPAN = re.compile(r"(?<!`)`([^`\n]+)`(?!`)")
# The marks stay in the text, for search and for copying; the style sheet hides them.
_TICK = '<span class="tick">`</span>'
_ID = re.compile(rf"\bGB[0-9]{{4}}\b(?![^<]*{_TICK}</code>)")  # but not in a code span
_UNFOLDED = 2
"""How many examples start open on a page that stands alone."""


def escape(value: object) -> str:
    """Return it as HTML on one line, since in Markdown a blank line would end the HTML block."""
    if isinstance(value, Markup):
        return str(value)
    text = str(markupsafe.escape(printable(str(value))))
    return text.replace("\n", "&#10;").replace("\t", "&#9;")


def _escape_markdown(text: str) -> str:
    return re.sub(r"[\\`*_{}\[\]()!]|(?<!&)#", r"\\\g<0>", escape(text).replace("&#39;", "'"))


def prose(text: str, escaper: Callable[[str], str] = escape, tick: str = _TICK) -> Markup:
    """Return the text as HTML, with its code spans."""
    parts = enumerate(map(escaper, _CODE_SPAN.split(text)))
    return Markup("".join(f"<code>{tick}{x}{tick}</code>" if n % 2 else x for n, x in parts))


def heading(text: str, keep_ticks: bool = False) -> Markup:
    """Return it for a Markdown heading. The table of contents would show the hidden marks."""
    tick = _TICK.replace("`", "\\`") if keep_ticks else ""
    return prose(" ".join(text.split()), _escape_markdown, tick)


def front_matter(text: str) -> Markup:
    """Return a YAML string for a value that the theme puts into HTML unescaped."""
    flat = escape(" ".join(text.split()))
    return Markup(re.sub("[\ufffe\uffff]", "?", json.dumps(flat, ensure_ascii=False)))


def description(text: str) -> Markup:
    """Return a summary for search engines. It needs no escaping, which only one builder does."""
    return front_matter(textwrap.shorten(re.sub(r"""[<>&"'`]""", " ", text), 300))


def _tag(name: str, html: str, style: str = "", attributes: str = "") -> str:
    classes = f' class="{style.strip()}"' if style else ""
    return f"<{name}{classes}{attributes}>{html}</{name}>"


@dataclass
class Layout:
    """The layout of a page that stands alone, as an older release's does."""

    top: str
    """The way from this page to the top of the site, such as `../`."""
    pages: Mapping[str, str]
    """The name of the page to which each id links."""
    _examples: int = 0

    def render(self, blocks: Iterable[b.Block]) -> Markup:
        return Markup("\n\n".join(map(self._block, blocks)))

    def linked(self, text: str) -> Markup:
        """Return the text as HTML, with a link for each id that has a page."""

        def link(found: re.Match[str]) -> str:
            name = self.pages.get(found[0])
            return self._link(found[0], name) if name else found[0]

        return Markup(_ID.sub(link, BLANK.sub(r"<var>\g<0></var>", str(prose(text)))))

    def _link(self, html: str, link: str, attributes: str = "") -> str:
        if not link.startswith(("https:", "#")):
            name, rest = re.split(r"(?=[?#]|\Z)", link, maxsplit=1)
            suffix = "" if name.endswith((".md", ".txt", ".json", ".py")) else ".html"
            link = self.top + quote(name + suffix) + quote(rest, "?#=")
        return f'<a href="{escape(link)}"{attributes}>{html}</a>'

    def _words(self, words: b.Words) -> str:
        html = self._link(prose(words.text), words.link) if words.link else self.linked(words.text)
        if words.style == "strong":
            return _tag("strong", html)
        return _tag("span", html, words.style) if words.style else html

    def _line(self, line: b.Line) -> str:
        return " ".join(map(self._words, b.parts_of(line)))

    def _items(self, items: Iterable[b.Paragraph], style: str = "") -> str:
        html = "".join(
            _tag("li", self._line(x.line) + self._items(x.items), x.style) for x in items
        )
        return html and _tag("ul", html, style)

    def _block(self, block: b.Block) -> str:
        match block:
            case b.Heading():
                return self._heading(block)
            case b.Paragraph(line, style, items):
                opening = _tag("p", self._line(line), style) if line else ""
                return opening + self._items(items, style)
            case b.Table(head, rows):
                lines = ["".join(_tag("th", escape(title)) for title in head)]
                lines += ("".join(_tag("td", self._line(x)) for x in row) for row in rows)
                return _tag("table", "".join(_tag("tr", each) for each in lines), "causes")
            case b.Listing(script, caption, _, is_fix):
                options = ' class="file" download title="Download it"'
                file = self._link(escape(script.path.name), f"scripts/{script.name}", options)
                html = f"{_tag('p', file + escape(caption), 'caption')}\n\n{self._code(block)}"
                return self._box(html, "script after" if is_fix else "script before")
            case b.Verbatim(text):
                return _tag("pre", escape(text))
            case b.Aside(title, body, anchor, is_open):
                html = _tag("summary", prose(title)) + "".join(map(self._block, body))
                return _tag("details", html, "message", _folding(anchor, is_open))
            case b.Note(text):
                return self._box(self._note(text), "callout quiet")

    def _box(self, html: str, style: str) -> str:
        return _tag("div", html, style)

    def _note(self, text: str) -> str:
        return markdown.markdown(text, extensions=["fenced_code", "tables"])

    def _heading(self, block: b.Heading) -> str:
        title = _tag(f"h{block.level}", prose(block.text))
        if not block.body:
            return title
        self._examples += 1
        html = _tag("summary", title) + str(self.render(block.body))
        return _tag("details", html, "cause", _folding(block.anchor, self._examples <= _UNFOLDED))

    def _code(self, listing: b.Listing) -> str:
        html = ""
        for number, line in enumerate(listing.script.code.rstrip().split("\n"), 1):
            html += _tag("span", f"{escape(line)}\n", "hll" if number in listing.marked else "")
        return _tag("pre", _tag("code", html, "lines"))


def _folding(anchor: str, is_open: bool) -> str:
    return (f' id="{anchor}"' if anchor else "") + (" open" if is_open else "")


class ThemedLayout(Layout):
    """The layout of a page that a builder reads as Markdown, which leaves a line of HTML alone.

    Headings and code are Markdown, as the builder makes the table of contents and colours from it.
    """

    def _box(self, html: str, style: str) -> str:
        return _tag("div", f"\n\n{html}\n\n", style, " markdown")

    def _note(self, text: str) -> str:
        return text

    def _heading(self, block: b.Heading) -> str:
        anchor = f" {{ #{block.anchor} }}" if block.anchor else ""
        title = f"{'#' * block.level} {heading(block.text, keep_ticks=block.level == 1)}{anchor}"
        return "\n\n".join([title, *map(self._block, block.body)])

    def _code(self, listing: b.Listing) -> str:
        lines = " ".join(map(str, listing.marked))
        return fenced(listing.script.code, f'python hl_lines="{lines}"' if lines else "python")
