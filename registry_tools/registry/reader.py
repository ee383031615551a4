"""Reading a registry: every valid entry, and every fault with its line, in one pass."""

import json
import re
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

from registry_tools.registry.models import ID_PATTERN, Revision, revisions_in
from registry_tools.registry.spans import Member, descend, members
from registry_tools.support.errors import RegtoolError
from registry_tools.support.files import read_bytes

MAX_NESTING = 20

StructureRule = Literal["invalid-json", "duplicate-id", "invalid-entry"]


class BrokenRegistryError(RegtoolError):
    """A broken registry is a finding, also for a command that cannot go on without it."""

    exit_status = 1


class StructureError(NamedTuple):
    kind: StructureRule
    gb_id: str | None
    message: str
    line: int


class Entry(NamedTuple):
    gb_id: str
    revisions: list[Revision]
    span: Member

    @property
    def current(self) -> Revision:
        return self.revisions[0]

    @property
    def types(self) -> list[str]:
        """Return every type that links to this id, the current one first."""
        return list(dict.fromkeys(revision.gb_type for revision in self.revisions))


@dataclass
class Registry:
    path: Path
    text: str = ""
    is_json: bool = False
    parsed: bool = False
    """False where the file is no JSON object at all, so that nothing is known of its entries."""
    entries: dict[str, Entry] = field(default_factory=dict)
    faults: list[StructureError] = field(default_factory=list)
    faulty: list[Member] = field(default_factory=list)

    @cached_property
    def id_of_type(self) -> dict[str, str]:
        """Return the id that torch prints for each type. Every revision counts; the last wins."""
        return {name: entry.gb_id for entry in self.entries.values() for name in entry.types}

    @cached_property
    def faulty_types(self) -> set[str]:
        """Return the types in entries that have a fault, which need no second finding."""
        revisions = [
            revision
            for member in self.faulty
            for revision in (member.value if isinstance(member.value, list) else [member.value])
        ]
        names = (revision.get("Gb_type") for revision in revisions if isinstance(revision, dict))
        return {name for name in names if isinstance(name, str)}

    @cached_property
    def _line_ends(self) -> list[int]:
        text = self.text.replace("\r\n", " \n").replace("\r", "\n")
        return [end.start() for end in re.finditer("\n", text)]

    def line_at(self, offset: int) -> int:
        return bisect_left(self._line_ends, offset) + 1

    def line_of(self, entry: Entry, *path: str | int) -> int:
        """Return the line of an id, or of something in its entry, such as `0, "Hints"`."""
        return self.line_at(descend(self.text, entry.span, *path).start)

    def require_readable(self) -> "Registry":
        """Return the registry, or raise at any fault but that of its encoding."""
        harmless = self.parsed and all(fault.kind == "invalid-json" for fault in self.faults)
        return self if harmless else self.require_valid()

    def require_valid(self) -> "Registry":
        """Return the registry, or raise at its first fault, for commands that have no findings."""
        if self.faults:
            fault = self.faults[0]
            raise BrokenRegistryError(
                f"{self.path}:{fault.line}: {fault.message} "
                "Run `regtool validate` on the file, and mend what it reports."
            )
        return self


def read_registry(path: Path) -> Registry:
    return parse_registry(read_bytes(path), path)


def parse_registry(data: bytes, path: Path) -> Registry:
    registry = Registry(path)
    if _decode(registry, data) and _check_syntax(registry):
        starts: dict[str, int] = {}
        for member in members(registry.text):
            _read_entry(registry, member, starts)
    return registry


def _decode(registry: Registry, data: bytes) -> bool:
    encoding = json.detect_encoding(data)
    if encoding != "utf-8":
        cause = "starts with a byte-order mark" if encoding == "utf-8-sig" else f"is {encoding}"
        message = f"The file {cause}, so torch cannot load it. Save it as plain UTF-8."
        registry.faults.append(StructureError("invalid-json", None, message, 1))
    try:
        registry.text = data.decode(encoding)
    except UnicodeDecodeError as error:
        message = f"Byte {data[error.start]:#x} is not valid {error.encoding}. Save it as UTF-8."
        line = data.count(b"\n", 0, error.start) + 1
        registry.faults.append(StructureError("invalid-json", None, message, line))
        return False
    return True


