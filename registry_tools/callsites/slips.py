"""Slips of the pen in a call's text. Each function yields a rule's name and what is wrong."""

import ast
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import pairwise

from registry_tools.callsites.model import CallSite
from registry_tools.placeholders import pieces

Found = Iterator[tuple[str, str]]
Literal = ast.Constant | ast.JoinedStr

_FILLED = "\N{HORIZONTAL ELLIPSIS}"
_TOKEN = re.compile(r"""#.*|([a-zA-Z]{0,2})("{3}|'{3}|"|')((?:\\[\s\S]|(?!\2)[^\\])*)\2""")
_FIELD = re.compile(r"(?<![{$])\{([A-Za-z_]\w*)(?:[.(\[!:=][^{}]*)?\}")
_STRAY_F = re.compile(r"(?:^|[\s(`])f['\"]?\Z")
_WORD_END = re.compile(r"(?:(?<!\\)[A-Za-z0-9]|[`)}]|[\w`)}'][.,;:!?])\Z")
_WORD_START = re.compile(r"[A-Za-z]|`\w|\([A-Za-z]+[ .]")
_PATH_END = re.compile(r"(?:://\S*|\w\.\w+\.)\Z")
_CODE = re.compile(r"```.*?```|`[^`]*`|\w+://\S+", re.DOTALL)
_DOUBLED = re.compile(r"(?<![\w.'/-])([A-Za-z]+) +\1(?![\w'(/=-]|\.\w)", re.IGNORECASE)
_RIGHTLY_DOUBLED = {"that", "had"}
_PROSE_WORD = re.compile(r"(?<![\w./\\'@-])[A-Za-z][a-z]{2,}(?![\w(/=]|[.']\w)")
_NEW_SENTENCE = re.compile(r"(?!Dynamo|Python)[A-Z][a-z]+ ")
_OPEN_ENDINGS = (",", " a", " an", " the", " of", " and", " or", " with", " in", " to")
_CONTRADICTIONS = (
    ("FUNDAMENTAL", "SUPPORTABLE"),
    ("FUNDAMENTAL", "DYNAMO_BUG"),
    ("USER_ERROR", "DYNAMO_BUG"),
)


def _masked(template: str) -> str:
    if "{" not in template:
        return template
    return "".join(_FILLED if piece.is_placeholder else piece.text for piece in pieces(template))


def prose(site: CallSite) -> Iterator[str]:
    """What the user reads, with each placeholder blanked."""
    texts = [site.gb_type, *site.contexts, *site.explanations, *(h.text for h in site.hints)]
    return map(_masked, texts)


def words(text: str) -> list[str]:
    """In lower case, and without code, names and links."""
    return [word.lower() for word in _PROSE_WORD.findall(_CODE.sub(_FILLED, text))]


def in_text(text: str) -> Found:
    if text.count("`") % 2:
        yield "open-backtick", f'A backtick has no partner: "{text}"'
    for doubled in _DOUBLED.finditer(_CODE.sub(_FILLED, text)):
        if doubled[1].lower() not in _RIGHTLY_DOUBLED:
            yield "doubled-word", f'A word is doubled: "{doubled[0]}"'


def in_hint_classes(site: CallSite, classes: Mapping[str, list[str]]) -> Found:
    for wording in site.wordings:
        certain = {hint.text for hint in wording.hints if not hint.conditional}
        given = {name for name, texts in classes.items() if texts and certain.issuperset(texts)}
        for first, second in filter(given.issuperset, _CONTRADICTIONS):
            yield "contradictory-hints", f"It has both the {first} and the {second} hint."


def literal_text(node: ast.AST) -> str | None:
    match node:
        case ast.Constant(str(text)):
            return text
        case ast.JoinedStr(parts):
            return "".join(literal_text(part) or _FILLED for part in parts)
    return None


def in_list(items: Iterable[ast.expr]) -> Found:
    for first, second in pairwise(map(literal_text, items)):
        if not first or not second or first.rstrip().endswith((".", "!", "?", ":")):
            continue
        if _NEW_SENTENCE.match(second) and not first.rstrip().endswith(_OPEN_ENDINGS):
            continue
        runs_on = first[0].isupper() and re.match(r"[a-z]+ ", second)
        if first.endswith((" ", ",")) or second.startswith(" ") or runs_on:
            yield "stray-comma", f'One hint is cut in two: "{first}", "{second}"'


def in_literal(node: Literal, source: str, is_variable: Callable[[str], bool]) -> Found:
    """`source` is the literal as it is written, which may be several strings side by side."""
    if isinstance(node, ast.JoinedStr):
        for before, field in pairwise(node.values):
            if isinstance(field, ast.FormattedValue) and _STRAY_F.search(
                literal_text(before) or ""
            ):
                yield "stray-f", f"An `f` is printed before {{{ast.unparse(field.value)}}}."
    if "\n" not in source and "{" not in source and source.count(source[-1]) == 2:
        return
    strings = [(prefix, body) for prefix, quote, body in _TOKEN.findall(source) if quote]
    for prefix, body in strings:
        for braces in () if "f" in prefix.lower() else _FIELD.finditer(body):
            shows_an_f_string = re.search(r"\bf\\?['\"]", body[: braces.start()])
            if not shows_an_f_string and is_variable(braces[1]):
                yield "missing-f", f"{braces[0]} is printed as it stands: its string has no `f`."
    left = ""
    for (_, first), (_, second) in pairwise(strings):
        left += first
        in_code = left.count("`") % 2
        if not in_code and _runs_together(first, second):
            joint = f'"{first.split()[-1]}" "{second.split()[0]}"'
            yield "missing-space", f"Two strings are joined with no space: {joint}"


def _runs_together(first: str, second: str) -> bool:
    end = first[-200:]
    # A placeholder may bring its own space, but hardly after a full stop or a comma.
    starts = _WORD_START.match(second) and not end.endswith("}")
    return bool(starts and _WORD_END.search(end) and not _PATH_END.search(end))
