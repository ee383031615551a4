"""The files that logs come in, and what a record keeps of torch's words."""

import bz2
import gzip
import io
import lzma
import random
from pathlib import Path

import pytest

from registry_tools.messages.decoding import MAX_LINE
from registry_tools.messages.identify import Identifier
from registry_tools.messages.model import Frame
from registry_tools.messages.parser import READERS
from registry_tools.messages.phrases import PHRASES
from registry_tools.messages.sources import records_at, records_in
from registry_tools.support.errors import RegtoolError

NO_REGISTRY = Identifier({})
STACK = '  File "/app/r\u00e9seau.py", line 4, in step\n    return work(x)\n'
PLACE = Frame("/app/r\u00e9seau.py", 4, "step", "return work(x)")
BREAK = f"torch._dynamo.exc.Unsupported: Odd\n  Explanation: Odd.\n\nfrom user code:\n{STACK}"
NOISE = "epoch 1 loss 2.31\n"


def logged(text, second=1, prefix=""):
    header = f"{prefix}W0102 03:04:{second:02}.000000 77 torch/_dynamo/any.py:5] [0/0] "
    return "".join(header + line + "\n" for line in text.splitlines())


def read(text):
    data = text if isinstance(text, bytes) else text.encode()
    return list(records_in(io.BytesIO(data), "log", NO_REGISTRY))


def limit(function, reason="0/7: n == 1"):
    return (
        f"torch._dynamo hit config.recompile_limit (8)\n   function: '{function}' (/app/a.py:3)\n"
        f"   last reason: {reason}\n"
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress, lzma.compress])
def test_compressed_and_encoded_logs(pack, encoding):
    assert [each.place for each in read(pack(BREAK.encode(encoding)))] == [PLACE]


@pytest.mark.parametrize(
    "start", ['I0102 10:00:00 1 t.py:1] {"lr": 0.1}\n', '{"lr": 0.1}\n', "\0" * 3, "\0" * 100_000]
)
def test_no_first_line_discards_a_log(start):
    assert [each.place for each in read(start + BREAK)] == [PLACE]


def test_a_log_that_arrives_a_few_bytes_at_a_time():
    class Pipe(io.BytesIO):
        def read1(self, size=-1):
            return super().read1(20)

    text = NOISE * 3000 + logged(BREAK) + NOISE * 3000 + BREAK
    records = records_in(Pipe(text.encode()), "log", NO_REGISTRY)
    assert [each.place for each in records] == [PLACE, PLACE]


def test_a_folder_names_what_it_cannot_read(tmp_path):
    (tmp_path / "a.pt").write_bytes(random.Random(0).randbytes(5000))
    (tmp_path / "b.log.gz").write_bytes(gzip.compress((BREAK + NOISE * 9000).encode())[:-20])
    (tmp_path / "c.log").write_bytes(BREAK.encode())
    records = list(records_at(str(tmp_path), NO_REGISTRY))
    assert [each.kind for each in records] == ["unread-file", "raised-break"] * 2
    assert "a.pt is not text" in records[0].detail and "b.log.gz is damaged" in records[2].detail
    with pytest.raises(RegtoolError, match="not text"):
        list(records_at(str(Path(tmp_path, "a.pt")), NO_REGISTRY))


