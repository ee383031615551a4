"""A rule is a function with a docstring, which is also its page in the manual."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from registry_tools.callsites.model import CallSite, FlaggedLine, SourceScan
from registry_tools.lint.findings import Mend, Violation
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
    "all-source",
    "earlier",
    "fork",
    "torch",
    "messages",
    "trace",
    "sweep",
]
Check = Callable[..., Iterable[Violation]]


@dataclass(frozen=True)
class Rule:
    check: Check
    severity: Severity
    needs: tuple[Need, ...]
    repeats: str | None = None
    """An earlier rule. Where that reports an id, this one has nothing to add."""

    @property
    def name(self) -> str:
        return self.check.__name__.replace("_", "-")

    @property
    def parameters(self) -> list[str]:
        """The names of the values that it is given, such as `linked` and `run`."""
        return list(inspect.signature(self.check).parameters)

    @property
    def group(self) -> str:
        return self.check.__module__.rpartition(".")[2]

    @property
    def manual(self) -> str:
        """Markdown: a summary line, the reasons, and a last paragraph that starts with "Fix:"."""
        return inspect.cleandoc(self.check.__doc__ or "")

    @property
    def summary(self) -> str:
        return self.manual.partition("\n")[0]

    @property
    def remedy(self) -> str:
        return " ".join(self.manual.rpartition("Fix: ")[2].split())


RULES: dict[str, Rule] = {}


def rule(severity: Severity, *needs: Need, repeats: str | None = None) -> Callable[[Check], Check]:
    """Register a rule. It is skipped, visibly, where something that it needs is missing."""

    def register(check: Check) -> Check:
        registered = Rule(check, severity, needs, repeats)
        RULES[registered.name] = registered
        return check

    return register


def in_registry(registry: Registry, entry: Entry, *field: str | int) -> Location:
    """The entry's line, or that of a field of its current revision."""
    line = registry.line_of(entry, *((0, *field) if field else ()))
    return Location(short_path(registry.path), line, "registry entry")


def in_source(scan: SourceScan, place: CallSite | FlaggedLine) -> Location:
    return Location(scan.path_of(place.path), place.line, "call site")


def call_sites(linked: LinkedRegistry, gb_id: str | None) -> tuple[Location, ...]:
    return tuple(in_source(linked.scan, site) for site in linked.live.get(gb_id or "", ()))


def quoted(text: str) -> str:
    return '"' + text.replace("\n", "\\n") + '"'


def about_type(
    linked: LinkedRegistry, gb_type: str | None, text: str, at: FlaggedLine, *mends: Mend
) -> Violation:
    """It is known by its id, which outlasts a rename, or else by its type."""
    gb_id = linked.registry.id_of_type.get(gb_type or "")
    return Violation(
        gb_id, text, in_source(linked.scan, at), (), "" if gb_id else gb_type or "", mends=mends
    )


def about_case(result: "CaseResult", text: str, detail: str = "") -> Violation:
    script = result.case.script
    at = Location(short_path(script.path), 1)
    return Violation(result.case.gb_id, f"{script.name}: {text}", at, subject=script.name + detail)


def with_call_site(linked: LinkedRegistry, found: Violation) -> Violation:
    """For what a script shows about torch: the remedy lies at the call site."""
    entry = linked.registry.entries.get(found.gb_id or "")
    if entry is None:
        return found
    related = (in_registry(linked.registry, entry), *call_sites(linked, entry.gb_id))
    return found._replace(related=related)
