"""Reading what torch warns of: breaks that it does not name, recompiles, and CUDA graphs."""

import re

from registry_tools.messages import frames
from registry_tools.messages.draft import Draft
from registry_tools.messages.limits import guard_in, limit_record
from registry_tools.messages.model import Message
from registry_tools.messages.phrases import ITEM, LIMIT, UNTRACEABLE, WARNING_SOURCE
from registry_tools.messages.sections import Section

_FUNCTION_NAME = re.compile(r"[\s`]*((?:<[^<>]{1,40}>|[\w.]){1,300})")
_FAILED_GUARD = re.compile(r"- ([^\n]+)")
_COMPILE_ID = re.compile(r"\s*\d+/\d+: ")


def _warn(draft: Draft, message: Message) -> None:
    draft.start("break-warning").messages.append(message)
    draft.message = message


def on_item_warning(draft: Draft, section: Section) -> None:
    _warn(draft, Message(keywords=ITEM))


def on_item_advice(draft: Draft, section: Section) -> None:
    message = draft.message if draft.in_message else None
    if message is None or (message.keywords != ITEM and draft.open_record("break-warning")):
        on_item_warning(draft, section)


def on_python_warning(draft: Draft, section: Section) -> None:
    if WARNING_SOURCE.search(section.before(200)):
        _warn(draft, Message(explanation=section.body.strip()))


def on_untraceable(draft: Draft, section: Section) -> None:
    warning = draft.open_record("break-warning")
    if not draft.in_message or (warning and (warning.subject or warning.messages[0].keywords)):
        _warn(draft, Message(keywords=UNTRACEABLE))
    elif warning:
        warning.messages[0].keywords = UNTRACEABLE
    if draft.record and (name := _FUNCTION_NAME.match(section.body)):
        draft.record.subject = draft.record.subject or name[1].rstrip(".")


def on_untraceable_advice(draft: Draft, section: Section) -> None:
    if not draft.in_message:
        _warn(draft, Message(keywords=UNTRACEABLE))


def _last_reason(text: str) -> str:
    reason, ending, _ = text.partition("To log all")
    return reason if ending else reason.strip().partition("\n")[0]


def on_limit_warning(draft: Draft, section: Section) -> None:
    reason = _last_reason(section.body.partition("last reason:")[2])
    draft.record_of(limit_record(frames.limited_function(section.body), reason))


def on_limit_reason(draft: Draft, section: Section) -> None:
    """The warning, where its first line is missing."""
    if draft.open_record("recompile-limit") or draft.in_message:
        return
    function = frames.limited_function(section.before(700))
    if function or _COMPILE_ID.match(section.body) or "recompilation" in section.body:
        draft.record_of(limit_record(function, _last_reason(section.body)))


def on_limit_error(draft: Draft, section: Section) -> None:
    if not (draft.open_record("raised-break") and (draft.is_chained or draft.one_record)):
        draft.new_message().keywords = LIMIT
        draft.records[-1].error_name = "FailOnRecompileLimitHit"
    draft.is_chained = False


def on_recompile(draft: Draft, section: Section) -> None:
    record = draft.start("recompile")
    record.named_place = frames.place(section.anchor["recompiled_at"], section.anchor["recompiled"])
    if guard := _FAILED_GUARD.search(section.body):
        record.detail = guard_in(guard[1])


def on_cudagraphs(draft: Draft, section: Section) -> None:
    reason, _, stack = section.body.partition("Found from")
    reason = " ".join(reason.split()) if stack else reason.strip().partition("\n")[0]
    if len(reason) > 1:  # torch may say the phrase twice over
        record = draft.start("cudagraphs-skipped")
        record.detail, record.frames = reason[:1000].rstrip(". "), frames.stack(stack)
