"""A setting of torch's, as a value that can be applied to any process."""

import ast
import re
from typing import NamedTuple

DOTTED_NAME = r"(?<![\w./-])torch(?:\.[A-Za-z_]\w*)+(?!\w)"

_LITERAL = r"""True|False|None|-?(?:0|[1-9]\d{0,17})(?:\.\d+)?|"[^"\\\n\0]*"|'[^'\\\n\0]*'"""
_ASSIGNMENT = rf"({DOTTED_NAME})`?\s*=\s*`?({_LITERAL})(?![\w(])"
# Only torch's own variables: a hint is not trusted with PATH or LD_PRELOAD.
_VARIABLE = r"""\b((?:PY)?TORCH[A-Z0-9_]+)=["']?(\w+(?:[,+-]\w+)*)"""
# These show more about a break, and do not claim to remove it.
_DIAGNOSTIC = r"LOGS|TRACE$|VERBOSE|DEBUG|verbose"


class Assignment(NamedTuple):
    """A statement that sets an option, such as `torch._dynamo.config.allow_rnn = True`."""

    name: str
    literal: str

    def __str__(self) -> str:
        return f"{self.name} = {self.literal}"

    @property
    def option(self) -> str:
        return self.name.rpartition(".")[2]

    def statements(self) -> list[str]:
        """Return Python that makes the setting at the top of a program."""
        return ["import torch", f"{self.name} = {ast.literal_eval(self.literal)!r}"]


class Variable(NamedTuple):
    """An environment variable, which torch reads when it is imported."""

    name: str
    value: str

    def __str__(self) -> str:
        return f"{self.name}={self.value}"

    def statements(self) -> list[str]:
        return ["import os", f"os.environ[{self.name!r}] = {self.value!r}"]


Setting = Assignment | Variable


def settings_in(hint: str) -> list[Setting]:
    """Return the settings that a hint spells out. Only a name and a constant are taken from it."""
    found: list[Setting] = [Assignment(*pair) for pair in re.findall(_ASSIGNMENT, hint)]
    found += [Variable(*pair) for pair in re.findall(_VARIABLE, hint)]
    return [setting for setting in found if not re.search(_DIAGNOSTIC, setting.name)]


def settings_named(hint: str) -> list[str]:
    """Return the names of the settings in a hint, even of those to which it gives no value."""
    options = (name for name in re.findall(DOTTED_NAME, hint) if ".config." in name)
    return list(dict.fromkeys([*(setting.name for setting in settings_in(hint)), *options]))
