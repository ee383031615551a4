"""Which registry entry a message belongs to."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from registry_tools.messages.anchors import loose
from registry_tools.messages.model import Message, Record
from registry_tools.placeholders import literals, squash

# Less prose than this could be anybody's sentence.
MIN_DISTINCTIVE = 30
_MIN_OPENING = 8

# An old type starts with the same words run together, so at least one gap is required.
_OPERATOR_LINE = re.compile(r"(?!HigherOrder\n?Operator)" + loose("Higher Order Operator:"))
# What may stand before a type: the start of a line, a label, a quotation mark, a prefix's end.
_TYPE_START = re.compile(r"""(?:^|[\n:"'`\]|>)]|\bGot|\bE)[ \t]*\Z""")
_LABEL = re.compile(r"^(?:Graph Break Reason|[\w.]*_dynamo\.exc\.\w+): ")


class Identity(NamedTuple):
    gb_id: str | None
    gb_type: str | None


def _lead(message: Message) -> str:
    """Without the line on a higher-order operator, which torch puts after the type."""
    cuts = [found.start() for found in _OPERATOR_LINE.finditer(message.lead)]
    lead = message.lead
    if cuts and lead.count("\n", cuts[-1]) <= 3 and "Explanation" not in lead[cuts[-1] :]:
        lead = lead[: cuts[-1]]
    return lead.rstrip()


def printed_type(message: Message) -> str:
    """The type as far as it can be told with no registry: the last line before the explanation."""
    lines = _lead(message).strip().split("\n")
    return _LABEL.sub("", lines[0 if message.explanation is None else -1].strip())


class Identifier:
    def __init__(
        self,
        id_of_type: Mapping[str, str],
        explanations: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        """`explanations` holds each id's templates, for messages that have lost link and type."""
        self._id_of_type = id_of_type
        self._explanations = explanations or {}
        self._types = {squash(name): name for name in id_of_type}
        self._lengths = sorted({len(name) for name in self._types if name}, reverse=True)

    def by_type(self, message: Message) -> Identity:
        """By the type alone, which is how torch itself finds the id."""
        name = self._known_type(message)
        return Identity(self._id_of_type[name], name) if name else Identity(None, None)

    def identify(self, message: Message) -> Identity:
        """By the link, else by the type, else by an explanation that fits one entry alone."""
        found = self.by_type(message)
        if message.linked_id:
            return Identity(message.linked_id, found.gb_type)
        if found.gb_id is None and message.explanation:
            return Identity(self.by_explanation(message.explanation), None)
        return found

    def _known_type(self, message: Message) -> str | None:
        if message.keywords:
            names = (name for name in self._id_of_type if all(w in name for w in message.keywords))
            return next(names, None)
        lead = _lead(message)
        if message.explanation is None:
            # The text was cut after the type, so the type is a whole line or paragraph of it.
            candidates = [*lead.split("\n\n")[:2], *lead.strip().split("\n")[:1]]
            return next(filter(None, (self._types.get(squash(each)) for each in candidates)), None)
        squashed = squash(lead)
        for length in self._lengths:
            if length <= len(squashed) and (name := self._types.get(squashed[-length:])):
                starts = [index for index, char in enumerate(lead) if not char.isspace()]
                start = starts[-length]
                if _TYPE_START.search(lead, max(start - 80, 0), start) or not lead[:start].strip():
                    return name
        return None

    @cached_property
    def _distinctive(self) -> list[tuple[str, tuple[str, ...]]]:
        return [
            (gb_id, parts)
            for gb_id, templates in self._explanations.items()
            for parts in dict.fromkeys(map(literals, templates))
            if sum(map(len, parts)) >= MIN_DISTINCTIVE
        ]

    def by_explanation(self, text: str, *, strict: bool = False) -> str | None:
        """The one id with whose explanation the text starts. The text may be cut short.

        `strict` is for text that nothing marks as an explanation, and so may be anybody's prose.
        """
        subject = squash(text)
        scores: dict[str, int] = {}
        for gb_id, parts in self._distinctive:
            if strict and len(parts[0]) < _MIN_OPENING:
                continue
            if (score := _prose_matched(subject, parts)) >= MIN_DISTINCTIVE + 10 * strict:
                scores[gb_id] = max(score, scores.get(gb_id, 0))
        highest = max(scores.values(), default=0)
        best = [gb_id for gb_id, score in scores.items() if score == highest]
        return best[0] if len(best) == 1 else None


def _prose_matched(subject: str, parts: tuple[str, ...]) -> int:
    """How much of a template's prose the subject has; 0 where it departs from the template."""
    first = parts[0]
    if not subject.startswith(first):
        return len(subject) if first.startswith(subject) else 0
    matched = position = len(first)
    for part in parts[1:]:
        found = subject.find(part, position)
        if found < 0:
            cut = subject.find(part[:12], position)
            is_cut_short = cut >= 0 and part.startswith(subject[cut:])
            return matched + len(subject) - cut if is_cut_short else 0
        matched, position = matched + len(part), found + len(part)
    return matched


def _must_be_reported(record: Record) -> bool:
    """Dynamo also warns of other things, and other programs also print "Explanation:"."""
    if record.kind != "raised-break":
        return record.kind != "break-warning"
    message = record.messages[0]
    has_layout = message.hints or message.context is not None or message.lead.endswith("\n  ")
    return bool(has_layout or record.error_name or message.explanation is None)


def identified(
    records: Iterable[Record], identifier: Identifier
) -> Iterator[tuple[Record, Identity]]:
    """Each record that is torch's, with the entry of the break that it reports."""
    for record in records:
        identity = Identity(None, None)
        if record.messages:
            identity = identifier.identify(record.messages[0])
        if identity.gb_id or _must_be_reported(record):
            yield record, identity
