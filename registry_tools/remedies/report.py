"""The report of `regtool fix`."""

from typing import Literal

from pydantic import BaseModel, Field

from registry_tools.remedies.timing import Timing
from registry_tools.triage.recompiles import FunctionReport
from registry_tools.triage.report import Break, Other


class _Tried(BaseModel):
    remedy: str = Field(description="The name of a rewrite, or a setting's statement.")
    gb_id: str | None
    recompile: str | None = Field(default=None, description="What changed, if it is for that.")
    path: str | None
    line: int | None = Field(description="In the file as it is, before any patch.")


class Kept(_Tried):
    kind: Literal["setting", "rewrite"]
    price: str
    changes: str = Field(description="What the program does otherwise. Empty where it is exact.")
    operands: list[str] = Field(description="Those of its tests. Each was true, and was false.")
    data: list[str] = Field(description="The data on which it was compared with the original.")


class Rejected(_Tried):
    reason: str
    was_run: bool = Field(description="False where it was declined on reading the code.")
    unsafe: bool = Field(description="The reason is a change that --unsafe-fixes accepts.")


class FixReport(BaseModel):
    """The output of `regtool fix --format json`."""

    version: int = 1
    before: list[Break]
    after: list[Break] = Field(description="With the settings and both patches applied.")
    other: list[Other] = Field(description="What has no id, likewise.")
    functions: list[FunctionReport] = Field(description="With the recompiles that are left.")
    compiles_before: int = Field(description="Of all frames.")
    compiles_after: int
    recompiles_before: int = Field(description="With those that the recompile limit refused.")
    compile_seconds_before: float
    compile_seconds_after: float
    verified: bool = Field(description="Results could be compared, and were the same.")
    differences: list[str] = Field(description="What else was seen to differ: --unsafe-fixes.")
    runs: int
    settings: list[str]
    scripts: list[str] = Field(description="The files at whose top the settings were tried.")
    patch: str
    library_patch: str
    kept: list[Kept]
    rejected: list[Rejected]
    calls_compared: int
    scenarios_compared: int = Field(description="Calls on other data, or with a test forced.")
    timing: Timing | None = Field(description="Null where too few calls ran without compiling.")
    written: list[str] = Field(default=[], description="The files that --write changed.")
    remarks: list[str]
