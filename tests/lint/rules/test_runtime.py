"""One corpus with a script for every fault, run once under real torch.compile."""

import json
from pathlib import Path

import pytest

from registry_tools.support.options import Options
from registry_tools.torches.discovery import find_source
from tests.helpers import BRANCH, NO_BRANCH, as_json, block, script, write

ITEM = "return x * x.sum().item()"
IMITATION = "Data-dependent branching\\n  Explanation: x\\n  Developer debug context: x"
NESTED = "result = {'out': [step(torch.rand(3)), float('nan')], 'name': 'a'}"


SCRIPTS = {
    "gb0170/good": script(BRANCH, NESTED),
    "gb0170/good_fixed": script(NO_BRANCH, NESTED),
    "gb0170/as_main": script(BRANCH, "if __name__ == '__main__':\n    step(torch.ones(3))"),
    "gb0170/floods": script(BRANCH, "print('x' * 50_000_000)\nstep(torch.ones(3))"),
    "gb0170/compiles": script(NO_BRANCH),
    "gb0170/other_id": script("print(1)\nreturn x + 1"),
    "gb0170/segfaults": "import ctypes\nctypes.string_at(0)",
    "gb0170/hangs": "import time\ntime.sleep(1000)",
    "gb0170/exits": "import os\nos._exit(0)",
    "gb0170/typo_after": script(BRANCH, "step(torch.ones(3))\nmisspelt"),
    "gb0170/typo_inside": script("if x.sum() > 0:\n    x = x + 1\nreturn misspelt"),
    "gb0170/syntax": "def (",
    "gb0170/raises_imitation": f"raise RuntimeError('{IMITATION}')",
    "gb0170/prints_imitation": f"print('{IMITATION}')",
    "gb0170/calls_torch": "import torch._dynamo.exc as e\ne.unimplemented(gb_type='x')",
    "gb0170/bad_block": block("dependencies = 1"),
    "gb0170/newer_torch": block('dependencies = ["torch>=99"]') + "misspelt",
    "gb0170/newer_python": block('requires-python = ">=4"') + "misspelt",
    "gb0170/other_device": block("[tool.regtool]", 'device = "xla"') + "misspelt",
    "gb0170/lone_fixed": script(NO_BRANCH),
    "gb0170/wrong_value": script(BRANCH, NESTED),
    "gb0170/wrong_value_fixed": script("return x * 2.001", NESTED),
    "gb0170/no_graph": script(BRANCH),
    "gb0170/no_graph_fixed": "import torch\nresult = torch.ones(3) * 2",
    "gb0170/no_result": script(BRANCH),
    "gb0170/no_result_fixed": script(NO_BRANCH, "step(torch.ones(3))"),
    "gb0124/item": script(ITEM),
    "gb0124/item_fixed": script(ITEM, options=", fullgraph=True"),
    "gb0069/caught": script("try:\n    import absent\nexcept ImportError:\n    pass\nreturn x + 1"),
    "gb0117/bad_call": script("return x.size(1, 2, foo=3)"),
    "gb0117/a_stunt": script(
        "return x.size(1, foo=3)", header=block("[tool.regtool]", "contrived = true")
    ),
    "gb4315/shapes": script("return x @ torch.ones(7, 7)"),
    "gb4315/shapes_fixed": script("return x @ torch.ones(3, 7)"),
    "gb0123/backward": script(
        "(x * 2).sum().backward()\nreturn x.grad",
        "result = step(torch.ones(3, requires_grad=True))",
    ),
    "scenarios/as_declared": script(NO_BRANCH, header=block("[tool.regtool]", "compiles = 1")),
    "scenarios/miscounted": script(NO_BRANCH, header=block("[tool.regtool]", "compiles = 2")),
    "scenarios/otherwise": script(BRANCH, header=block("[tool.regtool]", 'outcome = "compiled"')),
}


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    root = tmp_path_factory.mktemp("corpus")
    for name, text in SCRIPTS.items():
        write(root / f"{name}.py", text)
    write(
        root / "exemptions.toml", 'GB0124 = "Untrue."\n[GB0001]\nkind = "not-found"\nreason = "No."'
    )
    return root


@pytest.fixture(scope="module")
def findings(corpus):
    return as_json("lint", "--corpus", corpus, "--timeout", 6)["findings"]


