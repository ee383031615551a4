"""Fine-tune BERT with accelerate, on batches that are padded to their longest review."""

import torch
from accelerate import Accelerator
from torch.nn.utils.rnn import pad_sequence
from torch.utils.data import DataLoader
from transformers import BertConfig, BertForSequenceClassification


def collate(reviews):
    ids = pad_sequence(reviews, batch_first=True)
    return {"input_ids": ids, "attention_mask": (ids != 0).long(), "labels": ids[:, 0] % 2}


torch.manual_seed(0)
reviews = [torch.randint(1, 50, (5 + index // 2,)) for index in range(32)]
config = BertConfig(
    vocab_size=50, hidden_size=16, num_hidden_layers=1, num_attention_heads=2, intermediate_size=32
)
model = BertForSequenceClassification(config)
accelerator = Accelerator(cpu=True, mixed_precision="bf16", dynamo_backend="eager")
model, optimizer, training, validation = accelerator.prepare(
    model,
    torch.optim.AdamW(model.parameters(), lr=1e-3),
    DataLoader(reviews[:24], batch_size=4, collate_fn=collate),
    DataLoader(reviews[24:], batch_size=4, collate_fn=collate),
)
for epoch in range(2):
    model.train()
    for batch in training:
        accelerator.backward(model(**batch).loss)
        optimizer.step()
        optimizer.zero_grad()
    model.eval()
    with torch.no_grad():
        hits = [model(**batch).logits.argmax(-1) == batch["labels"] for batch in validation]
    accelerator.print(epoch, torch.cat(hits).float().mean().item())
