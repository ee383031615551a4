"""Rules for slips in what a call says."""

import ast
import re
from collections.abc import Iterator, Mapping

from registry_tools.callsites.model import CallSite
from registry_tools.callsites.placeholders import pieces
from registry_tools.callsites.written import WrittenCall
from registry_tools.lint.mending.edits import TextEdit
from registry_tools.lint.mending.splices import in_texts, remove_item
from registry_tools.lint.mending.strings import FILLED
from registry_tools.lint.rule import quoted, rule

PROSE_WORD = re.compile(r"(?<![\w./\\'@-])[A-Za-z][a-z]{2,}(?![\w(/=]|[.']\w)")
_CODE = re.compile(r"```.*?```|`[^`]*`|\w+://\S+", re.DOTALL)
_DOUBLED = re.compile(r"(?<![\w.'/-])([A-Za-z]+) +\1(?![\w'(/=-]|\.\w)", re.IGNORECASE)
_RIGHTLY_DOUBLED = {"that", "had"}
_WORD_OF_CODE = rf"[\w{FILLED}]+(?:[.=][\w{FILLED}]+)*(?:\(\))?"
_HALF_QUOTED = (
    rf"(?<![^\s(])(?:`{_WORD_OF_CODE}|{_WORD_OF_CODE}`)(?=[.,;:)]?(?:\s(?![-+*/=<>])|\Z))"
)
_CONTRADICTIONS = (
    ("FUNDAMENTAL", "SUPPORTABLE"),
    ("FUNDAMENTAL", "DYNAMO_BUG"),
    ("USER_ERROR", "DYNAMO_BUG"),
)


def prose(site: CallSite) -> Iterator[str]:
    """Yield each text that the user reads, with `FILLED` for each placeholder."""
    for text in site.texts:
        if "{" in text:
            text = "".join(FILLED if x.is_placeholder else x.text for x in pieces(text))
        yield text


def without_code(text: str) -> str:
    """Return a text of the same length, with `FILLED` over its code and its links."""
    return _CODE.sub(lambda code: FILLED * len(code[0]), text)


def words(text: str) -> list[str]:
    """Return the text's words in lower case, without code, names and links."""
    return [word.lower() for word in PROSE_WORD.findall(without_code(text))]


@rule("warning", "call")
def open_backtick(texts: list[str]) -> Iterator[str]:
    """A backtick has no partner.

    The page then shows the wrong words as code:

        explanation="Dynamo cannot trace `print here."

    Fix: add or delete a backtick.
    """
    return (f"A backtick has no partner: {quoted(x)}" for x in texts if x.count("`") % 2)


@open_backtick.mended_by()
def _add_backtick(call: WrittenCall) -> Iterator[TextEdit]:
    """Add the backtick only where one word has its partner, and is plainly all of the code."""

    def partners(text: str) -> Iterator[TextEdit]:
        rest = re.sub(r"(?<![^\s(])`[^`\s](?:[^`]*[^`\s])?`", lambda x: " " * len(x[0]), text)
        if rest.count("`") == 1 and (found := re.search(_HALF_QUOTED, rest)):
            at = found.end() if found[0].startswith("`") else found.start()
            yield at, at, "`"

    return in_texts(call, partners)


@rule("warning", "call")
def doubled_word(texts: list[str]) -> Iterator[str]:
    """A word is written twice in a row.

    That is easy to miss where a line ends between the two:

        explanation="Dynamo cannot trace the " "the call."

    Fix: delete one.
    """
    return (f'A word is doubled: "{found[0]}"' for text in texts for found in _doubled(text))


@doubled_word.mended_by()
def _delete_word(call: WrittenCall) -> Iterator[TextEdit]:
    return in_texts(call, lambda text: ((x.end(1), x.end(), "") for x in _doubled(text)))


def _doubled(text: str) -> Iterator[re.Match[str]]:
    found = _DOUBLED.finditer(without_code(text))
    return (each for each in found if each[1].lower() not in _RIGHTLY_DOUBLED)


@rule("warning", "call")
def duplicate_hint(call: WrittenCall) -> Iterator[str]:
    """One hint is given twice.

    The user reads it twice, and it may stand where another was meant:

        hints=[*graph_break_hints.SUPPORTABLE, *graph_break_hints.SUPPORTABLE]

    Fix: delete one.
    """
    return (f"A hint is given twice: {quoted(hint)}" for hint in call.repeated_hints)


@duplicate_hint.mended_by()
def _delete_hint(call: WrittenCall) -> Iterator[TextEdit]:
    for items in call.lists:
        codes = list(map(ast.dump, items.elts))
        if again := [number for number, code in enumerate(codes) if code in codes[:number]]:
            yield remove_item(call, items, again[0])


@rule("warning", "call")
def contradictory_hints(site: CallSite, hint_classes: Mapping[str, list[str]]) -> Iterator[str]:
    """A break has two shared hints that contradict each other.

    FUNDAMENTAL rules out SUPPORTABLE and DYNAMO_BUG, and USER_ERROR rules out DYNAMO_BUG:

        hints=[*graph_break_hints.FUNDAMENTAL, *graph_break_hints.SUPPORTABLE]

    Fix: keep the one that is true, or choose between them in a branch.
    """
    for wording in site.wordings:
        certain = {hint.text for hint in wording.hints if not hint.conditional}
        given = {name for name, own in hint_classes.items() if own and certain.issuperset(own)}
        for first, second in filter(given.issuperset, _CONTRADICTIONS):
            yield f"It has both the {first} and the {second} hint."