def _check_syntax(registry: Registry) -> bool:
    """Return whether the text is a JSON object, and note the faults where it is not."""
    for offset, message in (problems := _syntax_problems(registry.text)):
        line = registry.line_at(offset)
        registry.faults.append(StructureError("invalid-json", None, message, line))
    registry.is_json = not problems
    registry.parsed = registry.is_json and registry.text.lstrip().startswith("{")
    if registry.is_json and not registry.parsed:
        message = "The top level must be an object that maps ids to revisions."
        registry.faults.append(StructureError("invalid-entry", None, message, 1))
    return registry.parsed


def _syntax_problems(text: str) -> list[tuple[int, str]]:
    """Return the offset and the message of each reason why the text cannot be read as JSON."""
    try:
        if _nested_too_deeply(json.loads(text)):
            return [(0, f"The JSON is nested over {MAX_NESTING} deep; a registry has 4 levels.")]
    except json.JSONDecodeError as error:
        markers = list(re.finditer(r"(?m)^(?:<{7}|>{7}|={7}|\|{7})", text))
        starts = [marker for marker in markers if marker[0][0] == "<"] or markers[:1]
        problems = [(marker.start(), "A merge conflict marker. Resolve it.") for marker in starts]
        return problems or [(error.pos, _describe_syntax_error(error))]
    except RecursionError:
        return [(0, "The JSON is nested too deeply; a registry has four levels.")]
    except ValueError:
        return [(0, "The JSON holds a number too long to read; a registry has no numbers.")]
    return []


def _nested_too_deeply(document: object) -> bool:
    level: list[Any] = [document]
    for _ in range(MAX_NESTING):
        lists = [x.values() if type(x) is dict else x for x in level if type(x) in (dict, list)]
        level = [child for each in lists for child in each]
    return bool(level)


def _describe_syntax_error(error: json.JSONDecodeError) -> str:
    if not error.doc.strip():
        return "The file is empty."
    if error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated"):
        return "The file is cut short: it ends in the middle of the JSON."
    rest = error.doc[error.pos : error.pos + 20]
    if rest[0] in "]}" and error.doc[: error.pos].rstrip().endswith(","):
        return "A trailing comma, which JSON does not allow."
    return f"Invalid JSON at column {error.colno}, before {rest!r}: {error.msg}."


def _read_entry(registry: Registry, member: Member, starts: dict[str, int]) -> None:
    key = str(member.key)
    problems: list[tuple[StructureRule, str, Member]] = []
    if not ID_PATTERN.fullmatch(key):
        problems.append(("invalid-entry", f"The id {key!r} is not GB and four digits.", member))
    if (first := starts.setdefault(key, member.start)) != member.start:
        message = f"{key} is also on line {registry.line_at(first)}, and torch keeps only the last."
        problems.append(("duplicate-id", message, member))
    if (revisions := revisions_in(member.value)) is None:
        from registry_tools.registry.schema import faults_in

        problems += [
            ("invalid-entry", message, descend(registry.text, member, *path))
            for path, message in faults_in(member.value)
        ]
    else:
        problems += [
            ("invalid-entry", f"The field {name} is there twice, and the last one wins.", revision)
            for revision, name in _repeated_fields(registry.text, member)
        ]
    registry.faults += [
        StructureError(kind, key, message, registry.line_at(place.start))
        for kind, message, place in problems
    ]
    if problems or not revisions:
        registry.faulty.append(member)
    else:
        registry.entries[key] = Entry(key, revisions, member)


def _repeated_fields(text: str, entry: Member) -> list[tuple[Member, str | int]]:
    # Counting colons first spares nearly every entry a second parse.
    expected = sum(map(len, entry.value))
    if len(re.findall(r'"\s*:', text[entry.value_start : entry.end])) == expected:
        return []
    return [
        (revision, name)
        for revision in members(text, entry.value_start)
        for name, count in Counter(m.key for m in members(text, revision.value_start)).items()
        if count > 1
    ]
