import pytest
import torch

from jodi_trainer.training.optimiser import orthogonalise

pytestmark = pytest.mark.usefixtures("full_precision")


@pytest.mark.parametrize("shape", [(3, 32, 96), (3, 96, 32)])
def test_orthogonalising_evens_out_the_singular_values(shape):
    matrices = torch.randn(shape) * torch.linspace(0.001, 0.01, shape[2])
    values = torch.linalg.svdvals(orthogonalise(matrices))
    assert values.min() > 0.6 and values.max() < 1.3
