"""Fit LoRA adapters to a vision transformer with Trainer, on images of one size."""

import tempfile

import torch
from peft import LoraConfig, get_peft_model
from transformers import Trainer, TrainingArguments, ViTConfig, ViTForImageClassification

torch.manual_seed(0)
config = ViTConfig(
    image_size=8,
    patch_size=4,
    hidden_size=16,
    num_hidden_layers=1,
    num_attention_heads=2,
    intermediate_size=32,
)
model = get_peft_model(
    ViTForImageClassification(config), LoraConfig(r=2, target_modules="all-linear")
)
images = [{"pixel_values": torch.randn(3, 8, 8), "labels": index % 2} for index in range(24)]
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
    Trainer(model, arguments, train_dataset=images[:16], eval_dataset=images[16:]).train()
