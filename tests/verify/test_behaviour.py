"""The comparator."""

from pathlib import Path

import pytest

from registry_tools.verify.behaviour import Behaviour, differences
from registry_tools.verify.output import other_text
from registry_tools.verify.values import Summary, ValueKey, is_known_rounding, other_values


def aspects(*behaviours):
    return [each.aspect for each in differences(*behaviours)]


@pytest.mark.parametrize(
    ("part", "was", "now", "found"),
    [
        ("result", [1.0, 2.0], [1.0, 2.00001], []),
        ("result", [1.0, -1e9], [1.01, -1e9], ["value"]),
        ("gradient", [0.0, 1.0], [float("nan"), 1.0], ["value"]),
        ("gradient", None, [0.0], ["idle-gradient"]),
        ("gradient", [1.0], None, ["value"]),
        ("result", None, [0.0], ["value"]),
    ],
)
def test_values(part, was, now, found):
    key = ValueKey(part, "x")
    values = [{key: Summary("tensor", "float32", None, x)} if x else {} for x in (was, now)]
    assert aspects(*map(Behaviour, values)) == found


@pytest.mark.parametrize(
    ("now", "found"),
    [
        ("ValueError: 3 rows", []),
        ("ValueError: 4 rows", ["error"]),
        ("RuntimeError: 3 rows", ["error"]),
        (None, ["failure"]),
    ],
)
def test_errors(now, found):
    assert aspects(Behaviour(error="ValueError: 3 rows"), Behaviour(error=now)) == found


@pytest.mark.parametrize(
    ("was", "now", "differs"),
    [
        ("loss 0.123456\n", "loss 0.123457\n", False),
        ("loss 0.25\n", "loss 0.26\n", True),
        ("step 1\n", "step 2\n", True),
        ("a|b!", "a b\n", True),
        ("a\nb\n", "b\na\n", True),
        ("a\na\n", "a\n", True),
        ("12:00:01 took 3.2 s\n", "12:00:09 took 11 s\n", False),
    ],
)
def test_output(was, now, differs):
    Path("now").write_text(now)
    assert bool(other_text(was, Path("now"))) == differs


def test_only_what_changes_between_plain_runs_may_change():
    assert other_text("pid 7 loss 1\n", "pid 9 loss 1\n", "pid 8 loss 1\n") is None
    assert other_text("pid 7 loss 1\n", "pid 9 loss 2\n", "pid 8 loss 1\n")


def test_several_processes_may_write_in_any_order():
    assert other_text("a 1\nb 2\n", "b 2\na 1\n", in_order=False) is None
    assert other_text("a 1\nb 2\n", "b 2\n", in_order=False)


@pytest.mark.parametrize(
    ("now", "differs"),
    [(["best.pt", "tmp3"], False), (["tmp3"], True), (["best.pt"], True), (["a", "b"], True)],
)
def test_files_with_random_names_hide_no_other_effect(now, differs):
    first, second = (Behaviour(effects=["best.pt", name]) for name in ("tmp1", "tmp2"))
    assert bool(aspects(first, Behaviour(effects=now), second)) == differs


def log(rates, losses=(0.5, 0.25), order=1):
    lines = [f"loss {x}, SPS: {rate:4}\n" for x, rate in zip(losses, rates, strict=True)]
    return "".join(lines[::order])


@pytest.mark.parametrize("order", [1, -1])
def test_a_rate_that_differs_once_counts_in_no_line_but_the_loss_does(order):
    first, second = log([2, 0]), log([20, 0], order=order)
    assert other_text(first, log([500, 11], order=order), second, in_order=order == 1) is None
    assert other_text(first, log([2, 0], [0.5, 0.35], order), second, in_order=order == 1)


@pytest.mark.parametrize("in_order", [True, False])
def test_a_bare_time_does_not_excuse_a_bare_loss(in_order):
    assert other_text("0.5\n3.0\n", "0.5\n2.0\n", "0.5\n0.3\n", in_order=in_order) is None
    assert other_text("0.5\n3.0\n", "0.7\n2.0\n", "0.5\n0.3\n", in_order=in_order)


def test_a_named_time_needs_no_second_run():
    line = "{{'train_runtime': {}, 'train_loss': {}}}\n".format
    assert other_text(line(3.2, 0.5), line(1.1, 0.5)) is None
    assert other_text(line(3.2, 0.5), line(3.2, 0.6))


def test_a_reading_of_the_clock_in_state_does_not_count():
    def kept(seconds):
        value = Summary("float", "float64", None, [1.8e9 + seconds])
        return Behaviour({ValueKey("state", "started"): value})

    assert aspects(kept(0), kept(900)) == ["value"]
    assert aspects(kept(0), kept(900), kept(5)) == []


def test_large_gradients_keep_their_scale_and_a_deep_model_its_own_rounding():
    def values(*numbers):
        return {ValueKey("gradient", "w"): Summary("float32 tensor", "float32", numbers=numbers)}

    large = [2e5, -3e5, 1e5, 4e5]
    assert not any(other_values(values(*large, -1064.07), values(*large, -1063.85)))
    assert any(other_values(values(-1e9, -1e9, -1e9, 1.0), values(-1e9, -1e9, -1e9, 1.1)))
    key, eager = ValueKey("gradient", "w"), values(1.0, 2.0)
    assert is_known_rounding(key, eager, values(1.002, 2.0), values(1.0, 2.001))
    assert not is_known_rounding(key, eager, values(1.002, 2.0), eager)
    assert not is_known_rounding(key, eager, values(1.5, 2.0), values(1.0, 3.0))
