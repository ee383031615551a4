"""A page with evidence from more than one Python."""

import json
import platform
from pathlib import Path

from registry_tools.corpus.scripts import read_script
from tests.helpers import (
    BRANCH,
    as_json,
    call,
    regtool,
    revision,
    script,
    write,
)

PYTHON = ".".join(platform.python_version_tuple()[:2])


def test_a_page_names_python_only_where_it_changes_the_outcome(checkout):
    checkout.set({"GB0001": [revision("A")], "GB0002": [revision("B")]}, call("A"))
    write(Path("torch/version.py"), "__version__ = '9.1.0'")
    hashed = read_script(write(Path("corpus/gb0001/a.py"), script(BRANCH))).fingerprint
    write(Path("corpus/gb0002/b.py"), script(BRANCH))
    breaks = {"hash": hashed, "outcome": "break-resumed", "reproduced": True}
    for python in ("3.9", PYTHON, "3.98", "3.99"):
        late = breaks if python > "3.9" else {"hash": hashed, "outcome": "compiled"}
        scripts = {"gb0001/a.py": breaks, "gb0002/b.py": late}
        record = {
            "version": 2,
            "release": "9.1.0",
            "python": python,
            "live": [],
            "scripts": scripts,
        }
        write(Path(f"corpus/records/{python}.json"), json.dumps(record))
    same, differs = (
        " ".join(regtool("explain", each, "--corpus", "corpus").output.split()) for each in "12"
    )
    assert f"nearest recorded environment: torch 9.1.0, Python {PYTHON}, CPU." in same
    assert "on torch 9.1.0: breaks." in same
    assert f"Python 3.9 to {PYTHON}: compiles; 9.1.0, Python 3.98 to 3.99: breaks" in differs
    (cause,) = as_json("explain", "2", "--corpus", "corpus")["matches"][0]["causes"]
    assert (cause["python"], cause["compiles_from"]) == ("3.98", None)
