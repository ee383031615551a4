"""The rewrites for what whole families of models do: matching, and an input's gradient."""

from pathlib import Path

import pytest
import torch
from rewriting import program, rewritten, step_of

from registry_tools.usercode.editing import UnsafeError

SCIPY = "import torch\nimport scipy.optimize\nfrom scipy.optimize import linear_sum_assignment\n"
AUDIO = "hidden = x[:, None]\nhidden.requires_grad = True  # here\nhidden = self(hidden)\n"


def compiled(text, backend="aot_eager"):
    torch._dynamo.reset()
    return torch.compile(step_of(text), backend=backend, fullgraph=True)


@pytest.mark.parametrize(
    "call",
    [
        "linear_sum_assignment(x.detach())",
        "linear_sum_assignment(x.detach().cpu().numpy(), maximize=True)",
        "scipy.optimize.linear_sum_assignment(cost_matrix=x.detach())",
    ],
)
def test_matching_gives_scipys_pairs_for_any_shape(call):
    body = f"rows, columns = {call}\nreturn x[torch.as_tensor(rows), torch.as_tensor(columns)]"
    before = program(body, SCIPY)
    after = rewritten("matching", before)
    step = compiled(after)
    torch.manual_seed(0)
    for shape in [(4, 2), (3, 5), (6, 4), (3, 0)]:
        x = torch.rand(shape, requires_grad=True)
        expected = step_of(before)(x)
        torch.testing.assert_close(step(x), expected)
        torch.testing.assert_close(*(torch.autograd.grad(y.sum(), x) for y in (step(x), expected)))
    with pytest.raises(ValueError, match="invalid"):
        step(torch.full((2, 2), torch.nan))


def test_matching_in_two_files_takes_two_operators():
    text = program("return torch.as_tensor(linear_sum_assignment(x)[1])", SCIPY)
    steps = [compiled(rewritten("matching", text, path=Path(f"{x}/loss.py"))) for x in "ab"]
    assert [step(torch.eye(2)).tolist() for step in steps] == [[1, 0], [1, 0]]


@pytest.mark.parametrize(
    "body",
    [
        AUDIO + "return hidden",
        AUDIO.replace("self(hidden)", "checkpoint(self, hidden, use_reentrant=True)")
        + "return hidden",
        "one = torch.eye(1)\none.requires_grad = False  # here\nreturn self(one)",
    ],
)
def test_the_weights_get_their_gradients_without_the_inputs(body):
    before = program(body, "import torch\nfrom torch.utils.checkpoint import checkpoint\n")
    found = []
    for step in (step_of(before), compiled(rewritten("unread-gradient", before))):
        layer = torch.nn.Linear(1, 1)
        step(torch.arange(3.0), layer).sum().backward()
        found.append(layer.weight.grad)
    assert found[0] == found[1] != 0


@pytest.mark.parametrize(
    ("name", "body", "why"),
    [
        ("matching", "return mine.linear_sum_assignment(x)", "from SciPy"),
        ("matching", "try:\n    linear_sum_assignment(x)  # here\nexcept ValueError: pass", "try"),
        ("unread-gradient", "x.requires_grad = True\nreturn self(x)", "the caller"),
        ("unread-gradient", "y = x\ny.requires_grad_()  # here\nreturn self(y)", "the caller"),
        ("unread-gradient", "y = x.detach()\ny.requires_grad_()  # here\nreturn y * 2", "in order"),
        ("unread-gradient", "y = x * 2\ny.requires_grad_()  # here\nreturn self(y), y", "hands"),
        ("unread-gradient", "y = x * 2\ny.requires_grad_()  # here\nself.append(y)", "hands"),
        ("unread-gradient", AUDIO + "hidden.sum().backward()", "works with gradients"),
        ("unread-gradient", "y = self.get()\ny.requires_grad = False  # here", "turn off"),
    ],
)
def test_a_tempting_rewrite_that_is_wrong_is_declined(name, body, why):
    with pytest.raises(UnsafeError, match=why):
        rewritten(name, program(body, SCIPY))
