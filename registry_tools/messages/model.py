"""What torch's output says."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from registry_tools.inprocess.watching.guard_text import FailedGuard

RecordKind = Literal[
    "logged-break",
    "raised-break",
    "break-warning",
    "recompile",
    "recompile-limit",
    "internal-error",
    "backend-failure",
    "user-error",
    "compile-failure",
    "skipped-frame",
    "cudagraphs-skipped",
    "compiled-frame",
    "unread-file",
    "unwatched",
    "uncompiled-method",
    "ordinary-error",
]

Phase = Literal[
    "tracing",
    "autograd",
    "code_generation",
    "cache_loading",
    "autograd_and_backend",
    "backend",
    "first_run",
]
CacheState = Literal["hit", "missed", "bypassed", "off", "unused"]


class Frame(NamedTuple):
    path: str
    line: int
    function: str | None = None
    code: str = ""


@dataclass
class Message:
    """One break's text. Any part may be missing from a paste."""

    lead: str = ""
    """What comes before the explanation. The type is its end; where it starts is not marked."""
    explanation: str | None = None
    hints: list[str] = field(default_factory=list)
    context: str | None = None
    linked_id: str | None = None
    keywords: tuple[str, ...] = ()
    """Words of the type, for the warnings that describe a break without naming it."""


@dataclass
class Clock:
    """The number of calls of a compiled function that had ended when the probe last told."""

    calls: int = 0


class CacheUse(NamedTuple):
    state: CacheState
    reason: str | None = None


class Repeat(NamedTuple):
    """What was traced over and over into one graph, as `inprocess.watching.repeats` notes it."""

    kind: Literal["block", "function", "loop"]
    name: str
    path: str
    line: int
    times: int
    share: float


@dataclass
class Compile:
    """One attempt to compile a frame. A log tells only of recompiles, and only the first fields."""

    guards: list[FailedGuard] = field(default_factory=list)
    """Each earlier graph contributes the first of its guards that failed."""
    number: int | None = None
    """How many came before it."""
    frame_id: int | None = None
    was_refused: bool = False
    """The recompile limit stopped it."""
    is_resumed: bool = False
    process: object = None
    seconds: float | None = None
    is_static: bool = False
    """Sizes that change are not made dynamic."""
    callers: list[Frame] = field(default_factory=list)
    symbols: list[str] = field(default_factory=list)
    """The sizes and numbers that were dynamic in it."""
    fixed: dict[str, Frame] = field(default_factory=dict)
    """Each symbol that became a constant maps to the line at which it did."""
    clock: Clock | None = None
    call: int = 0
    phases: dict[Phase, float] = field(default_factory=dict)
    """Each phase of the compile maps to the seconds that it took."""
    cache: list[CacheUse] = field(default_factory=list)
    repeat: Repeat | None = None


@dataclass
class Record:
    """One log record, warning or chain of exceptions."""

    kind: RecordKind
    messages: list[Message] = field(default_factory=list)
    """Where there are several, the first is the cause."""
    named_place: Frame | None = None
    frames: list[Frame] = field(default_factory=list)
    """The user's stack, innermost last."""
    skipped_function: bool = False
    detail: str = ""
    error_name: str | None = None
    """The class of the exception that carried it, where the text shows one."""
    subject: str | None = None
    """What torch names as the cause: the guard that failed last, or the untraceable function."""
    is_doubtful: bool = False
    """Nothing but a word that other programs also print says that it is torch's."""
    compile: Compile | None = None

    @property
    def raised(self) -> bool:
        if self.kind == "recompile-limit":
            return not self.skipped_function
        may_raise = self.kind in ("raised-break", "recompile")
        return may_raise and bool(self.error_name) and not self.skipped_function

    @property
    def place(self) -> Frame | None:
        """The line that torch names, with its function and code where the stack shows them."""
        if self.named_place is None:
            return self.frames[-1] if self.frames else None
        for frame in reversed(self.frames):
            if frame[:2] == self.named_place[:2]:
                return frame
        return self.named_place
