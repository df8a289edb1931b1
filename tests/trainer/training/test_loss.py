import pytest
import torch
from torch.nn import functional

from jodi_trainer.training.loss import ProjectedCrossEntropy

pytestmark = pytest.mark.usefixtures("full_precision")


def test_the_loss_has_the_gradient_of_smoothed_cross_entropy():
    output, weight = torch.randn(9, 8, requires_grad=True), torch.randn(20, 8, requires_grad=True)
    labels = torch.randint(20, (9,))
    ours = ProjectedCrossEntropy.apply(output, weight, labels, 0.1, 0)
    logits = output @ weight.T
    smoothed = functional.cross_entropy(logits, labels, label_smoothing=0.1, reduction="sum")
    torch.testing.assert_close(ours, functional.cross_entropy(logits, labels, reduction="sum"))
    torch.testing.assert_close(
        torch.autograd.grad(ours / 3, (output, weight)),
        torch.autograd.grad(smoothed / 3, (output, weight)),
    )


def test_consistency_draws_each_pass_towards_the_other():
    output, weight = torch.randn(8, 6, requires_grad=True), torch.randn(20, 6)
    labels, logits = torch.randint(20, (4,)).repeat(2), output @ weight.T
    other = logits.detach().softmax(-1).roll(4, 0)
    plain, drawn = (functional.cross_entropy(logits, to, reduction="sum") for to in (labels, other))
    ours = ProjectedCrossEntropy.apply(output, weight, labels, 0, 0.5)
    torch.testing.assert_close(*(torch.autograd.grad(x, output) for x in (ours, plain + drawn / 2)))
