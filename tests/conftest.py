import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from support import SAMPLE, SHARED

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# Tests run two at a time, and torch's threads stall when they have to share cores.
os.environ.setdefault("OMP_NUM_THREADS", "1")


def pytest_runtest_setup(item):
    if item.get_closest_marker("shared") and not SHARED.is_dir():
        pytest.skip("needs real text in ../shared")


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """No test sees the checkout's params.yaml, or reaches a real service by accident."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JODI_MIRROR", str(tmp_path / "no-mirror"))


@pytest.fixture(scope="session")
def sample_corpus(tmp_path_factory):
    from jodi.corpus.from_files import build_from_files

    folder = tmp_path_factory.mktemp("sample") / "corpus"
    build_from_files([SAMPLE / "en-hi"], "en-hi", folder)
    return folder


@pytest.fixture(scope="session")
def sample_model(sample_corpus) -> Path:
    from jodi.models.train import train_model
    from jodi_formats.recipe import Recipe

    recipe = Recipe(
        width=64, feed_forward=128, steps=160, batch_tokens=512, validations=2, dropout=0.1
    )
    train_model([sample_corpus], "en-hi", sample_corpus.with_name("model"), recipe)
    return sample_corpus.with_name("model")


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs chromium on PATH")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=quiet)
