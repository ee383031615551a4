"""Slips of the pen in a call's text. Each function yields a rule's name and what is wrong."""

import ast
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import pairwise

from registry_tools.callsites.model import CallSite
from registry_tools.callsites.placeholders import pieces

Found = Iterator[tuple[str, str]]
TextEdit = tuple[int, int, str]
"""`text[start:end] = new`."""
Literal = ast.Constant | ast.JoinedStr

FILLED = "\N{HORIZONTAL ELLIPSIS}"
_TOKEN = re.compile(r"""#.*|([a-zA-Z]{0,2})("{3}|'{3}|"|')((?:\\[\s\S]|(?!\2)[^\\])*)\2""")
FIELD = re.compile(r"(?<![{$])\{([A-Za-z_]\w*)(?:[.(\[!:=][^{}]*)?\}")
_STRAY_F = re.compile(r"(?:^|[\s(`])f['\"]?\Z")
_WORD_END = re.compile(r"(?:(?<!\\)[A-Za-z0-9]|[`)}]|[\w`)}'][.,;:!?])\Z")
_WORD_START = re.compile(r"[A-Za-z]|`\w|\([A-Za-z]+[ .]")
_PATH_END = re.compile(r"(?:://\S*|\w\.\w+\.)\Z")
_CODE = re.compile(r"```.*?```|`[^`]*`|\w+://\S+", re.DOTALL)
_DOUBLED = re.compile(r"(?<![\w.'/-])([A-Za-z]+) +\1(?![\w'(/=-]|\.\w)", re.IGNORECASE)
_RIGHTLY_DOUBLED = {"that", "had"}
_PROSE_WORD = re.compile(r"(?<![\w./\\'@-])[A-Za-z][a-z]{2,}(?![\w(/=]|[.']\w)")
_WORD_OF_CODE = rf"[\w{FILLED}]+(?:[.=][\w{FILLED}]+)*(?:\(\))?"
_HALF_QUOTED = re.compile(
    rf"(?<![^\s(])(?:`{_WORD_OF_CODE}|{_WORD_OF_CODE}`)(?=[.,;:)]?(?:\s(?![-+*/=<>])|\Z))"
)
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
    return "".join(FILLED if piece.is_placeholder else piece.text for piece in pieces(template))


def prose(site: CallSite) -> Iterator[str]:
    """What the user reads, with each placeholder blanked."""
    texts = [site.gb_type, *site.contexts, *site.explanations, *(h.text for h in site.hints)]
    return map(_masked, texts)


def words(text: str) -> list[str]:
    """In lower case, and without code, names and links."""
    return [word.lower() for word in _PROSE_WORD.findall(_CODE.sub(FILLED, text))]


def in_text(text: str) -> Found:
    if text.count("`") % 2:
        yield "open-backtick", f'A backtick has no partner: "{text}"'
    for doubled in _doubled(text):
        yield "doubled-word", f'A word is doubled: "{doubled[0]}"'


def _without_code(text: str) -> str:
    """As long as it was."""
    return _CODE.sub(lambda code: FILLED * len(code[0]), text)


def _doubled(text: str) -> Iterator[re.Match[str]]:
    found = _DOUBLED.finditer(_without_code(text))
    return (each for each in found if each[1].lower() not in _RIGHTLY_DOUBLED)


def _without_doubled_word(text: str) -> TextEdit | None:
    return next(((each.end(1), each.end(), "") for each in _doubled(text)), None)


def _without_stray_f(text: str) -> TextEdit | None:
    found = re.search(rf"(?<![^\s(`])f(?=['\"]?{FILLED})", text)
    return found and (*found.span(), "")


def _with_backtick(text: str) -> TextEdit | None:
    """Only where one word has the backtick, and is plainly all of the code."""
    if text.count("`") % 2 == 0:
        return None
    rest = re.sub(r"(?<![^\s(])`[^`\s](?:[^`]*[^`\s])?`", lambda code: " " * len(code[0]), text)
    found = _HALF_QUOTED.search(rest) if rest.count("`") == 1 else None
    if found is None:
        return None
    at = found.end() if found[0].startswith("`") else found.start()
    return at, at, "`"


def respelled(text: str, wrong: str, right: str) -> TextEdit | None:
    for found in _PROSE_WORD.finditer(_without_code(text)):
        if found[0].lower() == wrong:
            start, end = found.span()
            if text[:start].lower().endswith(f" {right} ") or text[end:].startswith(f" {right} "):
                return start - bool(start), end + (not start), ""  # or it would stand twice
            return start, end, right.capitalize() if found[0][0].isupper() else right
    return None


MENDS_OF_TEXT: dict[str, Callable[[str], TextEdit | None]] = {
    "doubled-word": _without_doubled_word,
    "stray-f": _without_stray_f,
    "open-backtick": _with_backtick,
}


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
            return "".join(literal_text(part) or FILLED for part in parts)
    return None


def is_cut(first_item: ast.expr, second_item: ast.expr) -> bool:
    """Whether two neighbours in a list are halves of one hint."""
    first, second = literal_text(first_item), literal_text(second_item)
    if not first or not second or first.rstrip().endswith((".", "!", "?", ":")):
        return False
    if _NEW_SENTENCE.match(second) and not first.rstrip().endswith(_OPEN_ENDINGS):
        return False
    runs_on = first[0].isupper() and re.match(r"[a-z]+ ", second)
    return bool(first.endswith((" ", ",")) or second.startswith(" ") or runs_on)


def in_list(items: Iterable[ast.expr]) -> Found:
    for pair in pairwise(items):
        if is_cut(*pair):
            yield (
                "stray-comma",
                'One hint is cut in two: "{}", "{}"'.format(*map(literal_text, pair)),
            )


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
    strings = strings_in(source)
    for _, braces in lacking_f(strings, is_variable):
        yield "missing-f", f"{braces[0]} is printed as it stands: its string has no `f`."
    for first, second in lacking_space(strings):
        joint = f'"{first[3].split()[-1]}" "{second[3].split()[0]}"'
        yield "missing-space", f"Two strings are joined with no space: {joint}"


def strings_in(source: str) -> list[re.Match[str]]:
    """The groups of each are its prefix, its quote and its body."""
    return [token for token in _TOKEN.finditer(source) if token[2]]


def lacking_f(
    strings: list[re.Match[str]], is_variable: Callable[[str], bool]
) -> Iterator[tuple[re.Match[str], re.Match[str]]]:
    for string in strings:
        for braces in () if "f" in string[1].lower() else FIELD.finditer(string[3]):
            shows_an_f_string = re.search(r"\bf\\?['\"]", string[3][: braces.start()])
            if not shows_an_f_string and is_variable(braces[1]):
                yield string, braces


def lacking_space(strings: list[re.Match[str]]) -> Iterator[tuple[re.Match[str], re.Match[str]]]:
    backticks = 0
    for first, second in pairwise(strings):
        backticks += first[3].count("`")
        if backticks % 2 == 0 and _runs_together(first[3], second[3]):
            yield first, second


def _runs_together(first: str, second: str) -> bool:
    end = first[-200:]
    # A placeholder may bring its own space, but hardly after a full stop or a comma.
    starts = _WORD_START.match(second) and not end.endswith("}")
    return bool(starts and _WORD_END.search(end) and not _PATH_END.search(end))
