"""The run with which others are compared, and whether it is fit for that."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from registry_tools.triage.runs.outcome import Outcome
from registry_tools.verify.values import other_values


class IncomparableError(Exception):
    """Nothing can be verified on this program. It says why."""


@dataclass
class Reference:
    """A reference is a run of the unchanged program that ended well, with readable values."""

    first: Outcome
    run_again: Callable[[], Outcome]

    def __post_init__(self) -> None:
        values = self.first.behaviour.values
        if self.first.ending.status:
            raise IncomparableError(f"by itself {self.first.ending}")
        for key, value in values.items():
            # A closed object may hold a whole model, whose gradients would go unseen too.
            if value.kind == "closed" or (key.part != "state" and value.kind == "unreadable"):
                raise IncomparableError(f"{key} cannot be read ({value.text})")
        if not any(value.numbers or value.dtype for value in values.values()):
            raise IncomparableError("no compiled call was seen to return or to change a number")

    @cached_property
    def second(self) -> Outcome:
        """Return a second run, which shows what varies by itself, such as a clock."""
        second = self.run_again()
        if status := second.ending.status:
            raise IncomparableError(f"one plain run ended with 0, and one with {status}")
        values = self.first.behaviour.values | second.behaviour.values
        for key, words, _ in other_values(self.first.behaviour.values, second.behaviour.values):
            if key.part != "state" or "tensor" in values[key].kind:
                raise IncomparableError(f"two plain runs differ from each other: {words}")
        return second

    def require_repeatable(self) -> Outcome:
        return self.second
