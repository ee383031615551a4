"""What each rewrite writes, and what it declines. The rewritten code is run, on both branches."""

from pathlib import Path

import pytest
import torch
from rewriting import program, remedy, rewritten, step_of

from registry_tools.remedies.model import Plan
from registry_tools.usercode.editing import UnsafeError
from registry_tools.usercode.files import SourceFile, text_of

CHAIN = """\
if x.sum() > 0:
    y = x * 2
elif x.sum() < 0:
    y = x * 3
else:
    y = x - 1
return y"""


def value_and_gradient(step, data):
    x = torch.tensor(data, requires_grad=True)
    y = step(x)
    y = torch.stack(y) if isinstance(y, tuple) else y
    return y, torch.autograd.grad(y.sum(), x)


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("select", "return x * 2 if x.sum() > 0 else x - 1"),
        ("select", "if x.sum().item() > 0:\n    return x * 2, x\nreturn -x, x.sin()"),
        ("select", "if not x.sum() > 0:\n    x = x.abs()\nreturn x"),
        ("select", "if x.sum():\n    x = x + 1\nreturn x"),
        ("select", "if 0 < x.sum() < 9 or x.max() > 5:\n    x = x + 1\nreturn x"),
        (
            "select",
            "y = x + 1\nif x.sum() > 0:  # here\n    x = y * 2\n    y = x + y\nreturn x * y",
        ),
        ("select", "y = x * 2\nif y.sum() > 0:  # here\n    y += 1\nreturn y"),
        (
            "select",
            "if x.dim() == 1 and x.max() > 1:\n    t = 0.5\n    x = x.clamp(max=t)\nreturn x",
        ),
        ("conditional", "n = x.sum()\nif n > 0:  # here\n    x = x / n\nreturn x"),
        ("conditional", "return 1 + (x.log() if x.min() > 0 else x)"),
        ("conditional", "if x.min() > 0:\n    return x.sqrt()\ny = x * 2\nreturn y + 1"),
        ("needless-item", "top = x.abs().max().item() + 1\nreturn x / top"),
        (
            "assertion",
            "if x.isnan().any():\n    raise ValueError(f'{x}')\nelse:\n    x = x + 1\nreturn x",
        ),
        ("assertion", "assert x.max().item() < 9, f'{x}'\nreturn x"),
        ("assertion", "if x.max() < 9:\n    x = x + 1\nelse:\n    raise ValueError\nreturn x"),
        (
            "assertion",
            "if self:\n    x = -x\nelif x.max() > 9:  # here\n    raise ValueError\nreturn x",
        ),
        ("select", "if self:\n    x = -x\nelif x.sum() > 0:  # here\n    x = x * 2\nreturn x"),
        (
            "assertion",
            "if x.max() > 9:\n    n: int = 1\n    torch._assert(False, f'{n}')\nreturn x",
        ),
        ("assertion", "if x.max() > 9:\n    assert False, 'large'\nreturn x"),
        ("select", CHAIN),
        ("conditional", CHAIN.replace("x * 2", "x / x.sum()")),
        ("select", "if x.sum() > 0:\n    print('up', x)\n    x = x * 2\nreturn x"),
        ("conditional", "if x.sum() > 0:\n    print('up')\n    x = x / x.sum()\nreturn x"),
    ],
)
def test_values_and_gradients_stay_and_the_break_goes(name, body):
    before = program(body)
    after = step_of(rewritten(name, before))
    torch._dynamo.reset()
    compiled = torch.compile(after, backend="eager", fullgraph=True)
    for data in ([1.0, 2.0], [-3.0, 0.0], [0.0, 0.0]):
        expected = value_and_gradient(step_of(before), data)
        torch.testing.assert_close(value_and_gradient(compiled, data), expected)
        torch.testing.assert_close(value_and_gradient(after, data), expected)


