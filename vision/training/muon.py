"""The Muon optimiser, in 32-bit floats: the stock ones use bfloat16, which most CPUs emulate."""

import torch
from torch import Tensor, nn

_MOMENTUM = 0.92
_DECAY = 0.05
_ADAM_SIZE = 0.2  # the usual size of Adam's steps, which Muon's are scaled to so that one rate serves


def _orthogonal(matrix: Tensor) -> Tensor:
    """Five Newton-Schulz steps towards the nearest orthogonal matrix."""
    tall = matrix.shape[0] > matrix.shape[1]
    x = (matrix.T if tall else matrix) / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = x @ x.T
        x = 3.4445 * x + (-4.775 * gram + 2.0315 * gram @ gram) @ x
    return x.T if tall else x


class Muon(torch.optim.Adam):
    """Orthogonalised momentum for the inner layers, and Adam for the rest."""

    def __init__(self, network: nn.Module, rate: float) -> None:
        learning = [weights for weights in network.parameters() if weights.requires_grad]
        self._inner = [weights for weights in learning if weights.ndim > 1][:-1]
        self._momentum = [torch.zeros_like(weights) for weights in self._inner]
        super().__init__(learning, rate, betas=(0.9, 0.99))

    @torch.no_grad()
    def step(self) -> None:
        rate = self.param_groups[0]["lr"]
        for weights, momentum in zip(self._inner, self._momentum, strict=True):
            momentum.lerp_(weights.grad, 1 - _MOMENTUM)
            update = _orthogonal(weights.grad.lerp(momentum, _MOMENTUM).reshape(len(weights), -1))
            weights.mul_(1 - rate * _DECAY)
            weights.sub_(update.reshape(weights.shape), alpha=rate * _ADAM_SIZE * max(update.shape) ** 0.5)
            weights.grad = None  # so that Adam passes over it
        super().step()
