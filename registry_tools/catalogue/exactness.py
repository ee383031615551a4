"""Whether a verified fix behaves just as its reproducer does, as far as that was shown."""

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
    if case.fix and case.fix.declared.changes:
        return Exactness(state="changes", changes=" ".join(case.fix.declared.changes.split()))
    if verified.eager == "fails":
        return Exactness(state="changes", changes=_MENDS_ERROR)
    for record in evidence.nearest_first:
        drill = run.drill_of(case) if (run := record.of(case)) else None
        if drill and drill.verdict == "same":
            return Exactness(state="exact", shown_on=record.release, needs=drill.needs)
        if drill and drill.verdict == "differs":
            return Exactness(state="changes", changes=_UNDECLARED)
    return Exactness(state="example-only")
