"""`python FILE MODEL MODE`: one architecture of transformers, tiny and with random weights.

MODEL is a model type and a task, such as `bert/masked`. MODE is `inference`, `training`, or
`generate` with any options as Python keywords, such as `generate:num_beams=2`.
"""

import ast
import contextlib
import sys

import torch
import transformers
from transformers import AutoConfig, PretrainedConfig

TASKS = {
    "causal": "AutoModelForCausalLM",
    "masked": "AutoModelForMaskedLM",
    "classify": "AutoModelForSequenceClassification",
    "translate": "AutoModelForSeq2SeqLM",
    "image": "AutoModelForImageClassification",
    "detect": "AutoModelForObjectDetection",
    "segment": "AutoModelForSemanticSegmentation",
    "ctc": "AutoModelForCTC",
    "transcribe": "AutoModelForSpeechSeq2Seq",
    "match": "AutoModel",
    "caption": "AutoModelForImageTextToText",
}
# Only sizes are changed. Every option that chooses a path through the code keeps its default.
SIZES = {
    32: """hidden_size d_model n_embd dim emb_dim embedding_size embed_dim intermediate_size d_ff
        ffn_dim encoder_ffn_dim decoder_ffn_dim moe_intermediate_size word_embed_proj_dim n_inner
        shared_expert_intermediate_size hidden_dim d_inner projection_dim ffn_hidden_size d_embed
        output_hidden_size attention_hidden_size feed_forward_size decoder_hidden_size
        intermediate_size_mlp shared_intermediate_size pooler_hidden_size""",
    16: "head_dim d_kv d_head kv_lora_rank q_lora_rank v_head_dim attention_head_size",
    8: "qk_rope_head_dim qk_nope_head_dim rotary_dim state_size num_queries",
    4: "num_experts num_local_experts n_routed_experts moe_num_experts",
    2: """num_hidden_layers num_layers n_layer n_layers encoder_layers decoder_layers n_head n_heads
        num_decoder_layers num_encoder_layers num_attention_heads num_heads num_key_value_heads
        encoder_attention_heads decoder_attention_heads num_experts_per_tok moe_topk moe_k
        num_sparse_encoder_layers num_sparse_decoder_layers num_conv_pos_embedding_groups""",
    1: "n_group topk_group first_k_dense_replace",
    64: "image_size",
    128: "vocab_size decoder_vocab_size",
}
SPECIAL = {
    "big_bird": {"block_size": 2, "num_random_blocks": 1},
    "gpt_neo": {"attention_types": [[["global", "local"], 1]], "num_layers": 2},
    "codegen": {"n_head": 4},
    "led": {"attention_window": 4},
    "longformer": {"attention_window": 4},
    "mamba2": {"num_heads": 4, "n_groups": 1, "chunk_size": 4},
    "jamba": {"attn_layer_period": 2, "attn_layer_offset": 1, "use_mamba_kernels": False},
    "nllb-moe": {"encoder_sparse_step": 2, "decoder_sparse_step": 2},
    "switch_transformers": {"encoder_sparse_step": 2, "decoder_sparse_step": 2},
    "whisper": {"max_source_positions": 16},
    "swin": {"window_size": 2, "num_heads": [2, 2, 2, 2]},
    "swinv2": {"window_size": 2, "num_heads": [2, 2, 2, 2]},
    "yolos": {"image_size": [64, 64]},
    "rt_detr": {"encoder_hidden_dim": 32, "encoder_layers": 1, "decoder_in_channels": [32] * 3},
    "llava": {"image_token_index": 9},
    "paligemma": {"image_token_index": 9},
    "xlm": {"pad_index": 1},
}
IMAGE_TOKEN = 9


