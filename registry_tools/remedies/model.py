"""Remedies, and the plans that are made of them."""

import ast
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from registry_tools.usercode.editing import Edit
from registry_tools.usercode.files import Line, SourceFile, text_of
from registry_tools.usercode.operands import paths_through

Kind = Literal["setting", "boundary", "argument", "rewrite", "yours"]
ARGUMENT = r"^(args|kwargs)\["
"""This pattern matches the path of any argument of a compiled call."""


class Aim(NamedTuple):
    """An aim is what a remedy is for: a break, a recompile, a crash, or a line that compiles."""

    path: str = ""
    line: int = 0
    """It is counted in the file as it is, before any patch."""
    gb_id: str | None = None
    recompile: str | None = None


class Tests(NamedTuple):
    """These are the tests that a rewrite touches. `and`, `or` and `not` combine their operands."""

    path: Path
    lines: range
    """The tests stand on these lines of the unpatched file."""
    operands: frozenset[str]
    ways: tuple[Mapping[str, bool], ...]
    """Each way through them, as the truth of the operands that Python evaluates on it."""


@dataclass(frozen=True, eq=False)
class Remedy:
    """A remedy is one thing to try: statements for the top of the script, edits, or both."""

    name: str
    """It is a setting's last statement, or else the name that the manual gives."""
    kind: Kind
    aim: Aim
    price: str = ""
    subject: str = ""
    """What it acts on, such as the class of a block."""
    changes: str = ""
    """What the program could do otherwise with it. One that names anything here is unsafe."""
    overrides: str = ""
    """An argument that the user chose. Such a remedy is measured and shown, but never kept."""
    statements: tuple[str, ...] = ()
    edits: tuple[Edit, ...] = ()
    tests: tuple[Tests, ...] = ()
    numbers: str = ""
    """A pattern for the paths of the numbers that it turns into tensors."""
    least_share: float = 0.5
    """How much of the work in graphs has to stay there. Compiling nothing would else always win."""
    uncompiled: frozenset[str] = frozenset()
    """The units that it leaves with no wrapper of Dynamo's."""

    @property
    def key(self) -> Hashable:
        """Return what tells the remedy from others, and is the same in every trial."""
        return self.name, self.subject, self.aim[:2] if self.kind == "rewrite" else None

    @property
    def title(self) -> str:
        return f"{self.name} ({self.subject})" if self.subject else self.name

    @property
    def is_rewrite(self) -> bool:
        """Tell whether the program can differ with it even where nothing is compiled."""
        return self.kind in ("rewrite", "yours")


class Declined(NamedTuple):
    """This is a remedy that is not kept, with the reason."""

    remedy: Remedy
    reason: str
    was_run: bool = False
    is_unsafe: bool = False
    """The reason is what it could change, and `--unsafe-fixes` accepts that."""
    offered: "Plan | None" = None
    """The plan with it, where it has a gain that the user may want."""


@dataclass(frozen=True)
class Plan:
    """A plan is the remedies that one trial applies together."""

    remedies: tuple[Remedy, ...] = ()
    lines: Mapping[Path, tuple[Line, ...]] = field(default_factory=dict)
    """Each changed file, whole."""

    @property
    def texts(self) -> dict[Path, str]:
        return {path: text_of(lines) for path, lines in self.lines.items()}

    @property
    def settings(self) -> list[str]:
        """Return the statements in their order. Of two values for a setting, the later stays."""
        found: dict[object, str] = {}
        for remedy in self.remedies:
            for number, statement in enumerate(remedy.statements):
                key = number if remedy.kind == "yours" else statement.partition(" = ")[0]
                found[key] = statement
        return list(found.values())

    @property
    def numbers(self) -> list[str]:
        return [each.numbers for each in self.remedies if each.numbers]

    @property
    def uncompiled(self) -> list[str]:
        return sorted(name for each in self.remedies for name in each.uncompiled)

    @property
    def has_rewrite(self) -> bool:
        return any(each.is_rewrite for each in self.remedies)

    def origin(self, path: str | Path, number: int) -> int:
        """Return the number that a line has in the file as it is."""
        lines = self.lines.get(Path(path).resolve(), ())
        return lines[number - 1].origin if 0 < number <= len(lines) else number

    def extended(self, remedy: Remedy, originals: Mapping[Path, SourceFile]) -> "Plan":
        """Return the plan with one more remedy, whose edits count lines as this plan has them."""
        files = dict(self.lines)
        for path, start, end, new, _ in _last_first(remedy.edits):
            lines = files.get(path) or originals[path].lines
            keys = frozenset([remedy.key]).union(*(line.authors for line in lines[start:end]))
            origin = lines[min(start, len(lines) - 1)].origin if lines else 1
            files[path] = (*lines[:start], *(Line(x, origin, keys) for x in new), *lines[end:])
        return Plan((*self.remedies, remedy), files)

    def tests_in(self, node: ast.stmt, operands: Iterable[str], path: Path) -> tuple[Tests, ...]:
        """Return the tests of a statement that have these operands, or none without operands."""
        if not (codes := frozenset(operands)):
            return ()
        first, last = (self.origin(path, x) for x in (node.lineno, node.end_lineno or node.lineno))
        return (Tests(path, range(first, last + 1), codes, tuple(paths_through(node, codes))),)

    def beyond(self, other: "Plan") -> list[Remedy]:
        """Return the remedies that this plan has and the other lacks."""
        return [each for each in self.remedies if each not in other.remedies]

    def without(self, remedy: Remedy) -> "Plan":
        """Return the plan less a remedy that has no edits."""
        return Plan(tuple(each for each in self.remedies if each is not remedy), self.lines)


def _last_first(edits: Iterable[Edit]) -> list[Edit]:
    return sorted(set(edits), key=lambda x: (x.start, x.end, x.rank, x.new), reverse=True)
