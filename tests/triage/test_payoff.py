"""How far `regtool run` goes, what it says that it covered, and the verdicts of `--payoff`."""

import json
from pathlib import Path
from types import SimpleNamespace

import pytest

from registry_tools.triage.payoff.agreement import Diagnosis
from registry_tools.triage.payoff.comparing import with_cost
from registry_tools.triage.payoff.phases import phases
from registry_tools.triage.report import Payoff
from registry_tools.verify.behaviour import Behaviour
from registry_tools.verify.values import Summary, ValueKey
from tests.helpers import COMMAND, REGTOOL, process, write

ENDLESS = """\
import itertools, torch
from torch.utils.checkpoint import checkpoint

layer = torch.nn.Linear(2, 2)
inner = torch.compile(lambda x: x.sin(), backend="eager")
nested = torch.compiler.disable(lambda x: inner(x))
model = torch.compile(lambda x: nested(layer(x)), backend="eager")
with torch.no_grad():
    for _ in range(2):
        model(torch.ones(2))
for step in itertools.count():
    checkpoint(model, torch.ones(2, requires_grad=True), use_reentrant=False).sum().backward()
    print("step", step)
"""

WRONG_STATE = """\
import torch

total = torch.zeros(2)

@torch.compile(backend="aot_eager")
def update():
    total.add_(2 if torch.compiler.is_compiling() else 1)

for _ in range(3):
    update()
print("fallback_random", torch._inductor.config.fallback_random)
assert not torch._inductor.config.fallback_random
"""


def run(program, *options):
    write(Path("train.py"), program)
    ran = process(*REGTOOL, "run", "--format", "json", "--output", "out.json", *options, *COMMAND)
    assert ran.returncode == 0, ran.stderr
    return json.loads(Path("out.json").read_text()), ran.stdout


def test_steps_end_a_training_and_only_the_programs_own_calls_count():
    report, printed = run(ENDLESS, "--steps", "3")
    assert report["covered"] == {"calls": 5, "with_backward": 3, "cut_short": True}
    assert printed.splitlines()[:4] == ["step 0", "step 1", "step 2"]


def test_state_is_compared_under_the_users_own_settings():
    report, _ = run(WRONG_STATE, "--payoff")
    payoff = report["payoff"]
    assert (payoff["results_agree"], payoff["first_stage"]) == (False, "Dynamo")
    assert "total at call 1 has 2, not 1" in payoff["remarks"][0]
    assert (payoff["verdict"], payoff["agrees_with"]) == ("unknown", [])
    assert report["covered"] == {"calls": 3, "with_backward": 0, "cut_short": False}


AGREEING = """\
import pathlib, torch

step = torch.compile(lambda x: x * 2, backend="eager")
with pathlib.Path("runs").open("a") as file:
    file.write("run")
for _ in range(12):
    step(torch.rand(3))
"""


def test_results_that_agree_are_timed_and_only_the_users_own_run_writes():
    payoff = run(AGREEING, "--payoff")[0]["payoff"]
    assert payoff["results_agree"] and payoff["verdict"] != "unknown"
    assert [(each["name"], each["calls"]) for each in payoff["phases"]] == [("evaluation", 12)]
    assert Path("runs").read_text() == "run"


def timeline(model, metric, evaluation):
    def call(name, step, seconds, has_gradients):
        kind = [name, has_gradients]
        return {
            "event": "call",
            "kind": kind,
            "step": step,
            "seconds": seconds,
            "has_gradients": has_gradients,
        }

    events = [call("model", 0, evaluation, False)] * 100
    for step in range(10):
        events += [call("model", step, model, True), *[call("metric", step, metric, False)] * 5]
        events.append({"event": "backward", "step": step, "seconds": 0.002})
    return SimpleNamespace(timeline=[(0, each) for each in events])


def test_neither_small_calls_nor_an_evaluation_outvote_the_model():
    found = phases(timeline(0.1, 0.001, 0.01), timeline(0.01, 0.002, 0.02))
    assert [tuple(each.model_dump().values()) for each in found] == [
        ("training", 10, 60, "pays", 107, 22),
        ("evaluation", 100, 100, "never", 10, 20),
    ]


@pytest.mark.parametrize(("model", "verdict", "calls"), [(0.01, "pays", 142), (0.1, "never", None)])
def test_the_compile_time_is_won_back_or_never(model, verdict, calls):
    """A step of six calls saves 85 ms, or nothing, and compiling took 2 s."""
    payoff = Payoff(
        calls=None, results_agree=True, verdict="unknown", compile_seconds=0, remarks=[]
    )
    payoff.phases = list(phases(timeline(0.1, 0.001, 0.01), timeline(model, 0.002, 0.02)))
    found = with_cost(payoff, SimpleNamespace(compile_seconds=2, frames_compiled=1))
    assert (found.verdict, found.calls) == (verdict, calls)


def outcome(number, status=0):
    value = Summary("tensor", "bfloat16", numbers=[number], precision="bfloat16")
    return SimpleNamespace(
        behaviour=Behaviour({ValueKey("result", "result"): value}),
        report=SimpleNamespace(unwatched=None),
        ending=SimpleNamespace(status=status),
        backends={"inductor"},
        failures=[],
        with_backward=1,
    )


@pytest.mark.parametrize(
    ("sound", "needed", "stage"),
    [
        (["eager", "aot_eager"], ["emulate_precision_casts"], "Inductor"),
        (["eager"], ["backward_pass_autocast"], "AOTAutograd"),
        (["eager"], ["backward_pass_autocast", "fallback_random"], "AOTAutograd"),
    ],
)
def test_the_first_stage_and_the_fewest_settings_are_named(sound, needed, stage):
    def again(backend, settings):
        return outcome(1 if backend in sound or all(x in str(settings) for x in needed) else 2)

    diagnosis = Diagnosis(SimpleNamespace(first=outcome(1), second=outcome(1)), outcome(2), again)
    assert diagnosis.first_stage() == stage
    settings = [each for each in diagnosis.restoring(stage) if " = " in each]
    assert [each.split()[0].rpartition(".")[2] for each in settings] == needed


def test_a_run_that_fails_names_no_stage_and_no_setting():
    eager = SimpleNamespace(first=outcome(1), second=outcome(1))
    diagnosis = Diagnosis(eager, outcome(2), lambda *_: outcome(1, status=1))
    assert (diagnosis.first_stage(), diagnosis.restoring(None)) == (None, [])