def scripts_with(findings, rule):
    return {Path(each["path"]).stem: each["message"] for each in findings if each["rule"] == rule}


def test_reproducers_that_miss(findings):
    assert set(scripts_with(findings, "no-break")) == {"compiles", "prints_imitation"}
    assert "GB0059" in scripts_with(findings, "wrong-break").pop("other_id")


def test_each_failure_costs_only_its_own_result(findings):
    expected = {
        "segfaults": "Segmentation fault",
        "hangs": "did not end within 6 s",
        "exits": "ended its process",
        "typo_after": "NameError",
        "typo_inside": "NameError",
        "syntax": "cannot read",
        "raises_imitation": "RuntimeError",
        "calls_torch": "imitates",
        "bad_block": "dependencies",
        "lone_fixed": "no lone.py",
        "miscounted": "declares 2 compiles, but had 1",
        "otherwise": "declares that it compiles cleanly",
    }
    found = scripts_with(findings, "case-error")
    assert found.keys() == expected.keys()
    assert all(words in found[name] for name, words in expected.items()), found


def test_broken_fixes(findings):
    expected = {
        "wrong_value_fixed": "result['out'][0] has",
        "no_graph_fixed": "compiles nothing",
        "no_result_fixed": "leaves no `result`",
        "item_fixed": "Without fullgraph=True",
    }
    found = scripts_with(findings, "broken-fix")
    assert found.keys() == expected.keys()
    assert all(words in found[name] for name, words in expected.items()), found


def test_user_error_hints_are_judged_by_call_site(findings):
    blamed = {x["gb_id"]: x for x in findings if x["rule"].endswith("-user-error")}
    assert {key: (x["rule"], x["severity"]) for key, x in blamed.items()} == {
        "GB0069": ("false-user-error", "warning"),
        "GB0117": ("missing-user-error", "warning"),
    }
    assert "bad_call.py (TypeError" in blamed["GB0117"]["message"]
    assert [key for key, each in blamed.items() if each["fixable_unsafely"]] == ["GB0069", "GB0117"]


def test_a_hint_that_does_nothing_is_found_and_corrected(findings):
    for rule in ("unknown-api", "ineffective-hint"):
        (finding,) = [each for each in findings if each["rule"] == rule]
        assert finding["gb_id"] == "GB0123"
        assert "torch._dynamo.config.trace_autograd_ops" in finding["message"]


def test_exemptions_and_gaps(findings):
    assert [(f["gb_id"], f["line"]) for f in findings if f["rule"] == "stale-exemption"] == [
        ("GB0124", 1)
    ]
    uncovered = {each["gb_id"] for each in findings if each["rule"] == "uncovered-entry"}
    assert "GB0003" in uncovered and not uncovered & {"GB0001", "GB0170"}


@pytest.fixture
def small(tmp_path):
    for name in ("gb0170/good", "gb0170/good_fixed", "gb0124/item", "gb0170/newer_torch"):
        write(tmp_path / "small" / f"{name}.py", SCRIPTS[name])
    return tmp_path / "small"


def test_a_changed_registry_is_judged_by_the_real_messages(small, findings):
    entries = json.loads(find_source(Options()).registry_path.read_bytes())
    del entries["GB0170"]
    entries["GB0124"][0]["Explanation"] = "Something {else} entirely."
    entries["GB0124"][0]["Hints"].append("Set torch._dynamo.config.allow_rnn = True.")
    Path("registry.json").write_text(json.dumps(entries))
    rules = "unregistered-break,runtime-drift,ineffective-hint"
    found = as_json("lint", "--corpus", small, "--registry", "registry.json", "--select", rules)
    assert [(each["rule"], each["gb_id"]) for each in found["findings"]] == [
        ("unregistered-break", "GB0170"),
        ("runtime-drift", "GB0124"),
        ("ineffective-hint", "GB0124"),
    ]
    both = ["--select", "text-drift,runtime-drift"]
    found = as_json("lint", "--corpus", small, "--registry", "registry.json", *both)["findings"]
    assert {each["rule"] for each in found if each["gb_id"] == "GB0124"} == {"text-drift"}


def test_another_source_than_the_running_torch_is_pointed_out(small, checkout, findings):
    notices = as_json("lint", "--corpus", small, "--select", "no-break")["notices"]
    assert "not the torch that the source comes from" in notices[1]
