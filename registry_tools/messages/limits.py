"""The recompile limit, of which torch first warns and then, under `fullgraph=True`, raises."""

import re
from collections.abc import Iterator

from registry_tools.messages.model import Frame, Message, Record
from registry_tools.messages.phrases import LIMIT

_COMPILE_ID = re.compile(r"^[\d/_]+: ")
_ADVICE = re.compile(r"\(?HINT\b|Guard failed on|[Cc]onsider |torch\._dynamo\.config\.")
_LIMIT_ERROR = re.compile(r"(?:recompile|cache)(?:_size)?_?limit(?:exceeded|reached)")


def guard_in(reason: str) -> str:
    """Return the guard with any advice of torch's, and without the source line that made it."""
    guard, *comments = re.split(r"\s\s#", _COMPILE_ID.sub("", reason.strip()[:2000]))
    advice = (each[found.start() :] for each in comments if (found := _ADVICE.search(each)))
    return " ".join(" ".join([guard, *advice]).split())


def limit_record(function: Frame | None, reason: str) -> Record:
    """Return a record of the limit, which torch reports without its type unless it raises."""
    guard = guard_in(reason)
    return Record(
        "recompile-limit",
        [Message(keywords=LIMIT)],
        function,
        skipped_function=True,
        detail=guard,
        subject=guard or None,
    )


def is_limit(record: Record) -> bool:
    if record.kind != "raised-break":
        return record.kind == "recompile-limit"
    message = record.messages[0]
    lead = message.lead[:100] if message.explanation is None else message.lead[-100:]
    return message.keywords == LIMIT or bool(_LIMIT_ERROR.search("".join(lead.split())))


def paired(held: list[tuple[int, Record]]) -> Iterator[Record]:
    """Yield one record for each warning and its error. The numbers are their order in the log."""
    warnings: list[Record] = []
    for _, record in sorted(held, key=lambda each: each[0]):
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
