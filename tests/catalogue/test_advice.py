"""The advice for real breaks: right, or none."""

import json
import re
import sys
import textwrap
from pathlib import Path

import pytest

from registry_tools.catalogue.advice import fitting_cause
from registry_tools.catalogue.clues import KINDS
from registry_tools.catalogue.opening import recorded_catalogue
from registry_tools.catalogue.reading import SourceReader
from registry_tools.corpus.folders import BUNDLED
from registry_tools.corpus.reader import read_corpus
from registry_tools.corpus.survey import LABELS, SURVEY, model_of, read_labels, read_survey
from registry_tools.messages.model import Message, Record
from registry_tools.support.options import Options
from registry_tools.survey.workloads import all_workloads
from registry_tools.usercode.places import origin_of, portable_path
from tests.helpers import REGTOOL, as_json, process, write

# The body of a compiled function of `x`, and the reproducer that its first break is an example of.
BODIES = {
    "if torch.isinf(x).any():\n    x = torch.clamp(x, -9, 9)": "gb0170/overflow_clamp.py",
    "if (x < 0).any():\n    raise ValueError('negative')": "gb0170/input_check.py",
    "n = x.sum()\nif n == 0:\n    return x.new_zeros(())\nx = x / n": "gb0170/empty_batch.py",
    "if x.max() > 99:\n    print('large')": "gb0170/branch_that_logs.py",
    "if x.sum() > 0:\n    x = x * 2": "gb0170/tensor_if.py",
    "if x.norm() > 1:\n    x = x / x.norm()": "gb0170/expensive_branch.py",
    "if x.sum() > 0:\n    seen.append(x)": None,
    "some = (x > 0).any().item()": "gb0124/flag_from_any.py",
    "seen.append(x.sum().item())": "gb0124/log_loss.py",
    "x = x / x.max().item()": "gb0124/scale_by_item.py",
    "x = torch.log(x[x > 0]).sum()": "gb0036/masked_log.py",
    "x = x[x > 0].mean()": "gb0036/boolean_mask.py",
    "gc.collect()\ntorch.cuda.empty_cache()": "gb0007/empty_cache.py",
    "x = nn.utils.rnn.pack_padded_sequence(x, torch.tensor([2, 1]))": "gb0007/packed_sequence.py",
    "x = lstm(x)[0]": "gb0014/rnn_setting.py",
    "os.getpid()": None,
}


@pytest.fixture(scope="module")
def breaks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("advice")
    text = "import gc, os, torch\nfrom torch import nn\nlstm, seen = nn.LSTM(2, 2), []\n"
    for number, body in enumerate(BODIES):
        text += f"def step{number}(x):\n{textwrap.indent(body, '    ')}\n    return x\n"
        text += f"torch.compile(step{number}, backend='eager')(torch.ones(2, 2))\n"
    write(folder / "train.py", text)
    options = ["--format", "json", "--output", "report.json"]
    process(*REGTOOL, "run", *options, "--", sys.executable, "train.py", cwd=folder, check=True)
    return json.loads((folder / "report.json").read_text())["breaks"]


@pytest.mark.parametrize(("number", "body"), list(enumerate(BODIES)))
def test_a_line_gets_its_own_cause_or_none(breaks, number, body):
    found = next(each for each in breaks if each["function"] == f"step{number}")
    assert (found["advice"] and found["advice"]["reproducer"]) == BODIES[body]
    assert found["advice"]["when_safe"] if BODIES[body] else found["remedy"] and found["causes"]


@pytest.mark.parametrize(
    ("subject", "gb_id", "name"),
    [
        ("fast_cuda.PyCapsule.run", "GB0007", "c_extension"),
        ("self.name == 'a'", "GB0039", "changing_string"),
    ],
)
def test_what_torch_names_is_enough_where_there_is_no_line(subject, gb_id, name):
    clues = SourceReader().clues(Record("break-warning", [Message()], subject=subject))
    assert fitting_cause(recorded_catalogue(Options()).page(gb_id), clues).script.path.stem == name


@pytest.mark.parametrize(
    ("remark", "name"),
    [("", None), (". Guard failed on a parameter", "gb0039/parameter_shapes.py")],
)
def test_a_size_at_the_limit_is_not_put_down_to_an_option_that_was_not_seen(remark, name):
    text = (
        "torch._dynamo hit config.recompile_limit (8)\n   function: 'f' (a.py:3)\n"
        f"   last reason: 0/7: tensor 'x' size mismatch at index 0. expected 8, actual 9{remark}"
    )
    (found,) = as_json("triage", "-", stdin=text)["breaks"]
    assert (found["advice"] and found["advice"]["reproducer"]) == name


def test_a_library_under_the_working_directory_is_not_your_code(tmp_path):
    write(tmp_path / "deps/shelf-1.0.dist-info/RECORD", "shelf/net.py,,\n")
    names = ("deps/shelf/net.py", "third_party/zoo/net.py", "deps/mine/net.py", "src/net.py")
    assert [origin_of(str(tmp_path / name)) for name in names] == [*["library"] * 2, *["user"] * 2]
    assert portable_path(str(tmp_path / names[0])) == names[0]  # as stored budgets have it


def test_the_bundled_fixes_say_when_they_are_safe_and_check_gradients():
    selecting = re.compile(r"where\(|masked_fill|torch\.cond\(")
    for case in read_corpus().cases:
        for term in " ".join(case.script.declared.example_of).split():
            assert term.lstrip("!").partition(":")[0] in KINDS, case.script.name
        if case.fix and not case.script.declared.contrived:
            assert case.fix.account, case.fix.name
            old, new = (len(selecting.findall(each.code)) for each in (case.script, case.fix))
            assert new <= old or "autograd.grad" in case.fix.code, case.fix.name


def test_every_cause_that_two_models_meet_has_a_verified_fix():
    runs, labels = read_survey(BUNDLED / SURVEY).runs, read_labels(BUNDLED / LABELS).sites
    assert runs.keys() == set(map(str, all_workloads()))
    labelled = (runs[str(each)] for each in all_workloads() if not each.held_out)
    assert labels.keys() == {site for run in labelled for site in run.sites}
    catalogue = recorded_catalogue(Options())
    for site, names in labels.items():
        fixed = {each.script.name for each in catalogue.page(site[:6]).current_causes if each.fix}
        assert fixed.issuperset(names), site
        models = {model_of(name) for name, run in runs.items() if site in run.sites}
        assert names or len(models) < 2, site


def test_a_survey_records_facts_and_checks_messages():
    first = as_json("survey", "--only", "GRU", "--jobs", 1)
    assert first["checked"] == ["unregistered-break", "runtime-drift"] and not first["findings"]
    registry = json.loads((recorded_catalogue(Options()).linked.registry.path).read_text())
    registry["GB0014"][0]["Hints"] = []
    write(Path("registry.json"), json.dumps(registry))
    again = as_json("survey", "--only", "GRU", "--registry", "registry.json")
    assert [each["rule"] for each in again["findings"]] == ["runtime-drift"]
    runs = read_survey(Path("survey.json")).runs
    assert runs["torch GRU training"] == read_survey(BUNDLED / SURVEY).runs["torch GRU training"]
