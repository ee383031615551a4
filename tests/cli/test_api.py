"""The Python API and the cell magic. One real kernel runs all that needs torch."""

import json
import os
import sys
import textwrap
from pathlib import Path
from types import SimpleNamespace

import pytest
from jupyter_client.manager import KernelManager

from registry_tools import api
from tests.helpers import BRANCH, as_json, call, process, regtool, revision, write

SETUP = """
import logging, os, torch
from registry_tools import api
%load_ext registry_tools
x = torch.ones(3)

def compiled(function):
    return torch.compile(function, backend="eager")

def made(name="<string>", change=lambda step: step):
    names = {}
    exec(compile("def step(x): return x + 1", name, "exec"), names)
    return compiled(change(names["step"]))

made()(x)
"""
LOGGED = "Graph break in user code at a.py:1\nGraph Break Reason: New\n  Explanation: Why.\n"
RECOMPILED = """Recompiling function step in a.py:1
    triggered by the following guard failure(s):
    - 0/0: n == 1
"""


@pytest.fixture(scope="module")
def cell(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kernel")
    own = {name: str(folder / name) for name in ("IPYTHONDIR", "JUPYTER_RUNTIME_DIR")}
    manager = KernelManager(connection_file=str(folder / "kernel.json"))
    manager.kernel_spec.argv[0] = sys.executable
    manager.start_kernel(cwd=str(folder), env=os.environ | own)
    client = manager.client()

    def run(code, status="ok"):
        shown = SimpleNamespace(text="", value=None)

        def take(message):
            content = message["content"]
            shown.text += content.get("text", "")
            shown.value = content.get("data", {}).get("text/plain", shown.value)

        reply = client.execute_interactive(textwrap.dedent(code), output_hook=take, timeout=600)
        assert reply["content"]["status"] == status, "\n".join(
            reply["content"].get("traceback", ())
        )
        return shown

    try:
        client.start_channels()
        client.wait_for_ready(timeout=600)
        run(SETUP)
        yield run
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def watched(cell, body, options=""):
    body = textwrap.indent(textwrap.dedent(body), "    ")
    cell(f"with api.watch({options}) as seen:\n{body}")
    return json.loads(cell("print(seen.report.model_dump_json())").text)


def test_the_magic_reports_a_cell_and_keeps_its_names_and_value(cell):
    shown = cell(f"%%regtool\n@compiled\ndef branch(x):\n    {BRANCH}\nint(branch(x).sum())")
    assert "GB0170" in shown.text and ".py:4" in shown.text and shown.value == "6"
    again = cell("%%regtool --all\nbranch(x)").text
    assert "nothing new was compiled" in again and "No graph break" not in again
    failed = cell("%%regtool\ntorch.compiler.reset()\nbranch(x)\n1 / 0", status="error")
    assert "GB0170" in failed.text
    assert "takes only --all" in cell("%%regtool --fix\nx", status="error").text


def test_advice_reads_a_cell_as_it_does_a_file(cell):
    source = "def check(x):\n    if x.isnan().any():\n        raise ValueError\n    return x + 1\n"
    cell(source)
    cell(f"open('checks.py', 'w').write({source!r})\nimport checks")
    cell(f"hidden = {{}}\nexec({source!r}, hidden)")
    body = "for each in (check, checks.check, hidden['check']): compiled(each)(x)"
    advice = {Path(x["path"]).name: x["advice"] for x in watched(cell, body)["breaks"]}
    in_file, unread = advice.pop("checks.py"), advice.pop("<string>")
    assert list(advice.values()) == [in_file] and in_file != unread


def test_watch_nests_and_leaves_tracing_as_it_was(cell):
    state = "dict(os.environ), logging.getLogger('torch.__trace').handlers[:]"
    cell(f"before = {state}")
    body = """
        made()(x)
        with api.watch(strict=True) as inner:
            made()(x)
        made()(x.clone().requires_grad_()).sum().backward()
    """
    report = watched(cell, body)
    assert (report["frames_compiled"], report["covered"]["calls"], report["remarks"]) == (3, 3, [])
    assert report["covered"]["with_backward"] > 0
    assert cell("inner.report.frames_compiled, inner.report.gate.status").value == "(1, 0)"
    assert cell(f"before == ({state})").value == "True"
    assert watched(cell, "pass", "strict=True")["gate"]["status"] == 2


def test_a_function_that_is_made_anew_counts_until_dynamo_is_reset(cell):
    body = """
        for _ in range(2): made("reset.py")(x), torch.compiler.reset()
        for _ in range(2): made("/some/net.py", torch.fx.symbolic_trace)(x)
        for _ in range(3): made()(x)
        made()(x)
        for n in range(2): made(f"<step-{n}>")(x)
        for _ in range(2): made("plugin.py")(x)
    """
    report = watched(cell, body, "max_compiles=1")
    assert report["gate"]["status"] == 1
    assert {x["file"]: x["compiles"] for x in report["too_many_compiles"]} == {
        "<eval_with_key> from net.py in step": 2,
        "<string>": 3,
        "<step>": 2,
        "plugin.py": 2,
    }


@pytest.mark.parametrize("gate", [["--strict"], ["--baseline", "b"], ["--write-baseline", "b"]])
def test_no_gate_passes_a_log_that_does_not_show_the_logging_of_breaks(gate):
    budget = write(Path("b"), '{"version": 1, "breaks": []}').read_text()
    result = regtool("triage", "-", *gate, stdin=RECOMPILED)
    assert result.exit_code == 2 and "TORCH_LOGS=graph_breaks" in result.stderr
    assert Path("b").read_text() == budget


def test_triage_gives_the_commands_report_and_a_logged_break_opens_the_gate():
    log = write(Path("log"), LOGGED + RECOMPILED)
    assert api.triage(log, write_baseline="b").gate.status == 0
    report = api.triage(log, baseline="b")
    assert report.model_dump(mode="json") == as_json("triage", log, "--baseline", "b")
    assert report.gate.status == 0 and "Within budget" in api.as_text(report)
    with pytest.raises(api.RegtoolError, match="no such file"):
        api.triage("absent")


def test_lint_reads_the_settings_and_a_keyword_wins(checkout):
    checkout.set({"GB0001": [revision("T")]}, call("T", "Other."))
    write(Path("pyproject.toml"), '[tool.regtool]\nstatic = true\nselect = "text-drift"')
    report = api.lint()
    assert report.as_json() == as_json("lint") and "text-drift" in api.as_text(report)
    assert [each.gb_id for each in report.findings] == ["GB0001"]
    assert api.lint(select=["duplicate-id"]).checked == ["duplicate-id"]


def test_no_entry_point_runs_the_python_of_a_setting():
    write(Path("bin/python"), "#!/bin/sh\ntouch ran\n").chmod(0o755)
    write(Path("pyproject.toml"), '[tool.regtool]\npython = "bin/python"')
    for start in (lambda: api.triage("log"), api.watch().__enter__, lambda: api.lint(static=True)):
        with pytest.raises(api.RegtoolError, match="does not run"):
            start()
    ran = process(sys.executable, "-m", "pytest", "--graph-breaks")
    assert ran.returncode == 4 and "does not run" in ran.stderr
    assert not Path("ran").exists()
