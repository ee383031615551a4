"""Whether a trial did what the program does by itself."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from registry_tools.remedies.results import ValueKey, differences
from registry_tools.remedies.trials import Outcome
from registry_tools.terminal import one_line

_NUMBER = re.compile(r"[-+]?\d+\.?\d*(?:e[-+]?\d+)?")
_AUTOGRAD_NOTE = re.compile(r",\s*(grad_fn=<\w+>|requires_grad=True)")


@dataclass
class Reference:
    """Two runs of the program as it is."""

    first: Outcome
    second: Outcome

    @cached_property
    def _unsteady(self) -> dict[ValueKey, str]:
        return dict(differences(self.first.results, self.second.results))

    @cached_property
    def incomparable(self) -> str | None:
        """Why results cannot be compared. A clock or a name that the program keeps is no reason."""
        results = self.first.results | self.second.results
        if self.first.status != self.second.status:
            return (
                f"one plain run ended with {self.first.status}, and one with {self.second.status}"
            )
        for key, words in self._unsteady.items():
            if key.part != "state" or "tensor" in results[key].kind:
                return f"two plain runs differ from each other: {words}"
        for key, value in results.items():
            # A closed object may hold a whole model, whose gradients would go unseen too.
            if value.kind == "closed" or (key.part != "state" and value.kind == "unreadable"):
                return f"{key} cannot be read ({value.text})"
        if not any(value.numbers or value.dtype for value in results.values()):
            return "no compiled call was seen to return or to change a number"
        return None

    def fault_of(self, trial: Outcome) -> str | None:
        if trial.timed_out:
            return "the command did not end in time"
        if (trial.status, trial.was_stopped) != (self.first.status, self.first.was_stopped):
            error = f": {one_line(trial.last_error_line)}" * bool(trial.status)
            return f"the command ended otherwise, with status {trial.status}{error}"
        if len(trial.failures) > len(self.first.failures):
            return f"a compile failed: {one_line(trial.failures[-1])}"
        if not trial.report.frames_compiled:
            return "nothing was compiled"
        if self.incomparable:
            return None
        for key, words in differences(self.first.results, trial.results):
            if key not in self._unsteady:
                return f"the results differ: {words}"
        return self._other_output(trial)

    def _other_output(self, trial: Outcome) -> str | None:
        """Lines may come in another order, and most numbers, such as times, may change."""
        first, second, now = (_lines(each) for each in (self.first, self.second, trial))
        if _shapes(first) != _shapes(second):
            return None
        for line in _shapes(now) - _shapes(first):
            return f"it prints something else: {one_line(line)!r}"
        if any(remedy.silences for remedy in trial.plan.remedies):
            return None
        for line in _shapes(first) - _shapes(now):
            return f"it no longer prints {one_line(line)!r}"
        is_steady = _are_close(_tensors(first), _tensors(second))
        if is_steady and not _are_close(_tensors(first), _tensors(now)):
            return "it prints other values of a tensor"
        return None


def _lines(outcome: Outcome) -> list[str]:
    return _AUTOGRAD_NOTE.sub("", outcome.stdout).splitlines()


def _shapes(lines: list[str]) -> Counter[str]:
    return Counter(" ".join(_NUMBER.sub(" # ", line).split()) for line in lines)


def _tensors(lines: list[str]) -> list[float]:
    texts = re.findall(r"tensor\(([^)]*)", "\n".join(lines))
    return sorted(float(each) for text in texts for each in _NUMBER.findall(text))


def _are_close(first: list[float], second: list[float]) -> bool:
    pairs = zip(first, second, strict=False)
    return len(first) == len(second) and all(
        math.isclose(*pair, rel_tol=1e-2, abs_tol=1e-3) for pair in pairs
    )
