import pytest
import torch

from jodi_trainer.training.muon import orthogonalise


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
@pytest.mark.parametrize("shape", [(3, 32, 96), (3, 96, 32)])
def test_orthogonalising_evens_out_the_singular_values(shape, dtype):
    torch.manual_seed(0)
    matrices = torch.randn(shape) * torch.linspace(0.001, 0.01, shape[2])
    evened = orthogonalise(matrices.to(dtype)).float()
    values = torch.linalg.svdvals(evened)
    assert values.min() > 0.45 and values.max() < 1.55
    assert (torch.linalg.eigvals(evened @ matrices.mT).real > -1e-3).all()  # none is reversed


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_one_direction_alone_or_none_gives_no_wild_update(dtype):
    torch.manual_seed(0)
    matrices = torch.randn(50, 64, 1) @ torch.randn(50, 1, 64)
    matrices[0] = 0
    values = torch.linalg.svdvals(orthogonalise(matrices.to(dtype)).float())
    assert values.max() < 2 and not values[0].any()
