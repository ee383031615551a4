"""A graph-break budget: the breaks that a program is allowed, keyed on id, file and function."""

from collections import Counter
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from registry_tools.files import read_model, to_json, write_atomically
from registry_tools.triage.places import portable_path
from registry_tools.triage.report import BudgetItem, BudgetResult, TriageReport

_Key = tuple[str | None, str | None, str | None]


class Budget(BaseModel):
    """The file that `regtool run --write-baseline` writes."""

    version: Literal[1]
    breaks: list[BudgetItem]


def _spent(report: TriageReport) -> Counter[_Key]:
    unidentified = [each for each in report.other if each.kind == "unidentified-break"]
    return Counter(
        (getattr(each, "gb_id", None), each.path and portable_path(each.path), each.function)
        for each in (*report.breaks, *unidentified)
    )


def _items(counts: Counter[_Key]) -> list[BudgetItem]:
    return [
        BudgetItem(gb_id=gb_id, file=file, function=function, places=places)
        for (gb_id, file, function), places in sorted(counts.items(), key=str)
    ]


def read_budget(path: Path) -> Budget:
    return read_model(path, Budget, "Write one with `regtool run --write-baseline FILE -- ...`.")


def write_budget(path: Path, report: TriageReport) -> None:
    budget = Budget(version=1, breaks=_items(_spent(report)))
    write_atomically(path, to_json(budget.model_dump()).encode())


def check_budget(budget: Budget, report: TriageReport) -> BudgetResult:
    allowed: Counter[_Key] = Counter()
    for item in budget.breaks:
        allowed[item.gb_id, item.file, item.function] += item.places
    spent = _spent(report)
    return BudgetResult(new=_items(spent - allowed), gone=_items(allowed - spent))
