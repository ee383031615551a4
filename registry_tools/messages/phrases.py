"""The one table of torch's fixed phrases. The site's paste box is given it too."""

import builtins
import re
from typing import NamedTuple

from registry_tools.messages.error_kinds import printed_names

# Wrapping puts white space anywhere, and rendered Markdown loses backticks.
_GAP = r"[ \t\r\n\xa0`]*"


def loose(*wordings: str) -> str:
    """Return a pattern for any of the wordings, however it was wrapped."""
    return f"(?:{'|'.join(map(_spelled, wordings))})"


def _spelled(wording: str) -> str:
    return _GAP.join(map(re.escape, wording.replace(" ", "")))


class Phrase(NamedTuple):
    """Fixed words of torch's, with each wording that they have had."""

    wordings: tuple[str, ...]
    """Some start in mid-word: the scan is quickest where the first character is a rare one."""
    then: str = ""
    """A pattern that must follow, in the syntax that Python and JavaScript share."""
    is_label: bool = True
    """A label ends the text before it. Other phrases may also stand within a message."""
    is_common: bool = False
    """Other programs print it too, so it is no reason to parse a part of a log."""


def _label(*wordings: str, then: str = "") -> Phrase:
    return Phrase(wordings, then)


def _common(*wordings: str) -> Phrase:
    return Phrase(wordings, is_common=True)


def _sign(*wordings: str, then: str = "") -> Phrase:
    return Phrase(wordings, then, is_label=False)


# A path may be wrapped, but it never runs on into a quotation or a label.
_PLACE = (
    r"""(?:(?!["'],|: |:\n *[A-Za-z-])[^"]){1,600}?"""
    r":(?:\n {0,80})?[0-9]{1,9}(?:\n {0,80}[0-9]{1,9}(?=\n))?"
)

PHRASES = {
    "logged": _label(
        "Graph break",
        then=rf"{_GAP}(?:\([^()]{{1,200}}\){_GAP})?{loose('in user code at')}"
        rf"{_GAP}(?P<logged_at>{_PLACE})?",
    ),
    "logged_stack": _label("Graph break: from user code at"),
    "unresumed": _label("Graph break: torch.compile cannot", "Graph break: skip:"),
    "old_logged": _sign("Graph break:"),
    "item_warning": _label("Graph break from Tensor.item()"),
    "item_advice": _sign("_SCALAR_OUTPUTS=1 to include these operations"),
    "limit_warning": _label("_dynamo hit config."),
    "limit_reason": _sign("last reason:"),
    "limit_error": _label(*printed_names("recompile-limit")),
    "python_warning": _common("UserWarning:"),
    "untraceable": _sign(
        "Dynamo does not know how to trace the builtin",
        "Dynamo does not know how to trace the Python builtin",
        "Graph break due to unsupported builtin",
        "Graph break due to unsupported Python builtin",
    ),
    "untraceable_advice": _sign("C/C++ Python extension, please either wrap it"),
    "recompile": _label(
        "Recompiling function",
        then=rf"\s+(?P<recompiled>\S{{1,300}})\s+in\s{{1,80}}"
        rf"""(?:(?P<recompiled_at>{_PLACE})|(?P<recompiled_in>[^\s"',]{{1,600}}))""",
    ),
    "refused_recompile": _label(
        "Detected recompile when torch.compile stance is 'fail_on_recompile'",
        then=r'(?!\. ")',  # pytest also shows the source that makes the message
    ),
    "cudagraphs": _label("kipping cudagraphs due to", "kipping cudagraphs for"),
    "echo": _label("COMPILING GRAPH due to"),
    "traceback": _common("Traceback (most recent call last)"),
    "chain": _common(
        "The above exception was the direct cause",
        "During handling of the above exception",
        "*** While handling this graph break",
    ),
    "skipped": _label("Skipping the function and falling back to eager"),
    "suppressed": _label("WON'T CONVERT"),
    "reason": _label("Graph Break Reason:"),
    "explained": _label("Break Reason", then=r"\s*[0-9]{1,9}:\s*Reason:"),
    "listed": _label("GraphCompileReason(reason=", then="""['"]"""),
    "internal_error": _label(*printed_names("internal-error")),
    "backend_failure": _label(*printed_names("backend-failure")),
    "backend_named": _sign("backend=", then=rf"""['"][^'"]{{1,100}}['"]{_GAP}{loose("raised:")}"""),
    "backend_error": _sign(
        "_inductor.exc.",
        "LoweringException:",
        "CppCompileError:",
        "InvalidCxxCompiler:",
        "Cannot find a working triton installation",
    ),
    "program_error": _sign(
        "Could not guard on data-dependent expression",
        "Could not extract specialized integer from data-dependent",
        "Constraints violated (",
        "Not all values of",
        # Other libraries have a UserError too, so that one counts only with its module.
        *(name for name in printed_names("user-error") if name != "UserError:"),
    ),
    "dynamo_error": _sign("_dynamo.exc."),
    "raised": _label(
        "Unsupported:",
        "UncapturedHigherOrderOpError:",
        "RecompileLimitExceeded:",
        "CacheLimitExceeded:",
    ),
    "explanation": _label("Explanation:"),
    "hint": _common("Hint:"),
    "context": _label("Developer debug context:"),
    "details": _label("For more details about this graph break"),
    "link": _label(
        "-break-site",
        then=rf"[\w.\s-]{{0,40}}/{_GAP}{loose('gb/')}{_GAP}"
        rf"[gG]{_GAP}[bB](?P<id>(?:{_GAP}[0-9]){{4}})(?![0-9])",
    ),
    "error_stack": _label("from user code"),
    "stack": _label(
        "User code traceback:",
        "User stack trace:",
        "The graph break occurred in the following user code",
        "The above exception occurred while processing the following code",
    ),
    "error_trailer": _label(
        "Set TORCHDYNAMO_VERBOSE=1",
        'Set TORCH_LOGS="+dynamo"',
        "You can suppress this exception and fall back to eager",
        "The error above occurred when calling torch.export",
    ),
    "explained_stack": _label("User Stack:", "user_stack=["),
    "trailer": _label("Stack variable source attribution:", "Most recent bytecode instructions"),
}

