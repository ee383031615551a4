"""The report of `triage` and `run`, as the model behind their JSON."""

from typing import Literal

from pydantic import BaseModel, Field

from registry_tools.catalogue.advice import (
    Advice,
)
from registry_tools.triage.recompiles import FunctionReport
from registry_tools.triage.slow_compiles import SlowCompile
from registry_tools.usercode.places import Origin

OtherKind = Literal[
    "unidentified-break",
    "user-error",
    "internal-error",
    "backend-failure",
    "compile-failure",
    "skipped-frame",
    "cudagraphs-skipped",
    "recompile",
    "uncompiled-method",
    "unread-file",
    "unwatched",
    "still-running",
    "left-out",
]
FAILURES: tuple[OtherKind, ...] = (
    "user-error",
    "internal-error",
    "backend-failure",
    "compile-failure",
)
ABOUT_NO_LINE = ("unread-file", "unwatched", "still-running", "left-out")


class _Item(BaseModel):
    path: str | None
    line: int | None
    function: str | None
    code: str | None
    origin: Origin | None
    count: int = Field(description="How many records, of all processes.")
    called_from: str | None = Field(
        default=None, description="The user's own line, for a place in a library."
    )
    called_from_code: str | None = None
    fell_back_to_eager: bool = False
    raised: bool = False
    subject: str | None = Field(
        default=None, description="The cause that torch names: a guard, or a function."
    )
    tests: list[str] = Field(default=[], description="The pytest tests during which it was seen.")


class Break(_Item):
    gb_id: str
    gb_type: str | None
    user_error: bool = Field(description="It probably fails without torch.compile too.")
    advice: Advice | None = Field(description="Null where no example fits.")
    other_advice: list[Advice] = Field(default=[], description="The advice for other conditions.")
    is_recompile_limit: bool = Field(default=False, description="`functions` has its cause.")
    remedy: str | None = Field(default=None, description="What to do in general about this id.")
    causes: list[str] = Field(default=[], description="The known causes of this id.")

    @property
    def example(self) -> tuple[str, str | None] | None:
        """Return what is equal for all breaks that get the same advice."""
        return (self.advice.reproducer, self.advice.condition) if self.advice else None


class Other(_Item):
    kind: OtherKind
    message: str


class RootCause(BaseModel):
    kind: str = Field(description="`crash`, `break`, `recompile`, `slow-compile` or `other`.")
    id: str | None = Field(description="A break's id, or the `kind` of a recompile or of `other`.")
    path: str | None = None
    line: int | None = Field(default=None, description="A crash has the user's line, if any.")
    function: str | None = Field(default=None, description="As the user knows it.")
    called_from: str | None = None
    is_harmless: bool = Field(default=False, description="A recompile that did not come again.")
    breaks: list[int] = Field(default=[], description="Indexes into `breaks`.")
    other: list[int] = Field(default=[], description="Indexes into `other`.")
    recompiles: list[tuple[int, int]] = Field(
        default=[], description="Indexes into `functions`, and into that one's `causes`."
    )
    following_breaks: list[int] = Field(default=[], description="Those that follow from it.")
    following_recompiles: list[tuple[int, int]] = []
    left_in_eager: list[str] = Field(default=[], description="Without decorators' wrappers.")
    lines_in_eager: int | None = Field(default=None, description="The length of those functions.")
    split: list[str] = Field(default=[], description="The functions whose graph ends at it.")
    to_disable: str | None = Field(default=None, description="The call that led to a crash.")


class BudgetItem(BaseModel):
    gb_id: str | None
    file: str | None
    function: str | None
    places: int = Field(default=1, ge=1, description="How many lines of the function break so.")
    kind: OtherKind | None = Field(default=None, description="Only for what is no graph break.")


class CompileCount(BaseModel):
    file: str | None
    function: str | None
    compiles: int = Field(ge=1)


class TooManyCompiles(CompileCount):
    allowed: int


class Covered(BaseModel):
    calls: int = Field(description="The calls of compiled functions, in all processes.")
    with_backward: int = Field(description="Those that a backward pass followed.")
    cut_short: bool = Field(description="The program was stopped before its end.")


Stage = Literal["Dynamo", "AOTAutograd", "Inductor", "backend"]


class Phase(BaseModel):
    name: Literal["training", "evaluation"]
    steps: int
    calls: int
    verdict: Literal["pays", "never", "unknown"]
    eager_ms: float | None = Field(default=None, description="A step, with all of its calls.")
    compiled_ms: float | None = None


class Payoff(BaseModel):
    calls: int | None = Field(description="To win the compile time back. Null unless it pays.")
    results_agree: bool | None = Field(description="With eager's. Null where that is not known.")
    agrees_with: list[str] = Field(
        default=[], description="Statements with which results that differ were seen to agree."
    )
    verdict: Literal["pays", "never", "unknown"]
    compile_seconds: float
    eager_ms: float | None = Field(default=None, description="A call, with its backward pass.")
    compiled_ms: float | None = None
    phases: list[Phase] = Field(default=[], description="The verdict is that of the first.")
    first_stage: Stage | None = Field(default=None, description="From which the results differ.")
    covered: Covered | None = Field(default=None, description="By the runs that were compared.")
    remarks: list[str]


class BudgetResult(BaseModel):
    new: list[BudgetItem]
    gone: list[BudgetItem]


class GateResult(BaseModel):
    status: Literal[0, 1, 2] = Field(description="0: passed. 1: failed. 2: could not check.")
    reason: str


class TriageReport(BaseModel):
    """This is the output of `regtool triage` and `regtool run` with `--format json`."""

    version: int = 1
    breaks: list[Break]
    other: list[Other]
    causes: list[RootCause] = Field(default=[], description="The items of the text, in its order.")
    functions: list[FunctionReport] = Field(default=[], description="The dearest first.")
    slow_compile: SlowCompile | None = Field(default=None, description="Null for a log.")
    frames_compiled: int | None = Field(default=None, description="Null where a log does not tell.")
    remarks: list[str] = Field(default=[], description="What may have been missed, and why.")
    budget: BudgetResult | None = None
    too_many_compiles: list[TooManyCompiles] = []
    covered: Covered | None = Field(default=None, description="Null for a log.")
    payoff: Payoff | None = Field(default=None, description="Null without --payoff.")
    gate: GateResult | None = Field(default=None, description="Null unless a gate was asked for.")

    @property
    def compile_seconds(self) -> float:
        return round(sum(each.seconds or 0 for each in self.functions), 3)

    @property
    def other_than_recompiles(self) -> list[Other]:
        """Return `other` less the recompiles, whose whole account is under `functions`."""
        return [each for each in self.other if each.kind != "recompile"]

    @property
    def unwatched(self) -> str | None:
        """Return why a compile was not seen whole, if one was not."""
        return next((each.message for each in self.other if each.kind == "unwatched"), None)

    @property
    def refused(self) -> bool:
        """Return whether torch raised an error in place of a recompile."""
        return any(each.kind == "recompile" and each.raised for each in self.other)

    @property
    def saw_compile(self) -> bool:
        """Tell whether Dynamo is known to have traced anything, with success or without."""
        traced = (*FAILURES, "unidentified-break", "recompile")
        return bool(self.frames_compiled or self.breaks) or any(
            each.kind in traced for each in self.other
        )
