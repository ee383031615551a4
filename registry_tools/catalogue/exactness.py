"""Says whether a verified fix behaves just as its reproducer does, as far as that was shown."""

from typing import Literal

from pydantic import BaseModel, Field

from registry_tools.catalogue.evidence import Evidence
from registry_tools.corpus.reader import Case
from registry_tools.verify.results import SAME_RANDOM_NUMBERS, ScriptResult

_LABELS = {"exact": "Exact:", "changes": "Changes:", "example-only": "Not shown to be exact:"}
_MENDS_ERROR = "It removes an error that the program has without `torch.compile` too."
_UNDECLARED = "On other data or under Inductor it behaves otherwise, and it does not say how."


class Exactness(BaseModel):
    state: Literal["exact", "changes", "example-only"]
    changes: str | None = Field(default=None, description="What the fix does otherwise.")
    shown_on: str | None = Field(default=None, description="The release on which it was exact.")
    needs: list[str] = Field(default=[], description="The settings under which it was exact.")

    @property
    def label(self) -> str:
        return _LABELS[self.state]

    @property
    def words(self) -> str:
        if self.state != "exact":
            return self.changes or "It was checked only on the example's data."
        words = (
            "The example returns, prints and raises the same with it, up to rounding, also "
            f"inlined, under Inductor and on other data (torch {self.shown_on})."
        )
        if self.needs:
            settings = " and ".join(f"`{each}`" for each in self.needs)
            words += f" Under Inductor that was shown only with {settings}."
        if SAME_RANDOM_NUMBERS in self.needs:
            words += " By default Inductor draws other random numbers than eager does."
        return words


def exactness_of(case: Case, verified: ScriptResult, evidence: Evidence) -> Exactness:
    """Return what is known of the case's fix. A declared change counts though no drill saw it."""
    # Outside its range a fix is not offered, so what it does there says nothing of this release.
    in_range = (x for x in evidence.nearest_first if case.fix and case.fix.applies_to(x.release))
    runs = ((each.release, each.of(case)) for each in in_range)
    drills = ((release, run.drill_of(case)) for release, run in runs if run)
    decided = ((release, x) for release, x in drills if x and x.verdict != "incomplete")
    release, drill = next(decided, (None, None))
    changes = [_MENDS_ERROR] if verified.eager == "fails" else []
    if case.fix and case.fix.declared.changes:
        changes += case.fix.declared.changes.split()
    elif drill and drill.verdict == "differs":
        changes.append(_UNDECLARED)
    if changes:
        return Exactness(state="changes", changes=" ".join(changes))
    if drill:
        return Exactness(state="exact", shown_on=release, needs=drill.needs)
    return Exactness(state="example-only")
