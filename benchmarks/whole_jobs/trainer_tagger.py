"""Train a tagger with Trainer as one whole graph, and log its accuracy in evaluation."""

import logging
import tempfile

import torch
from torch import nn
from transformers import Trainer, TrainingArguments

logger = logging.getLogger(__name__)


class Tagger(nn.Module):
    def __init__(self):
        super().__init__()
        self.words = nn.Embedding(50, 16)
        self.context = nn.Conv1d(16, 16, 3, padding=1)
        self.tags = nn.Linear(16, 5)

    def forward(self, input_ids, labels):
        logits = self.tags(self.context(self.words(input_ids).mT).relu().mT)
        if not self.training:
            logger.info("accuracy %s", (logits.argmax(-1) == labels).float().mean())
        return {"loss": nn.functional.cross_entropy(logits.mT, labels), "logits": logits}


torch.manual_seed(0)
model = Tagger()
model.compile(backend="aot_eager", fullgraph=True)
sentences = [{"input_ids": ids, "labels": ids % 5} for ids in torch.randint(50, (26, 10))]
with tempfile.TemporaryDirectory() as folder:
    arguments = TrainingArguments(
        folder,
        use_cpu=True,
        bf16=True,
        max_steps=8,
        per_device_train_batch_size=4,
        per_device_eval_batch_size=4,
        eval_strategy="steps",
        eval_steps=6,
        save_strategy="no",
        report_to="none",
        disable_tqdm=True,
    )
    Trainer(model, arguments, train_dataset=sentences[:18], eval_dataset=sentences[18:]).train()
