"""A program with one case of each way in which a compile can end. Each poses as a pytest test."""

import logging.config
import os
import traceback

import torch
from torch.utils.flop_counter import FlopCounterMode

X = torch.ones(3)


def case(function):
    os.environ["PYTEST_CURRENT_TEST"] = f"{function.__name__} (call)"
    try:
        function()
    except Exception as error:
        print(function.__name__, type(error).__name__)
        traceback.print_exc()


def compiled(function, **options):
    return torch.compile(function, **{"backend": "eager"} | options)


@case
def clean():
    compiled(lambda x: x + 1)(X)


@case
def branch():
    compiled(lambda x: x * 2 if x.sum() > 0 else x)(X)


@case
def whole():
    compiled(lambda x: x * 2 if x.sum() > 0 else x, fullgraph=True)(X)


@case
def loop():
    def step(x):
        for _ in range(2):
            x = x + 1
            print(end="")
        return x

    compiled(step)(X)


class Picker(torch.nn.Module):
    def forward(self, scores):
        kept = scores[scores > 0.5]
        return kept.mean() if kept.shape[0] > 2 else scores.mean()


class Breaker(torch.nn.Module):
    def forward(self, x):
        torch._dynamo.graph_break()
        return x + 1


@case
def export_guard():
    torch.export.export(Picker(), (X,), strict=True)


@case
def export_loose():
    torch.export.export(Picker(), (X,), strict=False)


@case
def export_break():
    torch.export.export(Breaker(), (X,), strict=True)


@case
def export_clean():
    torch.export.export(torch.nn.ReLU(), (X,), strict=True)


@case
def ahead():
    def step(x):
        print(x)
        return x + 1

    with torch._dynamo.config.patch(enable_aot_compile=True):
        compiled(step, fullgraph=True).aot_compile(((X,), {}))


@case
def generator():
    def powers(x):
        yield x**2

    list(compiled(powers, fullgraph=True)(X))


@case
def quiet_generator():
    def powers(x):
        yield x**2

    list(compiled(powers)(X))


@case
def counted():
    def inner(x):
        return x + 1

    def step(x):
        return inner(x) @ x

    with FlopCounterMode(display=False):
        compiled(step)(X)


@case
def cudagraphs():
    compiled(lambda x: x + 2, backend="cudagraphs")(X)


@case
def limit():
    step = compiled(lambda x, name: x + len(name))
    with torch._dynamo.config.patch(recompile_limit=1):
        step(X, "a"), step(X, "bb")


@case
def hard_limit():
    step = compiled(lambda x, name: x + len(name), fullgraph=True)
    with torch._dynamo.config.patch(recompile_limit=1):
        step(X, "a"), step(X, "bb")


def refuse(graph, inputs):
    raise ValueError("no")


@case
def backend():
    compiled(lambda x: x + 3, backend=refuse)(X)


@case
def suppressed():
    with torch._dynamo.config.patch(suppress_errors=True):
        compiled(lambda x: x + 4, backend=refuse)(X)


@case
def shapes():
    compiled(lambda x: x @ torch.ones(5))(X)


@case
def library():
    import installed

    compiled(lambda x: installed.layer(x + 1))(X)


@case
def logging_turned_off():
    logging.disable()
    logging.config.dictConfig({"version": 1})
    compiled(lambda x: x * 3 if x.sum() > 0 else x)(X)
