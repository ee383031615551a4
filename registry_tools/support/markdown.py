"""Putting foreign text into Markdown, so that it stays text."""

import re

from registry_tools.support.terminal import printable

_SPAN = r"(?<![`\\])(?P<ticks>`{1,2})(?P<code>[^`]+)(?P=ticks)(?!`)"
_OBEYED = re.compile(r"[\\`*\[\]<|~{}$#]|&#?\w+;|(?<![^\W_])_|_(?![^\W_])")
# Between spaces these are plain text, and a marker counts only where it opens a line.
_HARMLESS = {"*", "<", "<="}
_MARKER = re.compile(r">|(?:[-+*=]+|\d+[.)])\Z")


def plain(text: str) -> str:
    """Return the text on one line, with every sign as a character reference."""
    return re.sub(r"[^\w ]|_", lambda sign: f"&#{ord(sign[0])};", printable(" ".join(text.split())))


def _as_code(word: str) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`+", word)), default=0))
    return f"{fence} {word} {fence}" if "`" in word else f"`{word}`"


def _inert(word: re.Match[str]) -> str:
    outside = re.sub(_SPAN, " ", word[0])
    is_marker = word.start() == 0 and _MARKER.match(word[0])
    if not is_marker and (word[0] in _HARMLESS or not _OBEYED.search(outside)):
        return word[0]
    text = re.sub(_SPAN, r"\g<code>", word[0])
    core = text.rstrip(".,:") or text
    return _as_code(core) + text[len(core) :]


def prose(text: str) -> str:
    """Return the text on one line, with a code span around each word that Markdown would obey.

    Dialects differ in what a backslash escapes, but all leave a code span alone. It also keeps a
    name such as `torch._dynamo` whole for a program that reads the Markdown unrendered.
    """
    return re.sub(rf"(?:{_SPAN}|\S)+", _inert, printable(" ".join(text.split())))


def fenced(code: str, opening: str) -> str:
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`+", code + "`")))
    return f"{fence}{opening}\n{printable(code).rstrip()}\n{fence}"
