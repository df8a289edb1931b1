import pytest
import torch


@pytest.fixture
def full_precision(monkeypatch):
    """Compute in float32 from a fixed seed. bf16 rounding would blur a comparison."""
    monkeypatch.setattr("jodi_trainer.device.matmul_dtype", lambda _: torch.float32)
    torch.manual_seed(0)
