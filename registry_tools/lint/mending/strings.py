"""Editing the text of a string literal, which may be several strings and have placeholders."""

import re
from collections.abc import Callable, Iterator

import libcst as cst

from registry_tools.callsites.slips import FILLED, TextEdit

_CHARACTER = re.compile(r"\\N\{[^}]*\}|\\.|.", re.DOTALL)
_MAX_EDITS = 50


def _strings(node: cst.BaseExpression) -> Iterator[cst.BaseExpression]:
    while isinstance(node, cst.ConcatenatedString):
        yield node.left
        node = node.right
    yield node


def _characters(code: str) -> Iterator[tuple[str, int, int]]:
    """Each as the user reads it, with where its source starts and ends."""
    code_of, done = cst.Module([]).code_for_node, 0
    for string in _strings(cst.parse_expression(f"({code})").with_changes(lpar=(), rpar=())):
        if not isinstance(string, cst.SimpleString | cst.FormattedString):
            return
        start = code.index(whole := code_of(string), done)
        done, at = start + len(whole), start + len(string.prefix + string.quote)
        if isinstance(string, cst.SimpleString):
            string = cst.FormattedString([cst.FormattedStringText(string.raw_value)])
        for part in string.parts:
            if isinstance(part, cst.FormattedStringText):
                for found in _CHARACTER.finditer(part.value):
                    shown = {"\\n": "\n", "\\t": "\t"}.get(found[0], found[0][-1])
                    yield shown, at + found.start(), at + found.end()
            else:
                yield FILLED, at, at + len(code_of(part))
            at += len(code_of(part))


def edited_text(code: str, next_edit: Callable[[str], TextEdit | None]) -> str:
    """`next_edit` is given the text, with one character for each placeholder, until it has none."""
    for _ in range(_MAX_EDITS):
        characters = list(_characters(code))
        if not (edit := next_edit("".join(shown for shown, _, _ in characters))):
            break
        start, end, new = edit
        at = characters[start][1] if start < end or not start else characters[start - 1][2]
        for _, first, last in reversed(characters[start:end]):
            code = code[:first] + code[last:]
        code = code[:at] + new + code[at:]
    return code
