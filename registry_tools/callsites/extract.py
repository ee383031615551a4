"""Finding the calls and the `raise` statements of one file."""

import ast
import json
from collections.abc import Iterator
from functools import partial
from importlib.util import decode_source

from registry_tools.callsites.calls import read_call
from registry_tools.callsites.expressions import last_name
from registry_tools.callsites.memory import Memory
from registry_tools.callsites.model import Definitions, FileScan, FlaggedLine
from registry_tools.callsites.module import Module, Place
from registry_tools.callsites.outline import NeedsWholeFileError, Outline
from registry_tools.callsites.signatures import ENTRY_POINTS, STEMS
from registry_tools.callsites.written import WrittenCall
from registry_tools.support.cache import digest
from registry_tools.support.syntax import UNPARSABLE

WORDS = (*STEMS, "Unsupported")
"""A file or a function that mentions none of these has nothing to find."""


def extract(
    path: str, data: bytes, definitions: Definitions, memory: Memory | None = None
) -> FileScan:
    try:
        return _read_file(path, data, definitions, memory or Memory()).found
    except UNPARSABLE as error:
        return unparsable(path, error)


def written_calls(path: str, data: bytes, definitions: Definitions) -> list[WrittenCall]:
    """Return a file's calls as they are written, or raise one of `UNPARSABLE`."""
    return _read_file(path, data, definitions, Memory()).calls


def unparsable(path: str, error: Exception) -> FileScan:
    detail = error.msg if isinstance(error, SyntaxError) else str(error) or "nested too deeply"
    return FileScan.empty()._replace(
        unparsable=[FlaggedLine(path, getattr(error, "lineno", 1) or 1, detail)]
    )


def _read_file(path: str, data: bytes, definitions: Definitions, memory: Memory) -> "_Reading":
    text = decode_source(data)
    try:
        outline = Outline(text, with_stubs=True)
        reading = _Reading(Module(path, outline, definitions), memory)
        memory.require_syntax(outline)
    except UNPARSABLE:
        # Only the whole file tells whether the fault is its own, and on which line.
        memory.now.clear()
        reading = _Reading(Module(path, Outline(text, with_stubs=False), definitions), memory)
    return reading


class _Reading:
    """One pass over a file's frame, and over those of its functions that are not remembered."""

    def __init__(self, module: Module, memory: Memory) -> None:
        self._module, self._memory = module, memory
        around = json.dumps([module.path, module.definitions.key, module.is_dynamos])
        self._context = digest(around, "\0".join(module.outline.frame))
        self.calls: list[WrittenCall] = []
        self.found = self._read(None, {})

    def _read(self, stub: Place | None, outer_aliases: dict[str, str]) -> FileScan:
        """Return what is found in the frame and all functions, or else in one stub's function."""
        places = list(self._module.places(_words(outer_aliases), stub))
        aliases = outer_aliases | dict(x for place in places for x in _aliases(place.statement))
        if stub and aliases.keys() - outer_aliases.keys() - ENTRY_POINTS.keys():
            raise NeedsWholeFileError("a function's new name for an entry point may be global")
        if _words(aliases) != _words(outer_aliases):
            places = list(self._module.places(_words(aliases), stub))
        return FileScan.joined(part for place in places for part in self._parts(place, aliases))

    def _parts(self, place: Place, aliases: dict[str, str]) -> Iterator[FileScan]:
        module, statement = self._module, place.statement
        if _raises_raw(statement) and not (place.is_in_entry_point or module.is_waived(statement)):
            line = FlaggedLine(module.path, statement.lineno, ast.unparse(statement))
            yield FileScan.empty()._replace(raw_raises=[line])
        for call in place.calls():
            name = last_name(call.func) or ""
            if (callee := aliases.get(name, name)) in ENTRY_POINTS:
                found, written = read_call(module, place, call, callee)
                if written:
                    self.calls.append(written)
                yield found
        if function := module.outline.stubs.get(statement):
            read = partial(self._read, place, aliases)
            yield self._memory.recall(module.outline, function, self._context, read)


def _words(aliases: dict[str, str]) -> list[str]:
    return [*WORDS, *(name for name in aliases if not any(word in name for word in WORDS))]


def _aliases(statement: ast.stmt) -> Iterator[tuple[str, str]]:
    """Yield each new name that the statement gives to an entry point, with the entry point's."""
    match statement:
        case ast.Assign([ast.Name(alias)], value) if (name := last_name(value)) in ENTRY_POINTS:
            yield alias, str(name)
        case ast.ImportFrom(_, names):
            for each in names:
                if each.asname and each.name in ENTRY_POINTS:
                    yield each.asname, each.name


def _raises_raw(statement: ast.stmt) -> bool:
    match statement:
        case ast.Raise(ast.Call(raised) | (ast.expr() as raised)):
            return last_name(raised) == "Unsupported"
    return False
