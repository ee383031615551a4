"""Remembering what each function of a file gave, so that an edit costs only what it can affect.

A function's calls are read from three things: its own text, the file's frame, and the other
functions that `Outline` hands out, such as its callers and its helpers. What it gave is used again
only while all three are the same.
"""

from collections.abc import Callable, Iterable
from typing import Any

from registry_tools.callsites.model import FileScan
from registry_tools.callsites.outline import FunctionText, Outline
from registry_tools.support.cache import digest
from registry_tools.support.syntax import parses


class Memory:
    """What is known of one file's functions, by the checksum of each one's text.

    Each is known to parse. For one that was read it also holds the words by which others were asked
    for, the checksum of all that it was read from, its line at the time, and what it gave.
    """

    def __init__(self, before: dict[str, Any] | None = None, *, is_compiled: bool = False) -> None:
        self.now: dict[str, Any] = {}
        self._before = before or {}
        self._is_compiled = is_compiled

    def recall(
        self, outline: Outline, function: FunctionText, context: str, read: Callable[[], FileScan]
    ) -> FileScan:
        """Return what `read` would give. `context` is a checksum of the frame and of all else."""
        name = digest(function.text)
        if known := self._before.get(name):
            asked, inputs, line, document = known
            if inputs == _inputs(outline, function, context, asked):
                self.now[name] = known
                return FileScan.from_json(document).moved(function.line - line)
        outline.asked.clear()
        found, asked = read(), sorted(outline.asked)
        self.now[name] = asked, _inputs(outline, function, context, asked), function.line, found
        return found

    def require_syntax(self, outline: Outline) -> None:
        """Raise a `SyntaxError` unless the functions that were not read parse too."""
        texts = {digest(each.text): each for each in outline.stubs.values()}
        new = [texts[name].alone for name in texts.keys() - self._before.keys() - self.now.keys()]
        if not (self._is_compiled or parses("\n".join(new))):
            raise SyntaxError("a function does not parse")
        self.now = dict.fromkeys(texts) | self.now


def _inputs(outline: Outline, function: FunctionText, context: str, asked: Iterable[str]) -> str:
    """Return a checksum of what the function's calls are read from, wherever it stands.

    A call site can have the line of a caller, so the distance to each mention counts.
    """
    parts = [context, str(function.number)]
    for word in asked:
        parts.append(str([line - function.line for line in outline.lines_with([word])]))
        parts += (f"{x.number}{x.text}" for x in outline.stubs.values() if word in x.text)
    return digest(*parts)
