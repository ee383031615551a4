"""From torch's text, free of log prefixes, to records."""

from collections.abc import Iterator

import regex as re

from registry_tools.messages.anchors import ANCHOR, FRAME
from registry_tools.messages.model import Frame, Message, Record, RecordKind

_LEAD_LENGTH = 700
_RESUME_FUNCTION = re.compile(r"torch_dynamo_resume_in_(\w+?)_at_\d+")
_LIMITED_FUNCTION = re.compile(r"function:\s*'([^']{1,300})'\s*\(([^\n]{1,600}?):([0-9]{1,9})\)")
_WARNING_SOURCE = re.compile(r"_dynamo[/\\][\w/\\\s]{1,80}\.py:\d+:\s*$")
_EXCEPTION_LINE = re.compile(r"^[ \t]*+([\w.]{0,200}(?:Error|Exception)\b(?::[^\n]*)?)$", re.M)
_DYNAMO_ERROR = re.compile(r"_dynamo\.exc\.(\w+):")
_DYNAMO_FRAME = re.compile(r"torch[/\\]_dynamo[/\\]")
_DYNAMO_TRACEBACK = re.compile(r"^Traceback \(most recent call last\):\n(?:  .*\n)*", re.M)
_TRAILER = re.compile(r"^(?:User code traceback|from user code|Stack variable|Set TORCHDYN)", re.M)
_INSTALL_FOLDER = re.compile(
    r"""(?<![^\s'"`(<])(?:[A-Z]:)?[/\\][^\s'"`]{0,300}?"""
    r"(?:(?:site|dist)-packages|lib/python3\.\d+(?!\d|/(?:site|dist)-))[/\\]"
)
_FAILURES: tuple[RecordKind, ...] = ("internal-error", "backend-failure")


def read_records(text: str) -> list[Record]:
    """The records in a stretch of output."""
    return _Parser(text, one_record=False).run()


def read_record(text: str) -> Record | None:
    """The record in a text that is known to be one log record or one chain of exceptions."""
    return next(iter(_Parser(text, one_record=True).run()), None)


def limit_record(function: Frame | None, reason: str) -> Record:
    """The recompile limit, which torch reports without its type unless it raises."""
    message = Message(keywords=("Dynamo", "limit exceeded"))
    return Record(
        "recompile-limit", [message], function, [], True, detail=reason, subject=reason or None
    )


def without_traces(text: str) -> str:
    """The text to show a reader: no stack traces, and no folder or address of this machine."""
    text = _DYNAMO_TRACEBACK.sub("", text)
    text = _TRAILER.split(text, maxsplit=1)[0]
    return re.sub(r" at 0x[0-9a-f]+", " at 0x...", _INSTALL_FOLDER.sub("", text)).strip()


def plain_function(name: str) -> str:
    """`step` for the function that Dynamo makes to resume `step` after a break."""
    while resumed := _RESUME_FUNCTION.fullmatch(name):
        name = resumed[1]
    return name


def _unwrapped(text: str) -> str:
    return "".join(part.strip() for part in text.split("\n"))


def _place(text: str | None, function: str | None = None) -> Frame | None:
    if text is None:
        return None
    path, _, line = _unwrapped(text).rpartition(":")
    return Frame(path.strip(), int(line), function and plain_function(function))


def _frames(text: str) -> list[Frame]:
    return [
        Frame(
            _unwrapped(frame["path"]),
            int(frame["line"]),
            frame["function"] and plain_function(frame["function"]),
            (frame["code"] or "").strip(),
        )
        for frame in FRAME.finditer(text)
    ]


def _first_paragraph(text: str) -> str:
    return re.split(r"\n[ \t]*+\n", text.strip(), maxsplit=1)[0]


def _sections(text: str) -> Iterator[tuple[re.Match[str], str]]:
    """Each anchor, with the text from it to the next one."""
    previous = None
    for anchor in ANCHOR.finditer(text):
        if previous:
            yield previous, text[previous.end() : anchor.start()]
        previous = anchor
    if previous:
        yield previous, text[previous.end() :]


