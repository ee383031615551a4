"""Parsing other people's Python."""

import ast
import warnings

UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


def parse_quietly(text: str) -> ast.Module:
    """Without the warnings, such as of a bad escape, that are for its author to see."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(text)
