"""Putting foreign text into Markdown, so that it stays text."""

import re

from registry_tools.support.terminal import printable


def plain(text: str) -> str:
    """On one line. With every sign as a character reference, nothing is left to obey."""
    return re.sub(r"[^\w ]|_", lambda sign: f"&#{ord(sign[0])};", printable(" ".join(text.split())))


def prose(text: str) -> str:
    """On one line, with its code spans. Signs that Markdown or a template obeys are escaped."""
    parts = re.split(r"(?<![`\\])(`[^`]+`)(?!`)", printable(" ".join(text.split())))
    signs = r"[\\`*\[\]<>&|~{}$#]|(?<![^\W_])_|_(?![^\W_])"
    return "".join(
        each if odd % 2 else re.sub(signs, lambda sign: f"&#{ord(sign[0])};", each)
        for odd, each in enumerate(parts)
    )


def fenced(code: str, opening: str) -> str:
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`+", code + "`")))
    return f"{fence}{opening}\n{printable(code).rstrip()}\n{fence}"
