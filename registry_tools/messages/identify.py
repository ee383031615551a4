"""Finding the registry entry that a message belongs to."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from registry_tools.callsites.placeholders import literals, squash
from registry_tools.messages.model import Message, Record
from registry_tools.messages.phrases import ITEM, LIMIT, OPERATOR_LINE, UNTRACEABLE

# Less prose than this could be anybody's sentence.
MIN_DISTINCTIVE = 30
MIN_OPENING = 8

# What may stand before a type: the start of a line, a label, a quotation mark, a prefix's end.
TYPE_START = re.compile(r"""(?:[\n:"'`\]|>)]|\bGot|\bE)[ \t]*$""")
_LABEL = re.compile(r"^(?:Graph Break Reason|[\w.]*_dynamo\.exc\.\w+): ")

# How a break began before torch 2.8 gave it a type, and words of that type. The first that fits
# counts, and " ... " stands for any text.
OLD_WORDINGS: dict[str, tuple[str, ...]] = {
    "skip function graph_break in file": ("Call to", "graph_break()"),
    "call_function graph_break in skip_files": ("Call to", "graph_break()"),
    "call torch._dynamo.disable() wrapped function": ("Skip calling", "disable()"),
    "inline in skipfiles:": ("Attempted to inline function marked as skipped",),
    "skip function ... in file": UNTRACEABLE,
    "call_function ... in skip_files": UNTRACEABLE,
    "Graph break due to unsupported builtin": UNTRACEABLE,
    "Graph break due to unsupported Python builtin": UNTRACEABLE,
    "Graph break for an optree C/C++ function": UNTRACEABLE,
    "Observed exception": ("Observed exception",),
    "Graph break under GenericContextWrappingVariable": ("Graph break under", "Generic"),
    "Attempt to trace generator": ("Attempt to trace generator",),
    "torch.compile does not support sparse Tensors": ("Attempted to wrap sparse Tensor",),
    "Logger not supported for non-export cases": ("Logger", "not supported for non-export"),
    "Tensor.item": ITEM,
    "Tensor.backward": ("Unsupported Tensor.backward() call",),
    "Tensor.requires_grad_": ("Unsupported Tensor.requires_grad_() call",),
    "data dependent operator:": ("Data dependent operator",),
    "dynamic shape operator: ... not have a meta kernel": ("Dynamic shape operator", "no meta"),
    "dynamic shape operator:": ("Dynamic shape operator",),
    "unsupported operator:": ("Operator does not support running with fake tensors",),
    "generic_jump": ("Data-dependent branching",),
    "Data-dependent jump": ("Data-dependent branching",),
    "Dynamic control flow is not supported": ("Data-dependent branching",),
    "Dynamic slicing on data-dependent value": ("Dynamic slicing with Tensor arguments",),
    "builtin: ... [": ("Failed to trace builtin operator",),
    "call_function BuiltinVariable(": ("Failed to trace builtin operator",),
    "call_function args:": ("Failed to convert args/kwargs to proxy",),
    "call_function UserDefinedObjectVariable(": ("Unsupported function call",),
    "call_method ... Variable": ("Unsupported method call",),
    "hasattr: ... Variable": ("Unsupported hasattr call",),
    "reconstruct: ... Variable": ("Reconstruction failure",),
    "SETUP_WITH": ("Unsupported context manager",),
    "BEFORE_WITH": ("Unsupported context manager",),
    "copy.deepcopy": ("copy.deepcopy()",),
    "torch.* op returned non-Tensor": ("torch.* op returned non-Tensor",),
    "Unexpected type in sourceless builder": ("Unexpected type in sourceless builder",),
    "TorchDynamo purposely graph breaks on RNN": ("Attempted to wrap RNN",),
    "cache_size_limit reached": LIMIT,
    "accumulated_cache_size_limit reached": LIMIT,
    "recompile_limit reached": LIMIT,
    "accumulated_recompile_limit reached": LIMIT,
}


class Identity(NamedTuple):
    gb_id: str | None
    gb_type: str | None


def bare(text: str) -> str:
    """Return the text without white space and backticks, which wrapping and Markdown change."""
    return squash(text).replace("`", "")


OLD_OPENINGS = [(tuple(map(bare, old.split(" ... "))), new) for old, new in OLD_WORDINGS.items()]


def old_wording(text: str) -> tuple[str, ...]:
    """Return words of today's type, if the text starts as a break did before torch 2.8."""
    subject = bare(text.strip().partition("\n\n")[0]).lstrip("'\"")
    for (first, *rest), keywords in OLD_OPENINGS:
        if subject.startswith(first) and all(part in subject for part in rest):
            return keywords
    return ()


def _lead(lead: str) -> str:
    """Return the lead without the line on a higher-order operator, which follows the type."""
    cuts = [found.start() for found in OPERATOR_LINE.finditer(lead)]
    if cuts and lead.count("\n", cuts[-1]) <= 3 and "Explanation" not in lead[cuts[-1] :]:
        lead = lead[: cuts[-1]]
    return lead.rstrip()


def printed_type(message: Message) -> str:
    """Return the type as far as it can be told with no registry: the line above the explanation."""
    lines = _lead(message.lead).strip().split("\n")
    return _LABEL.sub("", lines[0 if message.explanation is None else -1].strip())


class Identifier:
    """Finds a message's entry. Each id's `explanations` serve where link and type are lost."""

    def __init__(
        self,
        id_of_type: Mapping[str, str],
        explanations: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        self.id_of_type = id_of_type
        self._explanations = explanations or {}
        self._types: dict[str, list[str]] = {}
        for name in id_of_type:
            self._types.setdefault(bare(name), []).append(name)
        # A log repeats a few texts many times.
        self._type_with = lru_cache(maxsize=256)(self._find_type_with)
        self._type_ending = lru_cache(maxsize=1024)(self._find_type_ending)
        self._lengths = sorted({len(name) for name in self._types if name}, reverse=True)

    def by_type(self, message: Message) -> Identity:
        """Return the entry that the type alone names, which is how torch itself finds the id."""
        name = self._known_type(message)
        return Identity(self.id_of_type[name], name) if name else Identity(None, None)

    def identify(self, message: Message) -> Identity:
        """Return the entry of the link, else of the type, else the one whose explanation fits."""
        found = self.by_type(message)
        if message.linked_id:
            return Identity(message.linked_id, found.gb_type)
        if found.gb_id is None and message.explanation:
            return Identity(self.by_explanation(message.explanation), None)
        return found

    def _known_type(self, message: Message) -> str | None:
        if message.keywords:
            return self._type_with(message.keywords)
        lead = _lead(message.lead)
        if message.explanation is not None:
            return self._type_ending(lead)
        # The text was cut after the type, so the type is a whole line or paragraph of it.
        candidates = [*lead.split("\n\n")[:2], *lead.strip().split("\n")[:1]]
        name = next(filter(None, (self._spelled(bare(each), each) for each in candidates)), None)
        return name or self._type_with(old_wording(lead))

    def _spelled(self, key: str, text: str) -> str | None:
        """Return the type with this key. The text decides where two differ only in backticks."""
        names = self._types.get(key) if key else None
        return max(names, key=lambda name: squash(text).endswith(squash(name))) if names else None

    def _find_type_with(self, keywords: tuple[str, ...]) -> str | None:
        names = (name for name in self.id_of_type if all(word in name for word in keywords))
        return min(names, key=len, default=None) if keywords else None

    def _find_type_ending(self, lead: str) -> str | None:
        subject = bare(lead)
        for length in self._lengths:
            if length <= len(subject) and subject[-length:] in self._types:
                start = len(lead)
                for char in reversed(subject[-length:]):
                    start = lead.rindex(char, 0, start)
                if TYPE_START.search(lead, max(start - 80, 0), start) or not lead[:start].strip():
                    return self._spelled(subject[-length:], lead)
        return None

    @cached_property
    def distinctive(self) -> list[tuple[str, tuple[str, ...]]]:
        """The prose of each explanation that has enough of it to be told by."""
        return [
            (gb_id, tuple(map(bare, parts)))
            for gb_id, templates in self._explanations.items()
            for parts in dict.fromkeys(map(literals, templates))
            if sum(map(len, parts)) >= MIN_DISTINCTIVE
        ]

    def by_explanation(self, text: str, *, strict: bool = False) -> str | None:
        """Return the one id with whose explanation the text starts. The text may be cut short.

        `strict` is for text that nothing marks as an explanation, and so may be anybody's prose.
        """
        subject = bare(text)
        scores: dict[str, int] = {}
        for gb_id, parts in self.distinctive:
            if strict and len(parts[0]) < MIN_OPENING:
                continue
            if (score := _prose_matched(subject, parts)) >= MIN_DISTINCTIVE + 10 * strict:
                scores[gb_id] = max(score, scores.get(gb_id, 0))
        highest = max(scores.values(), default=0)
        best = [gb_id for gb_id, score in scores.items() if score == highest]
        return best[0] if len(best) == 1 else None


def _prose_matched(subject: str, parts: tuple[str, ...]) -> int:
    """Return how much of a template's prose the subject has, or 0 if it departs from it."""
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
    """Tell whether a record with no id counts. Other programs also print "Explanation:"."""
    if record.kind != "raised-break":
        return record.kind not in ("break-warning", "ordinary-error")
    if record.is_doubtful:
        return False
    message = record.messages[0]
    has_layout = message.hints or message.context is not None or message.lead.endswith("\n  ")
    return bool(has_layout or record.error_name or message.explanation is None)


def identified(
    records: Iterable[Record], identifier: Identifier
) -> Iterator[tuple[Record, Identity]]:
    """Yield each record that is torch's, with the entry of the break that it reports."""
    for record in records:
        identity = Identity(None, None)
        if record.messages:
            identity = identifier.identify(record.messages[0])
        if identity.gb_id or _must_be_reported(record):
            yield record, identity
