"""`python FILE NAME inference`: a metric of TorchMetrics, computed in a compiled step."""

import sys

import torch
from torchmetrics.functional import classification, clustering, image, regression, retrieval, text

SCORES = torch.linspace(0, 9, 24).view(8, 3).sin()
CLASSES = torch.tensor([0, 1, 2, 1, 0, 2, 1, 1])
PICTURE = torch.linspace(0, 9, 1024).view(1, 1, 32, 32).sin()
CALLS = {
    "f1": (classification.multiclass_f1_score, SCORES, CLASSES, 3),
    "auroc": (classification.binary_auroc, SCORES[:, 0], CLASSES % 2),
    "calibration": (classification.multiclass_calibration_error, SCORES, CLASSES, 3),
    "matthews": (classification.binary_matthews_corrcoef, SCORES[:, 0], CLASSES % 2),
    "pearson": (regression.pearson_corrcoef, SCORES[:, 0], SCORES[:, 1]),
    "spearman": (regression.spearman_corrcoef, SCORES[:, 0], SCORES[:, 1]),
    "r2": (regression.r2_score, SCORES[:, 0], SCORES[:, 1]),
    "perplexity": (text.perplexity, SCORES[None], CLASSES[None], 0),
    "ssim": (image.structural_similarity_index_measure, PICTURE, PICTURE * 0.9),
    "average_precision": (retrieval.retrieval_average_precision, SCORES[:, 0], CLASSES % 2),
    "mutual_info": (clustering.mutual_info_score, CLASSES, CLASSES % 2),
}


def main(name, mode):
    function, *arguments = CALLS[name]
    torch.compile(function, backend="eager")(*arguments)


if __name__ == "__main__":
    main(*sys.argv[1:])