@pytest.mark.parametrize(
    ("name", "body", "why"),
    [
        ("select", "return x.log() if x.min() > 0 else x", "NaN"),
        ("select", "return x / x.sum() if x.sum() > 0 else x", "NaN"),
        ("select", "return x[self.i] if x.sum() > 0 else x", "may fail"),
        ("select", "return self.relu(x) if x.sum() > 0 else x", "may fail"),
        ("select", "return x.nan_to_num() if x.isnan().any() else x * self.weight", "NaN"),
        ("select", "if x.sum() > 0:\n    self.count += 1\nreturn x", "side effect"),
        ("select", "if x.sum() > 0:\n    x += 1\nreturn x", "side effect"),
        ("select", "global n\nif x.sum() > 0:  # here\n    n = x\nreturn x", "side effect"),
        ("select", "if x.sum() > 0:\n    y = x\nreturn y", "only one arm"),
        ("select", "if x.sum() > 0:\n    return 0.0\nreturn x", "plain value"),
        ("select", "y = x if x.sum() > 0 else -x\ny.add_(1)\nreturn y", "copy"),
        ("select", "return x * self if x.abs().max() < 65504 else x", "NaN"),
        ("select", "return x * self if x.max() < torch.inf else x", "NaN"),
        ("select", "return x * self if (x == x).all() else x", "NaN"),
        ("select", "y = None\nif x.any():  # here\n    y = x\nreturn y", "may be None"),
        ("select", "return x[1 if len(x.nonzero()) > 1 else 0]", "a size"),
        ("select", "if torch.equal(x, x):\n    x = -x\nreturn x", "shapes"),
        ("conditional", "return x.add_(1) if x.sum() > 0 else x", "side effect"),
        ("conditional", "return torch.rand_like(x) if x.sum() > 0 else x", "random"),
        ("conditional", "for _ in x:\n    if x.sum() > 0:  # here\n        break", "leaves"),
        ("assertion", "if x.any():\n    self.save()\n    raise ValueError", "more than raise"),
        ("assertion", "if x.any():\n    raise StopIteration", "steers"),
        ("assertion", "try:\n    assert x.any()  # here\nfinally:\n    pass", "try"),
        ("needless-item", "self.append(x.sum().item())", "as a number"),
        ("needless-item", "n = x.sum().item()\nreturn x[: n + 1]", "as a number"),
        ("needless-item", "n = x.sum().item()\nreturn x if n in self else -x", "as a number"),
        ("needless-item", "n = x.sum().item()\nreturn x, n > 0", "as a number"),
        ("select", CHAIN.replace("x * 3", "x.log()"), "NaN gradient"),
        ("conditional", CHAIN.replace("y = x * 3", "y = self.pop()"), "side effect"),
        ("select", "if x.any():\n    x = x * 2\n    print(x)\nreturn x", "side effect"),
        ("select", "if x.any():\n    print(self.pop())\n    x = x * 2\nreturn x", "may do more"),
        ("assertion", "if self and x.any():\n    pass\nelse:\n    raise ValueError", "mixes"),
        ("in-graph", "self.logger.info(x)", "local"),
        ("in-graph", "print(self)", "`self`"),
        ("in-graph", "print(f'{self.step = }')", "spells out"),
        ("in-graph", "print(torch.rand(1))", "may do more"),
        ("in-graph", "print(torch.is_grad_enabled())", "another answer"),
        ("in-graph", "if x.any():\n    n = 1\n    print(n)\nreturn n", "other lines may read"),
        ("in-graph", "try:\n    assert x.any()  # here\nfinally:\n    pass", "try"),
        ("select", "return -x if x.numel() == 0 or x.min() > 0 else x", "only after"),
        ("needless-item", "return x * (x.sum().item() / self)", "division by zero"),
        ("needless-item", "return x * (1 / x.sum().item())", "division by zero"),
        ("guard-logging", "print(self.pop())", "may do more"),
    ],
)
def test_a_tempting_rewrite_that_is_wrong_is_declined(name, body, why):
    with pytest.raises(UnsafeError, match=why):
        rewritten(name, program(body))


@pytest.mark.parametrize(
    "caller",
    [
        "try: step()\nexcept (OSError, KeyError): pass",
        "try: step()\nexcept LookupError: pass",
        "try: step()\nexcept RuntimeError: pass",
        "try: step()\nexcept Exception as error: pass",
        "with suppress(KeyError): step()",
    ],
)
def test_an_error_that_is_caught_stays_an_error(caller):
    with pytest.raises(UnsafeError, match="catches"):
        rewritten("assertion", program("if x.any():\n    raise KeyError"), [caller])


def test_a_handler_that_the_check_cannot_reach_is_no_reason():
    caller = "try: import x\nexcept Exception: pass\nwith suppress(KeyError): setattr(a, b, c)"
    assert "_assert_async" in rewritten(
        "assertion", program("if x.any():\n    raise KeyError"), [caller]
    )


def test_of_a_librarys_handlers_only_those_count_that_may_lead_to_the_check():
    def text(handled):
        other = f"def other(model):\n    try: {handled}\n    except KeyError: pass\n"
        return program("if x.any():\n    raise KeyError") + other

    def in_library(text, *stack):
        path = Path("/site-packages/shelf/model.py")
        return rewritten("assertion", text, path=path, stack=[*stack, "step"])

    assert "_assert_async" in in_library(text("download()"))
    for case in ([text("model.step()")], [text("model()"), "other"]):
        with pytest.raises(UnsafeError, match="catches"):
            in_library(*case)


def test_an_assertion_fails_where_the_check_did_and_passes_nan_as_it_did():
    step = step_of(rewritten("assertion", program("if x > 1:\n    raise ValueError('big')")))
    step(torch.tensor(torch.nan))
    with pytest.raises(RuntimeError, match="big"):
        step(torch.tensor(2.0))


@pytest.mark.parametrize(
    ("encoding", "newline", "indent"),
    [("utf-8", "\n", "\t"), ("utf-8-sig", "\r\n", "  "), ("latin-1", "\r", "    ")],
)
def test_comments_layout_encoding_and_line_ends_are_kept(encoding, newline, indent):
    def saved(text):
        return text.rstrip().replace("    ", indent).replace("\n", newline).encode(encoding)

    top = f'# coding: {encoding.removesuffix("-sig")}\n"""Café."""\nfrom torch import nn\n'
    body = "# above\nif x.sum()>0:  # here é\n    # inside\n    x = x*2  # after\nreturn  x"
    new = "# above\n# here é\n# inside\n# after\nx = torch.where(x.sum() > 0, x*2, x)\nreturn  x"
    path, file = Path("model.py"), SourceFile(saved(program(body, top)))
    plan = Plan().extended([remedy("select", text_of(file.lines))], {path: file})
    assert file.encode(plan.lines[path]) == saved(program(new, top + "import torch\n"))


