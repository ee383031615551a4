"""From torch's text, free of log prefixes, to records: one function for each phrase."""

import re
import tempfile
from collections.abc import Callable

from registry_tools.messages import failures, frames, notices
from registry_tools.messages.draft import ERRORS, Draft
from registry_tools.messages.identify import old_wording
from registry_tools.messages.model import Record
from registry_tools.messages.phrases import ITEM, LINE_START
from registry_tools.messages.sections import Section, sections

LEAD_LENGTH = 700
_DYNAMO_ERROR = re.compile(r"_dynamo\.exc\.(\w+):")
_DYNAMO_TRACEBACK = re.compile(r"^Traceback \(most recent call last\):\n(?:  .*\n)*", re.M)
_TRAILER = re.compile(r"^(?:User code traceback|from user code|Stack variable|Set TORCHDYN)", re.M)
# torch may cut the start off the folder in which a script ran.
_TEMPORARY = re.compile(
    rf"""(?<![\w/])(?:{re.escape(tempfile.gettempdir())}|/tmp|[\w/.-]{{0,200}}regtool-\w{{8}})/"""
    r"""(?![^\s'"]*-packages/)(?:[^\s'"/]+/)*"""
)
_INSTALL_FOLDER = re.compile(
    r"""(?<![^\s'"`(<])(?:[A-Z]:)?[/\\][^\s'"`]{0,300}?"""
    r"(?:(?:site|dist)-packages|lib/python3\.\d+(?!\d|/(?:site|dist)-))[/\\]"
)


def read_results(text: str, *, is_log_record: bool = False) -> list[Record]:
    """The records in a stretch of output, which may start where a log record does."""
    return _read(text, Draft(one_record=False, is_log_record=is_log_record))


def read_record(text: str) -> Record | None:
    """The record in a text that is known to be one log record or one chain of exceptions."""
    return next(iter(_read(text, Draft(one_record=True, is_log_record=False))), None)


def without_traces(text: str) -> str:
    """The text to show a reader: no stack traces, and no folder or address of this machine."""
    text = _DYNAMO_TRACEBACK.sub("", text)
    text = _TEMPORARY.sub("", _TRAILER.split(text, maxsplit=1)[0])
    return re.sub(r" at 0x[0-9a-f]+", " at 0x...", _INSTALL_FOLDER.sub("", text)).strip()


def _read(text: str, draft: Draft) -> list[Record]:
    for section in sections(text):
        _READERS[section.name](draft, section)
    return [record for record in draft.records if record.kind != "user-error" or record.detail]


def _start_logged(draft: Draft, section: Section) -> Record:
    draft.in_log_record = draft.is_log_record and section.anchor.start() <= 1
    return draft.start("logged-break")


def _on_logged(draft: Draft, section: Section) -> None:
    record = _start_logged(draft, section)
    record.named_place = record.named_place or frames.place(section.anchor["logged_at"])
    # Before torch 2.8, the label was a word that any program may print.
    if (reason := section.body.lstrip()).startswith("Reason:") and reason[7:].strip():
        draft.new_message().lead = reason[7:LEAD_LENGTH]


def _on_logged_stack(draft: Draft, section: Section) -> None:
    """It ends the warning on `item()`. Before torch 2.6 it also began a logged break."""
    if not (draft.in_message and draft.message and draft.message.keywords == ITEM):
        if section.before(100).rstrip().endswith("captured graph."):
            notices.on_item_warning(draft, section)
        else:
            _start_logged(draft, section)
            draft.is_chained = True
    _on_stack(draft, section)


def _on_old_logged(draft: Draft, section: Section) -> None:
    """Before torch 2.2, the reason followed on the same line, and then the stack."""
    end = section.anchor.end() + len(section.body)
    has_stack = section.anchor.string.startswith("from user code at", end)
    if not draft.in_message and (has_stack or old_wording(section.body)):
        _start_logged(draft, section)
        draft.new_message().lead = section.body[:LEAD_LENGTH]


def _on_unresumed(draft: Draft, section: Section) -> None:
    _start_logged(draft, section).skipped_function = True
    draft.is_chained = True  # its message follows in a traceback


def _on_skipped(draft: Draft, section: Section) -> None:
    if draft.record:
        draft.record.skipped_function = True


def _on_chain(draft: Draft, section: Section) -> None:
    draft.message, draft.is_chained = None, True


def _on_reason(draft: Draft, section: Section) -> None:
    draft.new_message().lead = section.body[:LEAD_LENGTH]


def _on_explained(draft: Draft, section: Section) -> None:
    """As `torch._dynamo.explain` prints a break."""
    draft.start("logged-break")
    _on_reason(draft, section)


def _on_listed(draft: Draft, section: Section) -> None:
    """Read one item of `explain(...).break_reasons`, as `print` shows it."""
    _on_explained(draft, section._replace(body=section.body.rstrip().rstrip(",'\"")))