class _Parser:
    def __init__(self, text: str, *, one_record: bool) -> None:
        self._text = text
        self._one_record = one_record
        self._records: list[Record] = []
        self._record: Record | None = None
        self._message: Message | None = None
        self._chained = False
        self._in_log_record = False

    def run(self) -> list[Record]:
        for anchor, body in _sections(self._text):
            getattr(self, f"_on_{anchor.lastgroup}")(anchor, body)
        return [record for record in self._records if record.kind != "exception" or record.detail]

    def _start(self, kind: RecordKind) -> Record:
        if not (self._one_record and self._record):
            self._record = Record(kind)
            self._records.append(self._record)
        self._message, self._chained = None, False
        return self._record

    def _new_message(self) -> Message:
        """A message in the current record, or in a new one where it is not chained to that."""
        record = self._record
        takes_first = record and record.kind in ("logged-break", "raised-break", "exception")
        takes_more = self._chained or self._in_log_record
        if record is None or not takes_first or (record.messages and not takes_more):
            record = self._start("raised-break")
        if record.kind == "exception":
            record.kind, record.detail, record.frames = "raised-break", "", []
        self._message, self._chained = Message(), False
        record.messages.append(self._message)
        return self._message

    def _on_boundary(self, anchor: re.Match[str], body: str) -> None:
        if not self._one_record:
            self._record, self._message, self._in_log_record = None, None, False

    def _start_logged(self, anchor: re.Match[str]) -> Record:
        self._in_log_record = self._text.endswith(("\x1e", "\x1e\n"), 0, anchor.start())
        return self._start("logged-break")

    def _on_logged(self, anchor: re.Match[str], body: str) -> None:
        record = self._start_logged(anchor)
        record.named_place = record.named_place or _place(anchor["logged_at"])

    def _on_unresumed(self, anchor: re.Match[str], body: str) -> None:
        self._start_logged(anchor).skipped_function = True
        self._chained = True  # its message follows in a traceback

    def _on_skipped(self, anchor: re.Match[str], body: str) -> None:
        if self._record:
            self._record.skipped_function = True

    def _on_suppressed(self, anchor: re.Match[str], body: str) -> None:
        """Dynamo gave up on a function. The traceback that follows tells why, if anything does."""
        self._start("exception").skipped_function = True
        self._chained = True

    def _on_item_warning(self, anchor: re.Match[str], body: str) -> None:
        message = Message(keywords=("Tensor.item()", "capture_scalar_outputs"))
        self._start("break-warning").messages.append(message)

    def _on_limit_warning(self, anchor: re.Match[str], body: str) -> None:
        found = _LIMITED_FUNCTION.search(body)
        function = Frame(found[2], int(found[3]), plain_function(found[1])) if found else None
        reason = body.partition("last reason:")[2].split("\n")[0].split("  #")[0].strip()
        self._record, self._message = limit_record(function, reason), None
        self._records.append(self._record)

    def _on_python_warning(self, anchor: re.Match[str], body: str) -> None:
        if _WARNING_SOURCE.search(self._text[max(anchor.start() - 200, 0) : anchor.start()]):
            self._start("break-warning").messages.append(Message(explanation=body.strip()))

    def _on_recompile(self, anchor: re.Match[str], body: str) -> None:
        record = self._start("recompile")
        record.named_place = _place(anchor["recompiled_at"], anchor["recompiled"])
        if reason := re.search(r"- (?:[\d/_]++: )?([^\n]+)", body):
            record.detail = reason[1].split("  #")[0].strip()

    def _on_traceback(self, anchor: re.Match[str], body: str) -> None:
        record = self._record
        if record is None or not (self._chained or self._in_log_record or self._one_record):
            record = self._start("exception")
        self._message = None
        if record.kind == "exception" and not record.skipped_function:
            # Only an error that came through a compiled function is of interest here.
            frames = _frames(body)
            compiled = any(_DYNAMO_FRAME.search(frame.path) for frame in frames)
            error = _EXCEPTION_LINE.search(body)
            record.detail = error[1] if error and compiled else ""
            record.frames = [frame for frame in frames if not _DYNAMO_FRAME.search(frame.path)]

    def _on_exception_chain(self, anchor: re.Match[str], body: str) -> None:
        self._message, self._chained = None, True

    _on_break_chain = _on_exception_chain

    def _on_reason(self, anchor: re.Match[str], body: str) -> None:
        self._new_message().lead = body[:_LEAD_LENGTH]

    def _on_raised(self, anchor: re.Match[str], body: str) -> None:
        module = "".join(self._text[max(anchor.start() - 60, 0) : anchor.start()].split())
        if module.endswith("_dynamo.exc."):
            self._new_message().lead = body[:_LEAD_LENGTH]

    def _fail(self, kind: RecordKind, body: str) -> None:
        record = self._record
        if record is None or record.kind not in ("exception", *_FAILURES):
            record = self._start(kind)
        record.kind, record.detail = kind, _first_paragraph(body)
        record.frames = [frame for frame in record.frames if "/torch/" not in frame.path]
        self._message, self._chained = None, False

    def _on_internal_error(self, anchor: re.Match[str], body: str) -> None:
        self._fail("internal-error", body)

    def _on_backend_failure(self, anchor: re.Match[str], body: str) -> None:
        self._fail("backend-failure", body)

    def _on_explanation(self, anchor: re.Match[str], body: str) -> None:
        message = self._message
        if message is None or message.explanation is not None or message.linked_id:
            message = self._new_message()
        before = self._text[max(anchor.start() - _LEAD_LENGTH, 0) : anchor.start()]
        message.lead = before.rpartition("\x1e")[2]
        message.explanation = body.strip()
        if self._record and (errors := _DYNAMO_ERROR.findall(message.lead)):
            self._record.error_name = errors[-1]

    def _on_hint(self, anchor: re.Match[str], body: str) -> None:
        message = self._message
        if message and message.explanation is not None and message.context is None:
            message.hints.append(body.strip())

    def _on_context(self, anchor: re.Match[str], body: str) -> None:
        if self._message and self._message.context is None:
            self._message.context = body.strip()

    def _on_details(self, anchor: re.Match[str], body: str) -> None:
        """Only ends the context."""

    _on_trailer = _on_details

    def _on_link(self, anchor: re.Match[str], body: str) -> None:
        message = self._message
        if message is None or message.linked_id:
            message = self._new_message()
        message.linked_id = "GB" + "".join(anchor["id"].split())

    def _on_stack(self, anchor: re.Match[str], body: str) -> None:
        record = self._record
        if record and (not record.frames or record.kind in _FAILURES):
            record.frames = _frames(body) or record.frames
