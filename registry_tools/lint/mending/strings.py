"""Reading and editing a string literal, which may be several strings and have placeholders."""

import ast
import re
from itertools import pairwise

from registry_tools.lint.mending.edits import TextEdit, with_edits

FILLED = "\N{HORIZONTAL ELLIPSIS}"
"""It stands for a placeholder, in the text of a literal."""

_TOKEN = re.compile(r"""#.*|([a-zA-Z]{0,2})("{3}|'{3}|"|')((?:\\[\s\S]|(?!\2)[^\\])*)\2""")
_ESCAPE = r"\\(?:N\{[^}]*\}|x..|u.{4}|U.{8}|[0-7]{1,3}|[\n\\'\"abfnrtv])|"
_BRACES = r"\{\{|\}\}|\{(?:[^{}]|\{[^{}]*\})*\}|"


def literal_text(node: ast.AST) -> str | None:
    """Return what the user reads, with `FILLED` for each placeholder. None for other code."""
    match node:
        case ast.Constant(str(text)):
            return text
        case ast.JoinedStr(parts):
            return "".join(literal_text(part) or FILLED for part in parts)
    return None


def strings_in(code: str) -> list[re.Match[str]]:
    """Return each string in the code. Its groups are its prefix, its quote and its body."""
    return [token for token in _TOKEN.finditer(code) if token[2]]


def masked(code: str) -> str:
    """Return the code with spaces over its comments, and letters over its strings."""
    return _TOKEN.sub(lambda token: ("x" if token[2] else " ") * len(token[0]), code)


def _characters(code: str) -> list[tuple[re.Match[str], re.Match[str]]]:
    """Return the source of each character or placeholder, with the string that holds it."""
    found = []
    for string in strings_in(code):
        escape = "" if "r" in string[1].lower() else _ESCAPE
        braces = _BRACES if "f" in string[1].lower() else ""
        each = re.compile(f"{escape}{braces}.", re.DOTALL).finditer(code, *string.span(3))
        own = [(character, string) for character in each if character[0] != "\\\n"]
        if braces and any(character[0] == "{" for character, _ in own):
            return []  # a placeholder has the string's own quote in it, as Python 3.12 allows
        found += own
    return found


def text_in(code: str) -> str:
    """Return the text that `edited_literal` counts in. It has `FILLED` for a long escape too."""

    def shown(source: str) -> str:
        if source[0] == "{" and len(source) > 2:
            return FILLED
        return {"\\n": "\n", "\\t": "\t"}.get(source, source[-1] if len(source) <= 2 else FILLED)

    return "".join(shown(character[0]) for character, _ in _characters(code))


def edited_literal(code: str, edits: list[TextEdit]) -> str | None:
    """Return a literal's source with these edits of its text. None where they do not fit it."""
    characters = _characters(code)
    if any(x[1] > y[0] for x, y in pairwise([*edits, (len(characters), 0, "")])):
        return None
    splices = []
    for start, end, new in edits:
        follows = start == end > 0
        anchor, string = characters[start - 1 if follows else start]
        at = anchor.end() if follows else anchor.start()
        if "r" not in string[1].lower():
            new = new.replace("\\", "\\\\")
            if len(string[2]) == 1:
                new = new.replace(string[2], "\\" + string[2]).replace("\n", "\\n")
        splices += [(at, at, new), *((*x.span(), "") for x, _ in characters[start:end])]
    return with_edits(code, splices)
