"""A source file in any encoding and with any line ends, and the lines that a plan gives it."""

import codecs
import io
import time
import tokenize
from collections import Counter
from collections.abc import Hashable, Iterable
from pathlib import Path
from typing import NamedTuple

from registry_tools.support.errors import RegtoolError
from registry_tools.support.files import read_bytes
from registry_tools.support.syntax import UNPARSABLE
from registry_tools.usercode.places import portable_path


class Line(NamedTuple):
    text: str
    """It ends in `\\n`, whatever the file has."""
    origin: int
    """Its number in the file as it is. A new line has that of the first line that it replaced."""
    authors: frozenset[Hashable] = frozenset()
    """The keys of the remedies that wrote it."""
    saved: bytes | None = None
    """An untouched line keeps its bytes."""


def text_of(lines: Iterable[Line]) -> str:
    return "".join(line.text for line in lines)


class SourceFile:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self._mark = codecs.BOM_UTF8 * data.startswith(codecs.BOM_UTF8)
        saved = data.removeprefix(self._mark).splitlines(keepends=True)
        bodies = [each.rstrip(b"\r\n") for each in saved]
        self.encoding = tokenize.detect_encoding(io.BytesIO(b"\n".join(bodies[:2])).readline)[0]
        ends = [whole[len(body) :] for whole, body in zip(saved, bodies, strict=True)]
        self._newline = max(
            counts := Counter(filter(None, ends)), key=counts.__getitem__, default=b"\n"
        )
        self.lines = tuple(
            Line(body.decode(self.encoding) + "\n" * bool(end), number, saved=body + end)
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
    """Each file as it was when the first run began. It is read when it is first asked for."""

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
