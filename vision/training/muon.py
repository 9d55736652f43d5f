"""The Muon optimiser, in 32-bit floats: the stock ones use bfloat16, which most CPUs emulate."""

import torch
from torch import Tensor, nn


def _orthogonal(matrix: Tensor) -> Tensor:
    """Five Newton-Schulz steps towards the nearest orthogonal matrix."""
    tall = matrix.shape[0] > matrix.shape[1]
    x = (matrix.T if tall else matrix) / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = x @ x.T
        x = 3.4445 * x + (-4.775 * gram + 2.0315 * gram @ gram) @ x
    return x.T if tall else x


class Muon:
    """Orthogonalised momentum for the inner layers, and Adam for the rest."""

    def __init__(self, network: nn.Module) -> None:
        self._inner = [p for p in network.parameters() if p.ndim > 1][:-1]
        self._momentum = [torch.zeros_like(p) for p in self._inner]
        rest = [p for p in network.parameters() if all(p is not q for q in self._inner)]
        self._adam = torch.optim.Adam(rest, betas=(0.9, 0.99))

    @torch.no_grad()
    def step(self, rate: float, decay: float = 0.05) -> None:
        for weights, momentum in zip(self._inner, self._momentum, strict=True):
            assert weights.grad is not None
            momentum.lerp_(weights.grad, 0.08)
            update = _orthogonal(weights.grad.lerp(momentum, 0.92).reshape(len(weights), -1))
            weights.mul_(1 - rate * decay)
            weights.sub_(update.reshape(weights.shape), alpha=rate * 0.2 * max(update.shape) ** 0.5)
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
