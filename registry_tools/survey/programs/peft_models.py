"""`python FILE METHOD MODE`: a tiny Llama with a PEFT adapter, in `inference` or `training`."""

import sys

import peft
import torch
from transformers import LlamaConfig, LlamaForCausalLM

LAYERS = {"target_modules": ["q_proj", "v_proj"]}
METHODS = {
    "lora": ("LoraConfig", LAYERS),
    "dora": ("LoraConfig", LAYERS | {"use_dora": True}),
    "adalora": ("AdaLoraConfig", LAYERS | {"total_step": 10}),
    "ia3": ("IA3Config", {}),
    "loha": ("LoHaConfig", LAYERS | {"module_dropout": 0.1}),
    "prefix": ("PrefixTuningConfig", {"num_virtual_tokens": 2}),
    "prompt": ("PromptTuningConfig", {"num_virtual_tokens": 2}),
    "ptuning": (
        "PromptEncoderConfig",
        {"num_virtual_tokens": 2, "encoder_reparameterization_type": "LSTM"},
    ),
}


def main(name, mode):
    torch.manual_seed(0)
    training = mode == "training"
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2}
    base = LlamaForCausalLM(LlamaConfig(vocab_size=64, num_hidden_layers=2, **sizes))
    method, options = METHODS[name]
    model = peft.get_peft_model(base, getattr(peft, method)(task_type="CAUSAL_LM", **options))
    ids = torch.randint(3, 64, (2, 8))
    compiled = torch.compile(model.train(training), backend="eager")
    with torch.set_grad_enabled(training):
        loss = compiled(input_ids=ids, attention_mask=torch.ones_like(ids), labels=ids).loss
    if training:
        loss.backward()


if __name__ == "__main__":
    main(*sys.argv[1:])
