"""Putting foreign text into Markdown, so that it stays text."""

import re

from registry_tools.terminal import printable


def plain(text: str) -> str:
    """On one line. With every sign as a character reference, nothing is left to obey."""
    return re.sub(r"[^\w ]|_", lambda sign: f"&#{ord(sign[0])};", printable(" ".join(text.split())))


def prose(text: str) -> str:
    """As `plain`, but code spans and the signs of a sentence stay as they are."""
    parts = re.split(
        r"(`[^`\n]+`|(?<=\w)[.,:;?](?=\s|\Z)|(?<=\w)['-](?=\w))", " ".join(text.split())
    )
    escaped = (
        printable(x) if odd % 2 else re.sub(r"\S+", lambda y: plain(y[0]), x)
        for odd, x in enumerate(parts)
    )
    return "".join(escaped)


def fenced(code: str, opening: str) -> str:
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`+", code + "`")))
    return f"{fence}{opening}\n{printable(code).rstrip()}\n{fence}"
