"""Real messages, made by running torch, in the forms in which they reach people."""

import io
import json
import os
import random
import sys
import textwrap
from itertools import chain, zip_longest
from pathlib import Path

import click
import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from registry_tools.catalogue.opening import recorded_catalogue
from registry_tools.catalogue.reading import SourceReader
from registry_tools.messages import streams
from registry_tools.messages.sources import records_in
from registry_tools.support.options import Options
from registry_tools.triage.building import report_of
from registry_tools.triage.grouping import digest_of
from registry_tools.triage.text.rendering import render
from tests.helpers import PROJECT, as_json, process, refused, regtool, write

PROGRAM = """\
import sys, time, traceback, torch
def branch(x):
    return x * 2 if x.sum() > 0 else x
def item(x):
    return x * (x + 1).sum().item()
def loop(x):
    for _ in range(2):
        x = x + 1; print(end="")
    return x
def timed(x):
    return x + time.time()
def shapes(x):
    return x @ torch.ones(7, 7)
def plain(x):
    return x + 1
def attempt(name, function, **options):
    try:
        torch.compile(function, **{"backend": "eager", **options})(torch.ones(3))
    except Exception:
        traceback.print_exc(file=open(name, "w"))
attempt("raised", timed, fullgraph=True)
attempt("shapes", shapes)
attempt("backend", plain, backend=lambda graph, inputs: 1 / 0)
print("-- log --", file=sys.stderr)
for function in (branch, item, loop):
    torch.compile(function, backend="eager")(torch.ones(3))
torch.compile(branch, backend="eager")(torch.ones(3).double())
"""
LOGGED = [("GB0059", 8, 1), ("GB0170", 3, 2), ("GB0124", 5, 1)]


@pytest.fixture(scope="module")
def real(tmp_path_factory):
    folder = tmp_path_factory.mktemp("program")
    environment = os.environ | {"TORCH_LOGS": "graph_breaks,recompiles", "TORCH_TRACE": "trace"}
    ran = process(sys.executable, write(folder / "app.py", PROGRAM), cwd=folder, env=environment)
    texts = {name: (folder / name).read_text() for name in ("raised", "shapes", "backend")}
    texts["warning"], texts["log"] = ran.stderr.split("-- log --\n")
    return texts | {"folder": folder}


@pytest.fixture(scope="module")
def catalogue():
    return recorded_catalogue(Options(python=sys.executable))


def report(catalogue, text):
    data = text if isinstance(text, bytes) else text.encode()
    records = records_in(io.BytesIO(data), "text", catalogue.identifier)
    return report_of(digest_of(records, catalogue.identifier), catalogue, SourceReader())


def found(catalogue, text):
    return [(each.gb_id, each.line, each.count) for each in report(catalogue, text).breaks]


def each_line(change):
    return lambda text: "".join(change(line) + "\n" for line in text.splitlines())


def wrapped(text, width):
    return [part for line in text.splitlines() for part in textwrap.wrap(line, width) or [""]]


FORMS = {
    "as it is": lambda text: text,
    "ranks": each_line(lambda line: f"[rank3]:{line}"),
    "stacked": each_line(lambda line: f"2026-01-02T03:04:05.678Z web-1  | (Worker pid=7) {line}"),
    "unheard of": each_line(lambda line: f"<{random.randrange(999)}ms> job/x ~~ {line}"),
    "pytest": each_line(lambda line: f"E       {line}".rstrip()),
    "quoted": each_line(lambda line: f"> {line}"),
    "colour": each_line(lambda line: f"\x1b[1;31m{line[:9]}\x1b[0m{line[9:]}"),
    "json lines": each_line(lambda line: json.dumps({"log": line + "\n", "stream": "stderr"})),
    "unindented": each_line(str.strip),
    "word wrap": lambda text: "\n".join(wrapped(text, 72)),
    "hard wrap": each_line(
        lambda line: "\n".join(line[n : n + 80] for n in range(0, len(line), 80))
    ),
    "box": lambda text: "\n".join(f"\u2502 {line:<76} \u2502" for line in wrapped(text, 76)),
    "escaped": repr,
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "bad bytes": lambda text: b"loss \xff\xfe\n" + text.encode(),
    "amid noise": lambda text: "epoch 1 loss 2.31\n" * 5000 + text + "saved\n" * 20000,
}


@pytest.mark.parametrize("with_links", [True, False])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_breaks(real, catalogue, form, with_links):
    random.seed(0)
    for name, expected in (("log", LOGGED), ("raised", [("GB0007", 11, 1)])):
        lines = real[name].splitlines(keepends=True)
        text = "".join(line for line in lines if with_links or "https://meta" not in line)
        assert found(catalogue, FORMS[form](text)) == expected


@pytest.mark.parametrize("prefix", ["[rank{}]:", "(Worker_{} pid=9) ", "node-{}  | "])
@pytest.mark.parametrize("name", ["log", "raised"])
def test_interleaved_processes_are_counted_apart(real, catalogue, prefix, name):
    copies = [[prefix.format(rank) + line for line in real[name].splitlines()] for rank in (0, 1)]
    mixed = "\n".join(chain.from_iterable(zip_longest(*copies)))
    assert found(catalogue, mixed) == [
        (*each[:2], 2 * each[2]) for each in found(catalogue, real[name])
    ]


