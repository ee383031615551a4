"""Laying blocks out in the terminal."""

from collections.abc import Iterable, Iterator

from rich.console import Console
from rich.syntax import Syntax
from rich.text import Text

from registry_tools.catalogue import blocks as b
from registry_tools.catalogue.blanks import BLANK
from registry_tools.support.terminal import printable

_WIDTH = 104
_STYLES = {"good": "green", "warn": "yellow", "bad": "red", "quiet": "dim", "strong": "bold"}


def _style(style: str) -> str:
    return " ".join(_STYLES[each] for each in style.split() if each in _STYLES)


def _wrapped(line: b.Line, style: str, console: Console, opening: str = "") -> Text:
    """Return `Text`, which rich never reads as markup. Code is not wrapped, so it can be copied."""
    text = Text(" ", _style(style)).join(
        Text(printable(f"({words})" if own == "tag" else words), _style(own))
        for words, own, _ in b.parts_of(line)
    )
    text.highlight_regex(r"`[^`\n]+`", "cyan")
    text.highlight_regex(BLANK.pattern, "italic magenta")
    text.plain = BLANK.sub(r"<\1>", text.plain)
    width = min(console.width, _WIDTH) if console.is_terminal else _WIDTH
    lines = text.wrap(console, width - len(opening))
    for each in lines:
        each.rstrip()
    return Text(opening) + Text("\n" + " " * len(opening)).join(lines)


def _items(items: Iterable[b.Paragraph], console: Console, indent: str = "") -> Iterator[Text]:
    for item in items:
        yield _wrapped(item.line, item.style, console, f"{indent}- ")
        yield from _items(item.items, console, indent + "  ")


def _code(listing: b.Listing) -> Iterator[Text]:
    mark = Text("  + ", "bold green") if listing.is_fix else Text("  > ", "bold red")
    code = printable(listing.script.code.rstrip())
    lines = Syntax(code, "python", theme="ansi_dark").highlight(code).split("\n", allow_blank=True)
    for number, line in enumerate(lines[: code.count("\n") + 1], 1):
        yield Text.assemble(mark if number in listing.marked else "    ", line)


def _paragraphs(blocks: Iterable[b.Block], console: Console) -> Iterator[Text]:
    for block in blocks:
        match block:
            case b.Heading(level, text, _, body):
                heading = _wrapped([text], "strong", console)
                rule = "-" if level == 3 else "="
                yield heading + Text("\n" + rule * min(len(heading), console.width, _WIDTH), "dim")
                yield from _paragraphs(body, console)
            case b.Paragraph(line, style, items):
                opening = [_wrapped(line, style, console)] if line else []
                yield Text("\n").join([*opening, *_items(items, console)])
            case b.Table(head, rows):
                items = [
                    b.Paragraph(
                        name,
                        items=[
                            b.Paragraph([f"{title}:", *cell])
                            for title, cell in zip(head[1:], cells, strict=True)
                            if any(cell)
                        ],
                    )
                    for name, *cells in rows
                ]
                yield Text("\n").join(_items(items, console))
            case b.Listing(caption=caption, is_fix=is_fix):
                yield _wrapped([f"{caption}:"], "good" if is_fix else "bad", console)
                yield Text("\n").join(_code(block))
            case b.Aside(title, body):
                yield from _paragraphs([b.Paragraph([f"{title}:"], "quiet"), *body], console)
            case b.Verbatim(text) | b.Note(text):
                yield Text(printable(text.strip()))


def print_blocks(blocks: Iterable[b.Block]) -> None:
    console = Console(highlight=False)
    console.print(Text("\n\n").join(_paragraphs(blocks, console)), soft_wrap=True)
