"""A file's syntax tree with stubs for its functions, each of which is parsed when it is asked for.

Most functions raise no break, and Python takes longer to build their nodes than to parse them. They
are found by indentation alone. Where that proves wrong a `SyntaxError` is raised, and the
caller reads the file again with no stubs.
"""

import ast
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar, cast

from registry_tools.callsites.expressions import Function
from registry_tools.callsites.flow import blocks
from registry_tools.support.syntax import parse_quietly

# A function, or a method, up to the next line that is indented no further than it is.
_FUNCTION = re.compile(
    r"\n(    |)(?:async )?def (\w+)\(.*(?:\n(?:\1[] )].*|(?<=\\\n).*|[ \t]*(?:#.*)?(?=\n)))*"
)
Statement = TypeVar("Statement", bound=ast.stmt)


class NeedsWholeFileError(SyntaxError):
    """A file cannot be read one function at a time."""


class FunctionText(NamedTuple):
    """The source of a function that stands at the top of a file, or of a class there."""

    number: int
    """How many such functions stand before it."""
    line: int
    text: str
    """It starts with the line break before `def`."""

    @property
    def alone(self) -> str:
        """Return the text in a form that parses by itself, indented or not."""
        return f"if 1:{self.text}" if self.text[1] == " " else self.text


class Outline:
    """The *frame* of a file, which is all but its functions, and the way to those functions."""

    def __init__(self, text: str, *, with_stubs: bool) -> None:
        self.text = text
        self.frame: list[str] = []
        """The text between the functions, and their names. No edit inside a function changes it."""
        self.asked: set[str] = set()
        """Each function that was handed out mentions one of these words."""
        self.parsed: dict[ast.stmt, Function] = {}
        self._mentions: dict[str, list[int]] = {}
        functions: dict[int, FunctionText] = {}
        parts, done, line = [], 0, 1
        for start, margin, name, whole in _functions(text) if with_stubs else ():
            before, length = text[done:start], whole.count("\n")
            line += before.count("\n")
            functions[line + 1] = FunctionText(len(functions), line + 1, whole)
            self.frame += [before, margin + name]
            parts += [before, f"\n{margin}def {name}(", "\n" * (length - 1), "):0"]
            done, line = start + len(whole), line + length
        self.frame.append(text[done:])
        self.tree = parse_quietly("".join([*parts, text[done:]]))
        outer = (each for each in self.tree.body if not isinstance(each, Function))
        inner = (node for each in outer for block in blocks(each) for node in block)
        self.stubs: dict[ast.stmt, FunctionText] = {
            node: functions[node.lineno]
            for node in (*self.tree.body, *inner)
            if isinstance(node, ast.FunctionDef) and node.lineno in functions
        }
        if len(self.stubs) < len(functions):
            raise NeedsWholeFileError("what looks like a function is none, or is part of another")

    def lines_with(self, words: Iterable[str]) -> list[int]:
        """Return the numbers of the lines that mention one of the words, in order."""
        return sorted(line for word in words for line in self._lines_with(word))

    def _lines_with(self, word: str) -> list[int]:
        if word not in self._mentions:
            lines = self._mentions[word] = []
            line, counted, offset = 1, 0, -1
            while (offset := self.text.find(word, offset + 1)) >= 0:
                line, counted = line + self.text.count("\n", counted, offset), offset
                lines.append(line)
        return self._mentions[word]

    def whole(self, node: Statement, words: Iterable[str]) -> Statement:
        """Return the function that a stub stands for, and any other statement as it is.

        `words` are those by which it was found: its name, or others that it mentions.
        """
        if (function := self.stubs.get(node)) is None:
            return node
        self.asked.update(words)
        if node not in self.parsed:
            (real,) = parse_quietly("\n" * (function.line - 2) + function.alone).body
            self.parsed[node] = cast(Function, real.body[0] if isinstance(real, ast.If) else real)
        return cast(Statement, self.parsed[node])


def _functions(text: str) -> Iterator[tuple[int, str, str, str]]:
    """Yield each function's offset, margin, name and text, unless it may meet a long string."""
    quotes = counted = 0
    for found in _FUNCTION.finditer(text):
        whole = found[0]
        quotes += text.count('"""', counted, found.start())
        own_quotes = whole.count('"""')
        if not (quotes % 2 or own_quotes % 2 or whole.count("'''") % 2):
            # A comment on the last line may be a waiver for the statement below.
            head, _, last = whole.rpartition("\n")
            yield found.start(), found[1], found[2], head if last.lstrip()[:1] == "#" else whole
        quotes, counted = quotes + own_quotes, found.end()
