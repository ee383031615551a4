"""Advice is given only where it fits, and a line is named only where the source leaves no other."""

import json

import pytest

from registry_tools.catalogue.advice import advice_of, fitting_cause
from registry_tools.catalogue.clues import Clues
from registry_tools.catalogue.opening import recorded_catalogue
from registry_tools.support.options import Options
from tests.helpers import COMMAND, REGTOOL, process, write

PROGRAM = """\
import threading, torch
from torch import nn

ones = torch.ones
def compiled(function, **options):
    return torch.compile(function, backend="eager", **options)

@compiled
def threaded(x): return x + 1
for count in (2, 1):
    torch.set_num_threads(count)
    threaded(ones(2))

def warmed(x): return x + 1
warmed = compiled(warmed, dynamic=False)
for mode in (torch.inference_mode, torch.no_grad):
    with mode():
        warmed(ones(2)), warmed(ones(3))

@compiled
def cell(h): return h + 1
cell(ones(2)), cell(ones(2, requires_grad=True))

@compiled
def shrunk(xs): return xs[0] + len(xs)
shrunk([ones(1), ones(1)]), shrunk([ones(1)])

class Cached(nn.Module):
    def __init__(self):
        super().__init__()
        self.kept = self.other = None
    def build(self):
        self.kept = (ones(2),)
    def lazy(self, x):
        if self.kept is None:
            self.build()
        return x * self.kept[0]
    def prepare(self):
        self.other = (ones(2),)
    def doubtful(self, x):
        return x + 1 if self.other is None else x * self.other[0]
cached = Cached()
lazy, doubtful = compiled(cached.lazy), compiled(cached.doubtful)
lazy(ones(2)), lazy(ones(2)), doubtful(ones(2))
cached.other = (ones(2),)
doubtful(ones(2))

weight = nn.Parameter(ones(2))
weight.grad = ones(2)
optimizer = torch.optim.SGD([weight], lr=torch.tensor(0.5))
update = torch.compile(optimizer.step, backend="eager")
for rate in (0.5, 0.25):
    for group in optimizer.param_groups:
        group["lr"] = rate
    update()

torch._dynamo.config.recompile_limit = 64
def decode(x): return x + 1
decode = compiled(decode, dynamic=False)
worker = threading.Thread(target=lambda: [decode(ones(n)) for n in range(2, 11)])
worker.start()
worker.join()
"""


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("advice") / "train.py", PROGRAM).parent
    return json.loads(process(*REGTOOL, "run", "--format", "json", *COMMAND, cwd=folder).stdout)


@pytest.fixture(scope="module")
def catalogue():
    return recorded_catalogue(Options())


def commonest_cause(report, name):
    (function,) = (each for each in report["functions"] if each["name"] == name)
    return max(function["causes"], key=lambda each: each["recompiles"])


def place_of(text):
    number = PROGRAM[: PROGRAM.index(text)].count("\n") + 1
    return f"train.py:{number}"


@pytest.mark.parametrize(
    ("name", "example", "words"),
    [
        ("threaded", None, "The number of threads changed"),
        ("warmed", "guard_mode_inference", "`x` was made under `torch.inference_mode()`"),
        ("cell", "guard_mode_requires_grad", "`requires_grad` of `h` was False and True"),
        ("shrunk", None, "`xs` had a length of 2 and 1"),
        ("lazy", "guard_object_cached", f"itself sets it, at {place_of('self.kept = (')}."),
        ("doubtful", None, "None and tuple, called from"),
        ("step", "guard_value_rate_assigned", place_of('group["lr"]') + " assigns it."),
        ("decode", "limit_other_thread", "does not see `recompile_limit = 64`"),
    ],
)
def test_a_cause_gets_the_example_that_fits_or_none(report, name, example, words):
    cause = commonest_cause(report, name)
    assert words in cause["message"]
    assert (cause["advice"] or {}).get("reproducer") == (example and f"scenarios/{example}.py")
    assert (cause["changed_at"] is not None) == (name in ("lazy", "step"))


def test_a_size_that_compiles_again_in_another_mode_is_the_cost_of_the_mode(report):
    assert commonest_cause(report, "warmed")["recompiles"] == 2


def test_the_breaks_of_a_lone_step_and_of_a_lost_limit_have_their_own_examples(report):
    assert {each["gb_id"]: each["advice"]["reproducer"] for each in report["breaks"]} == {
        "GB0025": "gb0025/optimizer_step_alone.py",
        "GB0039": "scenarios/limit_other_thread.py",
    }


def test_no_diff_removes_a_line_and_adds_it_again(catalogue):
    for cause in (*catalogue.page("GB0025").causes, *catalogue.scenarios):
        changes = advice_of(cause).changes
        assert not {x[1:] for x in changes if x[0] == "-"} & {x[1:] for x in changes if x[0] == "+"}


@pytest.mark.parametrize("gb_id", ["GB0098", "GB0099"])
@pytest.mark.parametrize("call", ["self.log", "helper"])
def test_a_disable_that_may_avoid_a_crash_is_left_alone(catalogue, gb_id, call):
    name = call.rpartition(".")[2]
    facts = {"origin:user", "named:disable", f"named:{name}", f"call:{call}", f"word:{name}"}
    page = catalogue.page(gb_id)
    assert fitting_cause(page, Clues(frozenset(facts))) is None
    assert "the way round a crash" in page.remedy
