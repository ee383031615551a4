"""Wherever a program keeps state, a drill sees it change and puts it back."""

import sys

import pytest

from tests.helpers import process, write

PROGRAM = """
import torch, totals
from registry_tools.inprocess.drills.reaching import leaves
from registry_tools.inprocess.drills.saved_state import SavedState

logged, hooked, appended, kinds = [], [], [], set()

class Meter:
    def __init__(self): self.calls = 0
    def __call__(self): self.calls += 1

class Base(torch.nn.Module):
    made = 0
    history = []
    def helper(self): logged.append(1)
    @property
    def current(self): logged.append(1)
    @classmethod
    def count(cls): Base.made += 1

def remember(seen=[]): seen.append(1)
def counted(): counted.calls += 1
counted.calls = 0

for statement in open("statements").read().splitlines():
    exec(f"class Model(Base):\\n def forward(self): {statement}")
    model = Model()
    model.meter, model.append, model.hook_outputs = Meter(), appended.append, []
    model.layer = torch.nn.Identity()
    model.layer.register_forward_hook(lambda *_: hooked.append(1))
    saved = SavedState({"model": model})
    model()
    is_seen = leaves({"model": model}) != saved.leaves
    saved.restore()
    print(statement, is_seen, leaves({"model": model}) == saved.leaves)
"""
CHANGES = [
    "self.meter()",
    "self.layer(1)",
    "self.append(1)",
    "self.hook_outputs.append(1)",
    "self.helper()",
    "self.current",
    "self.count()",
    "self.history.append(1)",
    "Base.made += 1",
    "totals.steps += 1",
    "totals.step()",
    "kinds.add('a')",
    "remember()",
    "counted()",
    "self.layer.register_forward_pre_hook(lambda *_, n=1: None)",
]


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reaching")
    write(folder / "totals.py", "steps = 0\ndef step():\n    global steps\n    steps += 1")
    write(folder / "statements", "\n".join([*CHANGES, "len(logged)"]))
    done = process(sys.executable, write(folder / "main.py", PROGRAM), cwd=folder)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


@pytest.mark.parametrize("statement", CHANGES)
def test_a_change_is_seen_and_undone(printed, statement):
    assert f"{statement} True True" in printed


def test_reading_is_no_change(printed):
    assert "len(logged) False True" in printed
