"""`python FILE MODEL MODE`: a small timm architecture, in `inference` or `training`."""

import sys

import timm
import torch


def main(name, mode):
    torch.manual_seed(0)
    training = mode == "training"
    model = timm.create_model(name, num_classes=4).train(training)
    config = model.pretrained_cfg
    side = config["input_size"][-1] if config.get("fixed_input_size") else 64
    with torch.set_grad_enabled(training):
        logits = torch.compile(model, backend="eager")(torch.randn(2, 3, side, side))
    if training:
        logits.sum().backward()


if __name__ == "__main__":
    main(*sys.argv[1:])
