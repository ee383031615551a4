"""Whether compiling pays, for people."""

from collections.abc import Iterator

from click import style

from registry_tools.support.terminal import plural
from registry_tools.triage.report import Payoff, Phase
from registry_tools.triage.text.words import clean, milliseconds


def _phase_line(phase: Phase) -> str:
    name = "A step of training" if phase.name == "training" else "A step with no backward pass"
    if phase.eager_ms is None or phase.compiled_ms is None:
        return f"{name} was not timed often enough."
    eager, compiled = milliseconds(phase.eager_ms), milliseconds(phase.compiled_ms)
    calls = round(phase.calls / phase.steps)
    size = f" ({calls} calls)" if calls > 1 else ""
    return f"{name}{size} takes {eager} ms in eager and {compiled} ms compiled."


def _agreement_lines(payoff: Payoff) -> Iterator[str]:
    if payoff.results_agree is False:
        yield "The compiled results DIFFER from eager's."
    elif payoff.results_agree and (covered := payoff.covered):
        yield (
            f"The compiled results and state agree with eager's in {plural(covered.calls, 'call')}"
            f", {covered.with_backward} with a backward pass."
        )
    yield from (clean(each, 600) for each in payoff.remarks)
    if stage := payoff.first_stage:
        yield f"The first stage that differs is {'your backend' if stage == 'backend' else stage}."
    if payoff.agrees_with:
        yield "They agreed in a run with this at the top of the program. It may change the speed."
        yield from (f"    {each}" for each in payoff.agrees_with)
    elif stage:
        yield "No known setting restores eager's results."


def payoff_lines(payoff: Payoff) -> Iterator[str]:
    where = " in training" if len(payoff.phases) > 1 else ""
    words = {
        "pays": f"Compiling pays{where} after {plural(payoff.calls or 0, 'call')}.",
        "never": f"Compiling never pays{where or ' here'}: a step is not measurably faster.",
        "unknown": f"Whether compiling pays{where} is not known.",
    }
    cost = f" It took {payoff.compile_seconds:.2f} s." if payoff.compile_seconds else ""
    yield style(f"\n{words[payoff.verdict]}", bold=True) + cost
    yield from map(_phase_line, payoff.phases)
    yield from _agreement_lines(payoff)
