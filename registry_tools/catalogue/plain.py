"""Laying blocks out as plain Markdown, which is for programs first."""

from collections.abc import Callable, Iterable, Iterator

from registry_tools.catalogue import blocks as b
from registry_tools.support.markdown import fenced, prose

Locate = Callable[[str], str | None]
"""It returns the address of a page's Markdown, given that page's name."""


def _words(words: b.Words, locate: Locate) -> str:
    text, link = prose(words.text), words.link or "#"
    if not link.startswith("https:"):
        name = link.partition("#")[0].partition("?")[0]
        link = (name and locate(name)) or ""
    text = f"[{text}]({link})" if link else text
    return {"strong": f"**{text}**", "tag": f"({text})"}.get(words.style, text)


def _line(line: b.Line, locate: Locate) -> str:
    return " ".join(_words(each, locate) for each in b.parts_of(line))


def _items(items: Iterable[b.Paragraph], locate: Locate, indent: str = "") -> Iterator[str]:
    for item in items:
        yield f"{indent}- {_line(item.line, locate)}"
        yield from _items(item.items, locate, indent + "    ")


def _paragraphs(blocks: Iterable[b.Block], locate: Locate) -> Iterator[str]:
    for block in blocks:
        match block:
            case b.Heading(level, text, _, body):
                yield f"{'#' * level} {prose(text)}"
                yield from _paragraphs(body, locate)
            case b.Paragraph(line, _, items):
                yield from (_line(line, locate), "\n".join(_items(items, locate)))
            case b.Table(head, rows):
                cells = ([_line(x, locate).replace("|", "\\|") for x in row] for row in rows)
                lines = (head, ["---" for _ in head], *cells)
                yield "\n".join(f"| {' | '.join(each)} |" for each in lines)
            case b.Listing(script, caption):
                yield from (f"{prose(caption)}:", fenced(script.code, "python"))
            case b.Verbatim(text):
                yield fenced(text, "text")
            case b.Aside(title, body):
                yield from (f"{prose(title)}:", *_paragraphs(body, locate))
            case b.Note(markdown):
                yield markdown.strip()


def as_markdown(blocks: Iterable[b.Block], locate: Locate = lambda _: None) -> str:
    """Return the text. Without `locate`, a link to another page is left as plain words."""
    return "".join(f"{each}\n\n" for each in _paragraphs(blocks, locate) if each)[:-1]
