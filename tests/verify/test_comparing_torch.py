"""The comparator on what torch really computes: precision, wrappers, errors and devices."""

import sys
import types
import uuid
import warnings

import pytest
import torch
from torch import nn

from registry_tools.inprocess.drills import drill, precision, values, variations
from registry_tools.inprocess.drills.reaching import leaves
from registry_tools.verify.behaviour import Behaviour, differences
from registry_tools.verify.values import Summary, ValueKey
from tests.helpers import process, write


@pytest.fixture(autouse=True)
def fresh_process(monkeypatch):
    monkeypatch.setattr(precision, "_seen", set())
    monkeypatch.setattr(precision, "_functions", set())
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        yield


def behaviour(value, printed=""):
    found = {ValueKey("result", "x"): Summary(**values.summary(value))}
    return Behaviour(found, texts={"standard output": printed})


def differs(was, now):
    return any(differences(behaviour(was), behaviour(now)))


def enter_autocast():
    with torch.autocast("cpu"):
        precision.note_call(len, (torch.ones(2),), {})


@pytest.mark.parametrize("in_autocast", [False, True])
def test_autocast_allows_its_rounding_and_no_more(in_autocast):
    if in_autocast:
        enter_autocast()
    gradient = torch.linspace(-1, 1, 5000) ** 3
    assert differs(gradient, gradient.bfloat16().float()) != in_autocast
    assert differs(2.5, 2.51) != in_autocast
    printed = (behaviour(gradient, f"loss {each}\n") for each in (2.5, 2.51))
    assert any(differences(*printed)) != in_autocast
    assert differs(gradient, gradient * 1.3)
    assert differs(torch.tensor([5000, 0.01]), torch.tensor([5000, -0.4]))


def test_a_change_that_computes_more_coarsely_gets_no_more_tolerance():
    was = behaviour(torch.tensor([2.5]))
    enter_autocast()
    assert any(differences(was, behaviour(torch.tensor([2.51]))))


def test_float64_is_held_to_its_precision_unless_it_came_from_float32():
    large = torch.linspace(1, 2, 5000, dtype=torch.float64)
    off = large.clone()
    off[1] += 1e-4
    precision.note_call(len, (large,), {})
    assert differs(large, off) and differs(1.0, 1.00001) and not differs(1.0, 1 + 1e-12)
    precision.note_call(len, (large.float(),), {})
    assert not differs(large, off) and not differs(1.0, 1.00001)


def test_half_weights_count_though_the_result_is_float32():
    precision.note_call(nn.Linear(2, 2).half(), (), {})
    assert values.summary(torch.ones(1))["precision"] == "float16"


INSIDE_A_CALL = """
import torch, torch._dynamo
from registry_tools.inprocess.drills import precision
precision.install()

def in_autocast(x):
    with torch.autocast("cpu"):
        return (x @ x).float()

def cast(x):
    return x.half().sin().float()

compiled = [torch.compile(x, backend="eager", fullgraph=True) for x in (in_autocast, cast)]
for function in (in_autocast, *compiled):
    precision._seen.clear()
    print(precision.of(function(torch.ones(2, 2)).dtype))
"""


def test_a_precision_is_seen_that_only_holds_inside_a_call(tmp_path):
    done = process(sys.executable, write(tmp_path / "main.py", INSIDE_A_CALL))
    assert done.stdout.split() == ["bfloat16", "bfloat16", "float16"], done.stderr


def trained(*, is_reordered=False, rate=0.01):
    """The bias before a softmax over the rows has a gradient that is only rounding."""
    torch.manual_seed(0)
    layer, found = nn.Linear(64, 8), {}
    other = nn.Parameter(torch.ones(8))
    optimizer = torch.optim.AdamW([*layer.parameters(), other], lr=rate, eps=1e-7)
    for step in range(5):
        x, y = torch.randn(16, 64), torch.randn(16, 8)
        x, y = (x.flip(0), y.flip(0)) if is_reordered else (x, y)
        optimizer.zero_grad()
        (layer(x).softmax(0) * other * y).mean().backward()
        for path, weight in leaves({"layer": layer, "other": other}).items():
            if isinstance(weight, nn.Parameter):
                for part, value in (("state", weight), ("gradient", weight.grad)):
                    found[ValueKey(part, path, str(step))] = Summary(**values.summary(value))
        optimizer.step()
    return found


def test_the_noise_that_adam_amplifies_is_no_difference_but_another_rate_is():
    was, now, bias = trained(), trained(is_reordered=True), ValueKey("state", "layer.bias", "4")
    assert was[bias].numbers != pytest.approx(now[bias].numbers, abs=5e-5)
    assert not any(differences(Behaviour(was), Behaviour(now)))
    found = differences(Behaviour(was), Behaviour(trained(rate=0.011)))
    assert ValueKey("state", "layer.weight", "1") in [each.subject for each in found]


