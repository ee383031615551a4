"""What each rewrite writes, and what it declines. The rewritten code is run, on both branches."""

import ast
from pathlib import Path

import pytest
import torch
from rewriting import program, rewritten, step_of

from registry_tools.remedies.rewrites.spot import UnsafeError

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
        ("defer-logging", "print(x)\nx.mul_(2)", "in place"),
        ("defer-logging", "self.logger.info(x)", "local"),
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
    ("mark", "newline", "indent"), [("", "\n", "\t"), ("\ufeff", "\r\n", "  ")]
)
def test_comments_and_layout_are_kept(mark, newline, indent):
    def saved(text):
        return mark + text.replace("    ", indent).replace("\n", newline)

    top = '"""Café."""\nfrom torch import nn\n'
    body = "# above\nif x.sum()>0:  # here é\n    # inside\n    x = x*2  # after\nreturn  x"
    new = "# above\n# here é\n# inside\n# after\nx = torch.where(x.sum() > 0, x*2, x)\nreturn  x"
    after = rewritten("select", saved(program(body, top).rstrip()))
    assert after == saved(program(new, top + "import torch\n").rstrip())


@pytest.mark.parametrize("mark", ["", "  # here"])
def test_deferred_logging_says_the_same(capsys, mark):
    message = "print(f'{x.sum().item():.1f}', x.ndim)"
    text = program(f"if x.sum() > 0:\n    {message}{mark}\nreturn x + 1")
    torch._dynamo.reset()
    step = torch.compile(step_of(rewritten("defer-logging", text)), backend="eager", fullgraph=True)
    for data in (2.0, -1.0):
        step(torch.tensor([data]))
    assert capsys.readouterr().out == "2.0 1\n"


def test_a_chance_of_zero_is_tested_first():
    text = program("drawn = torch.rand([])\nif drawn < self.p:  # here\n    return x")
    assert "if self.p > 0 and drawn < self.p:" in ast.unparse(
        ast.parse(rewritten("zero-chance", text))
    )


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