# Words of today's types, for the texts that describe a break without naming it.
ITEM = ("Tensor.item()", "capture_scalar_outputs")
LIMIT = ("Dynamo", "limit exceeded")
UNTRACEABLE = ("Attempted to call function marked as skipped",)


def _anchor_pattern() -> str:
    # Each branch starts with a plain character, so that `re` passes over all others at once.
    # A phrase's name is therefore a group at its end.
    branches: dict[str, list[str]] = {}
    for name, phrase in PHRASES.items():
        for number, wording in enumerate(phrase.wordings):
            rest = f"{_spelled(wording[1:])}{phrase.then}(?P<{name}_{number}>)"
            branches.setdefault(re.escape(wording[0]), []).append(rest)
    return "|".join(f"{first}{_GAP}(?:{'|'.join(rests)})" for first, rests in branches.items())


ANCHOR = re.compile(_anchor_pattern())
"""Any phrase of the table. A match's last group is its name, an underscore and a number."""

MARKERS = (
    *("raph break", "Explanation", "_dynamo", "-break-", "' raised:", "torch/export", "_inductor"),
    *(
        wording
        for phrase in PHRASES.values()
        for wording in phrase.wordings
        if not phrase.is_common and wording != "backend="
    ),
)
"""Text that holds none of these holds no record."""

HEADER = re.compile(
    r"[VDIWEC][0-9]{4} (?P<time>[0-9]{2}:[0-9]{2}:[0-9]{2}\.[0-9]+) +(?P<pid>[0-9]+)(?![^ \n])"
    r"(?:(?P<source>[^\]]{0,300})\]"
    r"(?:\s?\[[0-9/_!\s]{1,30}\])?(?:\s?\[\s{0,9}_\s{0,9}_[\w\s]{1,40}\])?)?"
)
"""What torch's logger puts before each line. What follows the process id may be wrapped."""

COMMON_PREFIXES = (
    r"\[(?:rank|default)\d+\]:",
    r"\(\w+ pid=\d+\)",
    r"(?<!\S)E(?!\S)",  # pytest's
    r"\[?\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d+)?Z?\]?",
)
"""The prefixes that are known by their look, and so can be found in a text with no line breaks."""

LINE_OPENING = re.compile(
    r"Graph break in user|Graph break \(user|Graph Break Reason:|Explanation:|Hint:|"
    r"Developer debug|For more details|from user code|User code traceback|Traceback \(most|"
    r'File "(?<!\n  File ")|torch\._dynamo(?:\.exc\.| hit)|Set TORCHDYNAMO|Graph break: |'
    r"Graph break from|WON'T CONVERT|To log all|To diagnose|Break Reason \d|User Stack:"
)
"""Phrases that start a line, so that whatever stands before them is a prefix."""

COMPILER_PATH = re.compile(r"torch[/\\]_?(?:dynamo|inductor|export)[/\\]")
ERROR_LINE = re.compile(
    r"(?:^|\n)[ \t]{0,80}([\w.]{0,200}(?:Error|Exception)(?::[^\n]*)?)(?![^\n])"
)
_BUILT_IN = (x for x in dir(builtins) if x.endswith(("Error", "Interrupt", "Iteration")))
ANY_ERROR = re.compile(
    loose("Traceback (most recent call last)")
    + r"|(?:(?:Error|Exception|Exit|Iteration)|\w\.[A-Z]\w{1,80}):\s+[^\s]"
    + rf"|\b(?:{'|'.join(_BUILT_IN)})\W*$"
)
"""An exception as Python prints it, wherever the lines end and whatever stands before them."""
# An error's own line, and no source that catches or raises one.
OUT_OF_MEMORY = re.compile(
    rf"""Error:\s[^"#]{{0,200}}{loose("out of memory", "'t allocate memory")}"""
    r"|memory\.\s+Tried\s+to\s+allocate\s+\d"
)
GUARD_ON_DATA = re.compile(loose(*PHRASES["program_error"].wordings[:2]))
# An old type starts with the same words run together, so at least one gap is required.
OPERATOR_LINE = re.compile(r"H(?!igherOrder\n?Operator)" + _GAP + loose("igher Order Operator:"))
