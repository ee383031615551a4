"""Whether two runs wrote the same text. It is read a line at a time, however long it is."""

import io
import math
import re
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from registry_tools.terminal import one_line

Text = Path | str
"""A file, or the text itself."""

_LONGEST_LINE = 2**16
_NUMBER = re.compile(r"(-?\d+(?:\.\d*)?(?:e[-+]?\d+)?)")
_TORCH_LOG = re.compile(
    r"(\[rank\d+\]:)?(\[?[VIWE]\d{4}|(USDT|STAGE|ERROR|WARNING):\S+ \S+) [\d:.]+ "
    r"(\d+ \S*torch/|\w+\.cpp:)"
)
_PROGRESS_BAR = re.compile(r"\[[\d:]+(<[\d:?]+)?, +[\d.?]+ ?\w+/\w+")
_FRAME = re.compile(r'  File ".*", line \d+')
# What no patch can keep: times, addresses, and the numbers of the program's own lines.
_INCIDENTAL = re.compile(
    r"\b\d\d?:\d\d:\d\d(?:[.,]\d+)?|\b0x[0-9a-f]{6,}|(?<=\.py:)\d+"
    r"|\b\d+(?:\.\d+)? ?(?:[mµun]?s|secs?|seconds|\w+/s(?:ec)?)\b"
)


def _lines(text: Text) -> Iterator[str]:
    """Without what torch logs about compiling, progress bars, and the frames of a traceback."""
    is_in_frame = False
    with (
        text.open(encoding="utf-8", errors="backslashreplace", newline="")
        if isinstance(text, Path)
        else io.StringIO(text, newline="")
    ) as file:
        while line := file.readline(_LONGEST_LINE):
            is_in_frame = bool(_FRAME.match(line)) or (is_in_frame and line.startswith("    "))
            is_bar = "/" in line and _PROGRESS_BAR.search(line)
            if not (is_in_frame or is_bar or line == "\r" or _TORCH_LOG.match(line)):
                yield line


def _parts(line: str) -> list[str]:
    return _NUMBER.split(_INCIDENTAL.sub("#", line))


def _is_rounding(one: str, other: str) -> bool:
    if not all("." in each and _NUMBER.fullmatch(each) for each in (one, other)):
        return False
    decimals = len(one.partition(".")[2])
    last_place = 1.5 * 10.0**-decimals if decimals >= 4 and "e" not in one else 0
    return math.isclose(float(one), float(other), rel_tol=1e-4, abs_tol=last_place)


def _is_alike(was: str, now: str, again: str) -> bool:
    """What differs between `was` and `again` may differ in `now` too."""
    old, new, twice = _parts(was), _parts(now), _parts(again)
    if old[::2] != twice[::2]:  # a random name, in which digits and letters come as they like
        old, new, twice = (
            [_INCIDENTAL.sub("#", x) for x in each.split()] for each in (was, now, again)
        )
    return len(old) == len(new) == len(twice) and all(
        one == other or one != second or _is_rounding(one, other)
        for one, other, second in zip(old, new, twice, strict=True)
    )


def _words(text: Text) -> int:
    """The same for the same words in any order, since processes write into each other's lines."""
    parts = (part for line in _lines(text) for part in _parts(line))
    return sum(hash(word) for part in parts for word in _rounded(part).split())


def _rounded(part: str) -> str:
    return f"{float(part):.4g}" if "." in part and _NUMBER.fullmatch(part) else part


def other_text(
    expected: Text, actual: Text, again: Text | None = None, *, in_order: bool = True
) -> str | None:
    """The first difference, in words. `again` is what a second run like the expected one wrote."""
    rows = zip_longest(_lines(expected), _lines(actual), _lines(again or ""))
    for was, now, second in rows:
        if was == now or (was and now and _is_alike(was, now, second or was)):
            continue
        if not in_order and _words(expected) == _words(actual):
            return None
        if was is None or now is None:
            return f"{'also has' if now else 'lacks'} {_quoted(was or now)}"
        return f"has {_quoted(now)} in place of {_quoted(was)}"
    return None


def _quoted(line: str) -> str:
    return one_line(repr(line.removesuffix("\n")))
