"""Use `findall`.

It returns plain strings, so the positions of the matches are lost. Each new string compiles the
function again.
"""

import re

import torch

NUMBER = re.compile(r"\d+")


@torch.compile(backend="eager")
def select_layers(x, spec):
    layers = [int(text) for text in NUMBER.findall(spec)]
    return x[layers]


result = select_layers(torch.arange(4.0), "layer1,layer3")
