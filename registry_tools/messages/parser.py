"""Parsing torch's text, free of log prefixes, into records.

The text is cut at torch's phrases. The phrase that the table calls `hint` is read by the function
`on_hint`, in one of three modules. A label that has no such function only ends the text before it.
"""

import re
import tempfile

from registry_tools.messages import breaks, failures, notices
from registry_tools.messages.draft import Draft, Section
from registry_tools.messages.model import Record
from registry_tools.messages.phrases import ANCHOR, PHRASES

READERS = {
    name.removeprefix("on_"): function
    for module in (breaks, failures, notices)
    for name, function in vars(module).items()
    if name.startswith("on_")
}
_NAMES = {group: group.rpartition("_")[0] for group in ANCHOR.groupindex}
_MAX_SIGN_BODY = 2000
_MAX_ECHO = 20_000
_DYNAMO_TRACEBACK = re.compile(r"^Traceback \(most recent call last\):\n(?:  .*\n)*", re.M)
_TRAILER = re.compile(r"^(?:User code traceback|from user code|Stack variable|Set TORCHDYN)", re.M)
# torch may cut the start off the folder in which a script ran.
_TEMPORARY = re.compile(
    rf"""(?<![\w/])(?:{re.escape(tempfile.gettempdir())}|/tmp|[\w/.-]{{0,200}}regtool-\w{{8}})/"""
    r"""(?![^\s'"]*-packages/)(?:[^\s'"/]+/)*"""
)
_INSTALL_FOLDER = re.compile(
    r"""(?<![^\s'"`(<])(?:[A-Z]:)?[/\\][^\s'"`]{0,300}?"""
    r"(?:(?:site|dist)-packages|lib/python3\.\d+(?!\d|/(?:site|dist)-))[/\\]"
)


def read_records(text: str, *, is_log_record: bool = False) -> list[Record]:
    """Return the records in a stretch of output, which may start where a log record does."""
    return _read(text, Draft(one_record=False, is_log_record=is_log_record))


def read_record(text: str) -> Record | None:
    """Return the record in a text that is known to be one log record or one chain of exceptions."""
    return next(iter(_read(text, Draft(one_record=True, is_log_record=False))), None)


def without_traces(text: str) -> str:
    """Return the text without stack traces, and without this machine's folders and addresses."""
    text = _DYNAMO_TRACEBACK.sub("", text)
    text = _TEMPORARY.sub("", _TRAILER.split(text, maxsplit=1)[0])
    return re.sub(r" at 0x[0-9a-f]+", " at 0x...", _INSTALL_FOLDER.sub("", text)).strip()


def _read(text: str, draft: Draft) -> list[Record]:
    for section in _sections(text):
        if reader := READERS.get(section.name):
            reader(draft, section)
    return [record for record in draft.records if record.kind != "user-error" or record.detail]


def _echo_end(text: str, start: int) -> int:
    """Return the end of a break that Dynamo's debug log repeats, as its reason to compile."""
    ends = (text.find(x, start, start + _MAX_ECHO) for x in ("user_stack=", "graph_break=", "\n"))
    return next((end + 1 for end in ends if end >= 0), start + _MAX_ECHO)


def _sections(text: str) -> list[Section]:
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
        if PHRASES[name].is_label:
            found.append(Section(name, anchor, text[start:end]))
            end = anchor.start()
        else:
            found.append(Section(name, anchor, text[start : min(end, start + _MAX_SIGN_BODY)]))
    return found[::-1]
