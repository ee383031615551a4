"""Merging records into a short, ranked report."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, Field

from registry_tools.catalogue.pages import Catalogue, Page
from registry_tools.messages.identify import Identity, printed_type
from registry_tools.messages.model import Frame, Message, Record
from registry_tools.registry.models import USER_ERROR
from registry_tools.terminal import one_line
from registry_tools.triage.advice import Advice, advise
from registry_tools.triage.places import Origin, origin_of

MAX_ITEMS = 10_000

OtherKind = Literal[
    "unidentified-break",
    "user-error",
    "internal-error",
    "backend-failure",
    "recompile",
    "left-out",
]


class _Item(BaseModel):
    path: str | None
    line: int | None
    function: str | None
    code: str | None
    origin: Origin | None
    count: int = Field(description="How many records, of all processes.")


class Break(_Item):
    gb_id: str
    gb_type: str | None
    fell_back_to_eager: bool
    raised: bool
    user_error: bool = Field(description="It probably fails without torch.compile too.")
    called_from: str | None = Field(description="The user's own line, for a break in a library.")
    advice: Advice | None


class Other(_Item):
    kind: OtherKind
    message: str


class BudgetItem(BaseModel):
    gb_id: str | None
    file: str | None
    function: str | None
    places: int = Field(default=1, ge=1, description="How many lines of the function break so.")


class BudgetResult(BaseModel):
    new: list[BudgetItem]
    gone: list[BudgetItem]


class TriageReport(BaseModel):
    """The output of `regtool triage --format json` and `regtool run --format json`."""

    version: int = 1
    breaks: list[Break]
    other: list[Other]
    budget: BudgetResult | None = None


@dataclass
class _Group:
    record: Record
    identity: Identity
    count: int = 0
    skipped: bool = False
    raised: bool = False

    def absorb(self, other: "_Group") -> None:
        self.count += other.count
        self.skipped |= other.skipped
        self.raised |= other.raised
        if other.record.frames and not self.record.frames:
            self.record = other.record


_Key = tuple[str, str | None, tuple[str, int] | None]


def _summary(record: Record) -> str:
    if record.detail and not record.messages:
        return one_line(record.detail, 300)
    message = record.messages[0] if record.messages else Message()
    parts = [printed_type(message), message.explanation]
    return one_line(": ".join(filter(None, parts)) or "The text is cut off.", 300)


def _must_be_reported(record: Record) -> bool:
    """Dynamo also warns of other things, and other programs also print "Explanation:"."""
    if record.kind != "raised-break":
        return record.kind != "break-warning"
    message = record.messages[0]
    has_layout = message.hints or message.context is not None or message.lead.endswith("\n  ")
    return bool(has_layout or record.error_name or message.explanation is None)


def _group(records: Iterable[Record], catalogue: Catalogue) -> tuple[dict[_Key, _Group], int]:
    groups: dict[_Key, _Group] = {}
    left_out = 0
    for record in records:
        identity = Identity(None, None)
        if record.messages:
            identity = catalogue.identifier.identify(record.messages[0])
        if identity.gb_id is None and not _must_be_reported(record):
            continue
        is_break = record.kind in ("logged-break", "raised-break", "recompile-limit")
        place = record.place
        key: _Key = (
            "break" if is_break else record.kind,
            identity.gb_id or _summary(record),
            (place.path, place.line) if place else None,
        )
        found = _Group(record, identity, 1, record.skipped_function, record.raised)
        if key in groups:
            groups[key].absorb(found)
        elif len(groups) < MAX_ITEMS:
            groups[key] = found
        else:
            left_out += 1
    # A warning is the same break again, and counts only where the break itself was not logged.
    placed = {key[1] for key in groups if key[0] == "break"}
    for kind, name, where in list(groups):
        if kind == "break-warning" and (
            ("break", name, where) in groups or (not where and name in placed)
        ):
            del groups[kind, name, where]
    return groups, left_out


def _placed(place: Frame | None, count: int) -> dict[str, object]:
    if place is None:
        return dict.fromkeys(("path", "line", "function", "code", "origin"), None) | {
            "count": count
        }
    return place._asdict() | {
        "code": place.code or None,
        "origin": origin_of(place.path),
        "count": count,
    }


def _is_mistake(page: Page, advice: Advice) -> bool:
    """Whether the nearest example fails in eager, and torch too suspects the user."""
    (cause,) = (each for each in page.causes if each.script.name == advice.reproducer)
    return cause.is_mistake and USER_ERROR in page.hint_classes


def _break(gb_id: str, group: _Group, catalogue: Catalogue) -> Break:
    record, message = group.record, group.record.messages[0]
    place = record.place
    own = [frame for frame in record.frames if origin_of(frame.path) == "user"]
    is_foreign = place is not None and origin_of(place.path) != "user"
    page = catalogue.page(gb_id) if gb_id in catalogue.entries else None
    advice = advise(page, record) if page else None
    return Break.model_validate(
        _placed(place, group.count)
        | {
            "gb_id": gb_id,
            "gb_type": page.gb_type if page else printed_type(message) or None,
            "fell_back_to_eager": group.skipped,
            "raised": group.raised,
            "user_error": record.error_name == "TorchRuntimeError"
            or bool(page and advice and _is_mistake(page, advice)),
            "called_from": f"{own[-1].path}:{own[-1].line}" if own and is_foreign else None,
            "advice": advice,
        }
    )


def _other(group: _Group) -> Other:
    kinds: dict[str, OtherKind] = {
        "exception": "user-error",
        "internal-error": "internal-error",
        "backend-failure": "backend-failure",
        "recompile": "recompile",
    }
    record = group.record
    kind = kinds.get(record.kind, "unidentified-break")
    return Other.model_validate(
        _placed(record.place, group.count) | {"kind": kind, "message": _summary(record)}
    )


def build_report(records: Iterable[Record], catalogue: Catalogue) -> TriageReport:
    groups, left_out = _group(records, catalogue)
    breaks = [
        _break(gb_id, each, catalogue) for each in groups.values() if (gb_id := each.identity.gb_id)
    ]
    breaks.sort(
        key=lambda each: (
            not each.fell_back_to_eager,
            not each.raised,
            each.origin != "user",
            -each.count,
        )
    )
    other = [_other(each) for each in groups.values() if not each.identity.gb_id]
    if left_out:
        message = f"Records past the limit of {MAX_ITEMS} different places."
        other.append(
            Other.model_validate(_placed(None, left_out) | {"kind": "left-out", "message": message})
        )
    return TriageReport(breaks=breaks, other=other)
