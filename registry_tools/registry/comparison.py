"""How an entry's text stands to its call site's."""

import ast
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from registry_tools.callsites.model import CallSite
from registry_tools.callsites.placeholders import ALTERNATIVE, has_prose, pieces
from registry_tools.registry.models import Revision
from registry_tools.support.syntax import UNPARSABLE, parse_quietly

TextState = Literal["same", "code", "drift"]

_CODE_NOISE = re.compile(r"""\bf(?=["'])|[\s"'()\\]""")
_CONVERSION = re.compile(r"(![rsa])?(:[^\[\]()'\"]*)?$")


@lru_cache(maxsize=8192)
def normal(template: str) -> str:
    """Return the template without differences of spacing, or of how a placeholder is quoted."""
    if "{" in template:
        template = "".join(
            "{" + _CODE_NOISE.sub("", _CONVERSION.sub("", piece.text[:500], 1)) + "}"
            if piece.is_placeholder
            else piece.text
            for piece in pieces(template)
        )
    return " ".join(template.split())


def bare_code(code: str) -> str:
    """Return source as it is left by an extractor that strips quotes."""
    return _CODE_NOISE.sub("", code)


def stored_form(wordings: Sequence[str]) -> str:
    """Return the one string in which the registry holds all the wordings of a text."""
    return ALTERNATIVE.join(wordings)


def is_expression(text: str) -> bool:
    try:
        body = parse_quietly(f"({text[:2000]})").body
    except UNPARSABLE:
        return False
    kinds = (ast.Name, ast.Attribute, ast.Call, ast.BinOp, ast.JoinedStr, ast.Constant)
    return len(body) == 1 and isinstance(body[0], ast.Expr) and isinstance(body[0].value, kinds)


def text_state(stored: str, wordings: Sequence[str], code: str | None) -> TextState:
    if stored in wordings or normal(stored) in map(normal, [*wordings, stored_form(wordings)]):
        return "same"
    if code is None:
        return "drift"
    if bare_code(stored) == bare_code(code) or is_expression(stored):
        return "code"
    # Where the source tells nothing of the text, whatever a maintainer wrote may be right.
    return "drift" if any(map(has_prose, wordings)) else "same"


class Comparison(NamedTuple):
    site: CallSite
    context: TextState
    explanation: TextState
    split: list[list[str]]
    """The fragments of each hint that is stored in pieces."""
    missing: list[str]
    extra: list[str]

    @property
    def drifted(self) -> list[str]:
        """Return the fields whose meaning differs. A context may be code: it is for developers."""
        differs = {
            "Context": self.context == "drift",
            "Explanation": self.explanation == "drift",
            "Hints": bool(self.missing or self.extra),
        }
        return [field for field, is_different in differs.items() if is_different]


def _tight(hint: str) -> str:
    return normal(hint).replace(" ", "")


def _run_length(stored: Sequence[str], start: int, wanted: str) -> int:
    """Return how many stored hints, from `start`, make up the wanted one, or 0 where none do."""
    joined = ""
    for end in range(start, len(stored)):
        joined += stored[end]
        if not wanted.startswith(joined):
            break
        if joined == wanted:
            return end - start + 1
    return 0


def _hint_differences(
    revision: Revision, site: CallSite
) -> tuple[list[list[str]], list[str], list[str]]:
    """Return the hints that are split, those that are missing and those that are extra."""
    if revision.hints == [hint.text for hint in site.hints]:
        return [], [], []
    written = {_tight(hint.text): hint for hint in site.hints}
    stored = list(map(_tight, revision.hints))
    found, split, extra = set(), [], []
    index = 0
    while index < len(stored):
        length = 1
        if stored[index] in written:
            found.add(stored[index])
        elif whole := next((each for each in written if _run_length(stored, index, each)), None):
            length = _run_length(stored, index, whole)
            found.add(whole)
            split.append(revision.hints[index : index + length])
        elif site.hints_complete:
            extra.append(revision.hints[index])
        index += length
    # Any one branch's hints will do, so a conditional hint is missed only where there is none.
    missing = [
        hint.text
        for key, hint in written.items()
        if key not in found and has_prose(hint.text) and (not hint.conditional or not found)
    ]
    return split, missing, extra


def compare(revision: Revision, site: CallSite) -> Comparison:
    return Comparison(
        site,
        text_state(revision.context, site.contexts, site.context_code),
        text_state(revision.explanation, site.explanations, site.explanation_code),
        *_hint_differences(revision, site),
    )


def closest(revision: Revision, sites: Sequence[CallSite]) -> Comparison:
    """Return the comparison with the call site that the entry fits best."""
    return min((compare(revision, site) for site in sites), key=lambda each: len(each.drifted))