def test_a_flattened_message(real, catalogue):
    assert found(catalogue, " ".join(real["raised"].split())) == [("GB0007", 11, 1)]
    assert found(catalogue, " ".join(real["log"].split())) == LOGGED


def test_an_escaped_record_with_no_stack(real, catalogue):
    start = real["log"].partition("Hint:")[0]
    assert found(catalogue, repr(start)) == [("GB0170", 3, 1)]


def test_records_are_whole_across_the_points_where_a_long_log_is_flushed(
    real, catalogue, monkeypatch
):
    monkeypatch.setattr(streams, "_MAX_PENDING", 50_000)
    assert found(catalogue, real["log"] * 40) == [(*each[:2], 40 * each[2]) for each in LOGGED]


def test_cut_off_text_is_identified_by_what_is_left(real, catalogue):
    message = real["raised"].rpartition("Unsupported: ")[2]
    explanation = message.partition("Explanation: ")[2]
    pastes = [message[:90], "Explanation: " + explanation[:110], explanation.partition("\n")[0]]
    for text in (
        *pastes,
        real["warning"],
        "torch._dynamo.exc.Unsupported: " + message.split("\n")[0],
    ):
        assert found(catalogue, text) == [("GB0007", None, 1)], text


def test_prose_is_no_break_and_the_unknown_is_not_guessed(catalogue):
    name = catalogue.entries["GB0170"].current.gb_type
    assert report(catalogue, f"We removed the {name} last week.\nHint: none.") == report(
        catalogue, ""
    )
    assert not report(catalogue, "Answer: B\nExplanation: it is larger.").other
    text = f"torch._dynamo.exc.Unsupported: Unheard of {name}\n  Explanation: Who knows.\n"
    unknown = report(catalogue, text)
    assert not unknown.breaks and [each.kind for each in unknown.other] == ["unidentified-break"]


def test_a_former_name_leads_to_todays_id(catalogue):
    former = catalogue.entries["GB0067"].types[-1]
    assert found(catalogue, f"{former}\n  Explanation: x") == [("GB0067", None, 1)]


def test_the_report_is_ranked_and_keeps_other_outcomes_apart(real, catalogue):
    result = report(catalogue, real["log"] + real["backend"] + real["shapes"])
    assert [(b.gb_id, b.fell_back_to_eager, b.user_error) for b in result.breaks[:2]] == [
        ("GB0059", True, False),
        ("GB4315", False, True),
    ]
    assert {each.kind for each in result.other} == {"recompile", "backend-failure"}
    text = render(result, everything=True)
    assert (
        "dtype mismatch" in text and "your own error" in text and "in branch (your code) x2" in text
    )


def test_the_fix_is_that_of_the_nearest_cause(real, catalogue):
    advice = report(catalogue, real["raised"]).breaks[0].advice
    assert (advice.reproducer, advice.verified_on) == ("gb0007/timing.py", "2.13.0") and advice.fix
    assert report(catalogue, real["log"]).breaks[1].advice.reproducer == "gb0170/tensor_if.py"


@pytest.mark.parametrize(
    ("path", "origin"),
    [
        ("C:\\app\\new\\train.py", "user"),
        ("C:\\app\\.venv\\Lib\\site-packages\\timm\\layers.py", "library"),
        ("/venv/lib/python3.11/site-packages/torch/optim/adam.py", "torch"),
    ],
)
def test_whose_line_it_is(real, catalogue, path, origin):
    (item,) = report(catalogue, real["raised"].replace(str(real["folder"] / "app.py"), path)).breaks
    assert (item.path, item.origin) == (path, origin)


def test_a_trace_folder_and_standard_input(real):
    result = as_json("triage", real["folder"] / "trace")
    expected = {*LOGGED, ("GB0007", 11, 1), ("GB4315", 13, 1)}
    assert {(each["gb_id"], each["line"], each["count"]) for each in result["breaks"]} == expected
    assert {each["kind"] for each in result["other"]} == {"recompile", "backend-failure"}
    schema = PROJECT / "schema/triage.schema.json"
    jsonschema.validate(result, json.loads(schema.read_text()))
    assert as_json("triage", "-", stdin=real["raised"])["breaks"][0]["gb_id"] == "GB0007"


def test_what_is_no_log_is_refused():
    Path("log.gz").write_bytes(b"\x1f\x8b\x08")
    assert refused(regtool("triage", "log.gz"), "damaged")
    assert refused(regtool("triage", "absent.log"), "no such file")


@settings(max_examples=200)
@given(st.data())
def test_no_mangling_raises_or_reaches_the_terminal(real, catalogue, data):
    whole = real["log"] + real["raised"] + real["backend"]
    slices = st.tuples(st.integers(0, len(whole)), st.integers(0, 600))
    pieces = slices.map(lambda cut: whole[cut[0] : cut[0] + cut[1]]) | st.text(
        '\n\r\x1b\x00\x1e[]{}"\\:0', max_size=9
    )
    result = report(catalogue, "".join(data.draw(st.lists(pieces, max_size=12))))
    text = render(result, everything=True) + render(result)
    assert not set(click.unstyle(text)) & set("\x1b\x00\r")
