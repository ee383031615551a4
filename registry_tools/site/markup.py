"""Putting foreign text into a page so that it stays text.

Prose goes into one-line HTML blocks, which Markdown leaves alone. Only headings are Markdown,
because the table of contents and the search index are made from them.
"""

import html
import json
import re
from collections.abc import Callable, Iterable

from registry_tools.placeholders import pieces
from registry_tools.terminal import printable

_CODE_SPAN = re.compile(r"(?<!`)`([^`\n]+)`(?!`)")
# The marks stay in the text, for search and for copying; the style sheet hides them.
_TICK = '<span class="tick">`</span>'


class Safe(str):
    """Markup that regtool made. Templates escape every other value."""

    __slots__ = ()


def escape(value: object) -> str:
    if isinstance(value, Safe):
        return value
    return html.escape(printable(str(value))).replace("\n", "&#10;").replace("\t", "&#9;")


def _escape_template(template: str) -> str:
    return "".join(
        f"<var>{{{escape(text)}}}</var>" if is_placeholder else escape(text)
        for text, is_placeholder in pieces(template)
    )


def _escape_markdown(text: str) -> str:
    return re.sub(r"[\\`*_{}\[\]()#!]", r"\\\g<0>", html.escape(printable(text), quote=False))


def _with_code_spans(text: str, escaper: Callable[[str], str], tick: str = _TICK) -> Safe:
    parts = enumerate(_CODE_SPAN.split(text))
    return Safe(
        "".join(
            f"<code>{tick}{escaper(part)}{tick}</code>" if odd % 2 else escaper(part)
            for odd, part in parts
        )
    )


def prose(text: str) -> Safe:
    return _with_code_spans(text, escape)


def template(text: str) -> Safe:
    """As `prose`, with its placeholders marked."""
    return _with_code_spans(text.strip(), _escape_template)


def paragraphs(text: str) -> Safe:
    return Safe(
        "".join(
            f"<p>{prose(' '.join(part.split()))}</p>" for part in text.split("\n\n") if part.strip()
        )
    )


def heading(text: str, keep_ticks: bool = False) -> Safe:
    """The table of contents shows a heading's hidden marks, so most headings drop them."""
    tick = _TICK.replace("`", "\\`") if keep_ticks else ""
    return _with_code_spans(" ".join(text.split()), _escape_markdown, tick)


def front_matter(text: str) -> Safe:
    """A YAML string for a value that the theme puts into HTML unescaped."""
    flat = html.escape(printable(" ".join(text.split())))
    return Safe(re.sub("[\ufffe\uffff]", "?", json.dumps(flat, ensure_ascii=False)))


def code_block(code: str, marked: Iterable[int] = ()) -> Safe:
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`+", code + "`")))
    lines = " ".join(map(str, marked))
    options = f' hl_lines="{lines}"' if lines else ""
    return Safe(f"{fence}python{options}\n{printable(code).rstrip()}\n{fence}")


def slug(text: str) -> Safe:
    return Safe(re.sub(r"[^a-z0-9]+", "-", text.lower()).strip("-"))
