"""The gate and the report, on the trace of one real run."""

import json
import os
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import jsonschema
import pytest

from tests.helpers import BRANCH, PROJECT, REGTOOL, as_json, process, regtool, script, write

SCHEMAS = PROJECT / "schema"
GOOD_BUDGET = json.dumps(
    {"version": 1, "breaks": [{"gb_id": "GB0170", "file": "train.py", "function": "step"}]}
)


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("outcomes")
    shutil.copy(Path(__file__).with_name("compile_outcomes.py"), folder / "app.py")
    write(folder / "site-packages/installed.py", f"def layer(x):\n    {BRANCH}\n")
    variables = {"TORCH_TRACE": "trace", "PYTHONPATH": str(folder / "site-packages")}
    options = ["--format", "json", "--output", "report.json", "--write-baseline", "budget.json"]
    command = [*REGTOOL, "run", *options, "--", sys.executable, "app.py"]
    ran = process(*command, cwd=folder, env=os.environ | variables)
    assert ran.returncode == 0, ran.stderr
    report = json.loads((folder / "report.json").read_text())
    trace = "".join(file.read_text() for file in (folder / "trace").iterdir())
    return SimpleNamespace(folder=folder, ran=ran, report=report, trace=trace)


def only(outcomes, *cases):
    """A trace file with these cases alone."""
    lines = outcomes.trace.splitlines(keepends=True)
    starts = [index - 1 for index, line in enumerate(lines) if '"event": "started"' in line]
    starts = [start - lines[start].startswith("\t") for start in starts]
    parts = ["".join(lines[a:b]) for a, b in zip(starts, [*starts[1:], None], strict=True)]
    wanted = [part for part in parts if any(f'"test": "{case}"' in part for case in cases)]
    assert len(wanted) == len(cases)
    Path("part.log").write_text("".join(wanted))
    return "part.log"


@pytest.mark.parametrize(
    ("case", "name", "function", "ending"),
    [
        ("branch", "GB0170", "<lambda>", None),
        ("whole", "GB0170", "<lambda>", "raised"),
        ("loop", "GB0059", "step", "fell_back_to_eager"),
        ("export_guard", "user-error", "forward", "raised"),
        ("export_loose", "user-error", "forward", "raised"),
        ("export_break", "GB0025", "forward", "raised"),
        ("ahead", "GB0059", "step", "raised"),
        ("generator", "GB0003", "powers", "raised"),
        ("quiet_generator", "skipped-frame", "powers", "fell_back_to_eager"),
        ("counted", "skipped-frame", "step", "fell_back_to_eager"),
        ("cudagraphs", "cudagraphs-skipped", "<lambda>", None),
        ("limit", "GB0039", "<lambda>", "fell_back_to_eager"),
        ("hard_limit", "GB0039", "<lambda>", "raised"),
        ("backend", "backend-failure", "<lambda>", "raised"),
        ("suppressed", "backend-failure", "<lambda>", "fell_back_to_eager"),
        ("shapes", "GB4315", "<lambda>", "raised"),
        ("logging_turned_off", "GB0170", "<lambda>", None),
    ],
)
def test_each_outcome_is_reported_once(outcomes, case, name, function, ending):
    if "generator" in case and sys.version_info < (3, 11):
        pytest.skip("Before Python 3.11, making a generator runs no frame for Dynamo to see.")
    items = outcomes.report["breaks"] + outcomes.report["other"]
    (item,) = (each for each in items if case in each["tests"])
    assert (item.get("gb_id") or item["kind"], item["function"]) == (name, function)
    assert Path(item["path"]).name == "app.py" and item["count"] == 1
    assert [key for key in ("raised", "fell_back_to_eager") if item[key]] == [ending] * bool(ending)


def test_the_report_and_the_budget_fit_their_schemas(outcomes):
    for name, file in (("triage", "report.json"), ("budget", "budget.json")):
        schema = json.loads((SCHEMAS / f"{name}.schema.json").read_text())
        jsonschema.validate(json.loads((outcomes.folder / file).read_text()), schema)


@pytest.mark.skipif(sys.version_info < (3, 11), reason="A re-raised error keeps every frame.")
def test_the_probe_stays_out_of_tracebacks(outcomes):
    assert "Traceback" in outcomes.ran.stderr and "regtool_probe" not in outcomes.ran.stderr


