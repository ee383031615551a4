"""Builds the report from a digest of records, with the advice that fits each break."""

from typing import get_args

from registry_tools.catalogue.advice import (
    advice_of,
    all_advice,
    fitting_cause,
    fitting_scenario,
    general_remedy,
    known_causes,
)
from registry_tools.catalogue.pages import Catalogue
from registry_tools.catalogue.reading import SourceReader
from registry_tools.messages.identify import printed_type
from registry_tools.messages.model import Frame
from registry_tools.registry.models import USER_ERROR
from registry_tools.support.terminal import one_line
from registry_tools.triage.compiles import Trigger
from registry_tools.triage.grouping import MAX_ITEMS, Digest, Group, summary
from registry_tools.triage.ranking import root_causes
from registry_tools.triage.recompiles import function_report
from registry_tools.triage.report import Break, Other, OtherKind, TriageReport
from registry_tools.triage.slow_compiles import slow_compile_of
from registry_tools.usercode.places import last_own, origin_of

_OTHER_KINDS: dict[str, OtherKind] = {kind: kind for kind in get_args(OtherKind)}
_Limited = dict[tuple[str, int], Trigger]
"""What drove each frame to the recompile limit."""
_UNPROBED = (
    "A process was traced without regtool's probe, so functions that it skipped in silence are "
    "not listed. `regtool run` loads the probe, unless the command replaces PYTHONPATH or "
    "runs Python with -E, -I or -S."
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
    own = last_own(group.record.frames) if place and origin_of(place.path) != "user" else None
    return _placed(place) | {
        "called_from": f"{own.path}:{own.line}" if own else None,
        "called_from_code": own.code or None if own else None,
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


def _order(item: Break) -> tuple[int, ...]:
    return not item.fell_back_to_eager, not item.raised, item.origin != "user", -item.count


def _other(group: Group) -> Other:
    kind = _OTHER_KINDS.get(group.record.kind, "unidentified-break")
    return Other.model_validate(_common(group) | {"kind": kind, "message": summary(group.record)})


def report_of(digest: Digest, catalogue: Catalogue, reader: SourceReader) -> TriageReport:
    groups = digest.groups()
    compiled = list(digest.compiles.functions())
    triggers = (x for each in compiled for history in each.history for x in history.triggers())
    limited = {each.history.function[:2]: each for each in triggers if each.hit_limit}
    breaks = [(_break(x.gb_id, x, catalogue, reader, limited), x) for x in groups if x.gb_id]
    functions = [function_report(each, catalogue) for each in compiled]
    functions.sort(key=lambda each: (-(each.seconds or 0), -each.compiles))
    breaks.sort(key=lambda pair: _order(pair[0]))
    without_id = [each for each in groups if not each.gb_id]
    other = [_other(each) for each in without_id]
    if left_out := digest.left_out + digest.compiles.left_out:
        message = f"Records past the limit of {MAX_ITEMS} different places."
        other.append(unplaced("left-out", message, left_out))
    report = TriageReport(
        breaks=[item for item, _ in breaks],
        other=other,
        functions=functions,
        slow_compile=slow_compile_of(compiled),
        frames_compiled=digest.frames_compiled,
        remarks=[_UNPROBED] if digest.has_unprobed_trace else [],
    )
    report.causes = root_causes(report, [x for _, x in breaks], without_id, reader)
    return report
