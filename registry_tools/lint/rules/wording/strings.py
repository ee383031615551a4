"""Rules for slips in how a call's strings are written and joined."""

import ast
import builtins
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from registry_tools.callsites.flow import names_in
from registry_tools.callsites.written import WrittenCall
from registry_tools.lint.mending.edits import TextEdit
from registry_tools.lint.mending.splices import code_of, in_texts, insert, span
from registry_tools.lint.mending.strings import FILLED, literal_text, strings_in
from registry_tools.lint.rule import quoted, rule
from registry_tools.support.syntax import UNPARSABLE, parse_quietly

_FIELD = re.compile(r"(?<![{$])\{([A-Za-z_]\w*)(?:[.(\[!:=][^{}]*)?\}")
_STRAY_F = re.compile(rf"(?<![^\s(`])f(?=['\"]?{FILLED})")
_NEW_SENTENCE = re.compile(r"(?!Dynamo|Python)[A-Z][a-z]+ ")
_OPEN_ENDINGS = (",", " a", " an", " the", " of", " and", " or", " with", " in", " to")
_WORD_END = re.compile(r"(?:(?<!\\)[A-Za-z0-9]|[`)}]|[\w`)}'][.,;:!?])\Z")
_WORD_START = re.compile(r"[A-Za-z]|`\w|\([A-Za-z]+[ .]")
_PATH_END = re.compile(r"(?:://\S*|\w\.\w+\.)\Z")

_Match = re.Match[str]


@rule("warning", "call")
def missing_f(call: WrittenCall) -> Iterator[str]:
    """A string has a placeholder, and no `f` before it.

    The user sees the braces in place of the value:

        explanation=f"Cannot trace {name} " "with {args}."

    Fix: put `f` before each string that has a placeholder.
    """
    for _, _, braces in _lacking_f(call):
        yield f"{braces} is printed as it stands: its string has no `f`.".replace("\n", "\\n")


@missing_f.mended_by()
def _add_f(call: WrittenCall) -> Iterator[TextEdit]:
    """Add an `f` to each string that cannot fail with it."""
    for node, start, string in {(x, y.start(), y[0]) for x, y, _ in _lacking_f(call)}:
        with suppress(*UNPARSABLE):
            names = names_in(parse_quietly("f" + string)) - set(dir(builtins))
            is_known = all(call.has_value(name, node.lineno) for name in names)
            if is_known and not re.search("{{|}}", string):
                yield insert(span(call, node)[0] + start, "f")


def _lacking_f(call: WrittenCall) -> Iterator[tuple[ast.expr, _Match, str]]:
    """Yield each placeholder that is not filled in, after its literal and its string."""
    for node in call.literals:
        # Nearly all have no braces left in their text, and need no closer look.
        for string in strings_in(code_of(call, node)) if "{" in str(literal_text(node)) else ():
            for braces in () if "f" in string[1].lower() else _FIELD.finditer(string[3]):
                shows_an_f_string = re.search(r"\bf\\?['\"]", string[3][: braces.start()])
                if not shows_an_f_string and call.is_variable(braces[1]):
                    yield node, string, braces[0]


@rule("warning", "call")
def stray_f(call: WrittenCall) -> Iterator[str]:
    """An `f` stands inside the string, before a placeholder.

    It is printed as if it were the value's first letter:

        explanation=f"Cannot trace f{name}."

    Fix: delete it.
    """
    for node in call.literals:
        for before, field in pairwise(node.values if isinstance(node, ast.JoinedStr) else ()):
            text = literal_text(before) or ""
            if isinstance(field, ast.FormattedValue) and _STRAY_F.search(text[-3:] + FILLED):
                yield f"An `f` is printed before {{{ast.unparse(field.value)}}}."


@stray_f.mended_by()
def _delete_f(call: WrittenCall) -> Iterator[TextEdit]:
    return in_texts(call, lambda text: ((*x.span(), "") for x in _STRAY_F.finditer(text)))


@rule("warning", "call")
def stray_comma(call: WrittenCall) -> Iterator[str]:
    """A comma cuts one hint in two.

    Each half is printed as a hint of its own:

        hints=["Move the call out of ", "the compiled function."]

    Fix: delete the comma between the strings.
    """
    for _, start, rest in _cut_hints(call):
        yield f"One hint is cut in two: {quoted(start)}, {quoted(rest)}"


@stray_comma.mended_by()
def _join_halves(call: WrittenCall) -> Iterator[TextEdit]:
    for first, start, rest in _cut_hints(call):
        at, end = span(call, first)
        if call.module.text[end] == ",":
            if not (start[-1].isspace() or rest[0].isspace()):
                yield insert(at + strings_in(code_of(call, first))[-1].end(3), " ")
            yield end, end + 1, ""


def _cut_hints(call: WrittenCall) -> Iterator[tuple[ast.expr, str, str]]:
    """Yield each item of a list that is only the start of a hint, with both halves' text."""
    for first, second in (pair for items in call.lists for pair in pairwise(items.elts)):
        start, rest = literal_text(first), literal_text(second)
        if not start or not rest or start.rstrip().endswith((".", "!", "?", ":")):
            continue
        if _NEW_SENTENCE.match(rest) and not start.rstrip().endswith(_OPEN_ENDINGS):
            continue
        runs_on = start[0].isupper() and re.match(r"[a-z]+ ", rest)
        if start.endswith((" ", ",")) or rest.startswith(" ") or runs_on:
            yield first, start, rest


@rule("warning", "call")
def missing_space(call: WrittenCall) -> Iterator[str]:
    """Two strings are joined with no space between them.

    Python joins strings that stand side by side as they are:

        explanation="Dynamo cannot trace" "this call."

    Fix: end the first string with a space or, if they are two hints, put a comma between them.
    """
    for _, first, second in _run_together(call):
        joint = f'"{first[3].split()[-1]}" "{second[3].split()[0]}"'
        yield f"Two strings are joined with no space: {joint}"


@missing_space.mended_by()
def _add_space(call: WrittenCall) -> Iterator[TextEdit]:
    for node, first, _ in _run_together(call):
        yield insert(span(call, node)[0] + first.end(3), " ")


def _run_together(call: WrittenCall) -> Iterator[tuple[ast.expr, _Match, _Match]]:
    """Yield each literal with two neighbouring strings of it whose words run together."""
    for node in call.literals:
        code, backticks = call.module.segment(node), 0
        is_one_string = "\n" not in code and code.count(code[-1]) == 2
        for first, second in pairwise(() if is_one_string else strings_in(code)):
            backticks += first[3].count("`")
            end = first[3][-200:]
            # A placeholder may bring its own space, but hardly after a full stop or a comma.
            starts = backticks % 2 == 0 and _WORD_START.match(second[3]) and not end.endswith("}")
            if starts and _WORD_END.search(end) and not _PATH_END.search(end):
                yield node, first, second
