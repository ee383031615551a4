"""Sweeping torch's and CPython's own samples, and the rules on what was recorded."""

import shutil
from pathlib import Path

import pytest

from registry_tools.corpus.folders import BUNDLED
from registry_tools.corpus.samples import Sample, Sweep, dynamo_hash, read_sweeps, write_sweep
from registry_tools.support.errors import RegtoolError
from registry_tools.torches.interpreter import find_interpreter
from registry_tools.torches.source import TorchSource
from tests.helpers import as_json, refused, regtool, write

OWN_TESTS = """
class Tests:
    def test_calls(self):
        table = {"a": 1}
        self.assertEqual(table.get("a"), 1)
        self.assertRaises(TypeError, table.get)
        self.assertEqual(len(unknown), 2)
        open("written", "w")
        product("abcdefghij", repeat=30)
        product("ab", "cd")
"""


@pytest.fixture(scope="module")
def torch():
    return TorchSource.at(find_interpreter(None).torch_root)


@pytest.fixture
def packages(tmp_path, monkeypatch):
    """A folder whose packages come before the interpreter's, with a `test` package of our own."""
    write(tmp_path / "packages/test/__init__.py", "")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "packages"))
    return tmp_path / "packages"


def test_an_operator_is_judged_in_default_mode_and_without_its_harness(packages):
    names = ["op/item/0", "op/randn/0", "op/where/0", "op-error/diag/0", "module/LSTM/0"]
    done = regtool("corpus", "sweep", "--jobs", 1, *names, "hop/cond.simple", "optim/SGD/0")
    assert done.exit_code == 0 and "lacks CPython's `test` package" in done.stderr
    for text in (
        "op/item/0: Tensor.item breaks the graph (GB0124).",
        "Developer debug context: call_method TensorVariable() item",
        "op/randn/0: torch.randn compiles.",
        "op/where/0: torch.where compiles.",
        "op-error/diag/0: torch.diag raises an error (GB4315).\nIt fails in eager: RuntimeError",
        "module/LSTM/0: torch.nn.LSTM breaks the graph (GB0014).",
        "hop/cond.simple/0: torch.cond compiles.",
        "optim/SGD/0: torch.optim.SGD breaks the graph (GB0025).",
    ):
        assert text in done.stdout
    assert "Recorded" not in done.stderr


def test_a_sweep_outlasts_a_hang_and_a_missing_package(packages, torch):
    write(packages / "test/test_itertools.py", OWN_TESTS)
    write(packages / "expecttest.py", "raise ModuleNotFoundError(name='expecttest')")
    earlier = Sample("op/abs/0", "torch.abs", "compiles")
    write_sweep(Path("corpus"), Sweep(torch.version, "3.11", [earlier], dynamo=dynamo_hash(torch)))
    report = as_json("corpus", "sweep", "--corpus", "corpus", "--jobs", 1, "--timeout", 1)
    assert "operators: they need expecttest" in report["skipped"][0]
    [sweep] = read_sweeps(Path("corpus"))
    assert {x.name: (x.outcome, x.ids, x.fails_in_eager) for x in sweep.samples} == {
        "op/abs/0": ("compiles", (), False),
        "python/dict.get/0": ("compiles", (), False),
        "python/dict.get/1": ("breaks", ("GB0088",), True),
        "python/itertools.product/0": ("lost", (), False),
        "python/itertools.product/1": ("compiles", (), False),
    }


def lint_samples(torch, samples, dynamo):
    write_sweep(Path("corpus"), Sweep(torch.version, "3.11", samples, dynamo=dynamo))
    rules = "crashing-sample,misblamed-sample,invalid-json"
    return as_json("lint", "--corpus", "corpus", "--select", rules)


FAULTY = [
    Sample("op/a/0", "torch.a", "crashes", error="KeyError in _dynamo/a.py:call"),
    Sample("op/b/3", "torch.b", "crashes", error="KeyError in _dynamo/a.py:call"),
    Sample("op/c/0", "torch.c", "breaks", ("GB0059",), hints=("DYNAMO_BUG",)),
    Sample("op-error/c/0", "torch.c", "breaks", ("GB0059",), True, ("DYNAMO_BUG",)),
    Sample("op-error/d/0", "torch.d", "breaks", ("GB0060",), True, ("DYNAMO_BUG",)),
    Sample("op-error/e/0", "torch.e", "raises", ("GB4315",), True, ("USER_ERROR",)),
]


def test_findings_are_grouped_and_name_their_sample(torch):
    crash, blame = lint_samples(torch, FAULTY, dynamo_hash(torch))["findings"]
    assert crash["rule"] == "crashing-sample" and "2 valid samples" in crash["message"]
    assert crash["message"].endswith(
        "torch.a and 1 more, KeyError in _dynamo/a.py:call: `regtool corpus sweep op/a/0`"
    )
    assert (blame["rule"], blame["gb_id"]) == ("misblamed-sample", "GB0060")


def test_another_dynamo_is_not_judged_by_the_sweep_of_its_release(torch):
    changed = TorchSource.at(Path("torch"))
    shutil.copytree(torch.dynamo, changed.dynamo, ignore=shutil.ignore_patterns("__pycache__"))
    assert dynamo_hash(changed) == dynamo_hash(torch)
    write(changed.dynamo / "exc.py", "")
    report = lint_samples(torch, FAULTY, dynamo_hash(changed))
    skipped = {each["rule"] for each in report["skipped"] if "this very Dynamo" in each["reason"]}
    assert not report["findings"] and skipped == {"crashing-sample", "misblamed-sample"}


def test_the_bundled_sweep_is_of_this_torch(torch):
    sweep = {each.release: each for each in read_sweeps(BUNDLED)}[torch.version]
    assert sweep.dynamo == dynamo_hash(torch) and len(sweep.samples) > 10_000
    assert {each.ids for each in sweep.by_function["torch.corrcoef"]} == {("GB0033",)}


@pytest.mark.parametrize(
    ("text", "remedy"), [("{", "record that release again"), ('{"version": 2}', "Upgrade regtool")]
)
def test_a_file_that_cannot_be_used_names_the_remedy(torch, text, remedy):
    write(Path(f"corpus/sweeps/{torch.version}.json"), text)
    with pytest.raises(RegtoolError, match=remedy):
        read_sweeps(Path("corpus"))
    assert refused(regtool("lint", "--corpus", "corpus", "--select", "crashing-sample"), remedy)
