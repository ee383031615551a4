"""`python FILE MODEL MODE [accelerate]`: a model of transformers under Inductor, to be timed.

It has its usual depth, up to 12 layers, at a width of 256. MODE is `inference` or `training`.
With `accelerate`, that library's `compile_regions` compiles it.
"""

import sys

import torch
import transformers
from accelerate.utils import compile_regions
from transformers import AutoConfig

TASKS = {
    "causal": "AutoModelForCausalLM",
    "masked": "AutoModelForMaskedLM",
    "translate": "AutoModelForSeq2SeqLM",
    "image": "AutoModelForImageClassification",
    "ctc": "AutoModelForCTC",
}
LARGEST = {
    1024: """intermediate_size d_ff ffn_dim encoder_ffn_dim decoder_ffn_dim hidden_dim vocab_size
        moe_intermediate_size""",
    256: "hidden_size d_model n_embd dim embedding_size word_embed_proj_dim output_hidden_size",
    128: "image_size",
    64: "head_dim d_kv",
    12: "num_hidden_layers num_layers n_layer n_layers",
    6: "encoder_layers decoder_layers num_decoder_layers",
    4: """num_attention_heads num_heads n_head n_heads num_key_value_heads encoder_attention_heads
        decoder_attention_heads""",
}


def build(model_type, task):
    usual = vars(AutoConfig.for_model(model_type))
    sizes = {
        name: min(usual[name], size)
        for size, names in LARGEST.items()
        for name in names.split()
        if type(usual.get(name)) is int
    }
    tokens = {name: 1 for name in ("pad_token_id", "decoder_start_token_id") if task != "image"}
    config = AutoConfig.for_model(model_type, **sizes, **tokens)
    return getattr(transformers, TASKS[task]).from_config(config)


def batch(task, *, with_labels):
    ids = torch.randint(10, 1000, (2, 64))
    inputs, labels = {"input_ids": ids}, ids
    if task == "translate":
        inputs["decoder_input_ids"] = ids.flip(1)
    if task == "image":
        inputs, labels = {"pixel_values": torch.randn(2, 3, 128, 128)}, torch.tensor([0, 1])
    if task == "ctc":
        inputs, labels = {"input_values": torch.randn(2, 8000)}, torch.randint(2, 30, (2, 4))
    return inputs | {"labels": labels} if with_labels else inputs


def main(name, mode, way="whole"):
    torch.manual_seed(0)
    model_type, task = name.split("/")
    training = mode == "training"
    model = build(model_type, task).train(training)
    optimizer = torch.optim.SGD(model.parameters(), 1e-3)
    if way == "accelerate":
        regions = torch.compiler.disable(compile_regions(model))
        # This compiles nothing more. It makes the whole step one call, which regtool can time.
        compiled = torch.compile(lambda **inputs: regions(**inputs), backend="eager")
    else:
        compiled = torch.compile(model)
    for _ in range(4):
        with torch.set_grad_enabled(training):
            output = compiled(**batch(task, with_labels=training))
        if training:
            output.loss.backward()
            optimizer.step()
            optimizer.zero_grad()


if __name__ == "__main__":
    main(*sys.argv[1:])
