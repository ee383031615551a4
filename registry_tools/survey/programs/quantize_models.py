"""`python FILE NAME training`: a quantizer of vector-quantize-pytorch."""

import sys

import torch
import vector_quantize_pytorch

BOOK = {"dim": 8, "codebook_size": 4}
OPTIONS = {
    "VectorQuantize": BOOK | {"kmeans_init": True, "threshold_ema_dead_code": 2},
    "ResidualVQ": BOOK | {"num_quantizers": 2, "quantize_dropout": True},
    "LFQ": BOOK,
    "FSQ": {"dim": 8, "levels": [3, 3]},
}


def main(name, mode):
    torch.manual_seed(0)
    model = getattr(vector_quantize_pytorch, name)(**OPTIONS[name])
    masking = {} if name == "FSQ" else {"mask": torch.arange(6) < torch.tensor([[6], [4]])}
    torch.compile(model, backend="eager")(torch.randn(2, 6, 8), **masking)


if __name__ == "__main__":
    main(*sys.argv[1:])