@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.complex64, torch.int64])
def test_a_summary_copies_only_pieces_and_misses_no_element(monkeypatch, dtype):
    monkeypatch.setattr(values, "_LONGEST_PIECE", 300)
    tensor = torch.ones(3, 40, 50, dtype=dtype).transpose(0, 2)
    sizes = []

    class Watch(torch.overrides.TorchFunctionMode):
        def __torch_function__(self, function, _, args=(), kwargs=None):
            made = function(*args, **kwargs or {})
            storage = (made if isinstance(made, torch.Tensor) else tensor).untyped_storage()
            if storage.data_ptr() != tensor.untyped_storage().data_ptr():
                sizes.append(storage.nbytes() // dtype.itemsize)
            return made

    with Watch():
        values.summary(tensor)
    assert 0 < max(sizes) < tensor.numel() / 4
    off = tensor.clone()
    off[49, 38, 1] = 9
    assert differs(tensor, off) and not differs(tensor, tensor.contiguous())


def compiled(function):
    return torch.compile(function, backend="eager")


WRAPPINGS = [
    "model.compile(backend='eager')",
    "root = compiled(model)",
    "root = model._call_impl",
    "root = compiled(model.forward)",
    "model[0].compile(backend='eager')",
    "model[0] = compiled(model[0])",
    "model[0] = torch.compiler.disable(model[0])",
    "model[0].layer = compiled(model[0].layer)",
    "model[0].forward = compiled(model[0].forward)",
    "model[0].helper = torch.compiler.disable(model[0].helper)",
    "Block.__call__ = compiled(Block.__call__)",
    "Block.forward = compiled(Block.forward)",
    "Block.forward = torch.compiler.disable(Block.forward, recursive=False)",
    "Block.forward = torch.compiler.nested_compile_region(Block.forward)",
    "Block.helper = torch.compiler.disable(Block.helper)",
    "scaled = compiled(scaled)",
]
MODEL = """
factors = [2.0]
def scaled(x, by=3): return x * factors[0] * by
class Base(nn.Module):
    def helper(self, x, shift=1): return scaled(x) + shift
class Block(Base):
    def __init__(self):
        super().__init__()
        self.layer = nn.Linear(2, 2)
    def forward(self, x, power=2): return self.helper(self.layer(x)) ** power
torch.manual_seed(0)
root = model = nn.Sequential(Block(), Block())
"""


def state_after(statement, monkeypatch):
    module = types.ModuleType("wrapped_model")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    names = vars(module)
    names.update(torch=torch, nn=nn, compiled=compiled)
    exec(f"{MODEL}{statement}\nroot(torch.ones(2))", names)
    torch.compiler.reset()
    return {path: values.summary(x) for path, x in leaves({"root": names["root"]}).items()}


@pytest.mark.parametrize("statement", WRAPPINGS)
def test_state_is_the_same_wherever_compiling_starts(statement, monkeypatch):
    plain = state_after("", monkeypatch)
    assert plain["global factors[0]"]["numbers"] == [2.0] and "root.0.layer.weight" in plain
    assert state_after(statement, monkeypatch) == plain


def test_random_ids_in_names_are_numbered():
    layer = nn.Identity()
    setattr(layer, f"state_{uuid.uuid4()}", {id(layer): 1, uuid.uuid4().hex: 2})
    found = leaves({"layer": layer})
    assert found["layer.state_<id 1>[<id 1>]"] == 1 and found["layer.state_<id 1>['<id 2>']"] == 2


def played(function, *args, **options):
    found = {}

    def note(event, name, **report):
        if event == "played":
            found[name] = Behaviour.of_variation(report)

    drill.drill(function, function, args, {}, note, {}, **options)
    return found


def refuse(x):
    raise ValueError("Refused.")


@pytest.mark.parametrize(
    ("original", "found"),
    [(lambda x: x.view(7), []), (lambda x: nn.functional.dropout(x, 2), []), (refuse, ["error"])],
)
def test_torch_may_word_its_own_error_otherwise(original, found):
    was, now, passing = (
        played(each, torch.ones(2), only=[variations.AS_GIVEN])[variations.AS_GIVEN]
        for each in (original, lambda x: x.split([5]), torch.sin)
    )
    assert [each.aspect for each in differences(was, now)] == found
    assert [each.aspect for each in differences(was, passing)] == ["failure"]


def test_a_drill_on_one_graph_varies_no_shape_or_number():
    def step(x, factor):
        return x * factor

    names = played(step, torch.ones(2), 3, same_graph=True).keys()
    left_out = played(step, torch.ones(2), 3).keys() - names
    assert left_out == {"no rows in the input", "zero for each plain number"}


def test_other_weights_take_effect_under_autocast():
    layer, x = nn.Linear(2, 1), torch.ones(2)
    with torch.autocast("cpu"):
        found, after = played(layer, x), layer(x)
    result = ValueKey("result", "result")
    assert found["zeros in the weights"].values[result].numbers == [0]
    assert found[variations.AS_GIVEN].values[result].numbers == after.tolist()


def test_no_value_is_made_up_on_an_accelerator(monkeypatch):
    monkeypatch.setattr(variations, "_DEVICES_THAT_SURVIVE", ("cpu",))
    weight = torch.ones(1, device="meta")
    found = played(lambda x, i: (x[i], weight), torch.tensor([0.25, 0.5]), torch.tensor([1]))
    results = [each.values[ValueKey("result", "result[0]")].numbers for each in found.values()]
    assert results == [[0.5], [0.25]]


def test_a_drill_replays_no_cuda_graph():
    record = drill._outside_drills(lambda kernels: lambda inputs: "replayed")
    step = record(lambda inputs: "launched")
    found = played(lambda: step([]))[variations.AS_GIVEN]
    assert found.values[ValueKey("result", "result")].text == "'launched'"
    assert step([]) == "replayed"
