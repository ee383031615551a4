"""`python FILE NAME MODE`: a model of x-transformers: its loss, generation, or a training step."""

import sys

import torch
import x_transformers as xt


def network(layers, **options):
    stack = layers(dim=16, depth=1, heads=2, attn_dim_head=8, **options)
    return xt.TransformerWrapper(num_tokens=20, max_seq_len=8, attn_layers=stack)


def translator():
    side = {"num_tokens": 20, "depth": 1, "heads": 2, "max_seq_len": 8}
    sides = {f"{part}_{key}": value for part in ("enc", "dec") for key, value in side.items()}
    return xt.XTransformer(dim=16, **sides)


MODELS = {
    "Autoregressive": lambda: xt.AutoregressiveWrapper(network(xt.Decoder)),
    "NonAutoregressive": lambda: xt.NonAutoregressiveWrapper(network(xt.Encoder), mask_id=19),
    "XTransformer": translator,
}


def train(model):
    optimizer = torch.optim.AdamW(model.parameters(), lr=1e-3)

    @torch.compile(backend="eager")
    def step(batches):
        for tokens in batches:
            loss = model(tokens) / len(batches)
            loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 0.5)
        optimizer.step()
        optimizer.zero_grad()
        return loss.detach()

    for _ in range(2):
        step([torch.randint(1, 19, (2, 8)) for _ in range(2)])


def main(name, mode):
    torch.manual_seed(0)
    model, tokens = MODELS[name](), torch.randint(1, 19, (2, 8))
    if mode == "step":
        train(model)
    elif mode == "generate":
        torch.compile(model.generate, backend="eager")(tokens[:, :3], 2, eos_token=0)
    else:
        targets = [tokens.flip(1)] if name == "XTransformer" else []
        torch.compile(model, backend="eager")(tokens, *targets)


if __name__ == "__main__":
    main(*sys.argv[1:])
