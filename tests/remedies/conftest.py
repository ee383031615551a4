import pytest

from registry_tools.remedies import situation
from registry_tools.remedies.trials import Trial


@pytest.fixture(autouse=True)
def given_times(monkeypatch):
    """Give each real trial times that follow from its work, so that no verdict rests on a clock.

    A frame takes 0.1 s to compile and each operator 0.02 s more. Every step is as fast as eager,
    and no recompile is too quick to be worth a trial.
    """
    measured = Trial.cost.fget

    def cost(trial):
        found = measured(trial)
        seconds = 0.1 * found.work[0] + 0.02 * found.work[1]
        kinds = [each | {"eager": 0.001, "ratios": [1, 1, 1]} for each in found.measured]
        return found._replace(
            compile_seconds=seconds, compile_cpu_seconds=seconds, steady=[], measured=kinds
        )

    monkeypatch.setattr(Trial, "cost", property(cost))
    monkeypatch.setattr(situation, "_LEAST_OF_THE_TIME", 0)
