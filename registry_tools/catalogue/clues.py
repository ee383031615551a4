"""What a record and the user's source show of a break, as facts that patterns can ask for.

A fact is `kind:value`. A pattern is a few of them, which must all hold; `*` stands for any text,
`|` separates choices of value, and `!` before a fact says that it must not hold.
"""

import fnmatch
from collections.abc import Iterable
from typing import NamedTuple

KINDS = {
    "named": "A name in torch's message, such as `aten.nonzero.default` or its parts",
    "call": "What the statement calls, by its whole name and by its last part",
    "fed": "What the lines before it call, to compute the values that it uses",
    "word": "A name in the statement, or in those lines, in lower case",
    "shape": "What the statement does",
    "reads": "`value`, where torch needed the value of a tensor",
    "in": "A function in the innermost frames",
    "file": "The file of the line, from the top of its package",
    "under": "The file of any frame of the stack",
    "via": "For a line of torch's, what the nearest other line calls",
    "changed": "For a recompile, the kind of its cause, and more such as `float` or `static`",
    "unseen": "For a recompile, a setting that the compiling thread does not see",
    "origin": "`user`, `library` or `torch`",
}


def _weight(term: str) -> int:
    """Return how much a term says. A place in a library, or a lost setting, says the most."""
    if term.startswith("!"):
        return 0
    return 3 if term.startswith(("file:", "in:", "under:", "unseen:")) else 1


class Clues(NamedTuple):
    facts: frozenset[str]
    source: str | None = None
    """The text of the file, where it is at hand and has the line that the record shows."""

    def fit(self, patterns: Iterable[str]) -> int:
        """Return the weight of the most exacting pattern that holds, or 0 where none does."""
        held = (terms for terms in map(str.split, patterns) if all(map(self._holds, terms)))
        return max((sum(map(_weight, terms)) for terms in held), default=0)

    def _holds(self, term: str) -> bool:
        kind, _, values = term.removeprefix("!").partition(":")
        found = any(fnmatch.filter(self.facts, f"{kind}:{value}") for value in values.split("|"))
        return found != term.startswith("!")