def shrink(config):
    def change(name, value):
        with contextlib.suppress(AttributeError, NotImplementedError, ValueError):
            setattr(config, name, value)

    for size, names in SIZES.items():
        for name in names.split():
            if type(vars(config).get(name)) is int and vars(config)[name] > size:
                change(name, size)
    for name, value in list(vars(config).items()):
        if isinstance(value, PretrainedConfig):
            shrink(value)
        elif name.endswith("_token_id") and value is not None:
            change(name, {"pad_token_id": 1, "eos_token_id": 2}.get(name, 3))
        elif name in ("layer_types", "mlp_layer_types") and value:
            change(name, [value[0], value[-1]])
        elif name in ("depths", "conv_dim") and value:
            change(name, [2 if name == "depths" else 16] * len(value))
        elif name == "num_key_value_heads" and value is None:
            change(name, 2)
        elif name == "qk_head_dim":
            change(name, 16)
    if "qk_rope_head_dim" in vars(config):
        change("head_dim", 8)
    return config


def build(model_type, task):
    config = shrink(AutoConfig.for_model(model_type))
    for name, value in SPECIAL.get(model_type, {}).items():
        setattr(config, name, value)
    for name in ("pad_token_id", "decoder_start_token_id"):
        if getattr(config, name, None) is None:
            setattr(config, name, 1)
    return getattr(transformers, TASKS[task]).from_config(config)


def example(config, task):
    """A padded batch of two, and its labels."""
    ids = torch.randint(10, 100, (2, 16))
    mask = torch.ones_like(ids)
    ids[:, 11], ids[1, 12:], mask[1, 12:] = 2, 1, 0
    text = {"input_ids": ids, "attention_mask": mask}
    pixels = {"pixel_values": torch.randn(2, 3, 64, 64)}
    targets = torch.randint(10, 30, (2, 4))
    if task in ("causal", "masked"):
        return text, {"labels": ids.masked_fill(mask == 0, -100)}
    if task == "classify":
        return text, {"labels": torch.tensor([0, 1])}
    if task == "translate":
        return text | {"decoder_input_ids": targets}, {"labels": targets}
    if task == "image":
        return pixels, {"labels": torch.tensor([0, 1])}
    if task == "segment":
        return pixels, {"labels": torch.randint(0, 2, (2, 64, 64))}
    if task == "detect":
        box = {"class_labels": torch.tensor([0]), "boxes": torch.tensor([[0.5, 0.5, 0.2, 0.2]])}
        return pixels, {"labels": [box, box]}
    if task == "ctc":
        heard = torch.ones(2, 8000, dtype=torch.long)
        heard[1, 7000:] = 0
        return {"input_values": torch.randn(2, 8000), "attention_mask": heard}, {"labels": targets}
    if task == "transcribe":
        features = torch.randn((2, 80, 32) if config.model_type == "whisper" else (2, 32, 80))
        return {"input_features": features, "decoder_input_ids": targets}, {"labels": targets}
    if task == "match":
        return text | pixels, {"return_loss": True}
    ids[:, : (64 // config.vision_config.patch_size) ** 2][:, :16] = IMAGE_TOKEN
    return text | pixels, {"labels": ids}


def main(name, mode):
    torch.manual_seed(0)
    model_type, task = name.split("/")
    model = build(model_type, task).train(mode == "training")
    inputs, labels = example(model.config, task)
    if mode.startswith("generate"):
        keywords = ast.parse(f"f({mode.partition(':')[2]})").body[0].value.keywords
        options = {each.arg: ast.literal_eval(each.value) for each in keywords}
        whole = options.pop("whole", False)
        inputs.pop("decoder_input_ids", None)
        if not whole:
            model.forward = torch.compile(model.forward, backend="eager")
        generate = torch.compile(model.generate, backend="eager") if whole else model.generate
        generate(**inputs, max_new_tokens=2, **options)
    elif mode == "training":
        torch.compile(model, backend="eager")(**inputs, **labels).loss.backward()
    else:
        with torch.no_grad():
            torch.compile(model, backend="eager")(**inputs)


if __name__ == "__main__":
    main(*sys.argv[1:])
