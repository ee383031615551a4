# /// script
# [tool.regtool]
# contrived = true
# ///
"""Calling a bound method that `dataclasses.fields` returned.

This is contrived. Dynamo holds the fields of an object made during tracing as plain objects of
unknown origin. Here a hand-made field table lists a bound method where a `Field` belongs.
"""

import dataclasses

import torch


class Scaler:
    def double(self, x):
        return x * 2

    double.name = "double"
    double._field_type = dataclasses._FIELD


class Pipeline:
    __dataclass_fields__ = {"double": Scaler().double}


@torch.compile(backend="eager")
def run(x):
    for stage in dataclasses.fields(Pipeline()):
        x = stage(x)
    return x


result = run(torch.ones(3))
