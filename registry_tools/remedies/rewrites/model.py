"""What a rewrite answers."""

import ast
from typing import NamedTuple

from registry_tools.usercode.editing import Edit

ARGUMENT = r"^(args|kwargs)\["
"""A pattern for the path of any argument of a compiled call."""


class Rewrite(NamedTuple):
    edits: tuple[Edit, ...]
    """The first is at the line itself."""
    price: str
    changes: str
    """This names what the rewrite can change in the program's behaviour, and is never empty."""
    tested: ast.stmt | None = None
    """This statement holds the tests that the rewrite touches."""
    operands: frozenset[tuple[str, str]] = frozenset()
    """Each is given as it was and as it has become, so that a drill can force both."""
    numbers: str = ""
    """This pattern matches the paths of the numbers that become tensors."""
