"""Cutting blocks down to the passages near torch's phrases, as plain lines."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from ahocorasick_rs import BytesAhoCorasick, Implementation, MatchKind

from registry_tools.messages.decoding import BLOCK, MAX_LINE, UnreadableLog
from registry_tools.messages.phrases import COMMON_PREFIXES, MARKERS

# Five times as quick as the search in text, which first works out where each character starts.
_MARKERS = BytesAhoCorasick(
    map(str.encode, MARKERS), MatchKind.LeftmostFirst, implementation=Implementation.DFA
)

COLOUR = re.compile(
    r"(?:\x1b|\\u001[bB]|\\x1b|\\033|#033|\^\[|\u241b)\[[0-9;?]{0,40}[A-Za-z]"
    r"|\x1b\][^\x07\x1b\n]{0,500}(?:\x07|\x1b\\)|\ufeff"
)
_COLOUR_SIGNS = ("\x1b", "\\u001", "\\x1b", "\\033", "#033", "^[", "\u241b", "\ufeff")
BOX = re.compile(r"[\u2500-\u257f]")
ASCII_BOX = re.compile(r"^([ \t]*)\|(.*)\|[ \t]*$", re.M)
_ASCII_BOX_END = re.compile(r"\|[ \t]*$", re.M)
# A progress bar leaves its line open, and the next output goes on from there.
BAR_END = re.compile(r"/(?:s|it|batch|step)(?:, [^\]\n]{0,300})?\](?=.)")
# An escaped line break before one of a message's lines. In `C:\new` a small letter follows.
ESCAPED_MESSAGE = re.compile(
    r"(?:\\n|#012)(?:from user|(?![a-z])(?:\\t)?[^\\#\n]{0,300}?"
    r"(?:Explanation:|Hint:|Graph Break|File \\*\"|last reason:|[VDIWE][0-9]{4} [0-9]{2}:))"
)
ESCAPE = re.compile(r"""\\[\\nrt"'/]|#012""")
UNESCAPED = {"\\n": "\n", "#012": "\n", "\\r": "", "\\t": "\t"}
MESSAGE_KEYS = ("log", "message", "msg", "text", "textPayload", "exc_info", "exception")


class Passage(NamedTuple):
    text: str
    after_gap: bool
    """Lines before it were left out, so no record goes on into it."""


def has_marker(text: str) -> bool:
    return bool(_MARKERS.find_matches_as_indexes(text.encode(errors="replace")))


def passages(blocks: Iterable[str], name: str) -> Iterator[Passage]:
    """Yield the opening of the text, and the blocks that hold a marker with their neighbours."""
    held, owed, gap, in_long_line = "", BLOCK, False, False
    for block in blocks:
        is_marked = has_marker(block)
        if in_long_line or len(block) > MAX_LINE:
            first, newline, rest = block.partition("\n")
            if in_long_line or len(first) > MAX_LINE:
                if is_marked and has_marker(first):
                    raise UnreadableLog(
                        f"{name} has torch's messages on a line of over {MAX_LINE:,} characters. "
                        "Restore its line breaks, or pass a part of it."
                    )
                block, in_long_line = rest, not newline
        if is_marked or owed > 0:
            yield Passage(plain(held + block), gap)
            held, gap = "", False
            owed = BLOCK // 2 if is_marked or 'File "' in block else owed - len(block)
        elif len(block) >= BLOCK // 2 or len(held) > 2 * BLOCK:
            gap = gap or bool(held)
            held = block if len(block) >= BLOCK // 2 else held[-BLOCK:] + block
        else:
            held += block  # a pipe delivers a line at a time


def _holds(text: str, signs: Iterable[str]) -> bool:
    """Tell whether the text has a sign. One character is found far sooner than a word."""
    return any(0 <= (at := text.find(sign[0])) <= text.find(sign, at) for sign in signs)


def plain(text: str) -> str:
    """Return the text with no colour, box or escaping."""
    if _holds(text, _COLOUR_SIGNS):
        text = COLOUR.sub("", text)
    if not text.isascii():
        text = BOX.sub(" ", text).replace("\N{NO-BREAK SPACE}", " ")
    has_escapes = _holds(text, ("\\n", "#012")) and ESCAPED_MESSAGE.search(text)
    if has_escapes or ("{" in text and "\n{" in "\n" + text):
        text = "\n".join(map(_unescaped, text.split("\n")))
    if "|" in text and _ASCII_BOX_END.search(text):
        text = ASCII_BOX.sub(r"\1\2", text)
    text = BAR_END.sub("\\g<0>\n", text).removesuffix("\n")
    return text if "\n" in text else _unflattened(text)


def _unflattened(line: str) -> str:
    """Put back the line breaks that a one-line field took, where the outermost prefix recurs."""
    found = filter(None, (re.search(each, line[:2000]) for each in COMMON_PREFIXES))
    first = min(found, key=lambda each: each.start(), default=None)
    parts = re.split(f" (?={first.re.pattern})", line) if first else []
    return "\n".join(parts) if len(parts) > 2 else line  # one line may have a prefix twice


def _unescaped(line: str) -> str:
    if line.startswith("{") and line.rstrip().endswith("}"):
        with suppress(ValueError, RecursionError):
            line = _logged_text(json.loads(line))
    if "\\n" in line or "#012" in line:
        for _ in range(2):  # a repr inside JSON is escaped twice
            if ESCAPED_MESSAGE.search(line):
                line = ESCAPE.sub(lambda found: UNESCAPED.get(found[0], found[0][1]), line)
    return line


def _logged_text(entry: dict[str, object]) -> str:
    """Return the message of a structured log's line."""
    texts = [value for name in MESSAGE_KEYS if isinstance(value := entry.get(name), str)]
    if not texts:
        raise ValueError("no message")
    # JSON can spell half of a surrogate pair, which no later stage could print.
    text = "\n".join(texts).encode(errors="replace").decode()
    return COLOUR.sub("", text).replace("\r\n", "\n").removesuffix("\n")
