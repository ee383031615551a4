"""The report: a short, ranked list of what went wrong, and where."""

from collections.abc import Iterable
from typing import Literal, get_args

from pydantic import BaseModel, Field

from registry_tools.catalogue.advice import (
    Advice,
    advice_of,
    all_advice,
    fitting_cause,
    fitting_scenario,
    general_remedy,
    known_causes,
)
from registry_tools.catalogue.pages import Catalogue
from registry_tools.catalogue.reading import SourceReader
from registry_tools.messages.identify import Identifier, identified, printed_type
from registry_tools.messages.model import Frame, Record
from registry_tools.registry.models import USER_ERROR
from registry_tools.support.terminal import one_line
from registry_tools.triage.compiles import Trigger
from registry_tools.triage.grouping import MAX_ITEMS, Digest, Group, summary
from registry_tools.triage.ranking import RootCause, root_causes
from registry_tools.triage.recompiles import FunctionReport, function_report
from registry_tools.triage.slow_compiles import SlowCompile, slow_compile_of
from registry_tools.usercode.places import Origin, origin_of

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
_OTHER_KINDS: dict[str, OtherKind] = {kind: kind for kind in get_args(OtherKind)}
_Limited = dict[tuple[str, int], Trigger]
"""What drove each frame to the recompile limit."""
_UNPROBED = (
    "A process was traced without regtool's probe, so functions that it skipped in silence are "
    "not listed. `regtool run` loads the probe, unless the command replaces PYTHONPATH or "
    "runs Python with -E, -I or -S."
)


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
    other_advice: list[Advice] = Field(default=[], description="For other conditions than its.")
    is_recompile_limit: bool = Field(default=False, description="`functions` has its cause.")
    remedy: str | None = Field(default=None, description="What to do in general about this id.")
    causes: list[str] = Field(default=[], description="The known causes of this id.")


class Other(_Item):
    kind: OtherKind
    message: str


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
    calls: int = Field(description="Of compiled functions, in all processes.")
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
    """The output of `regtool triage --format json` and `regtool run --format json`."""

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
    def saw_compile(self) -> bool:
        """Whether Dynamo is known to have traced anything, with success or without."""
        traced = (*FAILURES, "unidentified-break", "recompile")
        return bool(self.frames_compiled or self.breaks) or any(
            each.kind in traced for each in self.other
        )


def _placed(place: Frame | None) -> dict[str, object]:
    if place is None:
        return dict.fromkeys(("path", "line", "function", "code", "origin"))
    return place._asdict() | {
        "line": place.line or None,
        "code": place.code or None,
        "origin": origin_of(place.path),
    }


def _common(group: Group) -> dict[str, object]:
    place = group.record.place
    own = [frame for frame in group.record.frames if origin_of(frame.path) == "user"]
    is_foreign = place is not None and origin_of(place.path) != "user"
    return _placed(place) | {
        "called_from": f"{own[-1].path}:{own[-1].line}" if own and is_foreign else None,
        "called_from_code": own[-1].code or None if own and is_foreign else None,
        "count": group.count,
        "fell_back_to_eager": group.skipped,
        "raised": group.raised,
        "subject": group.subject and one_line(group.subject, 300),
        "tests": sorted(group.tests),
    }


def unplaced(kind: OtherKind, message: str, count: int = 1) -> Other:
    return Other.model_validate(_placed(None) | {"kind": kind, "message": message, "count": count})


def _break(
    gb_id: str, group: Group, catalogue: Catalogue, reader: SourceReader, limited: _Limited
) -> Break:
    record, message = group.record, group.record.messages[0]
    page = catalogue.page(gb_id) if gb_id in catalogue.entries else None
    clues = reader.clues(record)
    trigger = (
        limited.get(record.place[:2]) if record.kind == "recompile-limit" and record.place else None
    )
    clues = clues._replace(facts=clues.facts | trigger.facts) if trigger else clues
    cause = fitting_cause(page, clues) if page else None
    scenario = fitting_scenario(catalogue, clues) if trigger else None
    advice = (all_advice(page, clues) if page else []) or [advice_of(x) for x in [scenario] if x]
    # Its example fails in eager, and torch too suspects the user.
    is_mistake = bool(page and cause and cause.is_mistake and USER_ERROR in page.hint_classes)
    return Break.model_validate(
        _common(group)
        | {
            "gb_id": gb_id,
            "gb_type": page.gb_type if page else printed_type(message) or None,
            "user_error": record.error_name == "TorchRuntimeError" or is_mistake,
            "advice": next(iter(advice), None),
            "other_advice": advice[1:],
            "is_recompile_limit": trigger is not None,
            "remedy": general_remedy(page) if page else None,
            "causes": known_causes(page, clues) if page and not trigger else [],
        }
    )


def _other(group: Group) -> Other:
    kind = _OTHER_KINDS.get(group.record.kind, "unidentified-break")
    return Other.model_validate(_common(group) | {"kind": kind, "message": summary(group.record)})


def digest_of(records: Iterable[Record], identifier: Identifier) -> Digest:
    digest = Digest()
    for record, identity in identified(records, identifier):
        digest.add(record, identity.gb_id)
    return digest


def build_report(records: Iterable[Record], catalogue: Catalogue) -> TriageReport:
    return report_of(digest_of(records, catalogue.identifier), catalogue, SourceReader())


def report_of(digest: Digest, catalogue: Catalogue, reader: SourceReader) -> TriageReport:
    groups = digest.groups()
    compiled = list(digest.compiles.functions())
    changes = (x for each in compiled for history in each.history for x in history.triggers())
    limited = {each.history.function[:2]: each for each in changes if each.hit_limit}
    breaks = [(_break(x.gb_id, x, catalogue, reader, limited), x) for x in groups if x.gb_id]
    functions = [function_report(each, catalogue) for each in compiled]
    functions.sort(key=lambda each: (-(each.seconds or 0), -each.compiles))
    breaks.sort(
        key=lambda each: (
            not each[0].fell_back_to_eager,
            not each[0].raised,
            each[0].origin != "user",
            -each[0].count,
        )
    )
    unidentified = [each for each in groups if not each.gb_id]
    other = [_other(each) for each in unidentified]
    if left_out := digest.left_out + digest.compiles.left_out:
        message = f"Records past the limit of {MAX_ITEMS} different places."
        other.append(unplaced("left-out", message, left_out))
    remarks = [_UNPROBED] if digest.has_unprobed_trace else []
    report = TriageReport(
        breaks=[item for item, _ in breaks],
        other=other,
        functions=functions,
        slow_compile=slow_compile_of(compiled),
        frames_compiled=digest.frames_compiled,
        remarks=remarks,
    )
    report.causes = root_causes(report, [x for _, x in breaks], unidentified, reader)
    return report
