"""What `regtool docs` writes and serves."""

import os
import re
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path

import pytest

from registry_tools.corpus.folders import BUNDLED
from tests.helpers import (
    BRANCH,
    REGTOOL,
    Checkout,
    process,
    refused,
    regtool,
    revision,
    script,
    write,
)
from tests.site.inputs import make_inputs


def test_serve_answers_on_this_machine(tmp_path):
    command = [*REGTOOL, "docs", "serve", "--port", "0", *map(str, make_inputs(tmp_path / "in"))]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            line = next(line for line in server.stdout if line.startswith("Serving"))
            port = int(re.search(r"127\.0\.0\.1:(\d+)", line)[1])
            connection = HTTPConnection("127.0.0.1", port)
            connection.request("GET", "/gb/gb0001.html")
            assert b"Tensor branch" in connection.getresponse().read()
        finally:
            server.terminate()


def test_out_removes_only_what_regtool_wrote(tmp_path):
    options = ["docs", "generate", *make_inputs(tmp_path / "in"), "--out", "out"]
    mine = write(Path("out/gb/mine.md"), "Mine.")
    assert regtool(*options).exit_code == 0 and Path("out/gb/gb0003.md").exists()
    Checkout(tmp_path / "in", {"GB0001": [revision("Tensor branch")]})
    assert regtool(*options).exit_code == 0
    assert mine.exists() and not Path("out/gb/gb0003.md").exists()
    write(Path("other/index.md"), "Mine.")
    assert refused(regtool(*options[:-1], "other"), "index.md was not written by regtool")
    assert [path.name for path in Path("other").iterdir()] == ["index.md"]


@pytest.fixture(scope="module")
def real(tmp_path_factory):
    """The pages of the installed torch, from one run of a few scripts."""
    root = tmp_path_factory.mktemp("real")
    write(root / "corpus/gb0170/branch.py", script(BRANCH))
    for name in (
        "gb0039/static_shapes",
        "scenarios/limit_changing_string",
        "scenarios/guard_dtype",
    ):
        write(root / f"corpus/{name}.py", (BUNDLED / f"{name}.py").read_text())
    options = ["--corpus", root / "corpus", "--out", root / "out"]
    assert regtool("docs", "generate", *options).exit_code == 0
    return root / "out"


def test_pages_of_the_real_torch_show_the_real_message(real):
    text = (real / "gb/gb0170.md").read_text()
    assert len(list((real / "gb").iterdir())) == 517 and "<var>" not in text.partition("## ")[0]
    assert "/tmp" not in text and "site-packages" not in text and "name: _gb_type" not in text
    write(Path("branch.py"), re.search(r"```python.*\n((?s:.*?))```", text)[1])
    ran = process(sys.executable, "branch.py", env=os.environ | {"TORCH_LOGS": "graph_breaks"})
    (place,) = set(re.findall(r"branch\.py:\d+", ran.stderr))
    assert f"Graph break in user code at {place}" in text
    assert f"Graph break in user code at {place}" in (real / "plain/gb/gb0170.txt").read_text()


def test_a_limit_and_a_recompile_show_their_whole_messages(real):
    limit = re.search(r"<pre>(.*?)</pre>", (real / "gb/gb0039.md").read_text())[1]
    assert limit.index("last reason: ") < limit.index("Explanation: ")
    assert "dtype mismatch" in (real / "recompile/dtype.md").read_text()
    strings = (real / "recompile/value.md").read_text()
    assert "# limit_changing_string.py:" in strings and "regtool-" not in strings