def outcome(step, capsys, *arguments):
    try:
        result = step(*arguments).tolist()
    except (ValueError, AssertionError) as error:
        result = repr(error)
    return str(result), capsys.readouterr()


@pytest.mark.parametrize(
    "body",
    [
        "if x.sum() > 0:\n    print(f'{x.sum().item():.1f}', x.ndim, sep='|', end='!')",
        "if x.sum() > 0:\n    print(x, file=sys.stderr)  # here",
        "print(x)\nx = x.clone().mul_(2)",
        "for n in range(2):\n    print(f'{n = }', self)  # here",
        "if x.isnan().any() and not self == 'lax':\n    raise ValueError(f'NaN in {x}')",
        "if x.numel() == 0 or x.min() >= 0:\n    x = x + 1\nelse:\n    raise ValueError(self)",
        "assert x.isfinite().all(), x.tolist()",
    ],
)
def test_a_check_or_a_message_in_the_graph_does_just_what_it_did(capsys, body):
    before = program(body.replace("self", "mode") + "\nreturn x", "import sys, torch\n")
    before = before.replace("self=None", "mode")
    original, after = step_of(before), step_of(rewritten("in-graph", before))
    torch._dynamo.reset()
    inlined = torch.compile(lambda *given: after(*given), backend="aot_eager", fullgraph=True)
    for data in ([2.0], [-1.0], [torch.nan], []):
        x = torch.tensor(data)
        expected = outcome(original, capsys, x, "strict")
        assert outcome(inlined, capsys, x, "strict") == expected
        assert outcome(after, capsys, x, "strict") == expected


def test_a_plain_operand_is_never_inverted_as_an_integer():
    text = program("return -x if x.any() and not self == 1 else x")
    step = step_of(rewritten("select", text))
    assert [step(torch.tensor(2.0), each).item() for each in (1, 0)] == [2, -2]


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("assertion", "assert x.any()"),
        ("guard-logging", "self.logger.info(x)"),
        ("unread-gradient", "y = x[None]\ny.requires_grad = True  # here\nreturn self(y)"),
    ],
)
def test_a_rewrite_that_changes_behaviour_says_so(name, body):
    assert remedy(name, program(body)).changes


def test_the_ways_through_a_test_turn_each_operand_both_ways():
    body = "if x.any() and not (x.all() or self):\n    x = -x\nreturn x"
    paths = remedy("select", program(body)).tests.paths
    assert {"x.any()": True, "self": False, "x.all()": False} in paths
    assert {each for path in paths for each in path.items()} == {
        (code, truth) for code in ("x.any()", "self", "x.all()") for truth in (True, False)
    }


def test_zero_grad_is_spelled_out_only_where_it_is_torchs_own_and_sets_none():
    def spelled(call, owner="Optimizer"):
        return remedy("zero-grad", program(call), context=f"qualname: {owner}.zero_grad")

    weight = torch.ones(1, requires_grad=True)
    weight.sum().backward()
    text = rewritten("zero-grad", program("x.zero_grad()"), context="qualname: Optimizer.zero_grad")
    step_of(text)(torch.optim.SGD([weight]))
    assert weight.grad is None and "zero_grad" not in text
    assert spelled("x.zero_grad()", "Mine") is None
    with pytest.raises(UnsafeError, match="zeros"):
        spelled("x.zero_grad(set_to_none=False)")


def test_a_comprehension_gets_a_tuple_only_for_a_container():
    text = program("return [each * 2 for each in x.values()]")
    after = rewritten("comprehension", text, context="next(dict_valueiterator)")
    assert "in tuple(x.values())]" in after and step_of(after)({"a": 2}) == [4]
    assert remedy("comprehension", text, context="next(generator)") is None


def test_a_branch_that_is_taken_apart_keeps_its_comments_and_its_messages(capsys):
    body = (
        "# one\nif x.sum() > 0:  # here\n    # two\n    print(x)  # three\n    # four\n    x = -x"
    )
    text = rewritten("select", program(body + "\nreturn x"))
    assert all(text.count(f"# {word}") == 1 for word in ("one", "here", "two", "three", "four"))
    step = torch.compile(step_of(text), backend="eager", fullgraph=True)
    assert [step(torch.tensor(each)).item() for each in (2.0, -3.0)] == [-2, -3]
    assert capsys.readouterr().out == "tensor(2.)\n"


def test_an_assertion_from_an_else_fails_where_the_else_ran():
    body = "if x.max() < 9:\n    x = x + 1\nelse:\n    raise ValueError('large')\nreturn x"
    with pytest.raises(RuntimeError, match="large"):
        step_of(rewritten("assertion", program(body)))(torch.tensor(float("nan")))
