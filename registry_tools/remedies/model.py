"""Remedies, and the plans that are made of them."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from registry_tools.catalogue.clues import Clues
from registry_tools.messages.model import Frame, Record
from registry_tools.triage.compiles import Change
from registry_tools.usercode.editing import Edit
from registry_tools.usercode.files import Line, SourceFile, text_of

ARGUMENT = r"^(args|kwargs)\["
"""A pattern for the path of any argument of a compiled call."""


class SeenBreak(NamedTuple):
    """A place where a run broke, or a function that it compiled again."""

    gb_id: str | None
    record: Record
    clues: Clues
    change: Change | None = None
    """For a recompile, its cause."""

    @property
    def place(self) -> Frame:
        return self.record.place or Frame("", 0)


class Tests(NamedTuple):
    """The tests that a rewrite touches. An operand is what `and`, `or` and `not` combine."""

    lines: range = range(0)
    """Where they stand in the file as it is."""
    operands: frozenset[tuple[str, str]] = frozenset()
    """The code of each, before the rewrite and after it."""
    paths: tuple[Mapping[str, bool], ...] = ()
    """Each way through them, as the truth of the operands that Python evaluates on it."""


@dataclass(frozen=True, eq=False)
class Remedy:
    name: str
    """The name of a rewrite, or the last statement of a setting."""
    seen_break: SeenBreak
    line: int
    """That of its break, in the file as it is."""
    price: str
    changes: str = ""
    """What the program would do otherwise with it. One that names anything here is unsafe."""
    statements: tuple[str, ...] = ()
    edits: tuple[Edit, ...] = ()
    tests: Tests = field(default_factory=Tests)
    may_move_break: bool = False
    """What follows from it may break in its place, on the same line or a later one."""
    may_slow: bool = False
    is_last_resort: bool = False
    """Its break may go with another, so it waits until nothing else is left to try."""
    numbers: str = ""
    """A pattern for the paths of the numbers that it turns into tensors."""

    @property
    def key(self) -> Hashable:
        """The same in every trial, and for each break that one rewrite mends."""
        line = self.tests.lines.start or self.line
        cause = self.seen_break.change and self.seen_break.change.key
        return (self.name, self.edits[0].path, line, cause) if self.edits else self.name

    def declined(self, reason: str, *, is_unsafe: bool = False) -> "Declined":
        return Declined(self.name, self.seen_break, self.line, reason, is_unsafe)


class Declined(NamedTuple):
    name: str
    seen_break: SeenBreak
    line: int
    reason: str
    is_unsafe: bool = False
    """The reason is what it would change, and `--unsafe-fixes` accepts that."""


@dataclass(frozen=True)
class Plan:
    remedies: tuple[Remedy, ...] = ()
    lines: Mapping[Path, tuple[Line, ...]] = field(default_factory=dict)
    """Each rewritten file, whole."""

    @property
    def texts(self) -> dict[Path, str]:
        return {path: text_of(lines) for path, lines in self.lines.items()}

    @property
    def settings(self) -> list[str]:
        statements = dict.fromkeys(each for remedy in self.remedies for each in remedy.statements)
        last = {each.partition(" = ")[0]: each for each in statements}.values()
        return sorted(last, key=lambda each: not each.startswith("import "))

    @property
    def numbers(self) -> list[str]:
        return [each.numbers for each in self.remedies if each.numbers]

    def line_at(self, path: str | Path, number: int) -> Line:
        lines = self.lines.get(Path(path).resolve(), ())
        return lines[number - 1] if 0 < number <= len(lines) else Line("", number)

    def extended(self, remedies: Iterable[Remedy], originals: Mapping[Path, SourceFile]) -> "Plan":
        """The edits of these remedies count lines as this plan has them."""
        added, files = tuple(remedies), dict(self.lines)
        authors: defaultdict[Edit, set[Hashable]] = defaultdict(set)
        for remedy in added:
            for edit in remedy.edits:
                authors[edit].add(remedy.key)
        for edit in sorted(authors, key=lambda x: (x.start, x.end, x.rank, x.new), reverse=True):
            path, start, end, new, _ = edit
            lines = files.get(path) or originals[path].lines
            keys = frozenset(authors[edit]).union(*(line.authors for line in lines[start:end]))
            origin = lines[min(start, len(lines) - 1)].origin
            files[path] = (*lines[:start], *(Line(x, origin, keys) for x in new), *lines[end:])
        return Plan(self.remedies + added, files)

    def authors_at(self, path: str | Path, number: int) -> list[Remedy]:
        authors = self.line_at(path, number).authors
        return [each for each in self.remedies if each.key in authors]

    def sole_authors(self, traceback: Iterable[Frame]) -> list[Remedy]:
        """Of its lines, outermost first. A line that several rewrites share tells nothing."""
        authors = (self.authors_at(each.path, each.line) for each in traceback)
        return [each[-1] for each in authors if len({x.key for x in each}) == 1]

    def without_setting(self, name: str) -> "Plan":
        return Plan(tuple(each for each in self.remedies if each.name != name), self.lines)
