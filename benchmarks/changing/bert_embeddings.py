"""Embed batches of sentences of different lengths with a tiny BERT."""

import torch
from transformers import BertConfig, BertModel

torch.manual_seed(0)
config = BertConfig(
    vocab_size=120,
    hidden_size=16,
    num_hidden_layers=1,
    num_attention_heads=2,
    intermediate_size=32,
    attn_implementation="eager",
)
encoder = torch.compile(BertModel(config).eval(), backend="eager")


def tokenize(longest):
    lengths = torch.tensor([longest, longest - 2, longest - 5])
    attention_mask = (torch.arange(longest) < lengths[:, None]).long()
    input_ids = torch.randint(1, 120, (3, longest)) * attention_mask
    return {"input_ids": input_ids, "attention_mask": attention_mask}


embeddings = []
with torch.no_grad():
    for longest in [12, 19, 9, 27, 14, 22, 31, 11, 18, 25]:
        batch = tokenize(longest)
        embeddings.append(encoder(**batch).pooler_output)
print(torch.cat(embeddings).norm().item())
