"""`python FILE NAME MODE`: a Gaussian process of GPyTorch: its prediction, or its loss."""

import sys

import gpytorch
import torch
from gpytorch import kernels, variational


class Prior:
    def forward(self, x):
        return gpytorch.distributions.MultivariateNormal(self.mean(x), self.kernel(x))


class Exact(Prior, gpytorch.models.ExactGP):
    def __init__(self, x, y, likelihood):
        super().__init__(x, y, likelihood)
        self.mean = gpytorch.means.ConstantMean()
        self.kernel = kernels.ScaleKernel(kernels.RBFKernel())


class Sparse(Prior, gpytorch.models.ApproximateGP):
    def __init__(self, points):
        posterior = variational.CholeskyVariationalDistribution(len(points))
        super().__init__(variational.VariationalStrategy(self, points, posterior))
        self.mean = gpytorch.means.ConstantMean()
        self.kernel = kernels.ScaleKernel(kernels.MaternKernel())


def main(name, mode):
    torch.manual_seed(0)
    x, y = torch.rand(8, 2), torch.randn(8)
    likelihood = gpytorch.likelihoods.GaussianLikelihood()
    if name == "ExactGP":
        model = Exact(x, y, likelihood)
        objective = gpytorch.mlls.ExactMarginalLogLikelihood(likelihood, model)
    elif name == "SVGP":
        model = Sparse(x[:4].clone())
        objective = gpytorch.mlls.VariationalELBO(likelihood, model, len(y))
    else:
        kernel = getattr(kernels, name)()
        return torch.compile(lambda x: kernel(x).to_dense(), backend="eager")(x)
    if mode == "training":
        return torch.compile(lambda x, y: -objective(model(x), y), backend="eager")(x, y).backward()
    objective.eval()
    with torch.no_grad():
        torch.compile(lambda x: likelihood(model(x)).mean, backend="eager")(torch.rand(3, 2))


if __name__ == "__main__":
    main(*sys.argv[1:])
