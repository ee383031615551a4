"""A file's syntax tree, in which only the functions that are asked for have their bodies.

Most functions raise no break, and Python takes longer to build their nodes than to parse them. They
are found by indentation alone. Wherever that proves wrong, the whole file is parsed after all.
"""

import ast
import re
import warnings
from bisect import bisect
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from operator import attrgetter
from typing import NamedTuple

from registry_tools.callsites.flow import blocks
from registry_tools.support.syntax import UNPARSABLE, parse_quietly

# A function, or a method, up to the next line that is indented no further than it is.
_FUNCTION = re.compile(
    r"\n(    |)(?:async )?def (\w+)\(.*(?:\n(?:\1[] )].*|(?<=\\\n).*|[ \t]*(?:#.*)?(?=\n)))*"
)
# Python looks at this once the text has parsed, and stops before it builds anything.
_REFUSED = "from __future__ import nothing\n"
_line_of = attrgetter("lineno")


class _LeftOut(NamedTuple):
    first_line: int
    text: str


def _as_module(texts: Iterable[str]) -> str:
    return "".join(f"\nif 1:{text}" if text.startswith("\n ") else text for text in texts) + "\n"


def parses(text: str) -> bool:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            compile(_REFUSED + text, "", "exec", dont_inherit=True)
        except UNPARSABLE as error:
            return "future feature nothing" in str(error)
    return True


class Outline:
    def __init__(self, text: str, words: Collection[str], parses: Callable[[str], bool]) -> None:
        """It starts with the functions that mention one of the words.

        `parses` is asked about the text of the others.
        """
        self._left_out: dict[ast.stmt, _LeftOut] = {}
        with suppress(*UNPARSABLE):
            if tree := self._without_others(text, words, parses):
                self.tree = tree
                return
        self._left_out, self.tree = {}, parse_quietly(text)

    def _without_others(
        self, text: str, words: Collection[str], parses: Callable[[str], bool]
    ) -> ast.Module | None:
        parts, others, done, line, quotes, counted = [], {}, 0, 1, 0, 0
        for found in _FUNCTION.finditer(text):
            whole = found[0]
            quotes, counted = quotes + text.count('"""', counted, found.start()), found.start()
            meets_string = quotes % 2 or whole.count('"""') % 2 or whole.count("'''") % 2
            if not (meets_string or any(word in whole for word in words)):
                line += text.count("\n", done, found.start())
                length = whole.count("\n")
                others[line + 1] = _LeftOut(line + 1, whole)
                stub = f"\n{found[1]}def {found[2]}(): pass" + "\n" * (length - 1)
                parts += [text[done : found.start()], stub]
                done, line = found.end(), line + length
        tree = parse_quietly("".join([*parts, text[done:]]))
        for node in (*tree.body, *(x for each in tree.body for y in blocks(each) for x in y)):
            if isinstance(node, ast.FunctionDef) and node.lineno in others:
                self._left_out[node] = others[node.lineno]
        are_functions = len(self._left_out) == len(others)  # and not, say, lines of a string
        return (
            tree if are_functions and parses(_as_module(x.text for x in others.values())) else None
        )

    def fill(self, functions: Iterable[ast.stmt]) -> None:
        for node in functions:
            if left_out := self._left_out.pop(node, None):
                # The line before it holds `if 1:`, or nothing.
                text = "\n" * (left_out.first_line - 2) + "if 1:" * (left_out.text[1] == " ")
                real = parse_quietly(text + left_out.text).body[0]
                real = real.body[0] if isinstance(real, ast.If) else real
                vars(node).update(vars(real), decorator_list=vars(node)["decorator_list"])
                outer = self.tree.body[bisect(self.tree.body, node.lineno, key=_line_of) - 1]
                outer.end_lineno = max(outer.end_lineno or 0, node.end_lineno or 0)

    def fill_mentioning(self, words: Collection[str]) -> None:
        mentioning = (x for x, y in self._left_out.items() if any(word in y.text for word in words))
        self.fill(list(mentioning))
