"""Small random functions with one statement that breaks the graph, for `benchmarks.fuzz`."""

import textwrap
from random import Random

_OF_TENSORS = [
    "{t}.sum() > {c}",
    "{t}.max() > {c}",
    "{t}.min() >= {c}",
    "{t}.mean() <= {c}",
    "{t}.norm().item() < {c}",
    "{t}.isnan().any()",
    "torch.isfinite({t}).all()",
    "({t} > {c}).any()",
    "({t} == 0).all()",
    "{t}.sum()",
    "0 < {t}.sum() < 4",
    "{t}[0] > {c}",
    "{t}.abs().sum() != 0",
]
_PLAIN = ["flag", "n", "n > 1", "n == 0", "{t}.numel() == 0", "{t}.numel()", "MODE == 'strict'"]
_VALUES = [
    "{t}",
    "{t} * 2",
    "{t} - 1",
    "-{t}",
    "x + y",
    "x * y",
    "{t} * n",
    "{t}.abs()",
    "{t}.sin()",
    "{t}.square()",
    "{t}.clamp(min=0)",
    "{t}.nan_to_num()",
    "torch.zeros_like({t})",
    "{t}.log()",
    "{t}.sqrt()",
    "{t} / {t}.sum()",
    "{t} / n",
    "{t}.sum()",
    "{t}.double()",
    "{t} - {t}.max()",
    "torch.rand_like({t})",
]
_MESSAGES = [
    "print('at', n, flag, sep='|', end='!')",
    "print(f'{{{t}.sum().item():.3f}} of {{{t}.shape[0]}}')",
    "print({t}.detach(), file=sys.stderr)",
    "print(f'{{n = }}', {t}.tolist())",
    "logger.warning('%s: %.2f', MODE, {t}.mean().item())",
]
_ERRORS = [
    "raise ValueError('bad')",
    "raise ValueError(f'bad: {{{t}.tolist()}} at {{n}}')",
    "raise KeyError(n)",
    "assert flag, 'no flag'",
]
_EFFECTS = ["seen.append(n)", "x = x.clone().add_(1)", "n += 1"]
_BEFORE = ["", "", "", "x = x * 2", "y = y / y.sum()", "y = y.sqrt()", "seen.append(0)"]
_NUMBERS = [
    "s = {t}.sum().item()\nx = x * s",
    "x = x / {t}.abs().max().item()",
    "s = {t}.norm().item() + 1\nx = y / s",
    "x = x.clamp(max={t}.mean().item())",
    "s = ({t} > 0).sum().item()\nx = x / s",
    "s = {t}.sum().item()\nx = x * (s / n)",
]
_TOP = """\
import logging, sys
import torch

MODE = "strict"
logger = logging.getLogger("fuzzed")


def step(x, y, flag, n, seen):
"""


class _Writer:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def _one(self, forms: list[str]) -> str:
        choose = self._random.choice
        return choose(forms).format(t=choose("xxy"), c=choose(["0", "0.5", "1", "-1", "3"]))

    def _test(self, depth: int = 2, *, of_tensor: bool = True) -> str:
        kind = self._random.choice(["one", "one", "not", "and", "or"] if depth else ["one"])
        if kind == "one":
            return self._one(_OF_TENSORS if of_tensor else _PLAIN + _OF_TENSORS)
        first = self._test(depth - 1, of_tensor=of_tensor)
        if kind == "not":
            return f"not ({first})"
        parts = self._random.sample([first, self._test(depth - 1, of_tensor=False)], 2)
        return f"({parts[0]} {kind} {parts[1]})"

    def _arm(self) -> str:
        assigned, returned = f"x = {self._one(_VALUES)}", f"return {self._one(_VALUES)}"
        message, error = self._one(_MESSAGES), self._one(_ERRORS)
        arms = [[assigned]] * 4 + [[returned], [message], [message, assigned], [error]]
        arms += [[message, error], [self._one(_EFFECTS)], [assigned, f"y = {self._one(_VALUES)}"]]
        return textwrap.indent("\n".join(self._random.choice(arms)), "    ")

    def _statement(self) -> str:
        branch = f"if {self._test()}:\n{self._arm()}"
        return self._random.choice(
            [branch] * 4
            + [f"{branch}\nelse:\n{self._arm()}"] * 2
            + [
                f"{branch}\nelif {self._test(1)}:\n{self._arm()}",
                f"x = {self._one(_VALUES)} if {self._test()} else {self._one(_VALUES)}",
                f"assert {self._test()}, f'got {{x.tolist()}}'",
                self._one(_MESSAGES),
                self._one(_NUMBERS),
            ]
        )

    def function(self) -> tuple[str, int]:
        body = f"{self._one(_BEFORE) or 'pass'}\n{self._statement()}\nreturn x + y.sum()\n"
        return _TOP + textwrap.indent(body, "    "), _TOP.count("\n") + 2


def function(seed: int) -> tuple[str, int]:
    """A module with the function `step`, and the line that breaks."""
    return _Writer(seed).function()
