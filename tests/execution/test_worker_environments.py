"""What a script sees of devices and packages, and an interpreter that cannot compile."""

from pathlib import Path

from registry_tools.verify.results import read_results
from tests.helpers import (
    BRANCH,
    NO_BRANCH,
    block,
    refused,
    regtool,
    script,
    write,
)


def test_only_a_script_that_declares_a_device_sees_a_gpu(monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "3")
    seen = f"open({str(Path('seen').absolute())!r}, 'a')"
    note = f"print('%s', repr(os.environ['CUDA_VISIBLE_DEVICES']), file={seen}, flush=True)"
    last = f"import os\n{note}\nresult = step(torch.ones(3))"
    device = block("[tool.regtool]", 'device = "meta"')
    write(Path("corpus/gb0170/plain.py"), script(BRANCH, last % "plain"))
    write(Path("corpus/gb0170/plain_fixed.py"), script(NO_BRANCH, last % "plain"))
    write(Path("corpus/gb0170/device.py"), script(BRANCH, last % "device", header=device))
    write(Path("corpus/gb0170/device_fixed.py"), script(NO_BRANCH, last % "device"))
    assert regtool("corpus", "record", "--no-drill", "--corpus", "corpus").exit_code == 0
    # Compiled, in eager, and fixed.
    assert sorted(Path("seen").read_text().splitlines()) == ["device '3'"] * 3 + ["plain ''"] * 3
    recorded = {each.device: list(each.scripts) for each in read_results(Path("corpus"))}
    assert recorded == {"cpu": ["gb0170/plain.py"], "meta": ["gb0170/device.py"]}


def test_an_environment_whose_children_cannot_compile_is_one_message(monkeypatch):
    spoil = "sys.modules['torch'].compile = lambda *a, **k: 1 / 0"
    text = f"import os, sys\nos.register_at_fork(after_in_child=lambda: exec({spoil!r}))"
    monkeypatch.setenv(
        "PYTHONPATH", str(write(Path("site/sitecustomize.py"), text).parent.absolute())
    )
    write(Path("corpus/gb0170/branch.py"), script(BRANCH))
    result = regtool("lint", "--corpus", "corpus", "--no-cache")
    assert refused(result, "trivial compile", "ZeroDivisionError") and not result.stdout


def test_a_package_that_must_be_absent_is_hidden():
    last = (
        "import importlib.util\nassert not importlib.util.find_spec('numpy')\nstep(torch.ones(3))"
    )
    header = block("[tool.regtool]", 'without = ["numpy"]')
    write(Path("corpus/scenarios/bare.py"), script(NO_BRANCH, last, header=header))
    assert regtool("corpus", "run", "--corpus", "corpus").exit_code == 0
