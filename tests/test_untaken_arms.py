"""The trial's look at a choice in the graph, against what the gradient really is on bad data."""

import pytest
import torch

from registry_tools.inprocess.graphs import doubt_about


def where(test, one, other):
    return torch.where(test, one(), other())


def unused_ratio(choose, x, w):
    ratio = w.sum() / x.sum()
    return choose(x.sum() > 0, lambda: w + ratio, lambda: w * 2)


def root_of_zero(choose, x, w):
    size = (x * w).square().sum().sqrt()
    return choose(size > 1, lambda: w * size, lambda: w * 2)


def skipped_nan(choose, x, w):
    extra = torch.nn.functional.linear(x.log(), w)
    return choose(extra.isfinite(), lambda: w + extra, lambda: w * 2)


def zeroed_nan(choose, x, w):
    y = x.log() * w
    return choose(y.isinf().any(), lambda: torch.zeros_like(y), lambda: y + 1)


def skipped_overflow(choose, x, w):
    extra = torch.nn.functional.linear(x + torch.inf, w)
    return choose(extra < 1e6, lambda: w + extra, lambda: w * 2)


def infinite_factor(choose, x, w):
    scale = 1 / x.sum()
    return choose(x.sum() > 0, lambda: w * scale, lambda: w * 2)


def all_masked(choose, x, w):
    weights = torch.ones(2).masked_fill(x == 0, -torch.inf).softmax(0)
    return choose(x.any(), lambda: weights * w, lambda: w * 2)


def floored_count(choose, x, w):
    ratio = w.sum() / x.sum().clamp(min=1)
    return choose(x.sum() > 0, lambda: w + ratio, lambda: w * 2)


def with_epsilon(choose, x, w):
    scaled = w / ((x * w).pow(2).sum() + 1e-6).sqrt()
    return choose(x.sum() > 0, lambda: scaled + 1, lambda: w * 2)


def shared_by_both(choose, x, w):
    y = w.exp()
    return choose(y.isinf().any(), lambda: y.clamp(max=9), lambda: y + 0)


@pytest.mark.parametrize("choose", [where, torch.cond])
@pytest.mark.parametrize(
    "step",
    [
        *(unused_ratio, root_of_zero, skipped_nan, zeroed_nan, infinite_factor, all_masked),
        *(skipped_overflow, floored_count, with_epsilon, shared_by_both),
    ],
)
def test_a_choice_is_doubted_where_it_gives_a_nan_that_the_branch_does_not(step, choose):
    doubts = []

    def look(graph, _):
        doubts.extend(filter(None, (doubt_about(graph, each) for each in graph.graph.nodes)))
        return graph

    def has_nan(function, choose):
        w = torch.ones(2, requires_grad=True)
        (function(choose, torch.zeros(2), w) + w).sum().backward()
        return bool(w.grad.isnan().any())

    torch._dynamo.reset()
    assert not has_nan(step, lambda test, one, other: one() if test else other())
    assert has_nan(torch.compile(step, backend=look, fullgraph=True), choose) == bool(doubts)
