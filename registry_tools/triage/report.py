"""The report: a short, ranked list of what went wrong, and where."""

from collections.abc import Iterable
from typing import Literal, get_args

from pydantic import BaseModel, Field

from registry_tools.catalogue.advice import (
    Advice,
    advice_of,
    fitting_cause,
    general_remedy,
    known_causes,
)
from registry_tools.catalogue.pages import Catalogue
from registry_tools.catalogue.reading import SourceReader
from registry_tools.messages.identify import Identifier, identified, printed_type
from registry_tools.messages.model import Frame, Record
from registry_tools.registry.models import USER_ERROR
from registry_tools.terminal import one_line
from registry_tools.triage.grouping import MAX_ITEMS, Group, Tally, summary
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
    frames_compiled: int | None = Field(default=None, description="Null where a log does not tell.")
    remarks: list[str] = Field(default=[], description="What may have been missed, and why.")
    budget: BudgetResult | None = None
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


def _break(gb_id: str, group: Group, catalogue: Catalogue, reader: SourceReader) -> Break:
    record, message = group.record, group.record.messages[0]
    page = catalogue.page(gb_id) if gb_id in catalogue.entries else None
    clues = reader.clues(record)
    cause = fitting_cause(page, clues) if page else None
    # Its example fails in eager, and torch too suspects the user.
    is_mistake = bool(page and cause and cause.is_mistake and USER_ERROR in page.hint_classes)
    return Break.model_validate(
        _common(group)
        | {
            "gb_id": gb_id,
            "gb_type": page.gb_type if page else printed_type(message) or None,
            "user_error": record.error_name == "TorchRuntimeError" or is_mistake,
            "advice": advice_of(cause) if cause else None,
            "remedy": general_remedy(page) if page else None,
            "causes": known_causes(page, clues) if page else [],
        }
    )


def _other(group: Group) -> Other:
    kind = _OTHER_KINDS.get(group.record.kind, "unidentified-break")
    return Other.model_validate(_common(group) | {"kind": kind, "message": summary(group.record)})


def tally_of(records: Iterable[Record], identifier: Identifier) -> Tally:
    tally = Tally()
    for record, identity in identified(records, identifier):
        tally.add(record, identity.gb_id)
    return tally


def build_report(records: Iterable[Record], catalogue: Catalogue) -> TriageReport:
    return report_of(tally_of(records, catalogue.identifier), catalogue, SourceReader())


def report_of(tally: Tally, catalogue: Catalogue, reader: SourceReader) -> TriageReport:
    groups = tally.groups()
    breaks = [_break(each.gb_id, each, catalogue, reader) for each in groups if each.gb_id]
    breaks.sort(
        key=lambda each: (
            not each.fell_back_to_eager,
            not each.raised,
            each.origin != "user",
            -each.count,
        )
    )
    other = [_other(each) for each in groups if not each.gb_id]
    if tally.left_out:
        message = f"Records past the limit of {MAX_ITEMS} different places."
        other.append(unplaced("left-out", message, tally.left_out))
    remarks = [_UNPROBED] if tally.has_unprobed_trace else []
    return TriageReport(
        breaks=breaks, other=other, frames_compiled=tally.frames_compiled, remarks=remarks
    )
