"""What a rule is: a check, whose docstring is its page in the manual, and perhaps a mend."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from registry_tools.callsites.model import CallSite, FlaggedLine, SourceScan
from registry_tools.lint.findings import Violation
from registry_tools.lint.mending.edits import TextEdit
from registry_tools.registry.links import LinkedRegistry
from registry_tools.registry.reader import Entry, Registry
from registry_tools.support.files import short_path
from registry_tools.support.located import Location, Severity

if TYPE_CHECKING:
    from registry_tools.verify.cases import CaseResult

Need = Literal[
    "json",
    "entries",
    "source",
    "call",
    "all-source",
    "earlier",
    "fork",
    "torch",
    "messages",
    "trace",
    "sweep",
]
Check = Callable[..., Iterable[Any]]
Mend = Callable[..., Iterable[TextEdit]]
_SomeMend = TypeVar("_SomeMend", bound=Mend)


@dataclass(eq=False)
class Rule:
    check: Check
    """It is given the values that its parameters name, and yields each `Violation`. A rule that
    needs a "call" is given one call at a time, by `lint.review`, and yields only messages."""
    severity: Severity
    needs: tuple[Need, ...]
    repeats: "Rule | None" = None
    """An earlier rule. Where that reports an id, this one has nothing to add."""
    mend: Mend | None = None
    """It is given a `WrittenCall`, and the arguments of a violation's `MendAt`, and yields edits
    of that call's file. It is called again on the result, until it yields none."""
    is_unsafe: bool = False
    """The mend changes what torch says or raises, so it waits for `--unsafe-fixes`."""
    changes_meaning: bool = False
    """The mend changes what the message means, so the entry gets a new revision."""

    def mended_by(
        self, *, is_unsafe: bool = False, changes_meaning: bool = False
    ) -> Callable[[_SomeMend], _SomeMend]:
        """Return a decorator that makes a function this rule's mend."""

        def attach(mend: _SomeMend) -> _SomeMend:
            self.mend, self.is_unsafe, self.changes_meaning = mend, is_unsafe, changes_meaning
            return mend

        return attach

    @cached_property
    def name(self) -> str:
        return self.check.__name__.replace("_", "-")

    @cached_property
    def parameters(self) -> list[str]:
        """Return the names of the values that the check is given, such as `linked` and `run`."""
        return list(inspect.signature(self.check).parameters)

    @property
    def group(self) -> str:
        """Return the name of the module or folder in `rules/` that holds it."""
        return self.check.__module__.partition(".rules.")[2].partition(".")[0]

    @property
    def manual(self) -> str:
        """Return Markdown: a summary line, the reasons, and a paragraph that starts with "Fix:"."""
        return inspect.cleandoc(self.check.__doc__ or "")

    @property
    def summary(self) -> str:
        return self.manual.partition("\n")[0]

    @property
    def remedy(self) -> str:
        return " ".join(self.manual.rpartition("Fix: ")[2].split())


RULES: dict[str, Rule] = {}


def rule(severity: Severity, *needs: Need, repeats: Rule | None = None) -> Callable[[Check], Rule]:
    """Make a check a rule, which is skipped, visibly, where something that it needs is missing."""

    def register(check: Check) -> Rule:
        made = Rule(check, severity, needs, repeats)
        return RULES.setdefault(made.name, made)

    return register


def in_registry(registry: Registry, entry: Entry, *field: str | int) -> Location:
    """Return the entry's line, or that of a field of its current revision."""
    line = registry.line_of(entry, *((0, *field) if field else ()))
    return Location(short_path(registry.path), line, "registry entry")


def in_source(scan: SourceScan, place: CallSite | FlaggedLine) -> Location:
    return Location(scan.path_of(place.path), place.line, "call site")


def call_sites(linked: LinkedRegistry, gb_id: str | None) -> tuple[Location, ...]:
    return tuple(in_source(linked.scan, site) for site in linked.live.get(gb_id or "", ()))


def quoted(text: str) -> str:
    return '"' + text.replace("\n", "\\n") + '"'


def about_entry(linked: LinkedRegistry, gb_id: str, text: str, *field: str) -> Violation:
    """Return a violation at the entry, or at a field of it. Its message starts with the type."""
    entry = linked.registry.entries[gb_id]
    at = in_registry(linked.registry, entry, *field)
    message = f"{quoted(entry.current.gb_type)} {text}"
    return Violation(gb_id, message, at, call_sites(linked, gb_id))


def about_case(result: "CaseResult", text: str, detail: str = "") -> Violation:
    script = result.case.script
    at = Location(short_path(script.path), 1)
    return Violation(result.case.gb_id, f"{script.name}: {text}", at, subject=script.name + detail)


def with_call_site(linked: LinkedRegistry, found: Violation) -> Violation:
    """Return the violation with its entry and its call sites, where the remedy lies."""
    entry = linked.registry.entries.get(found.gb_id or "")
    if entry is None:
        return found
    related = (in_registry(linked.registry, entry), *call_sites(linked, entry.gb_id))
    return found._replace(related=related)
