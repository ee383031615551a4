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
_LIMITED = re.compile(r"function:\s*'([^']{1,300})'\s*\(([\s\S]{1,600}?):([0-9]{1,9})\)")
_SUPPRESSED = re.compile(r"\s*(\S{1,300})\s+(\S[\s\S]{0,600}?)\sline\s+([0-9]{1,9})")
_CAUSED_BY = re.compile(
    r"Caused by: (?:\(|[^\n]{0,300}?  # )([^\n#]{1,600}?):([0-9]{1,9}) in ([^\s)]{1,300})"
)


def plain_function(name: str) -> str:
    """`step` for the function that Dynamo makes to resume `step` after a break."""
    while resumed := _RESUME_FUNCTION.fullmatch(name):
        name = resumed[1]
    return name


def _unwrapped(text: str) -> str:
    return "".join(map(str.strip, text.split("\n"))) if "\n" in text else text.strip()


def _function_at(name: str, path: str, line: str) -> Frame:
    return Frame(_unwrapped(path), int(line), plain_function(name))


def place(text: str | None, function: str | None = None) -> Frame | None:
    """From `path:line`."""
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
    """The frames with which the text starts, as their `repr`."""
    listed = re.match(r"(?:[\s,]*<FrameSummary [^\n]*?>(?=[\s,\]]|$))*", text)
    return [_function_at(x[3], x[1], x[2]) for x in _SUMMARY.finditer(listed[0] if listed else "")]


def outside_torch(frames: list[Frame]) -> list[Frame]:
    return [frame for frame in frames if not _TORCH_PATH.search(frame.path)]


def limited_function(text: str) -> Frame | None:
    found = _LIMITED.search(text[:1500])
    return _function_at(*found.groups()) if found else None


def suppressed_function(text: str) -> Frame | None:
    found = _SUPPRESSED.match(text[:1500].partition("due to:")[0].strip())
    return _function_at(*found.groups()) if found else None


def guard_cause(text: str) -> list[Frame]:
    """The line that an error on a data-dependent guard blames."""
    found = _CAUSED_BY.search(text)
    return outside_torch([_function_at(found[3], found[1], found[2])]) if found else []
