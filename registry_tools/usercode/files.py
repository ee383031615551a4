"""Reading source files, in any encoding and with any line ends. None is ever imported."""

import codecs
import io
import time
import tokenize
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from registry_tools.support.errors import RegtoolError
from registry_tools.support.files import read_bytes
from registry_tools.support.syntax import UNPARSABLE
from registry_tools.usercode.places import portable_path
from registry_tools.usercode.tree import Tree

MAX_SOURCE_BYTES = 2 * 2**20


class Line(NamedTuple):
    text: str
    """It ends in `\\n`, whatever the file has."""
    origin: int
    """The line has this number in the unpatched file, or replaces the line that has it."""
    authors: frozenset[Hashable] = frozenset()
    """The keys of the remedies that wrote it."""
    saved: bytes | None = None
    """An untouched line keeps its bytes."""


def text_of(lines: Iterable[Line]) -> str:
    return "".join(line.text for line in lines)


class SourceFile:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self._mark = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
        saved = data.removeprefix(self._mark).splitlines(keepends=True)
        bodies = [each.rstrip(b"\r\n") for each in saved]
        self.encoding = tokenize.detect_encoding(io.BytesIO(b"\n".join(bodies[:2])).readline)[0]
        ends = [whole[len(body) :] for whole, body in zip(saved, bodies, strict=True)]
        counts = Counter(filter(None, ends))
        self._newline = max(counts, key=counts.__getitem__, default=b"\n")
        self.lines = tuple(
            Line(body.decode(self.encoding) + ("\n" if end else ""), number, saved=body + end)
            for number, (body, end) in enumerate(zip(bodies, ends, strict=True), 1)
        )

    def encode(self, lines: Iterable[Line]) -> bytes:
        # `ast.unparse` spells out what a string had as an escape, and the encoding may lack it.
        return self._mark + b"".join(
            line.saved
            or line.text.encode(self.encoding, "backslashreplace").replace(b"\n", self._newline)
            for line in lines
        )


class Originals(dict[Path, SourceFile]):
    """This holds each file as it was when the first run began, and reads it on first use."""

    def __init__(self) -> None:
        self._started = time.time()

    def __missing__(self, path: Path) -> SourceFile:
        name = portable_path(str(path))
        try:
            if self._started < path.stat().st_mtime <= time.time():
                raise RegtoolError(f"{name} changed while the program ran")
            return self.setdefault(path, SourceFile(read_bytes(path)))
        except (OSError, *UNPARSABLE) as error:
            raise RegtoolError(f"{name} cannot be read as Python source") from error


class Sources:
    """This parses each file that a record names, once. `texts` stand in for files."""

    def __init__(self, texts: Mapping[Path, str] | None = None, *, has_files: bool = True) -> None:
        self._texts, self._has_files = texts or {}, has_files
        self._trees: dict[str, Tree | None] = {}

    def tree(self, name: str) -> Tree | None:
        """Return a file's tree, or None where the file is missing, too large or no Python."""
        if name not in self._trees:
            self._trees[name] = None
            with suppress(OSError, *UNPARSABLE):
                path = Path(name).resolve()
                is_file = self._has_files and name.endswith(".py") and path.is_file()
                if path in self._texts:
                    self._trees[name] = Tree(self._texts[path])
                elif is_file and path.stat().st_size < MAX_SOURCE_BYTES:
                    self._trees[name] = Tree(text_of(SourceFile(path.read_bytes()).lines))
        return self._trees[name]
