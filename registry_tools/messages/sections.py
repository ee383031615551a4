"""Cutting a text at torch's phrases."""

import re
from typing import NamedTuple

from registry_tools.messages.phrases import ANCHOR, PHRASES

_NAMES = {group: group.rpartition("_")[0] for group in ANCHOR.groupindex}
_LABELS = {name for name, phrase in PHRASES.items() if phrase.is_label}
_MAX_SIGN_BODY = 2000
MAX_ECHO = 20_000
ECHO_ENDINGS = ("user_stack=", "graph_break=", "\n")


class Section(NamedTuple):
    name: str
    """The phrase's name in the table."""
    anchor: re.Match[str]
    body: str
    """The text from the phrase to the next label."""

    def before(self, length: int) -> str:
        start = self.anchor.start()
        return self.anchor.string[max(start - length, 0) : start]

    @property
    def line(self) -> str:
        """The line that holds the phrase."""
        text, end = self.anchor.string, self.anchor.end()
        start = self.before(300).rpartition("\n")[2]
        return (start + self.anchor[0] + text[end : end + 700].partition("\n")[0]).strip()


def _echo_end(text: str, start: int) -> int:
    """Dynamo's debug log repeats a break that it has logged, as the reason to compile a graph."""
    for ending in ECHO_ENDINGS:
        if (end := text.find(ending, start, start + MAX_ECHO)) >= 0:
            return end
    return start + MAX_ECHO


def sections(text: str) -> list[Section]:
    anchors, skip_to = [], 0
    for anchor in ANCHOR.finditer(text):
        name = _NAMES[anchor.lastgroup or ""]
        if anchor.start() >= skip_to:
            anchors.append((name, anchor))
            if name == "echo":
                skip_to = _echo_end(text, anchor.end())
    found, end = [], len(text)
    for name, anchor in reversed(anchors):
        start = anchor.end()
        if name in _LABELS:
            found.append(Section(name, anchor, text[start:end]))
            end = anchor.start()
        else:
            found.append(Section(name, anchor, text[start : min(end, start + _MAX_SIGN_BODY)]))
    return found[::-1]
