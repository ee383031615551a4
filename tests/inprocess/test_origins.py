"""Whose code a file is."""

import json
import os

import click
import pytest

from registry_tools.inprocess import origins
from registry_tools.inprocess.layer import renames
from registry_tools.inprocess.watching import notes


@pytest.mark.parametrize(
    ("path", "origin"),
    [
        ("/home/me/train.py", "user"),
        ("/home/me/my-packages/train.py", "user"),
        (f"{os.path.dirname(os.__file__)}-project/train.py", "user"),
        ("<string>", "user"),
        (click.__file__, "library"),
        ("/usr/lib/python3/dist-packages/yaml/loader.py", "library"),
        (json.__file__, "python"),
        ("<frozen os>", "python"),
        (notes.__file__, "regtool"),
    ],
)
def test_a_path_tells_whose_file_it_is(path, origin):
    assert origins.origin_of(path) == origin


def test_what_acts_for_the_program_is_no_observer():
    found = [origins.is_observer(each.__file__) for each in (origins, notes, renames, json)]
    assert found == [True, True, False, False]


def test_the_main_script_is_the_users_wherever_it_lies():
    assert origins.is_users({"__name__": "__main__", "__file__": click.__file__})
    assert not any(origins.is_users(vars(each)) for each in (click, json, notes))
