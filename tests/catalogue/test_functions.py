"""What `explain` says of a function, from sweeps that the tests write."""

import pytest

from registry_tools.corpus.samples import Sample, Sweep, write_sweep
from tests.helpers import as_json, refused, regtool, write
from tests.site.inputs import make_inputs


@pytest.fixture
def inputs(tmp_path):
    return make_inputs(tmp_path)


@pytest.fixture
def explain(inputs):
    return lambda *words: " ".join(regtool("explain", *words, *inputs).stdout.split())


@pytest.mark.parametrize("query", ["torch.corrcoef", "corrcoef", "torch.corrcoef()"])
def test_it_says_what_was_seen_on_each_release(explain, query):
    assert explain(query).startswith(
        "torch.corrcoef ============== "
        "1 of 1 valid sample compiled, on torch 9.0.0, CPU, default mode. "
        "2 of 5 valid samples break, 1 crashes Dynamo, 1 other gave no result (GB0001), "
        "on torch 9.1.0, CPU, default mode. `regtool corpus sweep op/torch.corrcoef/1` runs"
    )
    assert "Valid samples gave GB0001. GB0001 Tensor branch" in explain(query)
    assert "not swept" not in explain(query)


@pytest.mark.parametrize("form", ["text", "markdown"])
def test_a_page_that_only_has_the_word_is_not_put_down_to_the_function(explain, tmp_path, form):
    sample = Sample("op/zebra/0", "torch.zebra", "compiles")
    write_sweep(tmp_path / "corpus", Sweep("9.1.0", "3.11.0", [sample]))
    text = explain("zebra", "--format", form)
    assert text.index("No valid sample gave any of these") < text.index("GB0002")


def test_it_never_says_that_a_function_compiles(explain):
    text = explain("F.relu")
    assert "2 of 2 valid samples compiled, on torch 9.1.0" in text and "compiles" not in text
    assert "no valid sample ran, on torch 9.0.0" in text and "GB0" not in text
    assert "Inductor was not tried" in text
    assert "1 of 1 valid sample is not traced" in explain("torch.Tensor.relu")


def test_a_bare_name_finds_each_function_that_has_it(inputs):
    found = as_json("explain", "relu", *inputs)
    names = [each["name"] for each in found["functions"]]
    assert names == ["torch.nn.functional.relu", "Tensor.relu"] and found["matches"] == []
    assert refused(regtool("explain", "torch.relu", *inputs), "no swept function")


def test_a_page_lists_only_functions_whose_valid_samples_give_it(explain, inputs):
    assert "- `torch.corrcoef` 2 of 5 When to leave it" in explain("GB0001")
    assert "- `torch.corrcoef` 2 of 5 ##" in explain("GB0001", "--format", "markdown")
    (tally,) = as_json("explain", "GB0001", *inputs)["matches"][0]["functions"]
    assert tally["outcomes"] == {"compiles": 2, "breaks": 2, "crashes": 1}
    assert "Functions that give it" not in explain("GB0004")


@pytest.mark.parametrize("query", ["corrcoef", "GB0001"])
@pytest.mark.parametrize("form", ["text", "markdown"])
def test_it_says_that_the_readers_release_was_not_swept(explain, tmp_path, query, form):
    write(tmp_path / "torch/version.py", "__version__ = '9.2.0'")
    text = explain(query, "--format", form)
    assert "torch 9.2.0 was not swept" in text and "on torch 9.1.0, CPU" in text


def test_an_id_reads_only_the_sweep_of_its_release(explain, inputs, tmp_path):
    write(tmp_path / "corpus/sweeps/9.0.0.json", "{")
    assert "torch.corrcoef" in explain("GB0001")
    assert refused(regtool("explain", "corrcoef", *inputs), "9.0.0.json")
