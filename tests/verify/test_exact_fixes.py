"""A fix keeps every message and error or says what it changes, and only a drill makes it exact."""

import json
from contextlib import nullcontext
from pathlib import Path

import pytest

from registry_tools.catalogue.advice import fitting_cause
from registry_tools.catalogue.clues import Clues
from registry_tools.catalogue.opening import recorded_catalogue
from registry_tools.corpus.folders import BUNDLED
from registry_tools.corpus.reader import read_corpus
from registry_tools.execution.pool import Pool
from registry_tools.support.options import Options
from registry_tools.verify import running
from registry_tools.verify.recording import undrilled, without_stale
from registry_tools.verify.results import SAME_RANDOM_NUMBERS, read_results, write_results
from tests.helpers import as_json, block, refused, regtool, script, write

LOGS = "if x.sum() > 9:\n    print('large', x.sum().item())"
RARELY = "if x.sum() == 42:\n    x = x + 1\nreturn x * 2"
NO_BRANCH = "return (x + (x.sum() == 42)) * 2"
POSTPONED = "torch._dynamo.config.reorderable_logging_functions.add(%s)\n"
OPERATOR = """\
@torch.library.custom_op("test::report", mutates_args=())
def report(x: torch.Tensor) -> None:
    if x.sum() > 9:
        print('large', x.sum().item())
report.register_fake(lambda x: None)
"""
EFFECT = "torch.fx.node.has_side_effect(torch.ops.test.report.default)\n"


def fix(body, before="", *declared):
    text = script(body, header=block("[tool.regtool]", *declared))
    return text.replace("@", before + "@")


def deferred(statement):
    helper = "@torch.compiler.disable\ndef report(x):\n    " + statement.replace("\n", "\n    ")
    return fix("report(x)\nreturn x * 2", f"{helper}\n{POSTPONED % 'report'}")


def reporting(statement):
    return script(
        f"{statement}\nreturn x * 2", header=block("[tool.regtool]", 'example-of = ["shape:if"]')
    )


def on_array(body):
    return script(body, "import numpy as np\nresult = step(torch.from_numpy(np.ones(3)))")


def registering(body):
    """torch refuses a second definition, so a drill must not repeat the whole script."""
    define = 'torch.library.define("test::once", "(Tensor x) -> Tensor")'
    return script(body, f"{define}\nresult = step(torch.ones(3))")


def flagged(body, declared):
    last = "flag = True\nresult = step(torch.ones(3))"
    return script(body, last, header=block("[tool.regtool]", declared))


CLAMPS = "if x.sum() < 0:\n    return x * 0\nreturn x * 2"
ITEM = "print(f'{x.sum().item():.3f}')"
LOOP = "for _ in range(2):\n    x = x + 1\n    print('now', x)\nreturn x"
CASES = {
    "gb0170/branch": (reporting(LOGS), deferred(LOGS)),
    "gb0124/item": (reporting(ITEM), deferred(ITEM)),
    "gb0059/loop": (script(LOOP), fix(LOOP, POSTPONED % "print")),
    "gb0059/reworded": (reporting("print(1)"), fix("return x * 2", "print(2)\n")),
    "gb0170/other_error": (
        reporting("if x.sum() < 0:\n    raise ValueError('negative')"),
        fix("torch._assert_async(~(x.sum() < 0), 'negative')\nreturn x * 2"),
    ),
    "gb0170/declared": (reporting(LOGS), fix("return x * 2", "", 'changes = "It is silent."')),
    "gb0170/no_effect": (reporting(LOGS), fix("report(x)\nreturn x * 2", OPERATOR)),
    "gb0170/operator": (reporting(LOGS), fix("report(x)\nreturn x * 2", OPERATOR + EFFECT)),
    "gb0170/never_taken": (script(RARELY), fix(NO_BRANCH)),
    "gb0170/taken": (
        script(RARELY),
        fix(NO_BRANCH, "", """other-data = {"torch.ones(3)" = ["torch.full((3,), 14.0)"]}"""),
    ),
    "gb0170/wrong_on_array": (on_array(CLAMPS), on_array("return x * 2")),
    "gb0170/registers": (registering(CLAMPS), registering("return x * 2 * ~(x.sum() < 0)")),
    "gb0170/wrong_on_flag": (
        flagged(CLAMPS + " * flag", ""),
        flagged("return x * 2 * ~(x.sum() < 0)", """other-data = {"True" = ["False"]}"""),
    ),
}