def test_a_long_line_is_refused_only_where_it_holds_messages():
    assert [each.place for each in read("x" * 3 * MAX_LINE + "\n" + BREAK)] == [PLACE]
    with pytest.raises(RegtoolError, match="line of over 1,000,000"):
        read("Explanation: x " * (MAX_LINE // 10))


@pytest.mark.parametrize("prefix", ["", "[rank1]:"])
@pytest.mark.parametrize(
    "open_line", ["Epoch 0: 9%|# | 3/25 [00:04<00:31, 1.4it/s, v=0]", "step7 "]
)
def test_an_open_line_before_a_record_does_not_split_it(open_line, prefix):
    warning = f"Graph break from `Tensor.item()`\nGraph break: from user code at:\n{STACK}"
    (record,) = read(open_line + logged(warning, 1, prefix))
    assert record.place == PLACE


@pytest.mark.parametrize(
    ("reason", "subject"),
    [
        ("0/7: n == 1    # return n  # a.py:4 in f", "n == 1"),
        (
            "0/7: n == 1  # return n  # a.py:4 in f (HINT: use a tensor)",
            "n == 1 (HINT: use a tensor)",
        ),
        (
            "size mismatch. Guard failed on a parameter",
            "size mismatch. Guard failed on a parameter",
        ),
    ],
)
def test_a_limit_keeps_its_guard_and_advice(reason, subject):
    assert [each.subject for each in read(logged(limit("f", reason)))] == [subject]


def test_a_raised_limit_is_one_record_and_leaves_other_limits_alone():
    error = (
        "Traceback (most recent call last):\n"
        "torch._dynamo.exc.Unsupported: Dynamo recompile limit exceeded\n  Explanation: Odd.\n\n"
        "The above exception was the direct cause of the following exception:\n\n"
        f"Traceback (most recent call last):\n{STACK}"
        "torch._dynamo.exc.FailOnRecompileLimitHit: Hard failure\n"
    )
    text = NOISE + logged(limit("f"), 1) + logged(limit("g"), 2) + error + logged(limit("h"), 3)
    assert sorted((r.place.function, r.raised, r.skipped_function) for r in read(text)) == [
        ("f", False, True),
        ("g", True, False),
        ("h", False, True),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Dynamo does not know how to trace the builtin `fast.Capsule.run.` Sorry.",
        "_dynamo/f.py:1: UserWarning: Graph break due to unsupported builtin fast.Capsule.run.",
    ],
)
def test_the_untraceable_function_is_named(text):
    assert [each.subject for each in read(text)] == ["fast.Capsule.run"]


def test_a_function_that_was_given_up_is_named_once():
    failure = (
        f"Traceback (most recent call last):\n{STACK}torch._inductor.exc.InductorError: no\n\n"
    )
    (record,) = read(logged(f"WON'T CONVERT gate /my app/a.py line 7\ndue to:\n{failure * 2}"))
    assert (record.kind, record.skipped_function) == ("backend-failure", True)
    assert record.place == Frame("/my app/a.py", 7, "gate")


def test_skipped_cuda_graphs_have_a_reason_and_a_place():
    (record,) = read("skipping cudagraphs due to " * 2 + f"cpu device (x). Found from : \n{STACK}")
    assert (record.kind, record.detail, record.place) == (
        "cudagraphs-skipped",
        "cpu device (x)",
        PLACE,
    )


def test_a_guard_error_with_no_stack_is_placed_by_its_cause():
    text = "Could not guard on data-dependent expression u0\n\nCaused by: (a.py:7 in forward)"
    assert [each.place for each in read(text)] == [Frame("a.py", 7, "forward")]


def test_each_phrase_has_a_reader_or_only_ends_a_text():
    assert PHRASES.keys() ^ READERS.keys() == {"echo", "details"}


@pytest.mark.parametrize("prefix", ["[rank1]: ", "E   ", "2026-01-02 03:04:05,678 "])
@pytest.mark.parametrize("line_end", ["\n", " "])
def test_prefixed_lines_are_read_alike_when_flattened_or_left_open(prefix, line_end):
    (record,) = read(line_end.join(prefix + line for line in BREAK.splitlines()))
    assert (record.place, record.messages[0].explanation) == (PLACE, "Odd.")


def test_no_break_spaces_keep_the_place_of_a_printed_reason():
    frame = "<FrameSummary file /app/a.py, line 4 in step>"
    text = f"[GraphCompileReason(reason='Odd', user_stack=[{frame}], graph_break=True)]"
    for form in (text, text.replace(" ", "\N{NO-BREAK SPACE}")):
        (record,) = read(form)
        assert record.frames == [Frame("/app/a.py", 4, "step")]
