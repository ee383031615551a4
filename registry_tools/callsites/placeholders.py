"""Message templates: prose with `{expression}` placeholders, as the registry stores them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

# Joins the wordings of a text that depends on a branch, where one string has to hold them all.
ALTERNATIVE = "\nOr: "

_BRACE = re.compile(r"[{}]")
_EXPRESSION_START = re.compile(r"\{\s*[\w('\"\[*-]")
_DICT_START = re.compile(r"\{\s*(['\"])[^'\"]*\1\s*:")


class Piece(NamedTuple):
    text: str
    is_placeholder: bool


def _outer_braces(template: str) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    opened: list[int] = []
    for brace in _BRACE.finditer(template):
        if brace[0] == "{":
            opened.append(brace.start())
        elif opened:
            start = opened.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, brace.end()))
    return spans


def pieces(template: str) -> Iterator[Piece]:
    """Yield the prose and the placeholders. A placeholder may nest brackets; `{}` is prose."""
    done = 0
    for start, end in _outer_braces(template):
        if _EXPRESSION_START.match(template, start) and not _DICT_START.match(template, start):
            if start > done:
                yield Piece(template[done:start], False)
            yield Piece(template[start + 1 : end - 1], True)
            done = end
    if done < len(template):
        yield Piece(template[done:], False)


def squash(text: str) -> str:
    """Return the text without white space, which indenting and wrapping change."""
    return "".join(text.split())


@lru_cache(maxsize=8192)
def literals(template: str) -> tuple[str, ...]:
    """Return the squashed prose around the placeholders: one item more than there are of those."""
    found = [""]
    for piece in pieces(template):
        if piece.is_placeholder:
            found.append("")
        else:
            found[-1] = squash(piece.text)
    return tuple(found)


def has_prose(template: str) -> bool:
    return template.lstrip()[:1] not in ("", "{") or any(literals(template))


def fits(text: str, template: str) -> bool:
    """Return whether the text could have come from the template, in one pass over it."""
    subject = squash(text)
    first, *rest = literals(template)
    if not rest:
        return subject == first
    if not subject.startswith(first):
        return False
    position = len(first)
    for literal in rest[:-1]:
        position = subject.find(literal, position)
        if position < 0:
            return False
        position += len(literal)
    return subject.endswith(rest[-1], position)
