"""A rule is a function with a docstring, which is also its page in the manual."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from registry_tools.callsites.model import CallSite, Mark
from registry_tools.files import short_path
from registry_tools.inputs import Inputs
from registry_tools.lint.findings import Location, Problem, Severity
from registry_tools.registry.reader import Entry

if TYPE_CHECKING:
    from registry_tools.verify.cases import CaseResult

Need = Literal["entries", "source", "all-source", "earlier", "torch"]
Check = Callable[[Inputs], Iterable[Problem]]


@dataclass(frozen=True)
class Rule:
    check: Check
    severity: Severity
    needs: tuple[Need, ...]

    @property
    def name(self) -> str:
        return self.check.__name__.replace("_", "-")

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


def rule(severity: Severity, *needs: Need) -> Callable[[Check], Check]:
    """Register a rule. It is skipped, visibly, where something that it needs is missing."""

    def register(check: Check) -> Check:
        registered = Rule(check, severity, needs)
        RULES[registered.name] = registered
        return check

    return register


def in_registry(inputs: Inputs, entry: Entry, *field: str | int) -> Location:
    """The entry's line, or that of a field of its current revision."""
    line = inputs.registry.line_of(entry, *((0, *field) if field else ()))
    return Location(short_path(inputs.registry.path), line, "registry entry")


def in_source(inputs: Inputs, place: CallSite | Mark) -> Location:
    return Location(inputs.source_path(place.path), place.line, "call site")


def call_sites(inputs: Inputs, gb_id: str | None) -> tuple[Location, ...]:
    return tuple(in_source(inputs, site) for site in inputs.live.get(gb_id or "", ()))


def quoted(text: str) -> str:
    return '"' + text.replace("\n", "\\n") + '"'


def about_case(
    inputs: Inputs, result: "CaseResult", text: str, detail: str = "", *, about_torch: bool = False
) -> Problem:
    """A problem that a script shows. `about_torch` adds the call site, where the remedy lies."""
    script, gb_id = result.case.script, result.case.gb_id
    related: tuple[Location, ...] = ()
    if about_torch and gb_id in inputs.registry.entries:
        related = (in_registry(inputs, inputs.registry.entries[gb_id]), *call_sites(inputs, gb_id))
    at = Location(short_path(script.path), 1)
    return Problem(gb_id, f"{script.name}: {text}", at, related, script.name + detail)
