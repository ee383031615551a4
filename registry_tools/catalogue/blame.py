"""Whose fault a break is, by the eager runs of its examples and by its hints' classes."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from registry_tools.catalogue.causes import Cause
from registry_tools.registry.models import USER_ERROR

_OUTLOOKS = {
    "FUNDAMENTAL": "This limit is there to stay, says torch.",
    "SUPPORTABLE": "A later release may lift this limit.",
}


class Blame(NamedTuple):
    kind: Literal["user", "either", "limit", "bug", "unknown"]
    title: str
    reason: str


def blame_of(classes: Collection[str], causes: Sequence[Cause]) -> Blame:
    eager = {cause.recorded.eager for cause in causes if cause.recorded} - {None}
    if eager == {"fails"}:
        reason = "The example fails without `torch.compile` too. Run yours uncompiled to check."
        return Blame("user", "Most likely a bug in your code", reason)
    if "fails" in eager:
        reason = (
            "One example fails without `torch.compile` too, and another runs. Try yours uncompiled."
        )
        return Blame("either", "A bug in your code, or a limit of Dynamo", reason)
    valid = "The code below is valid: it runs without `torch.compile`. " if eager else ""
    if "DYNAMO_BUG" in classes:
        return Blame("bug", "Probably a bug in Dynamo", valid + "torch asks you to report it.")
    if USER_ERROR in classes and eager:
        reason = "torch's hint suspects your code, but the example runs without `torch.compile`."
        return Blame("limit", "A limit of Dynamo", reason)
    if USER_ERROR in classes:
        reason = "torch suspects your code. Run it without `torch.compile` to check."
        return Blame("user", "Possibly a bug in your code", reason)
    outlook = next((words for name, words in _OUTLOOKS.items() if name in classes), "")
    if eager or outlook:
        return Blame("limit", "A limit of Dynamo", (valid + outlook).strip())
    reason = "If your code fails without `torch.compile` too, the bug is in it; if not, in Dynamo."
    return Blame("unknown", "torch does not say whose fault it is", reason)
