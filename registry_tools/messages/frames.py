"""The places that torch's text names."""

import re

from registry_tools.messages.model import Frame

_FRAME = re.compile(
    r'File\s+"([^"]{1,600})",\s*line\s*([0-9]{1,9})'
    r"(?:,\s*in\s*([^\s,]{1,300})[ \t]*(?:\n[ \t]*(?![ \t]|File\s)([^\n]{0,300}))?)?"
)
_SUMMARY = re.compile(r"<FrameSummary file ([^\n]{1,600}?), line ([0-9]{1,9}) in (\S{1,300})>")
_RESUME_FUNCTION = re.compile(r"torch_dynamo_resume_in_(\w+?)_at_\d+")
_TORCH_PATH = re.compile(r"(?:^|[/\\])torch[/\\]")


def plain_function(name: str) -> str:
    """Return `step` for the function that Dynamo makes to resume `step` after a break."""
    while resumed := _RESUME_FUNCTION.fullmatch(name):
        name = resumed[1]
    return name


def _unwrapped(text: str) -> str:
    return "".join(map(str.strip, text.split("\n"))) if "\n" in text else text.strip()


def named(pattern: re.Pattern[str], text: str) -> Frame | None:
    """Return the first place that a pattern with the groups `path`, `line` and `name` finds."""
    found = pattern.search(text)
    return found and place(f"{found['path']}:{found['line']}", found["name"])


def place(text: str | None, function: str | None = None) -> Frame | None:
    """Return the place that is written as `path:line`."""
    if text is None:
        return None
    path, _, line = _unwrapped(text).rpartition(":")
    return Frame(path.strip(), int(line), function and plain_function(function))


def stack(text: str) -> list[Frame]:
    return [
        Frame(_unwrapped(path), int(line), plain_function(function) or None, code.strip())
        for path, line, function, code in _FRAME.findall(text)
    ]


def summaries(text: str) -> list[Frame]:
    """Return the frames with which the text starts, each written as a `FrameSummary`."""
    listed = re.match(rf"(?:[\s,]*{_SUMMARY.pattern})*", text)
    found = _SUMMARY.findall(listed[0] if listed else "")
    return [Frame(path, int(line), plain_function(name)) for path, line, name in found]


def outside_torch(frames: list[Frame]) -> list[Frame]:
    return [frame for frame in frames if not _TORCH_PATH.search(frame.path)]
