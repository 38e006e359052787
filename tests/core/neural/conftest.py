import json

import numpy as np
import pytest
from threadpoolctl import threadpool_limits


@pytest.fixture(scope="session")
def answers(shared):
    return json.loads((shared / "neural" / "answers.json").read_text())


@pytest.fixture(scope="session")
def golub(shared):
    return dict(np.load(shared / "neural" / "bci_neurons_golub2018.npz"))


@pytest.fixture(scope="session")
def hennig(shared):
    return dict(np.load(shared / "neural" / "bci_timecourse_hennig2021.npz"))


@pytest.fixture(scope="session")
def chewie(shared):
    return dict(np.load(shared / "neural" / "reach_chewie2013.npz"))


@pytest.fixture(scope="session")
def planted(shared):
    return dict(np.load(shared / "neural" / "simulated_planted_ratio.npz"))


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture(scope="module", autouse=True)
def one_blas_thread():
    """Thousands of tiny products run several times slower on threads that wait for a busy core."""
    with threadpool_limits(1):
        yield
