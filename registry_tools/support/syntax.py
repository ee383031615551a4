"""Parsing other people's Python."""

import ast
import warnings

UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
# Python looks at this once the text has parsed, and stops before it builds anything.
_REFUSED = "from __future__ import nothing\n"


def parse_quietly(text: str) -> ast.Module:
    """Return the text's tree. Warnings, such as of a bad escape, are for its author to see."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(text)


def parses(text: str) -> bool:
    """Return whether the text parses, in half the time that building its tree takes."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            compile(f"{_REFUSED}{text}\n", "", "exec", dont_inherit=True)
        except UNPARSABLE as error:
            return "future feature nothing" in str(error)
    return True