def _on_explained_stack(draft: Draft, section: Section) -> None:
    record, draft.is_open = draft.record, False
    if record and not record.frames:
        record.frames = frames.summaries(section.body)


def _on_raised(draft: Draft, section: Section) -> None:
    before = section.before(60)
    is_named = "".join(before.split()).endswith(("_dynamo.exc.", "Reason:"))
    # IPython leaves out the module of an exception's class.
    starts_line = LINE_START.search("\n" + before) and not before[:-1].endswith("Error(")
    if not (is_named or (starts_line and not draft.in_message)):
        return
    is_compiled = bool(draft.record and draft.open_record(*ERRORS) and draft.record.detail)
    if draft.message is None or draft.message.lead.strip() or not draft.is_open:
        draft.message = draft.new_message()
    draft.message.lead = section.body[:LEAD_LENGTH]
    record = draft.records[-1]
    if record.kind == "raised-break" and len(record.messages) == 1:
        record.error_name = "".join(section.anchor[0].split()).rstrip(":")
        record.is_doubtful = not (is_named or is_compiled or record.skipped_function)


def _on_explanation(draft: Draft, section: Section) -> None:
    message = draft.message
    if message is None or message.explanation is not None or message.linked_id or message.keywords:
        message = draft.new_message()
    message.lead, message.explanation = section.before(LEAD_LENGTH), section.body.strip()
    draft.is_open = True
    if draft.record:
        draft.record.is_doubtful = False
        if errors := _DYNAMO_ERROR.findall(message.lead):
            draft.record.error_name = errors[-1]


def _on_hint(draft: Draft, section: Section) -> None:
    message = draft.message
    if message and message.explanation is not None and message.context is None:
        message.hints.append(section.body.strip())


def _on_context(draft: Draft, section: Section) -> None:
    if draft.record is None:
        draft.new_message()  # only torch prints this label, so a break was cut off above
    if draft.message and draft.message.context is None:
        draft.message.context = section.body.strip()


def _on_link(draft: Draft, section: Section) -> None:
    message = draft.message
    if message is None or message.linked_id or draft.records[-1].kind == "break-warning":
        message = draft.new_message()
    message.linked_id = "GB" + "".join(filter(str.isdigit, section.anchor["id"]))
    draft.is_open = False


def _on_stack(draft: Draft, section: Section) -> None:
    record, draft.is_open = draft.record, False
    if record and (not record.frames or record.kind in ERRORS):
        record.frames = frames.stack(section.body) or record.frames
        if record.kind == "raised-break" and record.frames:
            record.named_place = None  # that of a whole function which Dynamo gave up on


def _on_error_stack(draft: Draft, section: Section) -> None:
    if section.body.lstrip(": \n\t").startswith("File"):
        _on_error_trailer(draft, section)
    _on_stack(draft, section)


def _on_error_trailer(draft: Draft, section: Section) -> None:
    failures.claim_orphan(draft, section)
    draft.records[-1].is_doubtful = draft.is_open = False


def _on_trailer(draft: Draft, section: Section) -> None:
    draft.is_open = False


def _ends_the_text_before(draft: Draft, section: Section) -> None:
    """Such a label says nothing itself."""


_READERS: dict[str, Callable[[Draft, Section], None]] = {
    "logged": _on_logged,
    "logged_stack": _on_logged_stack,
    "unresumed": _on_unresumed,
    "old_logged": _on_old_logged,
    "item_warning": notices.on_item_warning,
    "item_advice": notices.on_item_advice,
    "limit_warning": notices.on_limit_warning,
    "limit_reason": notices.on_limit_reason,
    "limit_error": notices.on_limit_error,
    "python_warning": notices.on_python_warning,
    "untraceable": notices.on_untraceable,
    "untraceable_advice": notices.on_untraceable_advice,
    "recompile": notices.on_recompile,
    "refused_recompile": notices.on_refused_recompile,
    "listed": _on_listed,
    "listed_stack": _on_explained_stack,
    "cudagraphs": notices.on_cudagraphs,
    "echo": _ends_the_text_before,
    "traceback": failures.on_traceback,
    "chain": _on_chain,
    "skipped": _on_skipped,
    "suppressed": failures.on_suppressed,
    "reason": _on_reason,
    "explained": _on_explained,
    "explained_stack": _on_explained_stack,
    "internal_error": failures.on_internal_error,
    "backend_failure": failures.on_backend_failure,
    "backend_named": failures.on_backend_named,
    "backend_error": failures.on_backend_error,
    "program_error": failures.on_program_error,
    "dynamo_error": failures.on_dynamo_error,
    "raised": _on_raised,
    "explanation": _on_explanation,
    "hint": _on_hint,
    "context": _on_context,
    "details": _ends_the_text_before,
    "link": _on_link,
    "error_stack": _on_error_stack,
    "stack": _on_stack,
    "error_trailer": _on_error_trailer,
    "trailer": _on_trailer,
}
