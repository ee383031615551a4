"""Putting foreign text into a page so that it stays text.

Prose goes into one-line HTML blocks, which Markdown leaves alone. Only headings are Markdown,
because the table of contents and the search index are made from them.
"""

import json
import re
import textwrap
from collections.abc import Callable, Container, Iterable

import markupsafe
from markupsafe import Markup

from registry_tools.callsites.placeholders import pieces, readable
from registry_tools.support.markdown import fenced
from registry_tools.support.terminal import printable

_CODE_SPAN = re.compile(r"(?<!`)`([^`\n]+)`(?!`)")
# The marks stay in the text, for search and for copying; the style sheet hides them.
_TICK = '<span class="tick">`</span>'


def escape(value: object) -> str:
    """On one line, since a blank one would end the HTML block."""
    if isinstance(value, Markup):
        return str(value)
    return (
        str(markupsafe.escape(printable(str(value)))).replace("\n", "&#10;").replace("\t", "&#9;")
    )


def _escape_template(template: str) -> str:
    return "".join(
        f"<var>{escape(text)}</var>" if is_placeholder else escape(text)
        for text, is_placeholder in pieces(template)
    )


def with_links(html: str, pages: Container[str], base: str) -> Markup:
    """Each id in HTML that has no links yet becomes one, where it has a page."""

    def link(found: re.Match[str]) -> str:
        gb_id = found[0]
        return f'<a href="{base}{gb_id.lower()}.html">{gb_id}</a>' if gb_id in pages else gb_id

    return Markup(re.sub(r"\bGB[0-9]{4}\b", link, escape(html)))


def _escape_markdown(text: str) -> str:
    escaped = str(markupsafe.escape(printable(text)))
    return re.sub(r"[\\`*_{}\[\]()!]|(?<!&)#", r"\\\g<0>", escaped)


def _with_code_spans(text: str, escaper: Callable[[str], str], tick: str = _TICK) -> Markup:
    parts = enumerate(_CODE_SPAN.split(text))
    return Markup(
        "".join(
            f"<code>{tick}{escaper(part)}{tick}</code>" if odd % 2 else escaper(part)
            for odd, part in parts
        )
    )


def prose(text: str) -> Markup:
    return _with_code_spans(text, escape)


def template(text: str) -> Markup:
    """As `prose`, with a marked word for each placeholder."""
    # Code spans are found with the placeholders out of the way, since those may hold backticks.
    words = "".join(f"{{{each}}}" if is_word else each for each, is_word in readable(text))
    return _with_code_spans(words, _escape_template)


def paragraphs(text: str) -> Markup:
    return Markup(
        "".join(
            f"<p>{prose(' '.join(part.split()))}</p>" for part in text.split("\n\n") if part.strip()
        )
    )


def heading(text: str, keep_ticks: bool = False) -> Markup:
    """The table of contents shows a heading's hidden marks, so most headings drop them."""
    tick = _TICK.replace("`", "\\`") if keep_ticks else ""
    return _with_code_spans(" ".join(text.split()), _escape_markdown, tick)


def front_matter(text: str) -> Markup:
    """A YAML string for a value that the theme puts into HTML unescaped."""
    flat = str(markupsafe.escape(printable(" ".join(text.split()))))
    return Markup(re.sub("[\ufffe\uffff]", "?", json.dumps(flat, ensure_ascii=False)))


def description(text: str) -> Markup:
    """For search engines. It must need no escaping, since only one builder escapes it."""
    return front_matter(textwrap.shorten(re.sub(r"""[<>&"'`]""", " ", text), 300))


def code_block(code: str, marked: Iterable[int] = ()) -> Markup:
    lines = " ".join(map(str, marked))
    options = f' hl_lines="{lines}"' if lines else ""
    return Markup(fenced(code, f"python{options}"))


def slug(text: str) -> Markup:
    return Markup(re.sub(r"[^a-z0-9]+", "-", text.lower()).strip("-"))
