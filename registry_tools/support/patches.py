"""Patches, as `patch -p1` reads them."""

import difflib


def split_lines(text: str) -> list[str]:
    """Return the lines as `patch` sees them. `str.splitlines` also splits at a form feed."""
    *whole, last = text.split("\n")
    return [line + "\n" for line in whole] + ([last] if last else [])


def unified_diff(name: str, before: str, after: str, context: int = 3) -> str:
    # A tab ends a name that has spaces.
    old, new = (f"{side}/{name}\t" if " " in name else f"{side}/{name}" for side in "ab")
    lines = difflib.unified_diff(split_lines(before), split_lines(after), old, new, n=context)
    return "".join(
        line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines
    )
