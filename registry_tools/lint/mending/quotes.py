"""Finding a changed message in a text that quotes it, whole or in part."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from registry_tools.callsites.model import CallSite, Wording
from registry_tools.callsites.placeholders import pieces
from registry_tools.lint.mending.edits import TextEdit, edits_between, with_edits
from registry_tools.lint.mending.patching import MendedSite

_VALUE = "\0"
# torch indents the later lines of a value, so a value never takes in the next hint.
_ANY_VALUE = r"(?:.|\n(?=\n*    ))*?"
# It stands after the type, where the break is inside `torch.cond` or its kin.
_OPERATOR = r"(?:\n  Higher Order Operator: .*)?"
_EXPLANATION = "\n  Explanation: "
# A shorter text may well be of another message, and a much shorter one of anything.
_SURE_LENGTH, _TELLING_LENGTH = 20, 8


class Quote(NamedTuple):
    """A text's quote of one type's message, and the edits that bring it up to date."""

    gb_type: str
    edits: Sequence[TextEdit] = ()
    doubt: str | None = None
    """Why the test needs a look, even with those edits."""


def _template(gb_type: str, wording: Wording, *, is_full: bool, with_context: bool) -> str:
    """Return the message as torch lays it out. Only a full one has the conditional hints."""

    def laid_out(text: str) -> str:
        masked = "".join(_VALUE if x.is_placeholder else x.text for x in pieces(text))
        return textwrap.indent(re.sub(f"{_VALUE}+", _VALUE, masked), "    ").lstrip()

    shown = (each.text for each in wording.hints if is_full or not each.conditional)
    hints = "\n".join(f"  Hint: {laid_out(each)}" for each in shown)
    context = laid_out(wording.context) if with_context else ""
    text = f"{gb_type}{_EXPLANATION}{laid_out(wording.explanation)}\n{hints}\n\n"
    # PyTorch's tests strip the spaces at the end of a line.
    return re.sub(r" +$", "", f"{text}  Developer debug context: {context}", flags=re.MULTILINE)


def _templates(was: CallSite, now: CallSite) -> set[tuple[str, str]]:
    if len(was.wordings) != len(now.wordings):
        return set()
    return {
        (
            _template(was.gb_type, old, is_full=is_full, with_context=old.context != new.context),
            _template(now.gb_type, new, is_full=is_full, with_context=old.context != new.context),
        )
        for old, new in zip(was.wordings, now.wordings, strict=True)
        for is_full in (False, True)
    }


def _pattern(template: str) -> str:
    lines = (_ANY_VALUE.join(map(re.escape, x.split(_VALUE))) for x in template.split("\n"))
    pattern = " *\n".join(lines)
    return pattern.replace(" *\n\\ \\ Explanation:", f" *{_OPERATOR}\n  Explanation:", 1)


def _edits_in_whole(text: str, at: int, old: str, new: str) -> tuple[TextEdit, ...] | None:
    """Return the text's edits, if the old message stands there and they touch no value."""
    edits, done, pattern = edits_between(old, new), 0, ""
    for start, end, added in edits:
        if _VALUE in old[start:end] + added:
            return None
        pattern += f"{_pattern(old[done:start])}({_pattern(old[start:end])})"
        done = end
    if not (found := re.compile(pattern + _pattern(old[done:])).match(text, at)):
        return None
    return tuple((*found.span(number), edit[2]) for number, edit in enumerate(edits, 1))


def _letters(text: str) -> str:
    """Return what is left of a text however it is quoted, escaped or wrapped."""
    return re.sub(r"[^A-Za-z0-9]", "", text)


class Quotable:
    """The messages of one type, of which some have changed."""

    def __init__(self, changes: list[MendedSite], others: list[CallSite]) -> None:
        self.gb_type = changes[0].was.gb_type
        self._gains_cause = any(each.gains_cause for each in changes)
        pairs = [*((each.was, each.now) for each in changes), *((x, x) for x in others)]
        self._pairs = sorted({pair for was, now in pairs for pair in _templates(was, now)})
        self._is_reworded = any(
            x.gb_type != y.gb_type or x.wordings != y.wordings for x, y in pairs
        )
        name = re.escape(self.gb_type.rstrip())
        self._heading = re.compile(rf"{name} *{_OPERATOR}\n[ \t]*Explanation:")

    @cached_property
    def _spots(self) -> set[tuple[str, str, str, str]]:
        """Return each edit in a line: the word before, what goes, what comes, the word after."""
        spots = set()
        for old, new in self._pairs:
            for start, end, added in edits_between(old, new):
                if "\n" not in old[start:end] + added and not old[:start].endswith("\n"):
                    before = re.search(
                        rf"(\w+[^\w\n{_VALUE}]*)?\Z", old[max(start - 80, 0) : start]
                    )
                    after = re.match(rf"([^\w\n{_VALUE}]*\w+)?", old[end:])
                    assert before and after
                    spots.add((before[0], old[start:end], added, after[0]))
        return spots

    @property
    def clues(self) -> set[str]:
        """Return runs of letters and digits, one of which any partial quote of an edit has."""
        clues = set()
        for before, gone, added, after in self._spots:
            if _letters(gone) and _letters(added):
                clues.add(_letters(gone))
                continue
            # A quote may end with a word that goes, or start with it.
            sides = map(_letters, (before + gone, gone + after)) if _letters(gone) else ()
            telling = {each for each in sides if len(each) >= _TELLING_LENGTH}
            clues |= telling or {_letters(before + gone + after)}
        return clues

    def whole_quotes(self, text: str, types: Sequence[str]) -> Iterator[Quote]:
        """Yield each whole message in the text. `types` has all, since one may end in another."""
        for heading in self._heading.finditer(text):
            at = heading.start()
            line = text[text.rfind("\n", 0, at) + 1 : at] + self.gb_type
            if any(len(x) > len(self.gb_type) and line.endswith(x) for x in types):
                continue
            found = {_edits_in_whole(text, at, old, new) for old, new in self._pairs}
            results = {with_edits(text, [*x]): x for x in found if x is not None}
            if len(results) == 1:
                yield Quote(self.gb_type, next(iter(results.values())))
            elif self._is_reworded:
                yield Quote(self.gb_type, doubt="its text is not certain")
            if self._gains_cause:
                yield Quote(self.gb_type, doubt="its traceback may change with from_exc")

    def partial_quote(self, text: str, remaining: str) -> Quote | None:
        """Return the text as a part of a message. `remaining` is all calls' text, as mended."""
        if len(text.strip()) < _TELLING_LENGTH:
            return None
        holders = [(old, new) for old, new in self._pairs if text in old and text not in new]
        results = {}
        for old, new in holders:
            at = old.index(text)
            edits = [
                (start - at, end - at, added)
                for start, end, added in edits_between(old, new)
                if at <= start and end <= at + len(text)
            ]
            mended = with_edits(text, edits)
            results[mended] = edits if mended in new and _VALUE not in mended else []
        is_sure = len(results) == 1 and len(text) >= _SURE_LENGTH and text not in remaining
        if is_sure and all(results.values()):
            return Quote(self.gb_type, next(iter(results.values())))
        is_near = any(
            before + gone + after in text and before + added + after not in text
            for before, gone, added, after in self._spots
            if len(before + gone + after) >= _TELLING_LENGTH
        )
        return Quote(self.gb_type, doubt="it may quote a part") if holders or is_near else None
