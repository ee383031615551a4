"""A graph-break budget: the breaks that a program is allowed, keyed on id, file and function."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from registry_tools.support.files import to_json
from registry_tools.support.stored import read_model
from registry_tools.support.writing import write_atomically
from registry_tools.triage.recompiles import FunctionReport
from registry_tools.triage.report import (
    FAILURES,
    Break,
    BudgetItem,
    BudgetResult,
    CompileCount,
    Other,
    OtherKind,
    TooManyCompiles,
    TriageReport,
)
from registry_tools.usercode.places import portable_path

_Key = tuple[str | None, str | None, str | None, OtherKind | None]


class Budget(BaseModel):
    """This is the file that `regtool run --write-baseline` writes."""

    version: Literal[1]
    breaks: list[BudgetItem]
    max_compiles: int | None = Field(
        default=None, ge=1, description="The limit where `compiles` gives none. Null: no limit."
    )
    compiles: list[CompileCount] = []


def counted(report: TriageReport) -> list[Break | Other]:
    """Return what a gate counts: the breaks, and code that did not compile and so may hide some."""
    kinds = (*FAILURES, "unidentified-break", "skipped-frame")
    return [*report.breaks, *(each for each in report.other if each.kind in kinds)]


def key_of(item: Break | Other | BudgetItem) -> _Key:
    if isinstance(item, BudgetItem):
        return item.gb_id, item.file, item.function, item.kind
    file = item.path and portable_path(item.path)
    if isinstance(item, Break):
        return item.gb_id, file, item.function, None
    return None, file, item.function, None if item.kind == "unidentified-break" else item.kind


def _spent(report: TriageReport) -> Counter[_Key]:
    # An error's message can differ from call to call, and its line still counts once.
    lines = {
        (key_of(each), each.path, each.line or (isinstance(each, Other) and each.message))
        for each in counted(report)
    }
    return Counter(key for key, _, _ in lines)


def _items(counts: Counter[_Key]) -> list[BudgetItem]:
    return [
        BudgetItem(gb_id=gb_id, file=file, function=function, places=places, kind=kind)
        for (gb_id, file, function, kind), places in sorted(counts.items(), key=str)
    ]


def read_budget(path: Path) -> Budget:
    return read_model(path, Budget, "Write one with `regtool run --write-baseline FILE -- ...`.")


def _compiles(report: TriageReport) -> dict[tuple[str | None, str | None], FunctionReport]:
    """Return each function by its file and name; of several alike, the most often compiled."""
    ordered = sorted(report.functions, key=lambda each: each.compiles + each.hit_limit)
    return {(each.path and portable_path(each.path), each.name): each for each in ordered}


def write_budget(path: Path, report: TriageReport, max_compiles: int | None) -> None:
    items = _items(_spent(report))
    breaks = [each.model_dump(exclude=None if each.kind else {"kind"}) for each in items]
    budget: dict[str, object] = {"version": 1, "breaks": breaks}
    if max_compiles:
        budget["max_compiles"] = max_compiles
        budget["compiles"] = [
            each.model_dump(exclude={"allowed"}) for each in over_limit(report, max_compiles)
        ]
    write_atomically(path, to_json(budget).encode())


def over_limit(
    report: TriageReport, most: int, accepted: Iterable[CompileCount] = ()
) -> list[TooManyCompiles]:
    """Return the functions that compiled too often. One that torch's limit refused counts too."""
    listed = {(each.file, each.function): each.compiles for each in accepted}
    found = (
        TooManyCompiles(
            file=file,
            function=name,
            compiles=each.compiles + each.hit_limit,
            allowed=max(most, listed.get((file, name), 0)),
        )
        for (file, name), each in sorted(_compiles(report).items(), key=lambda x: str(x[0]))
        if each.compiles
    )
    return [each for each in found if each.compiles > each.allowed]


def check_budget(budget: Budget, report: TriageReport) -> BudgetResult:
    allowed: Counter[_Key] = Counter()
    for item in budget.breaks:
        allowed[key_of(item)] += item.places
    spent = _spent(report)
    return BudgetResult(new=_items(spent - allowed), gone=_items(allowed - spent))