def write_corpus(root):
    for name, (reproducer, fixed) in CASES.items():
        write(root / f"{name}.py", reproducer)
        write(root / f"{name}_fixed.py", fixed)
    return root


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    """aot_eager drops a call with no effect as Inductor does, and needs no C++ compiler."""
    root = write_corpus(tmp_path_factory.mktemp("corpus"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(running, "DRILL_BACKEND", "aot_eager")
        patch.setattr(Pool, "for_backend", lambda pool, _: nullcontext(pool))
        return root, regtool("corpus", "record", "--corpus", root, "--jobs", 1)


@pytest.fixture
def copy(recorded):
    (record,) = read_results(recorded[0])
    write_results(write_corpus(Path("copy")), record)
    return Path("copy")


def causes(root):
    page = recorded_catalogue(Options(corpus=root)).page("GB0170")
    return {cause.script.path.stem: cause for cause in page.causes}


def test_lost_and_changed_output_is_a_broken_fix(recorded):
    findings = as_json("lint", "--corpus", recorded[0], "--select", "broken-fix")["findings"]
    found = {Path(each["path"]).stem: each["message"] for each in findings}
    expected = {
        "branch_fixed": "in the input, standard output lacks 'large ",
        "item_fixed": "Inlined, on the data as it was, standard output lacks '3.000'",
        "loop_fixed": "lacks 'now tensor",
        "reworded_fixed": "has '2' in place of '1'",
        "other_error_fixed": "not 'ValueError: negative'",
    }
    assert found.keys() == expected.keys()
    assert all(words in found[name] for name, words in expected.items()), found


def test_only_a_complete_drill_makes_a_fix_exact(recorded):
    root, result = recorded
    assert "no_effect_fixed.py: Inlined, on" in result.stderr
    assert {name: each.exactness.state for name, each in causes(root).items() if each.fix} == {
        "operator": "exact",
        "taken": "exact",
        "never_taken": "example-only",
        "declared": "changes",
        "no_effect": "changes",
        "wrong_on_array": "changes",
        "registers": "exact",
        "wrong_on_flag": "changes",
    }
    assert regtool("corpus", "record", "--check", "--corpus", root).exit_code == 0


def test_an_exact_fix_comes_first_and_each_is_marked(recorded):
    root = recorded[0]
    listed = as_json("explain", "170", "--corpus", root)["matches"][0]["causes"]
    exact = {"state": "exact", "changes": None, "shown_on": "2.13.0", "needs": []}
    assert [each["exactness"] for each in listed[:3]] == [exact] * 3
    shown = regtool("explain", "170", "--corpus", root).output
    assert shown.index("Exact:") < shown.index("Changes: It is silent.")
    assert "Not shown to be exact: It was checked only on the example's data." in shown
    page = recorded_catalogue(Options(corpus=root)).page("GB0170")
    assert fitting_cause(page, Clues({"shape:if"})).script.path.stem == "operator"


def test_a_drill_lapses_with_the_data_that_it_rested_on(copy):
    write(copy / "gb0170/taken_fixed.py", fix(NO_BRANCH))
    assert causes(copy)["taken"].exactness.state == "example-only"
    assert read_results(copy)[0].stale_scripts(read_corpus(copy).cases) == ["gb0170/taken.py"]


def test_a_changed_fix_is_not_run_elsewhere_and_its_reproducer_still_is(copy):
    (record,) = read_results(copy)
    later = record.model_copy(update={"release": "2.13.1"}, deep=True)
    write_results(copy, later)
    record.scripts["gb0170/operator.py"].verified_fix = "of an earlier form"
    write_results(copy, without_stale(record, read_corpus(copy).cases))
    cause = causes(copy)["operator"]
    assert cause.recorded.fix_not_run and not (cause.recorded.verified_fix or cause.recorded.drill)
    assert (cause.where, cause.fixed_where, cause.exactness.shown_on) == ("2.13.0", *["2.13.1"] * 2)


def test_a_fix_is_not_offered_outside_its_range_though_it_passed_there(copy):
    path = copy / "gb0170/operator_fixed.py"
    assert causes(copy)["operator"].fix
    write(path, path.read_text().replace("# [tool", '# dependencies = ["torch>=99"]\n# [tool'))
    cause = causes(copy)["operator"]
    assert cause.recorded.verified_fix and cause.fix is None


def test_a_drill_outside_a_fixs_range_says_nothing_of_the_releases_inside(copy):
    (record,) = read_results(copy)
    for release, verdict in ("2.9.1", "differs"), ("2.13.0", "incomplete"), ("2.14.1", "same"):
        record.scripts["gb0170/operator.py"].drill.verdict = verdict
        write_results(copy, record.model_copy(update={"release": release}))
    assert causes(copy)["operator"].exactness.state == "changes"
    path = copy / "gb0170/operator_fixed.py"
    write(path, path.read_text().replace("# [tool", '# dependencies = ["torch>=2.10"]\n# [tool'))
    assert causes(copy)["operator"].exactness.shown_on == "2.14.1"


@pytest.mark.parametrize("head", [{"version": 1}, {"version": 2, "device": "cuda"}])
def test_earlier_records_open_whole(head):
    setting = {"setting": "a = True", "effect": "works", "instead_of": "b = True"}
    run = {"hash": "0", "outcome": "break-resumed", "ids": ["GB0170"], "compiles": 2}
    run |= {"reproduced": True, "eager": "runs", "verified_fix": "1", "settings": [setting]}
    stored = head | {"release": "2.13.0", "python": "3.11.7", "live": ["GB0170"]}
    stored["scripts"] = {"gb0170/a.py": run}
    path = write(Path("old/records/2.13.0.json"), json.dumps(stored))
    (record,) = read_results(Path("old"))
    assert record.model_dump(exclude_defaults=True) == stored
    assert write_results(Path("old"), record) == path
    assert json.loads(path.read_text()) == {"device": "cpu"} | stored | {"version": 4}
    path.write_text(json.dumps(stored | {"version": 5}))
    assert refused(regtool("explain", "170", "--corpus", "old"), "newer format")


def test_a_drill_of_version_3_claims_only_what_it_showed(copy):
    """That version drilled every fix with the random numbers of eager."""
    assert "fallback_random" not in causes(copy)["operator"].exactness.words
    (path,) = copy.glob("records/*.json")
    old = path.read_text().replace('"version": 4', '"version": 3').replace(', "needs": []', "")
    path.write_text(old)
    assert f"only with `{SAME_RANDOM_NUMBERS}`" in causes(copy)["operator"].exactness.words
    write_results(copy, *read_results(copy))
    assert json.loads(path.read_text())["version"] == 4
    assert causes(copy)["operator"].exactness.needs == [SAME_RANDOM_NUMBERS]


def test_missing_drills_only_the_fixes_that_no_environment_has_drilled(copy):
    cases, (results,) = read_corpus(copy).cases, read_results(copy)
    results.scripts["gb0170/taken.py"].drill = None
    verified = [case for case in cases if results.of(case).verified_fix]
    assert [case.script.name for case in undrilled(verified, [results])] == ["gb0170/taken.py"]
    assert undrilled(verified, [results, *read_results(copy)]) == []


def test_no_fix_is_blamed_where_the_backend_cannot_compile(copy, monkeypatch):
    monkeypatch.setattr(running, "DRILL_BACKEND", "no_such_backend")
    monkeypatch.setattr(Pool, "for_backend", lambda pool, _: nullcontext(pool))
    before = read_results(copy)
    result = regtool("corpus", "record", "--corpus", copy, "--jobs", 1)
    assert result.exit_code == 0 and "No fix was drilled" in result.stderr
    assert "no_such_backend" in result.stderr
    assert read_results(copy) == before


def test_every_bundled_fix_is_drilled_and_hides_no_change():
    cases, stored = read_corpus().cases, read_results(BUNDLED)
    usual = next(each for each in stored if each.environment == ("2.13.0", "3.11", "cpu"))
    for case in cases:
        if (run := usual.of(case)) and run.verifies(case.fix):
            assert run.drill, case.fix.name
        offered = [each for each in stored if case.fix and case.fix.applies_to(each.release)]
        drills = [run.drill for each in offered if (run := each.of(case)) and run.drill]
        if any(drill.verdict == "differs" for drill in drills):
            assert case.fix.declared.changes, case.fix.name


def test_a_fix_that_draws_random_numbers_names_the_setting_that_it_needs():
    page = recorded_catalogue(Options()).page("GB0007")
    found = {cause.script.path.stem: cause.exactness for cause in page.causes}
    assert f"only with `{SAME_RANDOM_NUMBERS}`" in found["manual_seed"].words
    assert (found["random_choice"].state, found["random_choice"].needs) == ("exact", [])


def test_a_fix_that_removes_an_error_also_says_what_else_it_changes():
    (cause,) = recorded_catalogue(Options()).page("GB2922").causes
    assert cause.exactness.words.startswith("It removes an error that the program has")
    assert cause.exactness.words.endswith("later calls ignore their `scales` and `level`.")
