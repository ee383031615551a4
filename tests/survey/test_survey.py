"""`regtool survey`, on those of its programs that need only torch."""

import json
import platform
from importlib.metadata import version
from pathlib import Path

import pytest

from registry_tools.corpus.folders import BUNDLED
from registry_tools.corpus.survey import SURVEY, read_survey
from registry_tools.survey.workloads import PROGRAMS, all_workloads, chosen_workloads
from tests.helpers import as_json, refused, regtool, write

MODEL = "cumulative-BatchNorm"
RUNS = {f"torch {MODEL} inference", f"torch {MODEL} training"}


def test_a_survey_stores_each_runs_sites_and_checks_its_messages():
    done = regtool("survey", "--only", MODEL, "--jobs", 1)
    assert done.exit_code == 0 and "2 of 2 runs are done." in done.stderr
    assert "Checked 1 message of 2 runs" in done.stdout
    assert "1 of 1 model broke, at 1 site: survey.json" in done.stdout
    runs = json.loads(Path("survey.json").read_text())["runs"]
    assert runs == {
        f"torch {MODEL} inference": {"outcome": "compiled", "sites": []},
        f"torch {MODEL} training": {
            "outcome": "break-resumed",
            "sites": ["GB0124 torch/nn/modules/batchnorm.py:192"],
        },
    }


def test_a_message_that_the_registry_lacks_is_a_finding():
    empty = write(Path("registry.json"), "{}\n")
    findings = as_json("survey", "--only", MODEL, "--jobs", 1, "--registry", empty)["findings"]
    assert [each["rule"] for each in findings] == ["unregistered-break"]


@pytest.mark.parametrize("is_same_torch", [True, False])
def test_earlier_runs_stay_unless_another_torch_made_them(is_same_torch):
    earlier = {
        "version": 1,
        "python": platform.python_version(),
        "packages": {"torch": version("torch") if is_same_torch else "2.0.0", "timm": "1.0"},
        "runs": {"timm vit training": {"outcome": "compiled", "sites": []}},
    }
    path = write(Path("survey.json"), json.dumps(earlier))
    assert regtool("survey", "--only", MODEL, "--jobs", 1).exit_code == 0
    assert read_survey(path).runs.keys() - RUNS == (
        set(earlier["runs"]) if is_same_torch else set()
    )


def test_an_unknown_model_and_a_missing_package_are_refused():
    assert refused(regtool("survey", "--only", "nothing"), "no such model", "transformers")
    assert refused(regtool("survey", "--only", "monai"), "lacks monai", "--python")
    assert not Path("survey.json").exists()


def test_a_model_is_chosen_with_all_its_tasks():
    assert {each.model for each in chosen_workloads(["bart"])} == {
        "bart/classify",
        "bart/translate",
    }


def test_the_bundled_survey_ran_every_workload():
    workloads = all_workloads()
    assert read_survey(BUNDLED / SURVEY).runs.keys() == set(map(str, workloads))
    assert all((PROGRAMS / each.program).is_file() for each in workloads)
