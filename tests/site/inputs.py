"""A small checkout and corpus, with hostile text in the registry, to build a site from."""

import json

from registry_tools.corpus.samples import Sample, Sweep, write_sweep
from registry_tools.corpus.scripts import read_script
from tests.helpers import BRANCH, NO_BRANCH, Checkout, call, functions, revision, script, write

HOSTILE = (
    "zebra </title><img src=x onerror=alert(1)> {{ 7*7 }} {% x %} __init__ *a* a|b &amp; "
    '[link](http://a.example) --8<-- "x" ``` `code` \\ { #id }'
)
LONG = HOSTILE + '\n\n```\n# Not a heading\n--8<-- "mkdocs.yml"\n\n<script>alert(1)</script>'
WHY = "Dynamo cannot tell which side of {branch.name} to record before the data exists."
USER_HINT = "Your own code may be wrong."


def write_sweeps(corpus):
    compiles, breaks = ("compiles",), ("breaks", ("GB0001",))
    invalid = ("raises", ("GB0004",), True)
    newest = {
        "torch.corrcoef": [compiles, breaks, breaks, compiles, ("crashes",), ("lost",), invalid],
        "torch.nn.functional.relu": [compiles, compiles, invalid],
        "Tensor.relu": [("not-traced",)],
    }
    for release, swept in {"9.0.0": {"torch.corrcoef": [compiles]}, "9.1.0": newest}.items():
        samples = [
            Sample(f"op/{name}/{number}", name, *facts)
            for name, series in swept.items()
            for number, facts in enumerate(series)
        ]
        write_sweep(corpus, Sweep(release, "3.11.0", samples))


def make_inputs(root):
    entries = {
        "GB0001": [revision("Tensor branch", "msg", []), revision("Old jump"), revision("_type")],
        "GB0002": [revision(HOSTILE, LONG, [LONG], LONG, Additional_Info=[LONG])],
        "GB0003": [revision("Long gone")],
        "GB0004": [revision("Never seen")],
    }
    calls = [
        call("Tensor branch", WHY, [USER_HINT]),
        call(HOSTILE, LONG, [LONG], LONG),
        call("Never seen"),
    ]
    source = functions(*calls).replace(repr(WHY), "msg")
    write(
        Checkout(root, entries, f"msg = {WHY!r}\n{source}").root / "torch/version.py",
        "__version__ = '9.1.0'",
    )
    corpus = root / "corpus"
    hashes = {
        name: read_script(write(corpus / f"gb0001/{name}.py", script(body))).fingerprint
        for name, body in (("branch", BRANCH), ("branch_fixed", NO_BRANCH), ("edited", BRANCH))
    }
    write(corpus / "gb0001/edited_fixed.py", script("return 'unverified'"))
    write(corpus / "gb0001/note.md", "A **maintainer's** note.")
    write(corpus / "exemptions.toml", 'GB0004 = "An earlier check always fires. See GB0001."')
    breaks = {
        "outcome": "break-resumed",
        "ids": ["GB0001"],
        "reproduced": True,
        "eager": "runs",
        "line": 5,
    }
    for release, facts in {
        "9.0.0": {"outcome": "break-resumed", "ids": ["GB0003"]},
        "9.1.0": breaks | {"verified_fix": hashes["branch_fixed"]},
        "9.10.0": {"outcome": "compiled"},
    }.items():
        scripts = {
            "gb0001/branch.py": facts | {"hash": hashes["branch"]},
            "gb0001/edited.py": facts | {"hash": "0"},
        }
        record = {
            "version": 1,
            "release": release,
            "python": "3.11.0",
            "live": ["GB0001", *["GB0500"] * (release == "9.10.0")],
            "scripts": scripts,
        }
        write(corpus / f"records/{release}.json", json.dumps(record))
    runs = {f"zoo {name} training": ["GB0001 zoo/net.py:3"] * (name != "c") for name in "abc"}
    runs = {name: {"outcome": "compiled", "sites": sites} for name, sites in runs.items()}
    results = {"version": 1, "python": "3.11.0", "packages": {}, "runs": runs}
    write(corpus / "survey/results.json", json.dumps(results))
    labels = {"version": 1, "sites": {"GB0001 zoo/net.py:3": ["gb0001/branch.py"]}}
    write(corpus / "survey/causes.json", json.dumps(labels))
    write_sweeps(corpus)
    return ["--torch", root, "--corpus", corpus]


def older_release(root):
    entries = {
        "GB0001": [revision("Old jump", "As it was.")],
        "GB0002": [revision(HOSTILE, LONG, [LONG], Additional_Info=[LONG])],
        "GB0009": [revision("Dropped")],
    }
    Checkout(root, entries, functions(call("Old jump", "As it was."), call("Dropped")))
    write(root / "torch/version.py", "__version__ = '9.0.0'")
    return root