@pytest.mark.parametrize(
    ("cases", "frames", "status", "words"),
    [
        (["clean"], 1, 0, "No graph break."),
        (["clean", "export_clean"], 2, 0, "No graph break."),
        (["cudagraphs"], 1, 0, "cpu device"),
        (["branch"], 2, 1, "GB0170"),
        (["limit"], 1, 1, "torch names: name == 'a'"),
        (["export_guard"], 0, 1, "A compile failed."),
        (["suppressed"], 0, 1, "fell back to eager"),
        (["clean", "counted"], 1, 1, "FlopCounterMode"),
        (["counted"], 0, 2, "No compile was seen"),
    ],
)
def test_what_strict_passes(outcomes, cases, frames, status, words):
    path = only(outcomes, *cases)
    result = regtool("triage", path, "--strict")
    assert result.exit_code == status and words in result.stdout
    assert ("No graph break." in result.stdout) == (status == 0)
    assert f"\n{frames} frame" in result.stdout
    assert as_json("triage", path)["frames_compiled"] == frames
    assert regtool("triage", path).exit_code == 0
    assert regtool("triage", path, "--strict", "--exit-zero").exit_code == 2 * (status == 2)


def test_a_budget_can_accept_all_that_a_gate_counts(outcomes, monkeypatch):
    empty = write(Path("empty.json").absolute(), '{"version": 1, "breaks": []}')
    monkeypatch.chdir(outcomes.folder)
    assert regtool("triage", "trace", "--baseline", "budget.json").exit_code == 0
    over = regtool("triage", "trace", "--baseline", empty)
    assert over.exit_code == 1 and "New: skipped-frame in app.py, step" in over.stdout


@pytest.mark.parametrize("gate", [["--strict"], ["--baseline", "b"], ["--write-baseline", "b"]])
@pytest.mark.parametrize("source", [["triage", "log"], ["run", sys.executable, "-c", "pass"]])
def test_no_gate_passes_where_no_compile_was_seen(gate, source):
    write(Path("b"), GOOD_BUDGET)
    write(Path("log"), "epoch 1\n")
    result = regtool(source[0], "--format", "json", *gate, *source[1:])
    assert result.exit_code == 2 and "No compile was seen" in result.stderr
    assert json.loads(result.stdout)["frames_compiled"] == (0 if source[0] == "run" else None)
    assert Path("b").read_text() == GOOD_BUDGET


def test_a_run_with_compiling_turned_off_says_so():
    write(Path("train.py"), script(BRANCH))
    variables = os.environ | {"TORCH_COMPILE_DISABLE": "1", "TORCH_DTRACE": "dtrace"}
    ran = process(*REGTOOL, "run", "--strict", sys.executable, "train.py", env=variables)
    assert ran.returncode == 2 and "TORCH_COMPILE_DISABLE=1" in ran.stdout
    assert "train.py:4 in step" in ran.stdout  # which only the TORCH_DTRACE folder tells


def test_strict_fails_on_a_break_with_no_id_and_a_path_is_no_command():
    text = "Graph break in user code at ::error::x.py:3\nGraph Break Reason: Unheard of\n"
    result = regtool("triage", "-", "--strict", stdin=text + "  Explanation: New.\n  Hint: None.\n")
    assert result.exit_code == 1 and "does not tell how many frames" in result.stdout
    assert "error::x.py:3" in result.stdout
    assert not any(line.lstrip().startswith("::") for line in result.stdout.splitlines())


def test_a_file_that_was_not_read_keeps_a_gate_from_passing(outcomes):
    only(outcomes, "clean")
    Path("cut.log.gz").write_bytes(b"\x1f\x8b\x08")
    result = regtool("triage", ".", "--strict")
    assert result.exit_code == 2 and "cut.log.gz" in result.stdout


def test_annotations_mark_the_users_own_line(outcomes, monkeypatch):
    path = Path(only(outcomes, "library")).absolute()
    monkeypatch.chdir(outcomes.folder)
    lines = Path("app.py").read_text().splitlines()
    (line,) = (number for number, text in enumerate(lines, 1) if "installed.layer" in text)
    text = regtool("triage", path, "--format", "github", "--strict").stdout
    assert text.startswith(f"::error file=app.py,line={line},title=GB0170::")
    assert "installed.py:2" in text and "frames compiled" in text
    (run,) = json.loads(regtool("triage", path, "--format", "sarif").stdout)["runs"]
    result = run["results"][0]
    place = result["locations"][0]["physicalLocation"]
    assert (result["ruleId"], result["level"]) == ("GB0170", "warning")
    assert (place["artifactLocation"]["uri"], place["region"]["startLine"]) == ("app.py", line)
