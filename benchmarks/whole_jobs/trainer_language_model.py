"""Pretrain GPT-2 with Trainer, with a hook that records the size of each block's activations."""

import tempfile

import torch
from transformers import GPT2Config, GPT2LMHeadModel, Trainer, TrainingArguments

torch.manual_seed(0)
config = GPT2Config(vocab_size=50, n_positions=16, n_embd=16, n_layer=2, n_head=2, use_cache=False)
model, norms = GPT2LMHeadModel(config), {}


def record_norm(module, inputs, output):
    norms[module] = output.detach().float().norm().item()


for block in model.transformer.h:
    block.mlp.register_forward_hook(record_norm)
texts = [{"input_ids": ids, "labels": ids} for ids in torch.randint(50, (24, 12))]
with tempfile.TemporaryDirectory() as folder:
    arguments = TrainingArguments(
        folder,
        use_cpu=True,
        bf16=True,
        max_steps=4,
        per_device_train_batch_size=4,
        per_device_eval_batch_size=4,
        eval_strategy="steps",
        eval_steps=4,
        save_strategy="no",
        report_to="none",
        disable_tqdm=True,
        torch_compile=True,
        torch_compile_backend="eager",
    )
    Trainer(model, arguments, train_dataset=texts[:16], eval_dataset=texts[16:]).train()
print(max(norms.values()))
