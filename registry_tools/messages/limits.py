"""The recompile limit, of which torch first warns and then, under `fullgraph=True`, raises."""

import re
from collections.abc import Iterator

from registry_tools.messages.model import Frame, Message, Record
from registry_tools.messages.phrases import LIMIT

_MAX_HELD = 10_000
_COMPILE_ID = re.compile(r"^[\d/_]+: ")
_ADVICE = re.compile(r"\(?HINT\b|Guard failed on|[Cc]onsider |torch\._dynamo\.config\.")
_LIMIT_ERROR = re.compile(r"(?:recompile|cache)(?:_size)?_?limit(?:exceeded|reached)")


def guard_in(reason: str) -> str:
    """The guard with any advice of torch's, and without the source line that made it."""
    guard, *comments = re.split(r"\s\s#", _COMPILE_ID.sub("", reason.strip()[:2000]))
    advice = (each[found.start() :] for each in comments if (found := _ADVICE.search(each)))
    return " ".join(" ".join([guard, *advice]).split())


def limit_record(function: Frame | None, reason: str) -> Record:
    """The recompile limit, which torch reports without its type unless it raises."""
    guard = guard_in(reason)
    return Record(
        "recompile-limit",
        [Message(keywords=LIMIT)],
        function,
        skipped_function=True,
        detail=guard,
        subject=guard or None,
    )


def _is_raised_limit(record: Record) -> bool:
    if record.kind != "raised-break":
        return False
    message = record.messages[0]
    lead = message.lead[:100] if message.explanation is None else message.lead[-100:]
    return message.keywords == LIMIT or bool(_LIMIT_ERROR.search("".join(lead.split())))


class LimitPairer:
    """Makes one record of the two. They are in different streams, which may end in any order."""

    def __init__(self) -> None:
        self._held: list[tuple[int, Record]] = []

    def add(self, record: Record, position: int) -> Iterator[Record]:
        if record.kind != "recompile-limit" and not _is_raised_limit(record):
            yield record
            return
        if len(self._held) >= _MAX_HELD and record.kind == "recompile-limit":
            yield from self.flush()
        self._held.append((position, record))
        if len(self._held) > 2 * _MAX_HELD:
            yield from self.flush()

    def flush(self) -> Iterator[Record]:
        held, self._held = sorted(self._held, key=lambda each: each[0]), []
        warnings: list[Record] = []
        for _, record in held:
            if record.kind == "recompile-limit":
                warnings.append(record)
            elif warnings:
                warning = warnings.pop()
                warning.skipped_function = record.skipped_function
                warning.error_name = record.error_name
                yield warning
            else:
                yield record
        yield from warnings
