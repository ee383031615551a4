"""Tells whether two runs wrote the same text. It is read a line at a time, however long it is."""

import io
import math
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from registry_tools.support.terminal import one_line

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
# The second run's slow clock shows most other times, but not those of `datetime` or of a GPU.
_NAMED_TIME = re.compile(r"(?i)((?:runtime|elapsed|per_sec(?:ond)?)['\"]?[:= ]+)\d[\d.e+-]*")
_LETTER = re.compile(r"[^\W\d]")


def _lines(text: Text) -> Iterator[str]:
    """Yield the lines, but for torch's log of compiling, progress bars and a traceback's frames."""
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


def _steadied(line: str) -> str:
    return _NAMED_TIME.sub(r"\1#", _INCIDENTAL.sub("#", line))


def _parts(line: str) -> list[str]:
    """Return the line split into text and numbers by turns, starting with text."""
    return _NUMBER.split(_steadied(line))


def _is_same(one: str, other: str, rounding: float) -> bool:
    if one == other or not all("." in x and _NUMBER.fullmatch(x) for x in (one, other)):
        return one == other
    decimals = len(one.partition("e")[0].partition(".")[2])
    # The least error can turn the last digit, but one of few digits seldom does.
    can_turn = decimals >= 4 or 10.0**-decimals <= rounding
    last_place = float(f"1.5e{int(one.partition('e')[2][:9] or 0) - decimals}") if can_turn else 0
    return math.isclose(float(one), float(other), rel_tol=rounding, abs_tol=last_place)


def _form(parts: list[str]) -> str:
    """Return a line without its numbers, and without the spaces that pad them."""
    return "#".join("".join(each.split()) for each in parts[::2])


def _unsteady_places(expected: Text, again: Text, rounding: float) -> set[tuple[str, int]]:
    """Return each form of line with the place of a number that is new in every run.

    A number that two like runs disagree on in one line counts in no line of that form.
    """
    places = set()
    for was, second in zip(_lines(expected), _lines(again), strict=False):
        if was == second:
            continue
        old, twice = _parts(was), _parts(second)
        # A bare number may be a time in one line and a loss in the next.
        if (form := _form(old)) == _form(twice) and form != "#":
            numbers = range(1, len(old), 2)
            places |= {(form, n) for n in numbers if not _is_same(old[n], twice[n], rounding)}
    return places


def _is_alike(
    was: str, now: str, again: str, unsteady: set[tuple[str, int]], rounding: float
) -> bool:
    """Return whether two lines say the same.

    What differs between `was` and `again` may differ in `now` too.
    """
    old, new, twice = _parts(was), _parts(now), _parts(again)
    form = _form(old)
    free = {n for n in range(1, len(old), 2) if (form, n) in unsteady}
    if form == _form(new):
        free |= {n + side for n in free for side in (-1, 1)}  # the spaces that pad it
    if form != _form(twice):  # a random name, in which digits and letters come as they like
        old, new, twice = (_steadied(each).split() for each in (was, now, again))
        free = set()
    return len(old) == len(new) == len(twice) and all(
        n in free or one != second or _is_same(one, other, rounding)
        for n, (one, other, second) in enumerate(zip(old, new, twice, strict=True))
    )


class _Heap:
    """The words of a text in no order, since processes write into each other's lines."""

    def __init__(self, text: Text) -> None:
        self.words: Counter[str] = Counter()
        self.numbers: dict[str, list[str]] = {}
        for line in _lines(text):
            parts, label = _parts(line), ""
            self.words.update(word for each in parts[::2] for word in each.split())
            for before, number in zip(parts[::2], parts[1::2], strict=False):
                label = before.strip() if _LETTER.search(before) else f"{label}#"
                self.numbers.setdefault(label, []).append(number)
        for numbers in self.numbers.values():
            numbers.sort(key=float)


def _is_alike_in_any_order(was: _Heap, now: _Heap, again: _Heap, rounding: float) -> bool:
    def agree(one: list[str], other: list[str]) -> bool:
        pairs = zip(one, other, strict=False)
        return len(one) == len(other) and all(_is_same(x, y, rounding) for x, y in pairs)

    def is_among(number: str, numbers: list[str]) -> bool:
        place = bisect_left(numbers, float(number), key=float)
        return any(_is_same(number, x, rounding) for x in numbers[max(place - 1, 0) : place + 1])

    def is_kept(label: str) -> bool:
        old, new, twice = (each.numbers.get(label, []) for each in (was, now, again))
        if agree(old, twice):
            return agree(old, new)
        # Bare numbers may be times and losses, of which only the losses came twice.
        return bool(_LETTER.search(label)) or all(is_among(x, new) for x in {*old} & {*twice})

    # Where the runs have random names, the new one has its own.
    known = was if was.words != again.words else now
    words = (x for x in was.words | known.words if was.words[x] == again.words[x])
    has_the_words = all(was.words[each] == now.words[each] for each in words)
    return has_the_words and all(map(is_kept, was.numbers | known.numbers))


def other_text(
    expected: Text,
    actual: Text,
    again: Text | None = None,
    *,
    in_order: bool = True,
    rounding: float = 1e-4,
) -> str | None:
    """Return the first difference in words, or None.

    `again` is what a second run like the expected one wrote.
    """
    again = again or expected
    if not in_order:
        if _is_alike_in_any_order(_Heap(expected), _Heap(actual), _Heap(again), rounding):
            return None
        again = expected  # its lines are not in step, so any of them would pass for unsteady
    unsteady = set() if again is expected else _unsteady_places(expected, again, rounding)
    for was, now, second in zip_longest(_lines(expected), _lines(actual), _lines(again)):
        if was == now or (was and now and _is_alike(was, now, second or was, unsteady, rounding)):
            continue
        if was is None or now is None:
            return f"{'also has' if now else 'lacks'} {_quoted(was or now)}"
        return f"has {_quoted(now)} in place of {_quoted(was)}"
    return None


def _quoted(line: str) -> str:
    return one_line(repr(line.removesuffix("\n")))
