"""The breaks of a run that regtool did not make, from its trace or its log."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from registry_tools.callsites.scan import MAX_SOURCE_BYTES
from registry_tools.messages.frames import outside_torch
from registry_tools.messages.identify import Identifier, printed_type
from registry_tools.messages.model import Message, Record
from registry_tools.messages.sources import records_at
from registry_tools.messages.trace import TracedRecord
from registry_tools.registry.links import LinkedRegistry
from registry_tools.support.errors import RegtoolError
from registry_tools.support.files import short_path
from registry_tools.support.located import Location
from registry_tools.support.terminal import one_line, plural

_RAISED_TYPE = re.compile(r"""(?:\bgb_type\s*=|\bunimplemented\w*\()\s*(["'])(.+?)\1""")


class ObservedMessage(NamedTuple):
    """A whole message, and where it was first seen."""

    gb_id: str | None
    gb_type: str
    message: Message
    where: str
    at: Location


class ObservedRun(NamedTuple):
    """The different messages of a run, the ids that it reached, and notices on it."""

    messages: list[ObservedMessage]
    reached: set[str]
    notices: list[str]


def read_observed(paths: Iterable[str], linked: LinkedRegistry) -> ObservedRun:
    reader = _Reader(linked)
    for path in paths:
        reader.read(path)
    run = ObservedRun(list(reader.messages.values()), reader.reached, list(reader.gaps))
    if reader.made_up:
        names = one_line(", ".join(map(repr, sorted(reader.made_up))), 300)
        run.notices.append(f"Left out what the observed code raises by itself: {names}.")
    summary = f"The observed run gave {plural(len(run.messages), 'different message')}"
    if linked.scan.root and not linked.scan.unparsable:
        reached, live = len(run.reached & linked.live.keys()), len(linked.live)
        summary += f". Of {live} live entries it reached {reached}, and never {live - reached}"
    run.notices.append(summary + ".")
    return run


class _Reader:
    def __init__(self, linked: LinkedRegistry) -> None:
        self.messages: dict[tuple[str | None, ...], ObservedMessage] = {}
        self.reached: set[str] = set()
        self.made_up: set[str] = set()
        self.gaps: dict[str, None] = {}
        self._linked = linked
        self._identifier = Identifier(linked.registry.id_of_type)
        self._raised_in = lru_cache(maxsize=256)(_raised_in)

    def read(self, path: str) -> None:
        whole = 0
        for record in records_at(path, self._identifier):
            if record.kind == "unread-file":
                raise RegtoolError(f"--observed {path}: {record.detail} Mend or remove that file.")
            if record.kind == "unwatched":
                self.gaps[f"{path} is not complete: {one_line(record.detail)}"] = None
            whole += sum(self._take(each, record, path) for each in record.messages)
        if not whole:
            raise RegtoolError(
                f"--observed {path}: it holds no whole message of a graph break of torch's, so "
                "there is nothing to check. Run the tests with TORCH_TRACE=FOLDER, and name that."
            )

    def _take(self, message: Message, record: Record, path: str) -> bool:
        """Note the message, and return whether it is one that can be checked."""
        gb_id, known_type = self._identifier.by_type(message)
        name = known_type or printed_type(message)
        if self._is_made_up(name, message, record):
            self.made_up.add(name)
            return False
        if reached := gb_id or message.linked_id:
            self.reached.add(reached)
        # A message that is cut short, or that quotes another one, has no context.
        if message.explanation is None or message.context is None or record.is_doubtful:
            return False
        key = (name, message.explanation, message.context, *message.hints)
        if key not in self.messages:
            self.messages[key] = ObservedMessage(gb_id, name, message, *_origin(record, path))
        return True

    def _is_made_up(self, name: str, message: Message, record: Record) -> bool:
        """Return whether a file of the user's stack raises this break, as Dynamo's tests may."""
        is_also_torchs = name in self._linked.scan.sites_by_type
        for frame in outside_torch(record.frames):
            for names, text in (self._raised_in(frame.path), _raised_by(frame.code)):
                if name in names and not (is_also_torchs and str(message.explanation) not in text):
                    return True
        return False


def _raised_by(code: str) -> tuple[set[str], str]:
    """Return the types that the code raises, and the code itself if there are any."""
    names = (
        {found[2] for found in _RAISED_TYPE.finditer(code)} if "unimplemented" in code else set()
    )
    return names, code if names else ""


def _raised_in(name: str) -> tuple[set[str], str]:
    with suppress(OSError, ValueError):
        path = Path(name)
        if path.suffix == ".py" and path.is_file() and path.stat().st_size < MAX_SOURCE_BYTES:
            return _raised_by(path.read_text("utf-8", errors="replace"))
    return set(), ""


def _origin(record: Record, path: str) -> tuple[str, Location]:
    """Return the test, where the record shows one, and the innermost line of the user's."""
    frames = outside_torch(record.frames)
    tests = (each.function for each in frames if (each.function or "").startswith("test"))
    test = (record.test if isinstance(record, TracedRecord) else None) or next(tests, None)
    place = frames[-1] if frames else record.place
    if place is None:
        return test or Path(path).name, Location(short_path(path), None)
    at = Location(short_path(place.path), place.line)
    return test or f"{Path(place.path).name}:{place.line}", at
