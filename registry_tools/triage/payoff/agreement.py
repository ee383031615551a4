"""Whether the compiled run agrees with eager, and if not, from which stage on and with what.

torch's `CompilerBisector` gave the order of the stages, and is not used. It overrides every backend
with each of its own, also one that the program never uses. It stops at the first setting that
helps, lacks `backward_pass_autocast`, and goes on to bisect passes, with a whole run for each.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from registry_tools.triage.report import Stage
from registry_tools.triage.runs.outcome import Outcome
from registry_tools.triage.runs.reference import IncomparableError, Reference
from registry_tools.verify.values import OtherValue, other_values

HALF_PRECISIONS = ("bfloat16", "float16")


class _Setting(NamedTuple):
    stage: Stage
    statement: str
    needs_half_precision: bool


_SETTINGS = (
    _Setting("AOTAutograd", 'torch._functorch.config.backward_pass_autocast = "off"', True),
    _Setting("Inductor", "torch._inductor.config.fallback_random = True", False),
    _Setting("Inductor", "torch._inductor.config.emulate_precision_casts = True", True),
)


def _statements(settings: Sequence[_Setting]) -> list[str]:
    modules = {each.statement.partition(" = ")[0].rpartition(".")[0] for each in settings}
    return [*(f"import {each}" for each in sorted(modules)), *(x.statement for x in settings)]


def precisions_of(outcome: Outcome) -> set[str | None]:
    return {each.precision for each in outcome.behaviour.values.values()}


def differences(eager: Reference, compiled: Outcome) -> list[OtherValue]:
    """Return the values that differ. What is printed or stored, such as a speed, is left out."""
    if gap := eager.first.report.unwatched or compiled.report.unwatched:
        raise IncomparableError(gap.removesuffix("."))
    if not compiled.backends:
        raise IncomparableError("no graph was compiled")
    expected, actual = eager.first.behaviour.values, compiled.behaviour.values
    if all(each.is_idle_gradient for each in other_values(expected, actual)):
        return []
    found = other_values(expected, actual, eager.second.behaviour.values)
    return [each for each in found if not each.is_idle_gradient]


@dataclass
class Diagnosis:
    """A diagnosis finds out why a compiled run differs from eager, by running it otherwise."""

    eager: Reference
    compiled: Outcome
    run: Callable[[str | None, list[str]], Outcome]
    """It takes a backend in place of the program's own, and statements."""

    def _agrees(self, backend: str | None, settings: Sequence[_Setting] = ()) -> bool | None:
        outcome = self.run(backend, _statements(settings))
        if outcome.ending.status or len(outcome.failures) > len(self.compiled.failures):
            return None
        try:
            return not differences(self.eager, outcome)
        except IncomparableError:
            return None

    def first_stage(self) -> Stage | None:
        """Return the first stage that differs, or None where a run that would tell has failed."""
        later = self.compiled.backends - {"eager"}
        if not (agrees := bool(later) and self._agrees("eager")):
            return None if agrees is None else "Dynamo"
        if not later <= {"aot_eager", "inductor"}:
            return "backend"
        if not (agrees := "inductor" in later and self._agrees("aot_eager")):
            return None if agrees is None else "AOTAutograd"
        return "Inductor"

    def restoring(self, stage: Stage | None) -> list[str]:
        """Return the fewest known settings with which a run agreed, or else none."""
        if stage == "Dynamo":
            return []
        is_half = not precisions_of(self.eager.first).isdisjoint(HALF_PRECISIONS)
        fits = {
            "AOTAutograd": stage != "Inductor" and self.compiled.with_backward,
            "Inductor": self.compiled.backends - {"eager", "aot_eager"},
        }
        known = [x for x in _SETTINGS if fits[x.stage] and (is_half or not x.needs_half_precision)]
        for each in known:
            if stage in (each.stage, "backend", None) and self._agrees(None, [each]):
                return _statements([each])
        if len(known) < 2 or not self._agrees(None, known):
            return []
        for each in tuple(known):
            rest = [other for other in known if other != each]
            if len(rest) > 1 and self._agrees(None, rest):
                known = rest
        return _statements(known)
