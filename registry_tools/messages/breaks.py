"""Reading a graph break's message, part by part, and the stack that follows it."""

import re

from registry_tools.messages import failures, frames, notices
from registry_tools.messages.draft import ERRORS, Draft, Section
from registry_tools.messages.identify import old_wording
from registry_tools.messages.model import Record
from registry_tools.messages.phrases import ITEM

LEAD_LENGTH = 700
_DYNAMO_ERROR = re.compile(r"_dynamo\.exc\.(\w+):")
_LINE_START = re.compile(r"""(?:[\n"'\]>|]|\bE)[ \t]*$""")


def _start_logged(draft: Draft, section: Section) -> Record:
    draft.in_log_record = draft.is_log_record and section.anchor.start() <= 1
    return draft.start("logged-break")


def on_logged(draft: Draft, section: Section) -> None:
    record = _start_logged(draft, section)
    record.named_place = record.named_place or frames.place(section.anchor["logged_at"])
    # Before torch 2.8, the label was a word that any program may print.
    if (reason := section.body.lstrip()).startswith("Reason:") and reason[7:].strip():
        draft.new_message().lead = reason[7:LEAD_LENGTH]


def on_logged_stack(draft: Draft, section: Section) -> None:
    """Read the end of the warning on `item()`. Before torch 2.6 it also began a logged break."""
    if not (draft.in_message and draft.message and draft.message.keywords == ITEM):
        if section.before(100).rstrip().endswith("captured graph."):
            notices.on_item_warning(draft, section)
        else:
            _start_logged(draft, section)
            draft.is_chained = True
    on_stack(draft, section)


def on_old_logged(draft: Draft, section: Section) -> None:
    """Read a break as torch logged it before 2.2: the reason on the same line, then the stack."""
    end = section.anchor.end() + len(section.body)
    has_stack = section.anchor.string.startswith("from user code at", end)
    if not draft.in_message and (has_stack or old_wording(section.body)):
        _start_logged(draft, section)
        draft.new_message().lead = section.body[:LEAD_LENGTH]


def on_unresumed(draft: Draft, section: Section) -> None:
    _start_logged(draft, section).skipped_function = True
    draft.is_chained = True  # its message follows in a traceback


def on_skipped(draft: Draft, section: Section) -> None:
    if draft.record:
        draft.record.skipped_function = True


def on_chain(draft: Draft, section: Section) -> None:
    draft.message, draft.is_chained = None, True


def on_reason(draft: Draft, section: Section) -> None:
    draft.new_message().lead = section.body[:LEAD_LENGTH]


def on_explained(draft: Draft, section: Section) -> None:
    """Read a break as `torch._dynamo.explain` prints it."""
    draft.start("logged-break")
    on_reason(draft, section)


def on_listed(draft: Draft, section: Section) -> None:
    """Read one item of `explain(...).break_reasons`, as `print` shows it."""
    on_explained(draft, section._replace(body=section.body.rstrip().rstrip(",'\"")))


def on_explained_stack(draft: Draft, section: Section) -> None:
    record, draft.is_open = draft.record, False
    if record and not record.frames:
        record.frames = frames.summaries(section.body)


def on_raised(draft: Draft, section: Section) -> None:
    before = section.before(60)
    is_named = "".join(before.split()).endswith(("_dynamo.exc.", "Reason:"))
    # IPython leaves out the module of an exception's class.
    starts_line = _LINE_START.search("\n" + before) and not before[:-1].endswith("Error(")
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


def on_explanation(draft: Draft, section: Section) -> None:
    message = draft.message
    if message is None or message.explanation is not None or message.linked_id or message.keywords:
        message = draft.new_message()
    message.lead, message.explanation = section.before(LEAD_LENGTH), section.body.strip()
    draft.is_open = True
    if draft.record:
        draft.record.is_doubtful = False
        if errors := _DYNAMO_ERROR.findall(message.lead):
            draft.record.error_name = errors[-1]


def on_hint(draft: Draft, section: Section) -> None:
    message = draft.message
    if message and message.explanation is not None and message.context is None:
        message.hints.append(section.body.strip())


def on_context(draft: Draft, section: Section) -> None:
    if draft.record is None:
        draft.new_message()  # only torch prints this label, so a break was cut off above
    if draft.message and draft.message.context is None:
        draft.message.context = section.body.strip()


def on_link(draft: Draft, section: Section) -> None:
    message = draft.message
    if message is None or message.linked_id or draft.records[-1].kind == "break-warning":
        message = draft.new_message()
    message.linked_id = "GB" + "".join(filter(str.isdigit, section.anchor["id"]))
    draft.is_open = False


def on_stack(draft: Draft, section: Section) -> None:
    record, draft.is_open = draft.record, False
    if record and (not record.frames or record.kind in ERRORS):
        record.frames = frames.stack(section.body) or record.frames
        if record.kind == "raised-break" and record.frames:
            record.named_place = None  # that of a whole function which Dynamo gave up on


def on_error_stack(draft: Draft, section: Section) -> None:
    if section.body.lstrip(": \n\t").startswith("File"):
        on_error_trailer(draft, section)
    on_stack(draft, section)


def on_error_trailer(draft: Draft, section: Section) -> None:
    failures.claim_orphan(draft, section)
    draft.records[-1].is_doubtful = draft.is_open = False


def on_trailer(draft: Draft, section: Section) -> None:
    draft.is_open = False
