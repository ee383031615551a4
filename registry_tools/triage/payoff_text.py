"""What a run covered, and whether compiling pays, for people."""

from collections.abc import Iterator

from click import style

from registry_tools.terminal import one_line, plural, printable
from registry_tools.triage.report import Covered, Payoff


def covered_line(covered: Covered) -> str:
    extent = "until --steps stopped the program" if covered.cut_short else "in the whole run"
    calls = plural(covered.calls, "compiled call")
    return f"Covered: {calls}, {covered.with_backward} with a backward pass, {extent}."


def payoff_lines(payoff: Payoff) -> Iterator[str]:
    words = {
        "pays": f"Compiling pays after {plural(payoff.calls or 0, 'call')}.",
        "never": "Compiling never pays here: a call is not measurably faster.",
        "unknown": "Whether compiling pays is not known.",
    }
    yield style(f"\n{words[payoff.verdict]}", bold=True)
    if payoff.eager_ms is not None:
        yield (
            f"A call takes {payoff.eager_ms:.3g} ms in eager and {payoff.compiled_ms:.3g} ms "
            f"compiled, and compiling took {payoff.compile_seconds:.2f} s."
        )
    if payoff.results_agree is not None:
        how = "agree with" if payoff.results_agree else "DIFFER from"
        yield f"The compiled results {how} eager's."
    yield from (printable(one_line(each, 600)) for each in payoff.remarks)
