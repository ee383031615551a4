"""The settings that a hint gives."""

import sys

from registry_tools.torches.config import settings_in
from tests.helpers import process


def test_settings_are_read_from_hints_and_never_evaluated():
    hint = "Set `torch.a.b = True`, torch.c=evil(), TORCH_FAST=1, TORCH_LOGS=all or PATH=x."
    assert list(map(str, settings_in(hint))) == ["torch.a.b = True", "TORCH_FAST=1"]


def test_a_setting_applies_to_a_plain_process():
    settings = settings_in("TORCHDYNAMO_VALUE=on, or torch._dynamo.config.recompile_limit = 3")
    program = [line for setting in settings for line in setting.statements()]
    program += ["print(torch._dynamo.config.recompile_limit, os.environ['TORCHDYNAMO_VALUE'])"]
    assert process(sys.executable, "-c", "\n".join(program)).stdout == "3 on\n"
