"""The report of `regtool fix`."""

from pydantic import BaseModel, Field

from registry_tools.remedies.model import Kind
from registry_tools.remedies.timing import Timing
from registry_tools.triage.recompiles import FunctionReport
from registry_tools.triage.report import Break, Covered, Other


class _Tried(BaseModel):
    remedy: str = Field(description="The name in the manual, or a setting's statement.")
    subject: str = Field(description="What it acts on, such as the class of a block.")
    gb_id: str | None
    recompile: str | None = Field(default=None, description="What changed, if it is for that.")
    path: str | None
    line: int | None = Field(description="In the file as it is, before any patch.")


class Kept(_Tried):
    kind: Kind
    price: str
    changes: str = Field(description="What the program could do otherwise. Empty where it is safe.")
    operands: list[str] = Field(description="Those of its tests that were true, and were false.")
    data: list[str] = Field(description="The data on which it was compared with the original.")


class Rejected(_Tried):
    reason: str
    was_run: bool = Field(description="False where it was declined on reading the code.")
    unsafe: bool = Field(description="The reason is a change that --unsafe-fixes accepts.")
    offer: str | None = Field(
        description="Where it has a gain that is yours to weigh: a patch with it, for --try."
    )


class FixReport(BaseModel):
    """This is the output of `regtool fix --format json`."""

    version: int = 1
    before: list[Break]
    after: list[Break] = Field(description="With the settings and both patches applied.")
    other: list[Other] = Field(description="What has no id, likewise.")
    functions: list[FunctionReport] = Field(description="With the recompiles that are left.")
    compiles_before: int = Field(description="The compiles of all frames together.")
    compiles_after: int
    recompiles_before: int = Field(description="With those that the recompile limit refused.")
    compile_seconds_before: float = Field(description="With no graph or kernel in the cache.")
    compile_seconds_after: float
    share_before: float | None = Field(description="The share of eager's operator time in graphs.")
    share_after: float | None
    timing: Timing | None = Field(description="Null where no step could be timed.")
    break_even_steps: int | None = Field(description="Where one time is traded for the other.")
    crash: str | None = Field(description="The error of compiling that ends the program as it is.")
    tried: str | None = Field(description="The file of --try.")
    verified: bool = Field(description="Results could be compared, and no difference was seen.")
    differences: list[str] = Field(description="What was seen to differ: --unsafe-fixes, --try.")
    covered: Covered
    not_covered: list[str] = Field(description="The parts of a change that no run reached.")
    runs: int
    settings: list[str]
    scripts: list[str] = Field(description="The files at whose top the settings were tried.")
    patch: str
    library_patch: str
    kept: list[Kept]
    rejected: list[Rejected]
    calls_compared: int
    scenarios_compared: int = Field(description="Calls on other data, or with a test forced.")
    written: list[str] = Field(default=[], description="The files that --write changed.")
    remarks: list[str]
