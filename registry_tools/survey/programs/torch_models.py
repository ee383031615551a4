"""`python FILE NAME MODE`: torch's own layers, or with MODE `step`, an optimizer or DDP."""

import sys
import tempfile

import torch
from torch import nn


class Packed(nn.Module):
    def __init__(self):
        super().__init__()
        self.rnn = nn.LSTM(8, 8, batch_first=True)

    def forward(self, x):
        packed = nn.utils.rnn.pack_padded_sequence(x, torch.tensor([4, 2]), batch_first=True)
        return nn.utils.rnn.pad_packed_sequence(self.rnn(packed)[0])[0]


class Padded(nn.Module):
    def __init__(self):
        super().__init__()
        self.encoder = nn.TransformerEncoder(
            nn.TransformerEncoderLayer(8, 2, 8, batch_first=True), 1
        )

    def forward(self, x):
        return self.encoder(x, src_key_padding_mask=torch.arange(4) >= torch.tensor([[4], [2]]))


class Causal(nn.Module):
    def __init__(self):
        super().__init__()
        self.model = nn.Transformer(8, 2, 1, 1, 8, batch_first=True)

    def forward(self, x):
        return self.model(x, x, tgt_mask=self.model.generate_square_subsequent_mask(4))


class Policy(nn.Linear):
    def forward(self, x):
        normal = torch.distributions.Normal(super().forward(x), x.exp())
        return normal.log_prob(normal.rsample())


LAYERS = {
    "LSTM": lambda: nn.LSTM(8, 8),
    "GRU": lambda: nn.GRU(8, 8),
    "packed-LSTM": Packed,
    "TransformerEncoder": Padded,
    "Transformer": Causal,
    "distributions": lambda: Policy(8, 8),
    "spectral_norm": lambda: nn.utils.parametrizations.spectral_norm(nn.Linear(8, 8)),
    "cumulative-BatchNorm": lambda: nn.BatchNorm1d(4, momentum=None),
}


def train(name):
    model = nn.Sequential(nn.Linear(8, 8), nn.ReLU(), nn.Linear(8, 1))
    if name == "DDP":
        store = torch.distributed.FileStore(tempfile.mkdtemp(dir=".") + "/store", 1)
        torch.distributed.init_process_group("gloo", store=store, rank=0, world_size=1)
        model = nn.parallel.DistributedDataParallel(model)
    optimizer = getattr(torch.optim, name, torch.optim.SGD)(model.parameters())
    if name == "scheduler":
        torch.optim.lr_scheduler.StepLR(optimizer, 1)
    scaler = torch.amp.GradScaler("cpu", enabled=name == "GradScaler")

    @torch.compile(backend="eager")
    def step(x):
        optimizer.zero_grad()
        loss = model(x).square().mean()
        scaler.scale(loss).backward()
        if name == "clipping":
            nn.utils.clip_grad_norm_(model.parameters(), 1.0, error_if_nonfinite=True)
        scaler.step(optimizer)
        scaler.update()
        return loss

    step(torch.randn(2, 8))


def main(name, mode):
    torch.manual_seed(0)
    if mode == "step":
        return train(name)
    training = mode == "training"
    model = LAYERS[name]().train(training)
    with torch.set_grad_enabled(training):
        output = torch.compile(lambda x: model(x * 2), backend="eager")(torch.randn(2, 4, 8))
    if training:
        torch.utils._pytree.tree_leaves(output)[0].sum().backward()


if __name__ == "__main__":
    main(*sys.argv[1:])
