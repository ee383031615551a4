"""`python FILE MODEL MODE`: a model of torchvision, in `inference` or `training`."""

import sys

import torch
import torchvision
from torchvision import models


def detector(name, training):
    small = {} if name.startswith("ssd") else {"min_size": 64, "max_size": 64}
    model = models.get_model(name, weights_backbone=None, num_classes=2, **small)
    if hasattr(model, "rpn"):
        model.rpn._post_nms_top_n = {"training": 8, "testing": 8}
    target = {
        "boxes": torch.tensor([[8.0, 8.0, 40.0, 40.0]]),
        "labels": torch.tensor([1]),
        "masks": torch.ones(1, 64, 64, dtype=torch.uint8),
        "keypoints": torch.tensor([20.0, 20.0, 1.0]).repeat(1, 17, 1),
    }
    images = [torch.rand(3, 64, 64), torch.rand(3, 64, 64)]
    return model, (images, [target, target]) if training else (images,)


def build(name, training):
    if name in models.list_models(models.detection):
        return detector(name, training)
    if name in models.list_models(models.segmentation):
        return models.get_model(name, weights_backbone=None), (torch.rand(2, 3, 64, 64),)
    if name in models.list_models(models.video):
        return models.get_model(name), (torch.rand(2, 3, 4, 32, 32),)
    if name.startswith("raft"):
        return models.get_model(name), (torch.rand(1, 3, 128, 128), torch.rand(1, 3, 128, 128), 2)
    if name == "vit":
        return models.VisionTransformer(64, 16, 2, 2, 32, 32), (torch.rand(2, 3, 64, 64),)
    if name == "transforms":
        v2 = torchvision.transforms.v2
        steps = [v2.RandomResizedCrop(32), v2.RandomHorizontalFlip(), v2.ColorJitter(0.2, 0.2)]
        return v2.Compose([*steps, v2.Normalize([0.5] * 3, [0.2] * 3)]), (torch.rand(3, 64, 64),)
    return models.get_model(name), (torch.rand(2, 3, 64, 64),)


def main(name, mode):
    import torchvision.transforms.v2  # noqa: F401

    torch.manual_seed(0)
    training = mode == "training"
    model, inputs = build(name, training)
    with torch.set_grad_enabled(training):
        output = torch.compile(model.train(training), backend="eager")(*inputs)
    if training:
        sum(each.sum() for each in torch.utils._pytree.tree_leaves(output)).backward()


if __name__ == "__main__":
    main(*sys.argv[1:])
