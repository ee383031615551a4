"""The fixed phrases of torch's output, recognised however their lines were wrapped."""

import regex as re

# Stands between two log records, where their headers told them apart.
BOUNDARY = "\x1e"
# As `\s`, which would take the boundary for a space.
_GAP = r"[ \t\r\n\xa0]*+"


def loose(*phrases: str) -> str:
    """A pattern for any of the phrases, with white space or none between any two characters."""
    spelled = (_GAP.join(map(re.escape, phrase.replace(" ", ""))) for phrase in phrases)
    return f"(?:{'|'.join(spelled)})"


_DIGIT = rf"{_GAP}[0-9]"
_PLACE = r"[^\x1e]{1,600}?:(?:\n *)?[0-9]{1,9}+(?:\n *[0-9]{1,9}(?=\n))?"
_SITE = loose("graph-break-site")

_PATTERNS = {
    "boundary": BOUNDARY,
    "logged": (
        rf"{loose('Graph break')}{_GAP}(?:\([^()]{{1,200}}\){_GAP})?"
        rf"{loose('in user code at')}{_GAP}(?P<logged_at>{_PLACE})?"
    ),
    "unresumed": loose("Graph break: torch.compile cannot", "Graph break: skip:"),
    "item_warning": loose("Graph break from `Tensor.item()`"),
    "limit_warning": loose("torch._dynamo hit config."),
    "python_warning": loose("UserWarning:"),
    "recompile": (
        rf"{loose('Recompiling function')}\s++(?P<recompiled>\S{{1,300}})\s++in\s++"
        rf"(?P<recompiled_at>{_PLACE})"
    ),
    "traceback": loose("Traceback (most recent call last)"),
    "exception_chain": loose(
        "The above exception was the direct cause", "During handling of the above exception"
    ),
    "break_chain": loose("*** While handling this graph break"),
    "skipped": loose("Skipping the function and falling back to eager"),
    "suppressed": loose("WON'T CONVERT"),
    "reason": loose("Graph Break Reason:"),
    "internal_error": loose("InternalTorchDynamoError:"),
    "backend_failure": loose("BackendCompilerFailed:", "InductorError:"),
    "raised": loose("Unsupported:", "UncapturedHigherOrderOpError:"),
    "explanation": loose("Explanation:"),
    "hint": loose("Hint:"),
    "context": loose("Developer debug context:"),
    "details": loose("For more details about this graph break"),
    "link": (
        rf"{_SITE}[\w.\s-]{{0,40}}+/{_GAP}{loose('gb/')}{_GAP}"
        rf"(?i:g{_GAP}b)(?P<id>(?:{_DIGIT}){{4}})(?![0-9])"
    ),
    "stack": loose(
        "User code traceback:",
        "from user code",
        "User stack trace:",
        "The graph break occurred in the following user code",
        "The above exception occurred while processing the following code",
    ),
    "trailer": loose(
        "Stack variable source attribution:",
        "Set TORCHDYNAMO_VERBOSE=1",
        "User Stack:",
        "Most recent bytecode instructions",
    ),
}

# The lookahead lets the scan skip most characters at once.
ANCHOR = re.compile(
    r"(?=[\x1eGtURTD*SWIBEHFgfM])(?:"
    + "|".join(f"(?P<{name}>{pattern})" for name, pattern in _PATTERNS.items())
    + ")"
)

FRAME = re.compile(
    r'File\s++"(?P<path>[^"\x1e]{1,600})",\s*+line\s*+(?P<line>[0-9]{1,9})'
    r"(?:,\s*+in\s*+(?P<function>[^\s,]{1,300})[ \t]*+"
    r"(?:\n[ \t]*+(?!File\s)(?P<code>[^\n\x1e]{0,300}))?)?"
)

# Text that holds none of these holds no record, which lets triage pass over it at full speed.
MARKERS = (
    "raph break",
    "raph Break",
    "Explanation",
    "_dynamo",
    "-break-",
    "Recompiling",
    "_inductor.exc",
)
