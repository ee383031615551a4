"""Choosing the cause that fits a real break, or none."""

import difflib
import re
import textwrap

from pydantic import BaseModel, Field

from registry_tools.callsites.placeholders import pieces
from registry_tools.catalogue.causes import Cause
from registry_tools.catalogue.clues import Clues
from registry_tools.catalogue.exactness import Exactness
from registry_tools.catalogue.pages import Catalogue, Page

_MAX_CHANGED_LINES = 12
# In nearly every script, and so no sign of a cause.
_PLAIN_CALLS = {"compile", "ones", "zeros", "tensor", "randn", "rand", "sum", "mean", "len", "call"}

# For a kind of statement, what the lines that a log does not show may do.
_UNSEEN = {
    "shape:if": {
        "raises": "this branch raises",
        "logs": "this branch only logs",
        "clamps": "this branch clamps the values",
        "drops-mask": "this branch drops a mask that hides nothing",
        "gives-zero": "this branch gives zero for an empty batch",
        "chooses": "this branch only chooses between values",
    },
    "shape:assigns": {
        "number-computed": "the number is only used in arithmetic",
        "number-sized": "the number becomes a size",
        "number-shown": "the number is only printed or logged",
        "picked-reduced": "what it picks is only summed or averaged",
    },
}


class Advice(BaseModel):
    cause: str
    reproducer: str
    fix: str | None
    when_safe: str | None = Field(description="When the fix is right, and what it costs.")
    changes: list[str] = Field(description="The lines that it changes, each after `-` or `+`.")
    exactness: Exactness | None = Field(description="Whether it keeps the example's behaviour.")
    verified_on: str
    compiles_from: str | None = Field(description="From this release the reproducer has no break.")
    mended_by: str | None = Field(description="The remedy of `regtool fix` that mends the example.")
    condition: str | None = Field(
        default=None, description="What must be true of code that was not seen, for it to fit."
    )


def _usable_causes(page: Page) -> list[Cause]:
    return page.current_causes or [cause for cause in page.causes if cause.release]


def known_causes(page: Page, clues: Clues) -> list[str]:
    """Return the causes' titles. For a line of the user's own, those in a library come last."""
    is_own = "origin:user" in clues.facts
    causes = sorted(
        _usable_causes(page), key=lambda x: is_own and x.script.path.name.startswith("library_")
    )
    return [cause.script.title for cause in causes]


def fitting_cause(page: Page, clues: Clues) -> Cause | None:
    """Return the cause that asks most of the clues; of equals, an exact fix, then the smallest."""
    fits = [(_fit(cause, page, clues), cause) for cause in _usable_causes(page)]
    best = max((fit for fit, _ in fits), default=0)
    equals = (cause for fit, cause in fits if fit and fit == best)
    return min(
        equals, key=lambda x: (not x.is_exact, not x.fix, len(x.changed_lines[1])), default=None
    )


def all_advice(page: Page, clues: Clues) -> list[Advice]:
    """Return the advice that fits, or one for each case where that depends on unseen code."""
    if cause := fitting_cause(page, clues):
        return [advice_of(cause)]
    guesses = next((each for fact, each in _UNSEEN.items() if fact in clues.facts), {})
    found: dict[str, Advice] = {}
    for shape, words in guesses.items() if clues.source is None else ():
        if cause := fitting_cause(page, Clues(clues.facts | {f"shape:{shape}"})):
            found.setdefault(cause.script.name, advice_of(cause, words))
    return list(found.values())


def fitting_scenario(catalogue: Catalogue, clues: Clues) -> Cause | None:
    fits = [(clues.fit(x.script.declared.example_of), x) for x in catalogue.scenarios if x.release]
    fit, best = max(fits, key=lambda each: each[0], default=(0, None))
    return best if fit else None


def _fit(cause: Cause, page: Page, clues: Clues) -> float:
    script = cause.script
    if script.declared.example_of:
        return clues.fit(script.declared.example_of)
    if script.declared.contrived:
        return 0
    # With no declaration, it must call what the user's line calls, and torch must name that call.
    lines = script.code.split("\n")
    changed = " ".join(lines[number - 1] for number in cause.changed_lines[0])
    names = set(re.findall(r"(\w+)\(", changed)) - _PLAIN_CALLS
    if any(clues.fit([f"named:{name} call:{name}", f"named:{name} via:{name}"]) for name in names):
        return 0.5
    # An explanation with no blank to fill in has one meaning, which a sole example then shows.
    # A line of a library's may well have come there by another road.
    is_fixed = clues.fit(["origin:user"]) and not any(
        x.is_placeholder for text in page.explanations for x in pieces(text)
    )
    return 0.25 if is_fixed and len(page.causes) == len(page.explanations) == 1 else 0


def _changes(cause: Cause) -> list[str]:
    if cause.fix is None:
        return []
    before, after = (each.code.split("\n") for each in (cause.script, cause.fix))
    lines = list(difflib.unified_diff(before, after, n=0, lineterm=""))[2:]
    changed = [line for line in lines if line[0] in "+-" and line[1:].strip()]
    codes = textwrap.dedent("\n".join(line[1:] for line in changed)).split("\n")
    shown = [f"{line[0]} {code}" for line, code in zip(changed, codes, strict=False)]
    # Without the lines around them, those that have only moved would tell nothing.
    removed, added = ({x[1:].strip() for x in shown if x[0] == sign} for sign in "-+")
    return shown if len(shown) <= _MAX_CHANGED_LINES and not (added and added <= removed) else []


def advice_of(cause: Cause, condition: str | None = None) -> Advice:
    return Advice(
        cause=cause.script.title,
        reproducer=cause.script.name,
        fix=cause.fix.title if cause.fix else None,
        when_safe=" ".join(cause.fix.account.split()) or None if cause.fix else None,
        changes=_changes(cause),
        exactness=cause.exactness,
        verified_on=cause.fixed_on.release if cause.fixed_on else str(cause.release),
        compiles_from=cause.compiles_from,
        mended_by=cause.script.declared.mended_by,
        condition=condition,
    )


def general_remedy(page: Page) -> str | None:
    """Return our remedy, or else torch's first hint about this break that was not seen to fail."""
    hints = (x for x in page.hints if not x.hint_class and all(each.holds for each in x.checks))
    plain = (hint.text for hint in hints if not any(x.is_placeholder for x in pieces(hint.text)))
    return page.remedy or next((f"torch's hint: {' '.join(text.split())}" for text in plain), None)
