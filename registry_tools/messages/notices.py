"""Reading what torch warns of: breaks that it does not name, recompiles, and CUDA graphs."""

import re

from registry_tools.inprocess.watching.guard_text import read_guard
from registry_tools.messages import frames
from registry_tools.messages.draft import Draft, Section
from registry_tools.messages.limits import guard_in, limit_record
from registry_tools.messages.model import Compile, Frame, Message
from registry_tools.messages.phrases import ITEM, LIMIT, UNTRACEABLE

_WARNING_SOURCE = re.compile(r"_dynamo[/\\][\w/\\\s]{1,80}\.py:\d+:\s*$")
_FUNCTION_NAME = re.compile(r"[\s`]*((?:<[^<>]{1,40}>|[\w.]){1,300})")
_FAILED_GUARD = re.compile(r"(?:- |guard failure: )(?!User stack|  |$)([^\n]+)", re.M)
_LIMIT_VALUE = re.compile(r"(?:recompile|cache_size)_limit \((\d{1,9})\)")
_LIMITED = re.compile(
    r"function:\s*'(?P<name>[^']{1,300})'\s*\((?P<path>[\s\S]{1,600}?):(?P<line>[0-9]{1,9})\)"
)
_REFUSED = re.compile(r"'(?P<path>[^']+)',[^']+'(?P<name>[^']+)',\s*line\D+(?P<line>[0-9]{1,9})")
_RAISED = re.compile(r"(\w*Error):\s*$")
_MAX_GUARDS = 300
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
    if _WARNING_SOURCE.search(section.before(200)):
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


def _recompile(reasons: list[str], name: str = "") -> Compile:
    guards = [read_guard(" ".join(each.split("\n"))) for each in reasons if each.strip()]
    entries = [each.entry + 1 for each in guards if each.entry is not None]
    return Compile(
        guards, max(entries, default=None), is_resumed=frames.plain_function(name) != name
    )


def _on_limit(draft: Draft, function: Frame | None, reason: str, text: str) -> None:
    record = limit_record(function, reason)
    name = re.search(r"function:\s*'(\w+)'", text)
    record.compile = found = _recompile([reason], name[1] if name else "")
    limit = _LIMIT_VALUE.match(text)
    found.number, found.was_refused = int(limit[1]) if limit else found.number, True
    draft.record_of(record)


def on_limit_warning(draft: Draft, section: Section) -> None:
    reason = _last_reason(section.body.partition("last reason:")[2])
    _on_limit(draft, frames.named(_LIMITED, section.body[:1500]), reason, section.body)


def on_limit_reason(draft: Draft, section: Section) -> None:
    """Read the warning on the recompile limit, where its first line is missing."""
    if draft.open_record("recompile-limit") or draft.in_message:
        return
    function = frames.named(_LIMITED, section.before(700))
    if function or _COMPILE_ID.match(section.body) or "recompilation" in section.body:
        _on_limit(draft, function, _last_reason(section.body), section.before(700))


def on_limit_error(draft: Draft, section: Section) -> None:
    if not (draft.open_record("raised-break") and (draft.is_chained or draft.one_record)):
        draft.new_message().keywords = LIMIT
        draft.records[-1].error_name = "FailOnRecompileLimitHit"
    draft.is_chained = False


def _add_recompile(draft: Draft, section: Section, name: str, place: Frame | None) -> None:
    error = _RAISED.search(section.before(40))
    # One that was raised takes over the record of its traceback.
    record = (error and draft.open_record("user-error")) or draft.start("recompile")
    record.error_name = error and error[1]
    reasons = _FAILED_GUARD.findall(section.body)[:_MAX_GUARDS]
    if place and not place.line:  # torch 2.0 printed a tuple, with no line
        reasons = [re.sub(r"""["']\)\s*$""", "", each) for each in reasons]
    record.kind, record.named_place, record.frames = "recompile", place, []
    record.detail, record.compile = guard_in("".join(reasons[:1])), _recompile(reasons, name)


def on_recompile(draft: Draft, section: Section) -> None:
    name, place, path = section.anchor.group("recompiled", "recompiled_at", "recompiled_in")
    _add_recompile(draft, section, name, frames.place(place or f"{path}:0", name))


def on_refused_recompile(draft: Draft, section: Section) -> None:
    _add_recompile(draft, section, "", frames.named(_REFUSED, section.body[:1500]))


def on_cudagraphs(draft: Draft, section: Section) -> None:
    reason, _, stack = section.body.partition("Found from")
    reason = " ".join(reason.split()) if stack else reason.strip().partition("\n")[0]
    if len(reason) > 1:  # torch may say the phrase twice over
        record = draft.start("cudagraphs-skipped")
        record.detail, record.frames = reason[:1000].rstrip(". "), frames.stack(stack)
