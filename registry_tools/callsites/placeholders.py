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
_SENTENCE_START = re.compile(r"\s*\n|[A-Z][a-z]| +(?:Detected|Dynamo|This)\b")
_SENTENCE_END = re.compile(r"(?:[a-z)`]\. |\n)\s*\Z")
_NO_MEANING = {"self", "tx", "str", "repr", "join", "as_python_constant", "for", "in", "if", "else"}
_SPELLED_OUT = {"fn": "function", "e": "error", "exc": "error", "msg": "message", "obj": "object"}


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
    """Split into prose and placeholders. A placeholder may nest brackets; `{}` is prose."""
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
    """Without white space, which indenting and wrapping change."""
    return "".join(text.split())


@lru_cache(maxsize=8192)
def literals(template: str) -> tuple[str, ...]:
    """The squashed prose around the placeholders: one item more than there are placeholders."""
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
    """Whether the text could have come from the template. One pass, with no backtracking."""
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


def readable(template: str) -> list[Piece]:
    """For a reader: a placeholder is a plain word, and one that is a whole sentence is left out."""
    found = list(pieces(template.strip()))
    while len(found) > 1 and found[0].is_placeholder and _SENTENCE_START.match(found[1].text):
        found[:2] = [found[1]._replace(text=found[1].text.lstrip())]
    while len(found) > 1 and found[-1].is_placeholder and _ends_sentence(*found[-2:]):
        found[-2:] = [found[-2]._replace(text=found[-2].text.rstrip())]
    texts = ["", *(each.text for each in found), ""]
    return [
        Piece(_word_for(each.text, before, after), True) if each.is_placeholder else each
        for before, each, after in zip(texts, found, texts[2:], strict=False)
    ]


def _ends_sentence(prose: Piece, placeholder: Piece) -> bool:
    """A full stop with no space may also be the dot of a name, as in `torch.{name}`."""
    is_remark = re.search(r"info|msg|hint|suffix|detail|extra", placeholder.text)
    return bool(_SENTENCE_END.search(prose.text) or (is_remark and prose.text.endswith(".")))


def _word_for(expression: str, before: str, after: str) -> str:
    is_in_a_name = before.endswith(" the ") and re.match(" [a-z]", after)
    if is_in_a_name or re.search(r"\w\.$", before):  # a word would read as a part of that
        return "…"
    if expression.lstrip("{").startswith("getattr("):
        return "value"
    names = re.findall(r"[A-Za-z]\w*", re.sub(r"""(["']).*?\1|![rsa]\b|\b__\w+""", "", expression))
    plain = [name for name in names if name not in _NO_MEANING]
    word = plain[-1].replace("_", " ").strip() if plain else "value"
    return _SPELLED_OUT.get(word, word)
