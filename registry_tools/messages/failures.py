"""Reading tracebacks, and the errors of a compile that are no graph break."""

import re

from registry_tools.inprocess.watching.guard_text import FailedGuard, read_guard
from registry_tools.messages import frames
from registry_tools.messages.draft import ERRORS, Draft, Section
from registry_tools.messages.error_kinds import KIND_OF_ERROR
from registry_tools.messages.identify import old_wording
from registry_tools.messages.model import Compile, Record, RecordKind
from registry_tools.messages.phrases import ANCHOR, ANY_ERROR, COMPILER_PATH, ERROR_LINE

_ERROR_NAME = re.compile(r"(\w{1,80}): +(?=\S)")
_CONSTRAINT_DETAIL = re.compile(r"are\s+valid|satisfy\s+the")
_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_GIVEN_UP = re.compile(r"^\s*(?P<name>\S+)\s+(?P<path>\S[\s\S]{0,600}?)\sline\s+(?P<line>\d{1,9})")
_CAUSED_BY = re.compile(
    r"Caused by: (?:\(|[^\n]{0,300}?  # )"
    r"(?P<path>[^\n#]{1,600}?):(?P<line>[0-9]{1,9}) in (?P<name>[^\s)]{1,300})"
)
_CUT_OFF = "A compile failed, and the text is cut off before its error."
ONLY_THE_END = (
    "This is only the end of torch's message, which is the same for a graph break and for an "
    "error. Paste the lines above it too."
)


def _first_paragraph(text: str) -> str:
    return _BLANK_LINE.split(text.strip(), maxsplit=1)[0]


def on_traceback(draft: Draft, section: Section) -> None:
    record = draft.record
    if section.body == draft.repeated_traceback:
        draft.is_chained, draft.repeated_traceback = True, None
    elif record and record.kind == "compile-failure" and record.skipped_function:
        draft.repeated_traceback = section.body
    if record is None or not (draft.is_chained or draft.in_log_record or draft.one_record):
        record = draft.start("user-error")
    draft.message, draft.is_open = None, True
    if record.kind not in ("user-error", "compile-failure"):
        return
    # Only an error that came through a compiled function is of interest here.
    is_compiled = record.skipped_function or COMPILER_PATH.search(section.body)
    if is_compiled or not record.detail:
        record.frames = frames.outside_torch(frames.stack(section.body))
    if is_compiled and (error := ERROR_LINE.search(section.body)):
        record.detail = error[1].strip()


def on_suppressed(draft: Draft, section: Section) -> None:
    """Read that Dynamo gave up on a function. The traceback that follows may tell why."""
    record = draft.start("compile-failure")
    record.skipped_function, record.detail = True, _CUT_OFF
    record.named_place = frames.named(_GIVEN_UP, section.body[:1500].partition("due to:")[0])
    draft.is_chained = True
    draft.in_log_record = draft.is_log_record and not section.before(20).strip()


def _fail(draft: Draft, kind: RecordKind, detail: str) -> Record:
    record = draft.open_record(*ERRORS) or draft.start(kind)
    record.kind, record.detail = kind, detail
    draft.message, draft.is_chained, draft.is_open = None, False, True
    return record


def on_internal_error(draft: Draft, section: Section) -> None:
    _fail(draft, "internal-error", _first_paragraph(section.body) or section.line)


def on_backend_failure(draft: Draft, section: Section) -> None:
    _fail(draft, "backend-failure", _first_paragraph(section.body) or section.line)


def _is_quoted(draft: Draft) -> bool:
    """Tell whether the text is part of a break or failure that has been named already."""
    if draft.in_message or draft.open_record("internal-error", "backend-failure"):
        return True
    is_chained = draft.is_chained or draft.one_record
    return bool(draft.record and draft.record.kind.endswith("-break") and is_chained)


def on_backend_named(draft: Draft, section: Section) -> None:
    if not _is_quoted(draft):
        _fail(draft, "backend-failure", _first_paragraph(section.anchor[0] + section.body))


def on_backend_error(draft: Draft, section: Section) -> None:
    is_module = section.anchor[0].endswith(".")
    if not _is_quoted(draft) and (not is_module or _ERROR_NAME.match(section.body)):
        _fail(draft, "backend-failure", section.line)


def on_program_error(draft: Draft, section: Section) -> None:
    if _is_quoted(draft):
        return
    is_detail = section.anchor[0].startswith("Not")
    if is_detail and not _CONSTRAINT_DETAIL.search(section.body):
        return
    known = draft.open_record("user-error")
    if not (known and known.detail and not section.anchor[0].endswith(":")):
        known = _fail(draft, "user-error", section.line)
    if not known.frames and (cause := frames.named(_CAUSED_BY, section.body)):
        known.frames = frames.outside_torch([cause])
    if (mark := read_guard(section.body[section.body.find("You marked") :])).kind == "mark":
        known.compile = known.compile or _fixed_mark(mark, section.body)


def _fixed_mark(mark: FailedGuard, text: str) -> Compile:
    """Return the compile that a mark failed. Its stack shows where the size became a constant."""
    symbol = f"{mark.source}.size()[{mark.aspect}]"
    places = frames.outside_torch(frames.stack(text))
    return Compile([mark], 0, fixed={symbol: places[-1]} if places else {})


def on_dynamo_error(draft: Draft, section: Section) -> None:
    """Read an error whose class has no phrase of its own. An explanation may still follow."""
    name = _ERROR_NAME.match(section.body)
    if name is None or ANCHOR.match(section.body) or _is_quoted(draft):
        return
    if old_wording(words := section.body[name.end() :]):
        draft.new_message().lead = words
        draft.records[-1].error_name = name[1]
    else:
        _fail(draft, KIND_OF_ERROR.get(name[1], "compile-failure"), section.line)


def claim_orphan(draft: Draft, section: Section) -> None:
    """Report a failed compile for text that only follows one, though the error is missing."""
    record = draft.record
    if record and (record.kind.endswith("-break") or (record.kind in ERRORS and record.detail)):
        return
    before = section.before(1000).strip()
    errors = ERROR_LINE.findall(before)
    if not errors and (draft.open_record("user-error") or ANY_ERROR.search(before)):
        errors = [before.rpartition("\n")[2].strip()]
    _fail(draft, "compile-failure", errors[-1] if errors else ONLY_THE_END)
