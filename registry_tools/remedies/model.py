"""Remedies, and the plans that are made of them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from registry_tools.catalogue.clues import Clues
from registry_tools.messages.model import Frame, Record
from registry_tools.patches import split_lines


class Site(NamedTuple):
    """A place where a run broke."""

    gb_id: str | None
    record: Record
    clues: Clues

    @property
    def place(self) -> Frame:
        return self.record.place or Frame("", 0)


class Edit(NamedTuple):
    """`lines[start:end] = new`."""

    path: Path
    start: int
    end: int
    new: tuple[str, ...]

    def collides_with(self, other: "Edit") -> bool:
        overlap = self.start < other.end and other.start < self.end
        return self != other and self.path == other.path and overlap


@dataclass(frozen=True)
class Remedy:
    name: str
    """The name of a rewrite, or the last statement of a setting."""
    site: Site = field(compare=False)
    price: str
    statements: tuple[str, ...] = ()
    edits: tuple[Edit, ...] = ()
    silences: bool = False
    """Its price is that some messages are no longer printed."""

    @property
    def key(self) -> tuple[object, ...]:
        """The same in every trial, while other edits move its line."""
        place = self.site.place
        return (self.name, place.path, place.function, place.code) if self.edits else (self.name,)


class Declined(NamedTuple):
    name: str
    site: Site
    reason: str


@dataclass(frozen=True)
class Plan:
    remedies: tuple[Remedy, ...] = ()
    texts: Mapping[Path, str] = field(default_factory=dict)
    """Each rewritten file, whole."""

    @property
    def settings(self) -> list[str]:
        statements = dict.fromkeys(each for remedy in self.remedies for each in remedy.statements)
        return sorted(statements, key=lambda each: not each.startswith("import "))

    def extended(self, remedies: Iterable[Remedy], originals: Mapping[Path, str]) -> "Plan":
        """The edits of these remedies count lines as this plan has them."""
        added, texts = tuple(remedies), dict(self.texts)
        for path, start, end, new in sorted(
            {e for each in added for e in each.edits}, reverse=True
        ):
            lines = split_lines(texts.get(path) or originals[path])
            texts[path] = "".join([*lines[:start], *new, *lines[end:]])
        return Plan(self.remedies + added, texts)

    def without_setting(self, name: str) -> "Plan":
        return Plan(tuple(each for each in self.remedies if each.name != name), self.texts)
